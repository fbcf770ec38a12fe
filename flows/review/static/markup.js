// A template's words, slots, conditions and sources.

import { h } from "./dom.js";

export const wording = ({ parts }) =>
  h(
    "p.wording",
    parts.map((part) => (part.slot ? slot(part) : part)),
  );

/** A template on one line of plain text. */
export const outline = ({ parts }) =>
  parts.map((part) => (part.slot ? (wordForms(part)?.at(-1) ?? "…") : part)).join("");

/** The singular and the plural, if a slot only chooses between those. */
const wordForms = ({ steps }) =>
  steps
    .find((step) => step.startsWith("plural:"))
    ?.slice("plural:".length)
    .split(",");

function slot({ slot, steps }) {
  const plural = wordForms({ steps });
  const rows = steps.find((step) => step.startsWith("each:"));
  const label = plural ? plural.join("/") : slot + (rows ? ` ${rows}` : "");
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
