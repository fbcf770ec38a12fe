// The dialog in which a template is written, with its fields to hand and a preview.

import { decide } from "./curate.js";
import { afterPause, ask, button, choice, counted, field, fill, h } from "./dom.js";
import { call, latest } from "./server.js";

/** Edit a template or, with none, add one to one of `sections`. */
export async function writeTemplate(template, { draft, source, sections = [] }) {
  const key = template?.template_id;
  const { fields, twins } = await call("writing_aids", { key, draft });
  const text = h("textarea", { rows: 3, required: true, value: template?.text ?? "" });
  const when = h("input.code", { value: template?.conditions ?? "" });
  const section = choice([...new Set(["", ...sections])]);
  const alike = h("input", { type: "checkbox", checked: true });
  const others = twins.map((other) => (other ? `when ${other}` : "without a condition"));
  // New words may rest on the new conditions, and be false under a twin's.
  when.addEventListener("input", () => (alike.checked = when.value === template?.conditions));
  const body = [
    field("Text", text, "A slot is a field in braces, with any format steps: {sales|commas}."),
    field("Conditions", when, "What must hold of a record: sales > target and rating = 'buy'."),
    sections.some(Boolean) && field("Section", section),
    twins.length > 0 && h("label.check", alike, `Also where it is used ${others.join("; and ")}`),
    fieldList(fields, text, when),
    preview(text, when, { draft, source }),
  ];
  ask(template ? "Edit template" : "Add a template", body, () =>
    decide("write", {
      text: text.value,
      when: when.value,
      section: section.value,
      twins: alike.checked,
      seen: key && { [key]: template.decision },
      key,
      draft,
    }),
  );
}

/** A click puts a field into whichever box was last used. */
function fieldList(fields, text, when) {
  let box = text;
  for (const input of [text, when]) input.onfocus = () => (box = input);
  function insert(name) {
    box.setRangeText(
      box === text ? `{${name}}` : name,
      box.selectionStart,
      box.selectionEnd,
      "end",
    );
    box.dispatchEvent(new Event("input", { bubbles: true }));
    box.focus();
  }
  const chip = ({ field: name, type, known_values }) =>
    Object.assign(
      button(name, () => insert(name), "slot"),
      { title: [type, known_values?.slice(0, 12).join(", ")].filter(Boolean).join(": ") },
    );
  return fields.length > 0 && h("div", h("h3", "Fields"), h("p.words.fields", fields.map(chip)));
}

function preview(text, when, context) {
  const node = h("div.preview", { "aria-live": "polite" });
  const load = latest(() => call("preview", { text: text.value, when: when.value, ...context }));
  async function show() {
    if (!text.value.trim()) return fill(node, h("p.muted", "It shows here as you type."));
    try {
      const found = await load();
      if (found) fill(node, previewed(found));
    } catch (error) {
      fill(node, h("p.problem", error.message));
    }
  }
  for (const input of [text, when]) input.addEventListener("input", afterPause(show));
  show();
  return h("div", h("h3", "Preview"), node);
}

function previewed({ doubts, records, true: count, examples }) {
  const reach = records
    ? `It can be said of ${count} of ${counted(records, "record")}.`
    : "There is no record to try it on. Load some under Reports.";
  return [
    examples.map((example) => h("blockquote", example)),
    h(records && !count ? "p.reason.doubt" : "p.muted", reach),
    doubts.map((doubt) => h("p.reason.doubt", doubt)),
  ];
}
