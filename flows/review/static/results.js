// The best text for a record or for keywords, and the alternatives.

import { card, empty, fill, h } from "./dom.js";

/** One result in full, and the others to choose from. */
export function showResults(output, results, cards, nothing, chosen = results[0]) {
  if (!chosen) return fill(output, card("Text", null, empty(nothing)));
  const other = (result) =>
    h(
      "button.alternative",
      { onclick: () => showResults(output, results, cards, nothing, result) },
      result === results[0] && h("span.badge.good", "best"),
      differences(result.text, chosen.text),
    );
  const others = results.filter((result) => result !== chosen).map(other);
  fill(output, cards(chosen), others.length > 0 && card("Alternatives", null, others));
}

/** A text, with the words marked that the other text doesn't have beside the same neighbours. */
function differences(text, other) {
  const pairs = (words) => words.map((word, n) => `${words[n - 1] ?? ""}${word}`.trim());
  const [words, known] = [text.split(/(?<=\s)/), new Set(pairs(other.split(/(?<=\s)/)))];
  const shared = pairs(words).map((pair) => known.has(pair));
  return words.map((word, n) => (shared[n] || shared[n + 1] ? word : h("mark", word)));
}
