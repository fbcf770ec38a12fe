// Read the reports of a file of records, and approve their templates from there.

import { editRules } from "./curate.js";
import { button, counted, failure, fill, h, number, option } from "./dom.js";
import { draftNotice } from "./drafts.js";
import { filePicker } from "./files.js";
import { PAGE, steadyList } from "./lists.js";
import { lossPreview } from "./loss.js";
import { approveAll, isUnreviewed, templateRow } from "./row.js";
import { call, latest, onChange } from "./server.js";
import { HOW, faultLines, reportSpans, spanField, statusBadge, traced } from "./traced.js";

const TABS = { reports: "Reports", templates: "Their templates" };

export async function reportsView(bank, { state, remember }) {
  // Decisions go by the draft that has every template in use.
  const context = () => ({ draft: "all", source: state.records });
  const [tabs, notice, summary, list] = [h("div.tabs"), h("div.notices"), h("div"), h("div")];
  const [loss, opened] = [h("div"), new Map()];
  const more = button("Show more", () => refresh(remember({ rows: (most += PAGE) })), "more");
  const tab = ([key, count, on]) =>
    option(TABS[key], count, on, () => draw(remember({ show: key })));
  const item = (found) =>
    found.template_id ? templateRow(found, context()) : reportCard(found, context(), opened);
  const showTabs = steadyList(tabs, tab);
  const showSummary = steadyList(summary, (found) => summaryOf(found, context()));
  const showList = steadyList(list, item, "There are no records. Choose a file, or send one.");
  let [most, shown, settled] = [Number(state.rows) || PAGE, null, false];

  const load = latest(async () => {
    const waiting = await draftNotice(["all", "saved"], renew);
    const keep = Object.keys(shown?.uses ?? {});
    return { waiting, found: await call("reports", { source: state.records, most, keep }) };
  });

  /** Approving can change which wording wins. Text that is being read changes only on request. */
  async function renew() {
    const { waiting, found } = (await load().catch(fail)) ?? {};
    if (!found) return;
    const texts = ({ rows, uses }) => JSON.stringify([rows.map((r) => [r.text, r.fuller?.text]), uses]);
    const intact = () => Object.keys(shown.uses).every((key) => !isOut(found.templates[key]));
    const hold = settled && intact() && texts(found) !== texts(shown);
    shown = { ...(hold ? shown : found), templates: found.templates, final: !hold && !waiting };
    settled = hold || !waiting || (settled && intact());
    const offer = ["The saved changes alter some reports. ", button("Show them", refresh, "link")];
    fill(notice, waiting ?? (hold && h("p.notice.doubt", offer)));
    draw();
  }
  function refresh() {
    settled = false;
    return renew();
  }
  function fail(error) {
    [shown, settled, more.hidden] = [null, false, true];
    [showTabs, showSummary, showList].forEach((show) => show([]));
    [tabs, summary, list].forEach((node) => (node.hidden = true));
    fill(loss);
    fill(notice, failure(error, refresh));
  }

  function draw() {
    const { rows, uses, templates, total } = shown;
    const used = Object.entries(uses).flatMap(([key, n]) => inPlaceOf(key, templates, n));
    const byTemplate = state.show === "templates";
    const own = (row) =>
      [...row.templates, ...(row.fuller?.templates ?? [])].map((k) => [k, inPlaceOf(k, templates)]);
    showTabs([
      ["reports", total, !byTemplate],
      ["templates", used.length, byTemplate],
    ]);
    showSummary([{ ...shown, rows: null, templates: used }]);
    showList(byTemplate ? used : rows.map((row, n) => ({ ...row, n, own: own(row) })));
    list.className = byTemplate ? "card rows" : "stack";
    [tabs, summary, list].forEach((node) => (node.hidden = false));
    more.hidden = byTemplate || rows.length >= total;
  }

  const picker = await filePicker(state.records, (records) => {
    remember({ records, rows: undefined });
    opened.clear();
    fill(loss);
    return refresh((most = PAGE));
  });
  const preview = () =>
    fill(loss, !loss.children.length && h("div.card.padded", lossPreview(state.records)));
  const buttons = [
    button("Preview only approved", preview),
    button("Editorial rules", () => editRules(state.records)),
  ];
  await refresh();
  const body = h("div.stack", summary, loss, list, more);
  return [h("div.toolbar", picker, tabs, buttons), notice, onChange(body, renew)];
}

const isOut = (template) => !isUnreviewed(template) && !template?.shown.includes("approved");

/** A template as it stands now, in a list: its edit if it has one, or nothing if it is gone. */
function inPlaceOf(key, templates, uses) {
  const found = Object.values(templates).find((t) => t.replaces === key) ?? templates[key];
  return found ? [{ ...found, uses }] : [];
}

function summaryOf({ total, cut, statuses, warnings, templates, final }, context) {
  const counts = Object.entries(statuses).map(([status, n]) => `${number(n)} ${status}`);
  const left = templates.filter(isUnreviewed).length;
  const reviewed = left ? `${number(left)} still to review` : `all reviewed${final ? "" : " so far"}`;
  return h(
    "div.card.heading",
    h("h2", `${counted(templates.length, "template")}, ${reviewed}`),
    h(
      "span.muted",
      `in ${cut ? "the first " : ""}${counted(total, "report")}: ${counts.join(", ")}`,
    ),
    h(
      "div.actions",
      approveAll((n) => `Approve all ${number(n)}`, templates, context, "primary"),
    ),
    h("p.muted.whole", `Dotted wording is still to review. ${HOW}`),
    warnings.map((warning) => h("p.reason.doubt", warning)),
  );
}

function reportCard(report, context, opened) {
  const own = new Map(report.own.map(([key, [template]]) => [key, template]));
  function tone(key) {
    if (report.trace?.templates[key]?.line) return null; // the outline's, which needs no approval
    if (own.get(key)?.template_id !== key || isOut(own.get(key))) return "out";
    return isUnreviewed(own.get(key)) && "new";
  }
  const explain = (span) => [
    h("p.meta", spanField(span)),
    own.get(span.template) && templateRow(own.get(span.template), context),
  ];
  function prose(found) {
    const key = `${report.n} ${found.text}`;
    const spans = reportSpans(found, tone);
    return found.text && traced(spans, explain, opened.get(key), (at) => opened.set(key, at));
  }
  const approve = approveAll(
    (n) => `Approve ${counted(n, "template")}`,
    [...own.values()],
    context,
  );
  return h(
    "section.card.report",
    h("div.heading", h("h2", report.id), statusBadge(report), h("div.actions", approve)),
    faultLines(report),
    h("div.sent", prose(report)),
    report.fuller && h("div.fuller", h("h3", "With more templates approved"), prose(report.fuller)),
  );
}
