// Text whose spans explain themselves, and a report as such a text.

import { fill, h } from "./dom.js";

export const HOW = "Click a span, or press Enter on it, to see where it came from.";

/**
 * Spans are {text, group, classes}, and `explain` takes one. The one at `chosen` starts open.
 * Tab stops at each group and the arrows at each span. Enter goes to the panel, and Escape back.
 */
export function traced(spans, explain, chosen, onchoose) {
  const origin = h("div.origin", {
    tabIndex: -1,
    role: "group",
    "aria-label": "Where it came from",
  });
  function select(place) {
    const { group } = spans[(chosen = place)];
    nodes.forEach((node, n) => node.classList.toggle("chosen", spans[n].group === group));
    fill(origin, explain(spans[place]));
    onchoose?.(place);
  }
  function press(event, place) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) nodes[stops[stops.indexOf(place) + step]]?.focus();
    else if (["Enter", " "].includes(event.key)) origin.focus(select(place));
    else return;
    event.preventDefault();
  }
  const stops = [...spans.keys()].filter((n) => spans[n].group);
  const nodes = spans.map(({ text, group, classes = [] }, n) => {
    const events = group && {
      role: "button",
      tabIndex: spans[n - 1]?.group === group ? -1 : 0,
      onclick: () => origin.scrollIntoView({ block: "nearest" }, select(n)),
      onkeydown: (event) => press(event, n),
    };
    return h(["span", ...classes.filter(Boolean)].join("."), events || {}, text);
  });
  origin.addEventListener("keydown", ({ key }) => key === "Escape" && nodes[chosen].focus());
  if (spans[chosen]?.group) select(chosen);
  return h("div.traced", h("div", h("p.prose", nodes), origin));
}

/** `tone` may give a class for the spans of a template. */
export const reportSpans = ({ trace, sections }, tone) =>
  (trace?.spans ?? []).map((span) => ({
    ...span,
    group: span.template ?? span.field,
    classes: [
      span.field && "value",
      !span.template && sections.some(([heading]) => heading === span.text) && "title",
      span.template && tone?.(span.template),
    ],
  }));

export const spanField = ({ field, text }) => field && h("span", `“${text}” is `, h("code", field));

export function statusBadge({ status, warnings }) {
  const doubted = status === "ok" && warnings.length > 0;
  const tone = doubted ? "doubt" : { ok: "good", partial: "doubt", failed: "bad" }[status];
  return h(`span.badge.${tone}`, doubted ? "ok, with a warning" : status);
}

export const faultLines = ({ status, faults }) =>
  faults.map(({ text }) => h(`p.reason.${status === "failed" ? "" : "doubt"}`, text));
