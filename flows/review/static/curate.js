// Saving a decision, and the dialogs for concepts and editorial rules.

import { ask, button, choice, counted, empty, field, fill, h, notify } from "./dom.js";
import { lossPreview } from "./loss.js";
import { wording } from "./markup.js";
import { call, look } from "./server.js";

const MOST_OFFERED = 100; // concepts

/** Save a decision. If it is refused, the page still catches up with what others have saved. */
export async function decide(name, values) {
  try {
    notify(await call(name, values));
  } finally {
    await look();
  }
}

export function nameConcept({ concept_id, name }) {
  const input = h("input", { required: true, value: name });
  ask("Name this concept", field("Name", input), () =>
    decide("merge", { keys: [concept_id], name: input.value }),
  );
}

export async function mergeConcept({ concept_id, name, parts }, show) {
  const others = (await call("concepts", { show })).filter((c) => c.concept_id !== concept_id);
  const list = h("div.offered", { role: "radiogroup", "aria-label": "Take in" });
  const offer = (c) =>
    h(
      "label.check",
      h("input", { type: "radio", name: "other", required: true, value: c.concept_id }),
      h("div", h("p.meta", h("b", c.name), counted(c.templates, "template")), wording(c)),
    );
  function filter(words) {
    const has = (c) => `${c.name} ${c.example}`.toLowerCase().includes(words.toLowerCase());
    const found = others.filter(has).slice(0, MOST_OFFERED);
    fill(list, found.length ? found.map(offer) : empty("No other concept matches."));
  }
  const search = h("input", { type: "search", oninput: () => filter(search.value.trim()) });
  filter("");
  const fields = [
    h("div", h("p.meta", h("b", name)), wording({ parts })),
    field("Find the concept to take in", search),
    list,
  ];
  const chosen = () => list.querySelector(":checked")?.value ?? concept_id;
  ask("Merge concepts", fields, () => decide("merge", { keys: [concept_id, chosen()] }));
}

/** `source` names the records on which to preview `only_approved`. */
export async function editRules(source) {
  const { rules } = await call("curation");
  const box = (checked) => h("input", { type: "checkbox", checked });
  const only = box(rules.only_approved);
  const loss = h(
    "div",
    button("What would that lose?", () => fill(loss, lossPreview(source)), "link"),
  );
  const kinds = ["subordinate", "subjective"].map((kind) => [kind, box(rules.drop.includes(kind))]);
  const prefer = choice(["neither", "shorter", "longer"], rules.prefer);
  const ban = h("input", { value: rules.ban.join(", ") });
  const fields = [
    h("div", h("label.check", only, "Use only approved templates"), loss),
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
  // Only the rules changed here are sent, so that another editor's changes stay.
  const shown = values();
  ask("Editorial rules", fields, async () => {
    const changed = Object.entries(values()).filter(([key, now]) => `${now}` !== `${shown[key]}`);
    if (changed.length) await decide("set_rules", { rules: Object.fromEntries(changed) });
  });
}
