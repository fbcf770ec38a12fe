// Write a sentence from keywords, and show where each chunk came from.

import { linkTo } from "./address.js";
import { bars } from "./charts.js";
import { clusterLink } from "./chunks.js";
import { card, choice, empty, failure, fill, h } from "./dom.js";
import { quotation } from "./markup.js";
import { showResults } from "./results.js";
import { call, latest } from "./server.js";
import { HOW, traced } from "./traced.js";

const LIST_COMMA = /(?<!\d),|,(?!\d{3}(?!\d))/; // any but that of "1,000"

export function wordsView(bank, { state, remember }) {
  const words = h("input", {
    type: "search",
    placeholder: "Keywords, with commas between phrases",
    "aria-label": "Keywords",
    value: state.words ?? "",
  });
  const search = choice(["beam", "evolve"], state.search, { "aria-label": "Search" });
  const ordered = h("input", { type: "checkbox", checked: Boolean(state.ordered) });
  const output = h("div.stack");
  const say = (body) => fill(output, card("Sentence", null, body));
  const write = latest(() => {
    const between = LIST_COMMA.test(words.value) ? LIST_COMMA : " ";
    const asked = words.value.split(between).map((w) => w.trim());
    const values = { words: asked.filter(Boolean), search: search.value, ordered: ordered.checked };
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

function sentenceCards({ text, reason, score, trace }) {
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
  return [
    card("Sentence", null, h("p.prose.result", text)),
    h(
      "div.halves",
      card("Chunks", HOW, traced(spans, explain, 0)),
      card("Score", `${score.toFixed(2)}, the sum of these parts.`, bars(parts)),
    ),
  ];
}

function explain({ tag, template, template_id, source, fillers }) {
  const link = h("a", { href: linkTo("templates", { search: template_id }) }, h("code", template));
  return [
    h("p.meta", h("span.badge", tag), template ? link : "Made for these words"),
    template && fillers.map(filler),
    source && quotation(source.text, source.document_id),
  ];
}

/** A keyword can take a place in a template without being in that place's cluster. */
function filler({ word, own, symbols: [other] }) {
  if (own) return h("p.words", `“${word}” is in`, clusterLink(own, own));
  const home = other ? ["is in", clusterLink(other, other), "and"] : "is in no cluster, and";
  return h("p.words", `“${word}”`, " ", home, " only borrows its place in the template.");
}
