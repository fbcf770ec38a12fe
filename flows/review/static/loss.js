// What the reports would lose if only approved templates were used.

import { counted, fill, h, number } from "./dom.js";
import { draftNotice } from "./drafts.js";
import { call, latest, onChange } from "./server.js";

export function lossPreview(source) {
  const node = h("div.loss", { "aria-live": "polite" }, h("p.muted", "Comparing…"));
  const load = latest(
    async () =>
      (await draftNotice(["all", "approved"], refresh)) ??
      described(await call("loss", { source })),
  );
  async function refresh() {
    const found = await load();
    if (found) fill(node, found);
  }
  return onChange(node, refresh);
}

function described({ total, failed, shorter, reworded, fields, examples }) {
  if (!total) return h("p.muted", "There is no record to try it on. Load some under Reports.");
  const effects = [
    failed && `${number(failed)} would fail`,
    shorter && `${number(shorter)} would say less`,
    reworded && `${number(reworded)} would give the same fields in other words`,
  ].filter(Boolean);
  const verdict = `Of ${counted(total, "report")}, ${effects.join(", ") || "none would change"}.`;
  const lost = ([name, count]) => h("span.word", name, h("small", ` ${number(count)}`));
  const side = (label, text) => h("blockquote", h("cite", label), text || "No report");
  const example = ({ id, before, after }) =>
    h("div.halves", side(`${id}, with every template`, before), side("With the approved", after));
  return [
    h(`p.notice.${failed || shorter ? "bad" : "good"}`, verdict),
    examples.length > 0 && h("p.words", "No longer said", Object.entries(fields).map(lost)),
    examples.map(example),
  ];
}
