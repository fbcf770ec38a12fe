// Check a pasted draft against a record, and mark what is found.

import { afterPause, button, card, empty, field, fill, h } from "./dom.js";
import { recordForm } from "./record.js";
import { call, latest, onChange } from "./server.js";

const TONES = { ok: "good", doubtful: "doubt", wrong: "bad", failed: "bad" };
const KINDS = { contradicted: "bad", unsupported: "doubt", missing: "doubt" };

// Kept here and not in the address, which the browser's history would keep.
const typed = { record: undefined, text: undefined };

export async function verifyView(bank, { state, remember }) {
  const [boxes, output] = [h("div.record"), h("div")];
  const draft = h("textarea", { rows: 9 });
  let form;

  const check = latest(async () => {
    const { record, faults } = form.read();
    if (faults.length) return { status: "failed", reason: faults[0].text };
    const refused = ({ message }) => ({ status: "failed", reason: message });
    return call("verify_draft", { record, text: draft.value }).catch(refused);
  });
  async function run() {
    const found = await check();
    if (found) fill(output, draft.value.trim() ? resultCard(found) : empty("Paste a draft."));
  }
  async function load() {
    const { fields, samples, text } = await call("sample", { number: state.sample });
    form = recordForm(fields, typed.record);
    fill(boxes, form.nodes);
    draft.value = typed.text ?? text;
    await run();
    return samples;
  }

  const later = afterPause(run);
  boxes.oninput = draft.oninput = () =>
    later(Object.assign(typed, { record: form.typed(), text: draft.value }));
  function another() {
    Object.assign(typed, { record: undefined, text: undefined });
    return load(remember({ sample: Number(state.sample ?? 0) + 1 }));
  }
  const actions = (await load()) > 1 && h("div.actions", button("Another", another));
  const aside = h("aside.card", h("div.heading", h("h2", "Record"), actions), boxes);
  const text = h("section.card.padded", field("Draft", draft));
  return onChange(h("div.split.wide", aside, h("div.stack", text, output)), run);
}

function resultCard({ status, reason, findings = [], spans = [] }) {
  const marked = spans.map(({ text, finding }) =>
    finding === null
      ? text
      : [h(`mark.found.${KINDS[findings[finding].kind]}`, text), h("sup", `[${finding + 1}]`)],
  );
  const notes = findings.map(({ kind, field: name, expected }) =>
    h(
      "li",
      h(`span.badge.${KINDS[kind]}`, kind),
      name ? [" ", h("code", name), `, expected ${expected}`] : " Nothing in the record shows it.",
    ),
  );
  const body = reason ? h("p.reason", reason) : [h("p.prose", marked), h("ol.findings", notes)];
  return card(["Check ", h(`span.badge.${TONES[status]}`, status)], null, body);
}
