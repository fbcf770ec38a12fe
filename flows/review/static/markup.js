// A template's words, slots, conditions and sources.

import { h } from "./dom.js";

export const wording = ({ parts }) =>
  h(
    "p.wording",
    parts.map((part) => (part.slot ? slot(part) : part)),
  );

function slot({ slot, steps }) {
  const plural = steps.find((step) => step.startsWith("plural:"));
  const rows = steps.find((step) => step.startsWith("each:"));
  const label = plural ? plural.slice(7).replace(",", "/") : slot + (rows ? ` ${rows}` : "");
  return h(
    `span.slot.${plural ? "agrees" : ""}`,
    { title: `{${[slot, ...steps].join("|")}}` },
    label,
  );
}

export const conditions = ({ tests }) =>
  tests.length > 0 &&
  h(
    "p.conditions",
    "when",
    tests.map((test) => h("span.condition", test)),
  );

export const quotation = (sentence, ...origin) =>
  h("blockquote", sentence, h("cite", origin.filter(Boolean).join(" · ")));

export const quotations = (sources) =>
  sources.map((s) => quotation(s.sentence, s.source.split("/").pop(), s.document_id));
