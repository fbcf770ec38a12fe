// The bank's health: its verdict, and charts.

import { bars, heatmap, lines } from "./charts.js";
import { card, counted, empty, h, number } from "./dom.js";
import { conditions, outline, wording } from "./markup.js";
import { call } from "./server.js";
import { verdictCard } from "./verdict.js";

export async function healthView(bank) {
  const health = await call("health");
  const [tiles, ...charts] = (bank.kind === "reports" ? ofReports : ofSentences)(bank, health);
  const tile = ([label, value]) =>
    value != null && h("div.card.tile", h("b", number(value)), h("span.muted", label));
  return h(
    "div.stack",
    health.verdict && verdictCard(health.verdict),
    h("div.tiles", Object.entries(tiles).map(tile)),
    bank.warnings.length > 0 &&
      card(
        "Warnings of the build",
        null,
        bank.warnings.map((w) => h("p.reason", w)),
      ),
    h("div.halves", charts, changes(health.changes)),
  );
}

function ofReports(bank, { coverage, positions, versions }) {
  const scores = versions.at(-1).evaluation?.rank;
  const [said, wanted] = ["said", "wanted"].map((n) => coverage.reduce((sum, f) => sum + f[n], 0));
  const tiles = {
    "usable templates": bank.usable,
    "held back": bank.held,
    concepts: bank.concepts,
    "BLEU, held out": scores?.bleu,
    "% coverage, held out": wanted ? Math.floor((100 * said) / wanted) : null,
  };
  const series = [
    ["Coverage %", "rank", "coverage_pct"],
    ["chrF", "rank", "chrf"],
    ["BLEU", "rank", "bleu"],
    ["BLEU, random pick", "random", "bleu"],
  ].map(([name, pick, score]) => ({
    name,
    values: versions.map((v) => v.evaluation?.[pick][score]),
  }));
  const scored = versions.some((v) => v.evaluation)
    ? lines(labels(versions), series)
    : empty("No bank has held-out texts.");
  return [
    tiles,
    coverageCard(coverage),
    card(
      "Concepts by position",
      "Corpus sentences of the commonest concepts, by place in their section.",
      positionMap(positions),
    ),
    card("Scores across versions", "Each bank's twin, learned without its held-out records, on those.", scored),
  ];
}

function coverageCard(fields) {
  if (!fields.some((field) => field.wanted)) {
    const rows = fields.map((f) => ({ label: f.field, value: f.templates }));
    return card("Coverage by field", "The templates that say each field.", bars(rows));
  }
  const row = ({ field, said, wanted }) => ({
    label: field,
    value: said / wanted,
    note: `${said} of ${wanted}`,
    tone: said < 0.9 * wanted ? "low" : "",
  });
  return card(
    "Coverage by field",
    "Held-out records whose report says the field, the least covered first.",
    bars(fields.map(row), 1),
  );
}

function positionMap(cells) {
  if (!cells.length) return empty("This bank has no corpus sentences.");
  const places = Math.max(...cells.map((cell) => cell.place)) + 1;
  const rows = new Map(
    cells.map((c) => [
      c.concept_id,
      { label: c.name, example: outline(c), values: Array(places).fill(0) },
    ]),
  );
  for (const cell of cells) rows.get(cell.concept_id).values[cell.place] = cell.sentences;
  return heatmap(["1", "2", "3", "4", "5", "6", "7", "8+"].slice(0, places), [...rows.values()]);
}

function ofSentences(bank, { tags, sizes, versions }) {
  const tiles = {
    "chunk templates": bank.usable,
    "word clusters": bank.clusters,
    words: bank.words,
    sentences: bank.sentences,
  };
  const band = ({ least, clusters }) => ({
    label: least > 1 ? `${least}–${2 * least - 1} words` : "1 word",
    value: clusters,
  });
  const series = Object.entries({
    Templates: "templates",
    Sentences: "sources",
    Words: "word_clusters",
  }).map(([name, table]) => ({ name, values: versions.map((v) => v.tables[table]) }));
  return [
    tiles,
    card(
      "Chunk templates",
      "By chunk tag.",
      bars(tags.slice(0, 12).map((t) => ({ label: t.chunk_tag, value: t.templates }))),
    ),
    card("Word clusters", "By size.", bars(sizes.map(band))),
    card("Size across versions", null, lines(labels(versions), series)),
  ];
}

const labels = (versions) => versions.map((v) => v.version.slice(0, versions.length > 6 ? 5 : 11));

function changes(found) {
  if (!found) return card("What changed", null, empty("This is the first bank in the store."));
  const total = (change) => found.rows.find((row) => row.change === change)?.total ?? 0;
  const line = (row) =>
    h(
      "div.change",
      h(`span.badge.${row.change === "added" ? "good" : "bad"}`, row.change),
      h(
        "div",
        row.parts ? [wording(row), conditions(row)] : h("code", row.text),
        row.reason && h("p.muted", row.reason),
      ),
    );
  const about = `Since ${found.since}: ${counted(total("added"), "template")} added, ${number(total("removed"))} removed.`;
  return card("What changed", about, h("div.changes", found.rows.map(line)));
}
