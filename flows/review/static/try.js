// Write from a record or from keywords, and show where each span came from.

import { afterPause, button, call, card, choice, empty, field, fill, h, latest } from "./dom.js";
import { bars } from "./charts.js";
import { conditions, quotation, quotations, wording } from "./markup.js";

export async function recordView() {
  const [form, output, write] = [h("div.record"), h("div.stack"), latest("try_record")];
  let [inputs, samples, shown] = [[], 0, 0];

  async function run() {
    try {
      const record = Object.fromEntries(
        inputs.map(([about, input]) => [about.name, read(about, input.value)]),
      );
      const reports = await write({ record });
      showResults(output, reports, reportCards, "Fill in some fields.");
    } catch (error) {
      fill(output, card("Report", null, h("p.problem", error.message)));
    }
  }
  async function load() {
    const sample = await call("sample", { number: shown++ });
    samples = sample.samples;
    inputs = sample.fields.map((about) => [about, editor(about)]);
    fill(
      form,
      inputs.map(([about, input]) => [field(about.name, input), suggestions(about)]),
    );
    await run();
  }

  form.oninput = afterPause(run);
  await load();
  const heading = h(
    "div.heading",
    h("h2", "Record"),
    samples > 1 && h("div.actions", button("Another", load)),
  );
  return h("div.split.wide", h("aside.card", heading, form), output);
}

const isJson = ({ type, value }) => type === "rows" || Array.isArray(value);

const editor = (about) =>
  isJson(about)
    ? h("textarea", { rows: 5, value: about.value && JSON.stringify(about.value) })
    : h("input", { value: about.value, list: `values-${about.name}` });

const suggestions = ({ name, known_values }) =>
  h(
    "datalist",
    { id: `values-${name}` },
    known_values?.map((value) => h("option", { value })),
  );

function read(about, text) {
  try {
    return isJson(about) && text.trim() ? JSON.parse(text) : text;
  } catch {
    throw new Error(`${about.name} must be a JSON list.`);
  }
}

/** One result in full, and the others to choose from. */
function showResults(output, results, cards, nothing, chosen = results[0]) {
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

/** Text whose spans explain themselves. Each is {text, group, marked}; `explain` takes one. */
function traced(spans, explain) {
  const origin = h("div.origin");
  const select = (span) => {
    nodes.forEach((node, n) => node.classList.toggle("chosen", spans[n].group === span.group));
    fill(origin, explain(span));
  };
  const nodes = spans.map((span) => {
    const events = { tabIndex: 0, onclick: () => select(span), onfocus: () => select(span) };
    return h(`${span.heading ? "b" : "span"}.${span.marked ? "value" : ""}`, span.group ? events : {}, span.text);
  });
  const first = spans.find((span) => span.group);
  if (first) select(first);
  return [h("p.prose", nodes), origin];
}

function reportCards({ status, reason, warnings, trace, sections }) {
  const badge = h(`span.badge.${{ ok: "good", partial: "doubt", failed: "bad" }[status]}`, status);
  const spans = (trace?.spans ?? []).map((s) => ({
    ...s,
    group: s.template ?? s.field,
    marked: s.field,
    heading: !s.template && sections.some(([heading]) => heading === s.text),
  }));
  const explain = ({ template: key, field: name, text }) => {
    const template = trace.templates[key];
    const link = key && h("a", { href: `#templates?search=${key}` }, key);
    return [
      h(
        "p.meta",
        name && h("span", `“${text}” is `, h("code", name)),
        link && h("span", "From template ", link),
      ),
      template && [wording(template), conditions(template), quotations(template.sources)],
    ];
  };
  const unsaid = Object.entries(trace?.unsaid ?? {}).map(
    ([name, why]) => `${name} is unsaid: ${why}`,
  );
  const doubts = [reason, ...warnings, ...unsaid].map((line) => line && h("p.reason", line));
  const about = spans.length > 0 && "Click a span to see where it came from.";
  return card(["Report ", badge], about, doubts, spans.length > 0 && traced(spans, explain));
}

export function wordsView() {
  const words = h("input", {
    type: "search",
    placeholder: "Keywords, with commas between phrases",
    "aria-label": "Keywords",
  });
  const search = choice(["beam", "evolve"], "beam", { "aria-label": "Search" });
  const ordered = h("input", { type: "checkbox" });
  const [output, write] = [h("div.stack"), latest("try_words")];
  async function run(event) {
    event.preventDefault();
    fill(
      output,
      card("Sentence", null, empty("Writing… The first search on a machine takes longer.")),
    );
    const asked = words.value.split(words.value.includes(",") ? "," : " ").map((w) => w.trim());
    const values = { words: asked.filter(Boolean), search: search.value, ordered: ordered.checked };
    showResults(output, await write(values), sentenceCards);
  }
  const controls = [
    words,
    h("label.check", ordered, "In this order"),
    search,
    h("button.primary", "Write"),
  ];
  return [
    h("form.toolbar", { onsubmit: run }, controls),
    fill(output, card("Sentence", null, empty("Type some keywords, such as: river town"))),
  ];
}

function sentenceCards({ text, reason, score, trace }) {
  if (!trace) return card("Sentence", null, h("p.problem", reason));
  const spans = trace.chunks.flatMap((chunk, n) => [
    { ...chunk, text: chunk.words.join(" "), group: n + 1, marked: true },
    { text: " " },
  ]);
  const explain = ({ tag, template, source }) => [
    h("p.meta", h("span.badge", tag), template ? h("code", template) : "Made for these words"),
    source && quotation(source.text, source.document_id),
  ];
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
      card("Chunks", "Click a chunk to see where it came from.", traced(spans, explain)),
      card("Score", `${score.toFixed(2)}, the sum of these parts.`, bars(parts)),
    ),
  ];
}
