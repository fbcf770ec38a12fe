// The blind preference test.

import { bars } from "./charts.js";
import { button, card, counted, empty, failure, fill, h } from "./dom.js";
import { Unreachable, call } from "./server.js";

export async function preferenceView() {
  const [pair, results] = [h("div"), h("div.thirds")];
  // Closed at first: watching the counts move would tell a judge who wrote what.
  const summary = h("summary");
  const folded = h("details.card.padded", summary, results);

  async function showResults() {
    const found = await call("results");
    const votes = found.reduce((sum, row) => sum + row.votes[0] + row.votes[1], 0);
    const shared = `${counted(votes, "vote")}, shared among ${found.length} comparisons`;
    fill(summary, "Results for this bank", h("span.count", shared));
    fill(results, found.map(result));
  }

  /** While the server is away, the pair stays. */
  async function vote(key, choice) {
    try {
      await call("vote", { key, choice });
    } catch (error) {
      if (!(error instanceof Unreachable)) next();
      throw error;
    }
    await Promise.all([showResults(), next()]);
  }

  async function next() {
    fill(pair, empty("Writing the next pair…"));
    try {
      const { key, texts, facts } = await call("next_pair");
      const side = (text, n) =>
        h(
          "div.candidate",
          h("p.prose", text),
          button(`Prefer ${"AB"[n]}`, () => vote(key, n), "primary"),
        );
      fill(
        pair,
        h("div.halves", texts.map(side)),
        h("div.facts", h("p.words", Object.entries(facts).map(fact)), button("Skip", next)),
      );
    } catch (error) {
      fill(pair, failure(error, next));
    }
  }

  await showResults();
  next();
  const about =
    "Each is the original or one of the bank's, and the page isn't told which. Votes are saved.";
  return h("div.stack", card("Which text do you prefer?", about, pair), folded);
}

const fact = ([name, value]) =>
  h("span.word", h("small", `${name} `), Array.isArray(value) ? JSON.stringify(value) : value);

function result({ systems, votes, needed, chi2, p }) {
  const rows = systems.map((label, n) => ({ label, value: votes[n] }));
  const finding =
    p < 0.05 ? `${systems[votes[0] > votes[1] ? 0 : 1]} is preferred` : "no significant difference";
  const verdict =
    chi2 === null
      ? `This comparison has ${votes[0] + votes[1]} of the ${needed} votes that its test needs.`
      : `χ² = ${chi2.toFixed(2)}, p ${p < 0.001 ? "< 0.001" : `= ${p.toFixed(3)}`}: ${finding}.`;
  return h(
    "div.result",
    h("h3", systems.join(" against ")),
    bars(rows, votes[0] + votes[1]),
    h("p.muted", verdict),
  );
}
