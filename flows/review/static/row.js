// A template with its sources and the buttons that decide about it.

import { decide } from "./curate.js";
import { button, counted, enabled, fill, h, number } from "./dom.js";
import { conditions, quotations, wording } from "./markup.js";
import { call } from "./server.js";
import { writeTemplate } from "./writing.js";

export const isUnreviewed = (template) => template?.shown.includes("unreviewed");

/** A button that approves those of some templates that are still to be reviewed. */
export function approveAll(label, templates, { draft } = {}, classes = "") {
  const keys = templates.filter(isUnreviewed).map((template) => template.template_id);
  const approve = () => decide("approve_all", { keys, draft });
  return keys.length > 0 && button(label(keys.length), approve, classes);
}

/** `context` has the draft and the file of records that the template is shown with, if any. */
export function templateRow(template, context = {}) {
  const { template_id: key, decision, reason, original, uses } = template;
  const gone = ["rejected", "edited", "removed"].includes(decision);
  const values = { key, seen: { [key]: decision }, draft: context.draft };
  const judge = (label, action, classes = action) =>
    button(label, () => decide("judge", { ...values, action }), classes);
  const [support, sources] = sourcesOf(template, context);
  const meta = h(
    "p.meta",
    decision && h(`span.badge.${gone ? "bad" : "good"}`, decision),
    template.pending && h("span.badge.doubt", "not built yet"),
    decision && decision !== "removed" && judge("Undo", "undo", "link"),
    uses && h("b", counted(uses, "report")),
    support,
    template.origin !== "written" && h("span", template.origin),
    h("code", key),
  );
  // Each button keeps its place, whatever is decided.
  const actions = h(
    "div.actions",
    enabled(judge("Approve", "approve"), [null, "rejected"].includes(decision)),
    enabled(
      button("Edit", () => writeTemplate(template, context)),
      !["edited", "removed"].includes(decision),
    ),
    enabled(judge("Reject", "reject"), !gone),
  );
  const notes = [
    original && h("p.meta", h("span", "In place of ", h("code", original))),
    reason && h("p.reason", `Held back: ${reason}`),
  ];
  return h(
    `article.row.${gone ? "gone" : ""}`,
    h("div", wording(template), conditions(template), notes, meta, sources),
    actions,
  );
}

/** A button that opens the sentences behind a template, and the place where they show. */
function sourcesOf({ template_id, replaces, frequency, records }, { draft }) {
  const sources = h("div.sources");
  async function load(shown = []) {
    const asked = { template: replaces ?? template_id, offset: shown.length, draft };
    const found = [...shown, ...(await call("sources", asked))];
    const left = (found[0]?.total ?? 0) - found.length;
    const more = left > 0 && button(`More sources (${number(left)})`, () => load(found), "link");
    fill(sources, quotations(found), more);
  }
  const toggle = () => (sources.children.length ? fill(sources) : load());
  const label = `${counted(frequency, "text")}, ${counted(records, "record")}`;
  return [frequency > 0 && button(label, toggle, "link"), sources];
}
