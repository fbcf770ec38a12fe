// Concepts that may mean the same.

import { decide } from "./curate.js";
import { button, call, counted, empty, h } from "./dom.js";
import { wording } from "./markup.js";

export async function mergesView() {
  const pairs = await call("merges");
  const about = "Pairs that say much the same fields in much the same words, the most alike first.";
  return h(
    "section.card",
    h("div.heading", h("h2", "Suggested merges"), h("span.muted", about)),
    pairs.length ? pairs.map(pairRow) : empty("No two concepts look alike."),
  );
}

function pairRow({ concepts, similarity }) {
  const side = (c) =>
    h("div", h("p.meta", h("b", c.name), counted(c.templates, "template")), wording(c));
  const merge = async (node) => {
    await decide("merge", { keys: concepts.map((concept) => concept.concept_id) });
    node.replaceWith(h("span.badge.good", "merged"));
  };
  const alike = h("span.muted", `${Math.round(100 * similarity)}% alike`);
  return h(
    "article.row",
    h("div.halves", concepts.map(side)),
    h("div.actions", alike, button("Merge", merge)),
  );
}
