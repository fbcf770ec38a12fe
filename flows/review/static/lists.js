// Lists that load a page at a time, and that change without losing the reader's place.

import { button, empty, h } from "./dom.js";
import { latest } from "./server.js";

export const PAGE = 50; // rows in one answer

/** A function that shows some items in `node`. It draws only those that have changed. */
export function steadyList(node, draw, nothing) {
  let drawn = new Map();
  return (items) => {
    const [focused, before] = [document.activeElement, [...node.children]];
    const keyed = items.map((item) => [JSON.stringify(item), item]);
    drawn = new Map(keyed.map(([key, item]) => [key, drawn.get(key) ?? draw(item)]));
    const after = drawn.size ? [...drawn.values()] : [empty(nothing)];
    // A row that stays is never taken off the page, which would lose a click under way.
    before.filter((child) => !after.includes(child)).forEach((child) => child.remove());
    after.forEach((child, n) => {
      if (child !== node.children[n]) node.insertBefore(child, node.children[n] ?? null);
    });
    if (!focused.isConnected) {
      const heir = after[before.findIndex((child) => child.contains(focused))];
      heir?.querySelector("button:enabled, [tabindex]")?.focus({ preventScroll: true });
    }
  };
}

/**
 * `load(offset)` gives {total, rows}. `show` starts again; `renew` keeps the list as long.
 * Its length is kept in the address, and it first shows as many rows as that says.
 */
export function pagedList({ state, remember }, load, draw, nothing, onload) {
  const node = h("div.rows");
  const put = steadyList(node, draw, nothing);
  let [shown, wanted] = [null, 0];
  const gather = latest(async (rows, least) => {
    let page;
    do {
      page = await load(rows.length);
      rows = [...rows, ...page.rows];
    } while (page.rows.length && rows.length < Math.min(least, page.total));
    return { ...page, rows };
  });
  async function show(rows = [], least = shown ? 0 : Number(state.rows) || 0) {
    const page = await gather(rows, (wanted = least));
    if (!page) return null;
    put((shown = page.rows));
    remember({ rows: least > 0 && shown.length > PAGE ? shown.length : undefined });
    more.hidden = shown.length >= page.total;
    onload?.(page);
    return page;
  }
  const more = button("Show more", () => show(shown, shown.length + 1), "more");
  more.hidden = true;
  // A renewal may overtake a request for more, and must then answer it.
  const renew = () => show([], Math.max(shown?.length ?? 0, wanted));
  return { node: h("div", node, more), show, renew };
}
