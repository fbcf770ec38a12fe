// A sentence bank's chunk templates and word clusters.

import { linkTo } from "./address.js";
import { button, counted, fill, h, option, searchBox } from "./dom.js";
import { pagedList } from "./lists.js";
import { quotation } from "./markup.js";
import { call } from "./server.js";

export async function chunksView(bank, address) {
  const { state, remember } = address;
  // Unsearched, "All" would open with punctuation.
  const tag = () => state.tag ?? (state.search || state.cluster ? "All" : "NP");
  const search = searchBox("Search words and symbols", address, refresh);
  const [side, heading] = [h("div.concepts"), h("div.heading")];
  const list = pagedList(
    address,
    (offset) =>
      call("chunks", {
        offset,
        tag: tag() === "All" ? "" : tag(),
        search: state.search,
        cluster: state.cluster,
      }),
    chunkRow,
    "No template matches.",
  );
  const choose = (changes) => () => refresh(remember(changes));
  const item = (key, count) => option(key, count, key === tag(), choose({ tag: key }));

  async function refresh() {
    const page = await list.show();
    if (!page) return;
    const all = page.tags.reduce((sum, row) => sum + row.templates, 0);
    const items = page.tags.map((row) => item(row.chunk_tag, row.templates));
    fill(side, h("h3", "Chunk tags"), item("All", all), items);
    const about = state.cluster
      ? ` with cluster ${state.cluster}`
      : " · a cluster is shown with the word searched for, or its commonest";
    fill(
      heading,
      h("h2", tag() === "All" ? "All chunks" : tag()),
      h("span.muted", counted(page.total, "template"), about),
      state.cluster && h("div.actions", button("Any cluster", choose({ cluster: undefined }))),
    );
  }

  await refresh();
  return [
    h("div.toolbar", search),
    h("div.split", h("aside.card", side), h("section.card", heading, list.node)),
  ];
}

export const clusterLink = (symbol, ...label) =>
  h("a.slot", { href: linkTo("clusters", { search: symbol }) }, label);

function chunkRow({ text, examples, chunk_tag, frequency, template_id, sentence, document_id }) {
  const words = new Map(examples ?? []);
  const symbol = (s) => (words.has(s) ? clusterLink(s, words.get(s), h("small", ` ${s}`)) : s);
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

export async function clustersView(bank, address) {
  const search = searchBox("Find a cluster by a word or its number", address, refresh);
  const count = h("span.muted");
  async function load(offset) {
    const wanted = search.value.trim().toLowerCase();
    const page = await call("clusters", { offset, search: wanted });
    return { ...page, rows: page.rows.map((row) => ({ ...row, wanted })) };
  }
  const list = pagedList(address, load, clusterRow, "No cluster has this word or number.");
  async function refresh() {
    const page = await list.show();
    if (page) fill(count, counted(page.total, "cluster"));
  }
  await refresh();
  return [
    h("div.toolbar", search),
    h("section.card", h("div.heading", h("h2", "Word clusters"), count), list.node),
  ];
}

function clusterRow({ cluster_id, size, uses, members, wanted }) {
  const member = ({ word, tag }) =>
    h(`span.word.${word === wanted ? "found" : ""}`, word, h("small", ` ${tag}`));
  const meta = h(
    "p.meta",
    h("b", `Cluster ${cluster_id}`),
    `${counted(size, "word")}, ${counted(uses, "use")}`,
    h("a", { href: linkTo("templates", { cluster: cluster_id }) }, "Its templates"),
  );
  return h(
    "article.row",
    h("div", meta, h("p.words", members.map(member), size > members.length && "…")),
  );
}
