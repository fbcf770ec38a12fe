// The bar of decisions that await a build, the build itself, and the history of all decisions.

import { decide } from "./curate.js";
import { button, counted, enabled, fill, h, notify, openDialog } from "./dom.js";
import { steadyList } from "./lists.js";
import { call, look, onChange } from "./server.js";

const OTHERWISE = { title: "Decisions undone since the build, or written into the file by hand" };

const line = ({ title, action }) =>
  h("li", h("span", title), action && button("Undo", () => decide("undo", { action })));

const [summary, lines, action, problem] = [h("summary"), h("ul.steps"), h("span"), h("p.problem")];
const showLines = steadyList(lines, line, "");
let told; // the last build whose end is on the page

export function watchDecisions(page) {
  const bar = document.querySelector("#pending");
  if (!bar.children.length) {
    fill(bar, h("div", problem, h("details", summary, lines)), action);
    fill(document.querySelector("#history"), button("History", showHistory, "link"));
  }
  onChange(page, async ({ build }) => {
    const { history, otherwise } = await call("curation");
    const changes = [...history.filter((step) => step.pending), ...(otherwise ? [OTHERWISE] : [])];
    const failed = changes.length > 0 && build?.problem;
    fill(summary, `${counted(changes.length, "change")} saved, not yet in the bank`);
    fill(problem, failed && `The build failed, so the bank is as it was. ${build.problem}`);
    showLines(changes);
    showBuild(build);
    bar.hidden = !changes.length && !build?.running;
  });
}

/** The server keeps the last build, so its progress and its warnings outlast a reload. */
function showBuild(build) {
  const label = build?.running ? "Building…" : "Build now";
  if (action.textContent !== label) {
    const start = () => call("start_build").then(look);
    fill(action, enabled(button(label, start, "primary"), !build?.running));
  }
  if (build?.running) fill(document.querySelector("#built"));
  if (!build || build.running || build.problem) return;
  if ([told, sessionStorage.closedBuild].includes(build.id)) return;
  told = build.id;
  notify(build.lines, { place: "#built", onclose: () => (sessionStorage.closedBuild = build.id) });
}

async function showHistory() {
  const steps = h("ul.steps");
  const put = steadyList(steps, line, "No decision has been made here yet.");
  const refresh = async () => put((await call("curation")).history);
  await refresh();
  const about = h("p.muted", "The latest first. Undo takes back one step, built or not.");
  const close = h(
    "div.actions",
    button("Close", () => dialog.close()),
  );
  const body = h("div.stack", h("h2", "History"), about, onChange(steps, refresh), close);
  const dialog = openDialog("History", body);
}
