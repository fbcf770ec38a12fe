// Concepts that may mean the same.

import { decide } from "./curate.js";
import { button, counted, h } from "./dom.js";
import { steadyList } from "./lists.js";
import { wording } from "./markup.js";
import { call, onChange } from "./server.js";

export async function mergesView() {
  const rows = h("div.rows");
  const put = steadyList(rows, pairRow, "No two concepts look alike.");
  const refresh = async () => put(await call("merges"));
  await refresh();
  const about = "Pairs that say much the same fields in much the same words, the most alike first.";
  return h(
    "section.card",
    h("div.heading", h("h2", "Suggested merges"), h("span.muted", about)),
    onChange(rows, refresh),
  );
}

function pairRow({ concepts, similarity }) {
  const side = (c) =>
    h("div", h("p.meta", h("b", c.name), counted(c.templates, "template")), wording(c));
  const merge = () => decide("merge", { keys: concepts.map((concept) => concept.concept_id) });
  const alike = h("span.muted", `${Math.round(100 * similarity)}% alike`);
  return h(
    "article.row",
    h("div.halves", concepts.map(side)),
    h("div.actions", alike, button("Merge", merge)),
  );
}
