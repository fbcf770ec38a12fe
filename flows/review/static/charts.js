// Small charts that label their own values.

import { h, number } from "./dom.js";

/** Rows of {label, value, note}. A full bar is `most`, or else the largest value. */
export function bars(rows, most = Math.max(...rows.map((row) => row.value))) {
  const bar = ({ label, value, note, tone = "" }) => [
    h("span.label", { title: label }, label),
    h("span.track", h(`span.bar.${tone}`, { style: { width: `${(100 * value) / (most || 1)}%` } })),
    h("span.muted.figure", note ?? number(value)),
  ];
  return h("div.bars", rows.map(bar));
}

/** Rows of {label, example, values}, shaded against the largest value. */
export function heatmap(columns, rows) {
  const most = Math.max(...rows.flatMap((row) => row.values));
  const cell = (value) => {
    const share = Math.sqrt(value / most);
    const background = `color-mix(in srgb, var(--accent) ${Math.round(100 * share)}%, var(--ground))`;
    return h(
      `td.${share > 0.6 ? "dark" : ""}`,
      { style: { background } },
      value > 0 && number(value),
    );
  };
  const row = ({ label, example, values }) =>
    h(
      "tr",
      h("th.label", { title: `${label}\n${example}` }, label, h("small.label", example)),
      values.map(cell),
    );
  return h(
    "table.heatmap",
    h(
      "tr",
      h("td.label"),
      columns.map((c) => h("th", c)),
    ),
    rows.map(row),
  );
}

/** Series of {name, values}, each with a value or null for every label. */
export function lines(labels, series) {
  const [width, height, left, top, bottom] = [560, 220, 52, 14, 26];
  const greatest = Math.max(1, ...series.flatMap((s) => s.values).filter(Boolean));
  const unit = 10 ** Math.floor(Math.log10(greatest));
  const most = unit * [1, 2, 4, 6, 8, 10].find((step) => step * unit >= greatest);
  const x = (n) => left + ((width - left) * (n + 0.5)) / labels.length;
  const y = (value) => top + (height - top - bottom) * (1 - value / most);
  const grid = [0, 0.25, 0.5, 0.75, 1].map((share) => [
    h("line", { x1: left, x2: width, y1: y(share * most), y2: y(share * most) }),
    h("text", { x: left - 8, y: y(share * most) + 4, "text-anchor": "end" }, number(share * most)),
  ]);
  const axis = labels.map((label, n) =>
    h("text", { x: x(n), y: height - 6, "text-anchor": "middle" }, label),
  );
  const drawn = series.map(({ name, values }, s) => {
    const known = [...values.entries()].filter(([, value]) => value != null);
    const dot = ([n, value]) =>
      h(
        `circle.series-${s}`,
        { cx: x(n), cy: y(value), r: 4 },
        h("title", `${name}, ${labels[n]}: ${number(value)}`),
      );
    const points = known.map(([n, value]) => `${x(n)},${y(value)}`).join(" ");
    return [h(`polyline.series-${s}`, { points }), known.map(dot)];
  });
  const key = ({ name, values }, s) =>
    h("span", h(`i.series-${s}`), name, h("b", values.at(-1) == null ? "" : number(values.at(-1))));
  return [
    h("svg.lines", { viewBox: `0 0 ${width} ${height}`, role: "img" }, grid, axis, drawn),
    h("p.legend", series.map(key)),
  ];
}
