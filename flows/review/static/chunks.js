// A sentence bank's chunk templates and word clusters.

import { afterPause, counted, fill, h, latest, number, pagedList, searchBox } from "./dom.js";
import { quotation } from "./markup.js";

export async function chunksView() {
  let tag = "NP";
  const search = searchBox("Search words and symbols", afterPause(refresh));
  const [side, heading, load] = [h("div.concepts"), h("div.heading"), latest("chunks")];
  const list = pagedList(
    (offset) => load({ offset, tag, search: search.value }),
    chunkRow,
    "No template matches.",
  );
  const item = (key, count) =>
    h(
      "button",
      { "aria-pressed": key === tag, onclick: () => refresh((tag = key)) },
      h("span", key || "All"),
      count && h("span.count", number(count)),
    );

  async function refresh() {
    const { total, tags } = await list.show();
    fill(
      side,
      h("h3", "Chunk tags"),
      item(""),
      tags.map((t) => item(t.chunk_tag, t.templates)),
    );
    const about = " · a cluster is shown with its commonest word";
    fill(heading, h("h2", tag || "All chunks"), h("span.muted", counted(total, "template"), about));
  }

  await refresh();
  return [
    h("div.toolbar", search),
    h("div.split", h("aside.card", side), h("section.card", heading, list.node)),
  ];
}

function chunkRow({ text, examples, chunk_tag, frequency, template_id, sentence, document_id }) {
  const words = new Map(examples ?? []);
  const symbol = (s) =>
    words.has(s)
      ? h(
          "a.slot",
          { href: `#clusters?search=${encodeURIComponent(s)}` },
          words.get(s),
          h("small", ` ${s}`),
        )
      : s;
  const meta = h(
    "p.meta",
    h("span.badge", chunk_tag),
    h("span", counted(frequency, "use")),
    h("code", template_id),
  );
  const symbols = h(
    "p.wording",
    text.split(" ").map((s) => [symbol(s), " "]),
  );
  return h(
    "article.row",
    h("div.halves", h("div", symbols, meta), sentence && quotation(sentence, document_id)),
  );
}

export async function clustersView(bank, query) {
  const search = searchBox("Find a word's cluster", afterPause(refresh), query.get("search") ?? "");
  const [count, load] = [h("span.muted"), latest("clusters")];
  const list = pagedList(
    (offset) => load({ offset, search: search.value }),
    (cluster) => clusterRow(cluster, search.value.trim().toLowerCase()),
    "No cluster has this word.",
  );
  async function refresh() {
    fill(count, counted((await list.show()).total, "cluster"));
  }
  await refresh();
  return [
    h("div.toolbar", search),
    h("section.card", h("div.heading", h("h2", "Word clusters"), count), list.node),
  ];
}

function clusterRow({ cluster_id, size, uses, members }, wanted) {
  const member = ({ word, tag }) =>
    h(`span.word.${word === wanted ? "found" : ""}`, word, h("small", ` ${tag}`));
  const meta = h(
    "p.meta",
    h("b", `Cluster ${cluster_id}`),
    `${counted(size, "word")}, ${counted(uses, "use")}`,
  );
  return h(
    "article.row",
    h("div", meta, h("p.words", members.map(member), size > members.length && "…")),
  );
}
