// Draws the view that the address names.

import { askedView, lastAddress, viewState } from "./address.js";
import { watchDecisions } from "./bar.js";
import { chunksView, clustersView } from "./chunks.js";
import { empty, failure, fill, h, notify } from "./dom.js";
import { healthView } from "./health.js";
import { mergesView } from "./merges.js";
import { outlineView } from "./outline.js";
import { leavePlace, returnToPlace } from "./place.js";
import { preferenceView } from "./preference.js";
import { reportsView } from "./reports.js";
import { call, keepLooking, onChange } from "./server.js";
import { templatesView } from "./templates.js";
import { recordView } from "./try.js";
import { verifyView } from "./verify.js";
import { wordsView } from "./words.js";

const SHARED = { health: ["Health", healthView], preference: ["Preference test", preferenceView] };
const VIEWS = {
  reports: {
    templates: ["Templates", templatesView],
    outline: ["Outline", outlineView],
    reports: ["Reports", reportsView],
    merges: ["Suggested merges", mergesView],
    try: ["Try it", recordView],
    verify: ["Check a draft", verifyView],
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
  leavePlace();
  const page = h("div", empty("Loading…"));
  fill(document.querySelector("main"), page);
  try {
    const bank = await call("overview");
    if (!page.isConnected) return;
    const views = VIEWS[bank.kind];
    const name = Object.hasOwn(views, askedView()) ? askedView() : "templates";
    const address = viewState(name);
    const link = ([key, [label]]) =>
      h("a", { href: lastAddress(key), "aria-current": key === name }, label);
    fill(document.querySelector("nav"), Object.entries(views).map(link));
    fill(document.querySelector("#bank"), h("b", bank.project), ` · bank ${bank.version}`);
    document.title = `${views[name][0]} · ${bank.project} · Phrasemill`;
    onChange(page, ({ version }) => version === bank.version || draw());
    if (bank.kind === "reports") watchDecisions(page);
    fill(page, await views[name][1](bank, address));
    if (page.isConnected) returnToPlace();
  } catch (error) {
    fill(page, failure(error, draw));
  }
}

// The first click may have put another button in its place, so a double click counts as one.
function onlyOnce(event) {
  const repeated = event.detail > 1 || (event.repeat && event.key === "Enter");
  if (!repeated || !event.target.closest("button")) return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("click", onlyOnce, true);
addEventListener("keydown", onlyOnce, true);
addEventListener("hashchange", draw);
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  notify([event.reason.message], { failed: true });
});
draw().then(keepLooking);
