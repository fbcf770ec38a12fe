// Draws the view that the address names.

import { chunksView, clustersView } from "./chunks.js";
import { showPending } from "./curate.js";
import { call, empty, fill, h, notify } from "./dom.js";
import { healthView } from "./health.js";
import { mergesView } from "./merges.js";
import { preferenceView } from "./preference.js";
import { templatesView } from "./templates.js";
import { recordView, wordsView } from "./try.js";

const SHARED = { health: ["Health", healthView], preference: ["Preference test", preferenceView] };
const VIEWS = {
  reports: {
    templates: ["Templates", templatesView],
    merges: ["Suggested merges", mergesView],
    try: ["Try it", recordView],
    ...SHARED,
  },
  sentences: {
    templates: ["Chunk templates", chunksView],
    clusters: ["Word clusters", clustersView],
    try: ["Try it", wordsView],
    ...SHARED,
  },
};

async function draw() {
  const page = h("div", empty("Loading…"));
  fill(document.querySelector("main"), page);
  try {
    const bank = await call("overview");
    const views = VIEWS[bank.kind];
    const [asked, query] = location.hash.slice(1).split("?");
    const name = Object.hasOwn(views, asked) ? asked : "templates";
    const link = ([key, [label]]) =>
      h("a", { href: `#${key}`, "aria-current": key === name }, label);
    fill(document.querySelector("nav"), Object.entries(views).map(link));
    fill(document.querySelector("#bank"), h("b", bank.project), ` · bank ${bank.version}`);
    document.title = `${views[name][0]} · ${bank.project} · Phrasemill`;
    if (bank.kind === "reports") showPending();
    fill(page, await views[name][1](bank, new URLSearchParams(query)));
  } catch (error) {
    fill(page, empty(error.message));
  }
}

addEventListener("hashchange", draw);
addEventListener("redraw", draw);
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  notify([event.reason.message], true);
});
draw();
