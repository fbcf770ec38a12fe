// Drafts of the next bank, which show the saved decisions before a build.

import { button, h } from "./dom.js";
import { call } from "./server.js";

/** Ask for the drafts of some modes. Gives a notice while one isn't ready, and else null. */
export async function draftNotice(modes, refresh) {
  const ask = (again) => Promise.all(modes.map((mode) => call("draft", { mode, again })));
  const states = await ask(false);
  const problem = states.find((state) => state.problem)?.problem;
  if (problem) {
    const again = button("Try again", () => ask(true).then(refresh), "link");
    return h("p.notice.bad", `The saved changes can't be applied. ${problem} `, again);
  }
  const waiting = states.some((state) => state.waiting);
  return waiting ? h("p.notice.doubt", "Applying the saved changes…") : null;
}
