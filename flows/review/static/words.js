// Write a sentence from keywords, and show where each chunk came from.

import { linkTo } from "./address.js";
import { bars } from "./charts.js";
import { clusterLink } from "./chunks.js";
import { card, choice, counted, empty, failure, fill, h } from "./dom.js";
import { quotation } from "./markup.js";
import { showResults } from "./results.js";
import { call, latest } from "./server.js";
import { HOW, traced } from "./traced.js";

const LIST_COMMA = /(?<!\d),|,(?!\d{3}(?!\d))/; // any but that of "1,000"
const QUOTED = /["“”]([^"“”]*)["“”]/;

/** A quoted phrase is one keyword. The rest is split at commas, or else at spaces. */
function keywords(text) {
  const parts = text.split(QUOTED);
  const isQuoted = (n) => n % 2 === 1;
  const listed = parts.some((part, n) => !isQuoted(n) && LIST_COMMA.test(part));
  const found = parts.flatMap((part, n) =>
    isQuoted(n) ? [part] : part.split(listed ? LIST_COMMA : " "),
  );
  return found.map((word) => word.trim()).filter(Boolean);
}

export function wordsView(bank, { state, remember }) {
  const words = h("input", {
    type: "search",
    placeholder: 'Keywords, with phrases in quotes: eat "ice cream"',
    "aria-label": "Keywords",
    value: state.words ?? "",
  });
  const search = choice(["beam", "evolve"], state.search, { "aria-label": "Search" });
  const ordered = h("input", { type: "checkbox", checked: Boolean(state.ordered) });
  const output = h("div.stack");
  const say = (body) => fill(output, card("Sentence", null, body));
  const write = latest(() => {
    const values = { words: keywords(words.value), search: search.value, ordered: ordered.checked };
    return call("try_words", values);
  });
  async function run(event) {
    event?.preventDefault();
    say(empty("Writing… The first search on a machine takes longer."));
    const found = await write().catch((error) => void say(failure(error, () => run())));
    if (found) showResults(output, found, sentenceCards);
  }
  const oninput = () =>
    remember({ words: words.value, search: search.value, ordered: ordered.checked });
  const controls = [words, h("label.check", ordered, "In this order"), search];
  if (state.words) run();
  else say(empty("Type some keywords, such as: river town"));
  return [
    h("form.toolbar", { onsubmit: run, oninput }, controls, h("button.primary", "Write")),
    output,
  ];
}

function sentenceCards({ text, reason, score, confidence, warnings, trace }) {
  if (!trace) return card("Sentence", null, h("p.problem", reason));
  const spans = trace.chunks.flatMap((chunk, n) => [
    { ...chunk, text: chunk.words.join(" "), group: n + 1, classes: ["value"] },
    { text: " " },
  ]);
  const parts = Object.entries(trace.score).map(([label, value]) => ({
    label,
    value: Math.abs(value),
    note: value.toFixed(2),
    tone: value < 0 ? "low" : "",
  }));
  const chance = confidence === null ? null : `Confidence ${Math.round(100 * confidence)}%`;
  const doubts = warnings.map((warning) => h("p.reason.doubt", warning));
  return [
    card("Sentence", chance, [h("p.prose.result", text), doubts]),
    h(
      "div.halves",
      card("Chunks", HOW, traced(spans, explain, 0)),
      card("Score", `${score.toFixed(2)}, the sum of these parts.`, bars(parts)),
    ),
    trace.links.length > 0 &&
      card("Links", "The words that the sentence joins.", trace.links.map(evidence)),
  ];
}

function evidence({ head, relation, dependent, passages, source }) {
  const support = passages ? counted(passages, "passage") : "Not in the corpus";
  const link = h("p.meta", h("code", `${head} ${relation} ${dependent}`), h("span", support));
  const example = source && quotation(source.text, source.document_id);
  return h("article.row.evidence", h("div", link, example));
}

function explain({ tag, template, template_id, source, replaced, fillers }) {
  const link = h("a", { href: linkTo("templates", { search: template_id }) }, h("code", template));
  return [
    h("p.meta", h("span.badge", tag), template ? link : "Made for these words"),
    template && fillers.map(filler),
    replaced.length > 0 && h("p.replaced", `In place of “${replaced.join("”, “")}” in:`),
    source && quotation(source.text, source.document_id),
  ];
}

/** A keyword can take a place in a template without being in that place's cluster. */
function filler({ word, own, symbols: [other] }) {
  if (own) return h("p.words", `“${word}” is in`, clusterLink(own, own));
  const home = other ? ["is in", clusterLink(other, other), "and"] : "is in no cluster, and";
  return h("p.words", `“${word}”`, " ", home, " only borrows its place in the template.");
}
