// The curation dialogs, and the bar of decisions that await a build.

import { ask, button, call, choice, counted, field, fill, h, notify } from "./dom.js";

const redraw = () => dispatchEvent(new Event("redraw"));
let building = false;

export async function decide(name, values) {
  notify(await call(name, values));
  await showPending();
}

export async function showPending() {
  const { pending } = await call("curation");
  const bar = document.querySelector("#pending");
  const summary = h("summary", `${counted(pending.length, "change")} saved, not yet in the bank`);
  const list = h("details", summary, h("ul", pending.map(change)));
  const action = button(building ? "Building…" : "Build now", build, "primary");
  action.disabled = building;
  fill(bar, list, action).hidden = !pending.length;
}

function change({ kind, text, key }) {
  const undo = () => decide("judge", { action: "undo", key }).then(redraw);
  return h(
    "li",
    h("span.badge", kind),
    h("code", text),
    key && kind !== "undo" && button("Undo", undo),
  );
}

async function build(node) {
  fill(node, "Building…");
  building = true;
  try {
    notify(await call("build"));
  } finally {
    building = false;
    redraw();
  }
}

/** Edit a template or, with none, add one. */
export function writeTemplate(template, sections, done) {
  const text = h("textarea", { rows: 4, required: true, value: template?.text ?? "" });
  const when = h("input.code", { value: template?.conditions ?? "" });
  const section = choice([...new Set(["", ...sections])]);
  const fields = [
    field("Text", text, "A slot is a field in braces, with any format steps: {sales|commas}."),
    field("Conditions", when, "What must hold of a record: sales > target and rating = 'buy'."),
    !template && sections.some(Boolean) && field("Section", section),
  ];
  const values = () => ({ text: text.value, when: when.value, section: section.value });
  ask(template ? "Edit template" : "Add a template", fields, () =>
    decide("write", { ...values(), key: template?.template_id }).then(done),
  );
}

export function nameConcept({ concept_id, name }) {
  const input = h("input", { required: true, value: name });
  ask("Name this concept", field("Name", input), () =>
    decide("merge", { keys: [concept_id], name: input.value }),
  );
}

export async function mergeConcept({ concept_id }) {
  const others = (await call("concepts")).filter((other) => other.concept_id !== concept_id);
  const option = (c) => h("option", { value: c.concept_id }, `${c.name} (${c.templates})`);
  const other = h("select", { required: true }, others.map(option));
  ask("Merge concepts", field("Take in", other), () =>
    decide("merge", { keys: [concept_id, other.value] }),
  );
}

export async function editRules() {
  const { rules } = await call("curation");
  const box = (checked) => h("input", { type: "checkbox", checked });
  const only = box(rules.only_approved);
  const kinds = ["subordinate", "subjective"].map((kind) => [kind, box(rules.drop.includes(kind))]);
  const prefer = choice(["neither", "shorter", "longer"], rules.prefer);
  const ban = h("input", { value: rules.ban.join(", ") });
  const fields = [
    h("label.check", only, "Use only approved templates"),
    kinds.map(([kind, input]) => h("label.check", input, `Drop ${kind} clauses`)),
    field("Prefer", prefer),
    field("Banned words", ban, "With commas between them."),
  ];
  const values = () => ({
    only_approved: only.checked,
    prefer: prefer.value,
    drop: kinds.filter(([, input]) => input.checked).map(([kind]) => kind),
    ban: ban.value
      .split(",")
      .map((word) => word.trim())
      .filter(Boolean),
  });
  ask("Editorial rules", fields, () => decide("set_rules", { rules: values() }));
}
