// Write from a record, and show where each span came from.

import { linkTo } from "./address.js";
import { afterPause, button, card, fill, h } from "./dom.js";
import { draftNotice } from "./drafts.js";
import { conditions, quotations, wording } from "./markup.js";
import { recordForm } from "./record.js";
import { showResults } from "./results.js";
import { call, latest, onChange } from "./server.js";
import { HOW, faultLines, reportSpans, spanField, statusBadge, traced } from "./traced.js";

export async function recordView(bank, { state, remember }) {
  const [boxes, notice, output] = [h("div.record"), h("div"), h("div.stack")];
  let [form, shown] = [];

  const write = latest(async () => {
    const { record, faults } = form.read();
    const waiting = await draftNotice(["saved"], run);
    if (faults.length) return { waiting, reports: failed(faults) };
    const refused = ({ message }) => {
      const words = message.split(/\W+/);
      return failed([{ text: message, fields: Object.keys(record).filter((n) => words.includes(n)) }]);
    };
    const reports = await call("try_record", { record, draft: "saved" }).catch(refused);
    return { waiting, reports };
  });
  async function run() {
    const found = await write();
    if (!found) return;
    fill(notice, found.waiting);
    form.mark(found.reports[0]?.faults ?? []);
    if (shown === (shown = JSON.stringify(found.reports))) return;
    showResults(output, found.reports, reportCard, "Fill in some fields.");
  }
  async function load() {
    const { fields, samples } = await call("sample", { number: state.sample });
    form = recordForm(fields, state.record && JSON.parse(state.record));
    fill(boxes, form.nodes);
    await run();
    return samples;
  }

  const later = afterPause(run);
  boxes.oninput = () => later(remember({ record: JSON.stringify(form.typed()) }));
  const another = () =>
    load(remember({ sample: Number(state.sample ?? 0) + 1, record: undefined }));
  const actions = (await load()) > 1 && h("div.actions", button("Another", another));
  const aside = h("aside.card", h("div.heading", h("h2", "Record"), actions), boxes);
  return onChange(h("div.split.wide", aside, h("div", notice, output)), run);
}

const failed = (faults) => [{ status: "failed", warnings: [], faults }];

function reportCard(report) {
  const spans = reportSpans(report);
  const explain = (span) => {
    const template = report.trace.templates[span.template];
    const link = h("a", { href: linkTo("templates", { search: span.template }) }, span.template);
    const from = template?.line
      ? `From line ${template.line} of the outline`
      : ["From template ", link];
    return [
      h("p.meta", spanField(span), template && h("span", from)),
      template && [wording(template), conditions(template), quotations(template.sources)],
      template?.rival &&
        h("p.muted", "Nearest rival: ", h("code", template.rival.text), ` (${template.rival.reason})`),
    ];
  };
  const first = spans.findIndex((span) => span.group);
  const text = report.text && traced(spans, explain, first);
  return card(["Report ", statusBadge(report)], text && HOW, faultLines(report), text);
}
