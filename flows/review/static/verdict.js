// The bank's verdict on itself: whether it is fit to run unattended, and what it lacks.

import { button, counted, h, notify, number } from "./dom.js";

const FIRST = 5; // gaps that show before the rest are asked for

export function verdictCard({ fit, summary, missing }) {
  const [first, rest] = [missing.slice(0, FIRST), missing.slice(FIRST)];
  return h(
    `section.card.verdict.${fit ? "good" : "bad"}`,
    h(
      "div.padded",
      h("h2", fit ? "Fit to run unattended" : "Not fit to run unattended"),
      h(
        "div",
        summary.map((line) => h("p", line)),
      ),
    ),
    first.length > 0 && h("h3", "What it can't say, what matters most first"),
    first.map(gap),
    rest.length > 0 && h("details", h("summary", `${number(rest.length)} more`), rest.map(gap)),
  );
}

function gap({ kind, what, texts, example, reason, remedy, must }) {
  const copy = () => navigator.clipboard.writeText(remedy).then(() => notify(["Copied."]));
  return h(
    "article.row",
    h(
      "div",
      h(
        "p.meta",
        h("span.badge", kind),
        h("b.wording", what),
        counted(texts, "text"),
        must && h("span.badge.bad", "must be mended"),
      ),
      h("p", reason),
      example && h("blockquote", example),
      remedy && h("div.remedy", h("pre.code", remedy), button("Copy", copy)),
    ),
  );
}
