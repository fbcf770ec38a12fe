// The outline's text, beside the reports that it gives and each line's backtest.

import { afterPause, button, counted, empty, enabled, fill, h } from "./dom.js";
import { notify, number, option } from "./dom.js";
import { filePicker } from "./files.js";
import { call, latest, onChange } from "./server.js";
import { faultLines, reportSpans, spanField, statusBadge, traced } from "./traced.js";

const TABS = { reports: "Reports", backtest: "Backtest" };
const PLACE = /, line (\d+), column (\d+): /;

export async function outlineView(bank, { state, remember }) {
  const start = await call("outline");
  // Typed text outlasts a reload and a build, with the file's text that it started from.
  const kept = JSON.parse(sessionStorage.outline ?? "null");
  let saved = kept ? kept.saved : start.saved;
  const box = h("textarea.outline", {
    value: kept?.text ?? start.text,
    spellcheck: false,
    placeholder: "{store} took {sales|commas} in {month|date:MMMM}.",
    "aria-label": "Outline",
  });
  const [standing, problem] = [h("span.muted"), h("div.problem.code", { role: "alert" })];
  const [tabs, output, actions] = [h("div.tabs"), h("div.stack"), h("div.actions")];
  const tab = () => (Object.hasOwn(TABS, state.show) ? state.show : "reports");

  /** Select a line, or put the cursor at a column of it. */
  function goTo(line, column) {
    const lines = box.value.split("\n");
    const from = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    const at = from + (column ? column - 1 : 0);
    box.setSelectionRange(at, at);
    box.focus();
    if (!column) box.setSelectionRange(from, from + lines[line - 1].length);
  }

  const load = latest(async () => {
    const text = box.value;
    if (tab() === "backtest") return backtest(await call("outline_backtest", { text }), goTo);
    return reports(await call("outline_reports", { text, source: state.records }), goTo);
  });
  async function show() {
    const choose = (key) => () => show(remember({ show: key }));
    fill(
      tabs,
      Object.entries(TABS).map(([key, label]) => option(label, null, key === tab(), choose(key))),
    );
    try {
      const found = await load();
      if (!found) return;
      fill(problem);
      fill(output, found);
    } catch ({ message }) {
      const place = message.match(PLACE)?.slice(1).map(Number);
      fill(problem, message, place && h("p", button("Go there", () => goTo(...place), "link")));
      fill(output, empty("Nothing can be written until that is mended."));
    }
    output.ariaBusy = false;
  }

  function showStanding() {
    const [text, isNew] = [box.value, saved === null];
    if (text === (saved ?? start.text)) sessionStorage.removeItem("outline");
    else sessionStorage.outline = JSON.stringify({ text, saved });
    const changed = text === saved ? "Saved. Report runs follow it." : "Changed, and not saved.";
    fill(standing, isNew ? "Not saved. Report runs follow the bank until it is." : changed);
    const discard = () => confirm("Discard what you have typed?") && follow(true);
    fill(
      actions,
      sessionStorage.outline && button("Discard", discard),
      enabled(button("Save", save, "primary"), text !== saved),
    );
  }
  async function save() {
    const text = box.value;
    notify(await call("save_outline", { text, before: saved }));
    saved = text;
    showStanding();
  }
  /** Show the file as another editor has left it, unless that would lose typed text. */
  async function follow(anyway) {
    const now = await call("outline");
    if (!anyway && (now.saved === saved || sessionStorage.outline)) return;
    [saved, start.text, box.value] = [now.saved, now.text, now.text];
    showStanding();
    await show();
  }

  const later = afterPause(show);
  box.oninput = () => {
    output.ariaBusy = true;
    showStanding();
    later();
  };
  function insert(name) {
    box.setRangeText(`{${name}}`, box.selectionStart, box.selectionEnd, "end");
    box.focus();
    box.oninput();
  }
  const chips = start.fields.map(({ field }) => button(field, () => insert(field), "slot"));
  const picker = await filePicker(state.records, (records) => show(remember({ records })));
  showStanding();
  await show();
  const editor = h(
    "section.card.editor",
    h("div.heading", h("h2", "outline.txt"), standing, actions),
    box,
    problem,
    h("p.words.fields", chips),
  );
  let stamp;
  function watch({ outline }) {
    const changed = stamp !== undefined && stamp !== outline;
    stamp = outline;
    return changed && follow();
  }
  const results = h("div", h("div.toolbar", picker, tabs), output);
  return onChange(h("div.halves", editor, results), watch);
}

const lineLink = (line, goTo) => button(`Line ${line}`, () => goTo(line), "link");

function reports({ total, statuses, rows }, goTo) {
  if (!total) return empty("There are no records. Choose a file, or send one.");
  const counts = Object.entries(statuses).map(([status, n]) => `${number(n)} ${status}`);
  function card(report) {
    function explain(span) {
      const { line, conditions } = report.trace.templates[span.template] ?? {};
      const tests = conditions?.map((test) => h("span.condition", test)) ?? [];
      return [
        h("p.meta", spanField(span), line ? lineLink(line, goTo) : "Left to the bank"),
        tests.length > 0 && h("p.conditions", "when", tests),
      ];
    }
    return h(
      "section.card.report",
      h("div.heading", h("h2", report.id), statusBadge(report)),
      faultLines(report),
      report.text && traced(reportSpans(report), explain),
    );
  }
  return [h("p.muted", `${counted(total, "report")}: ${counts.join(", ")}`), rows.map(card)];
}

function backtest({ fit, summary, backtest: lines }, goTo) {
  const quote = (label, text) => h("blockquote", h("cite", label), text || "Nothing like it");
  const example = ({ document_id, ours, theirs }) =>
    h("div.halves", quote("The outline", ours), quote(`The writer of ${document_id}`, theirs));
  const row = ({ line, said, agree, contradicted, missed, is_false, why, mend, examples, ...own }) =>
    h(
      "article.row",
      h(
        "div",
        h(
          "p.meta",
          lineLink(line, goTo),
          h(`span.badge.${is_false ? "bad" : ""}`, `${number(agree)} of ${number(said)} agree`),
          own.same_words < agree && h("span", `${number(own.same_words)} in these words`),
          contradicted > 0 && h("span", `${number(contradicted)} contradict it`),
          missed > 0 && h("span", `missing from ${number(missed)}`),
        ),
        h("p.wording", { title: own.text }, own.sample || own.text),
        is_false && h("p.reason", why, !why.includes(mend) && ` Say it only where ${mend}.`),
        examples.length > 0 &&
          h("details", { open: is_false }, h("summary", "Examples"), examples.map(example)),
      ),
    );
  const title = h("h2", fit ? "Fit to run unattended" : "Not fit to run unattended");
  const paragraphs = summary.map((line) => h("p", line));
  return h(
    `section.card.verdict.${fit ? "good" : "bad"}`,
    h("div.padded", title, h("div", paragraphs)),
    lines.map(row),
  );
}
