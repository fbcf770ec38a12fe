// What a view shows is kept in the address, so that Back, a reload and a shared link bring it back.

const visited = new Map();

export const askedView = () => location.hash.slice(1).split("?")[0];

export function linkTo(view, values = {}) {
  const given = Object.entries(values).filter(([, value]) => value || value === 0);
  return `#${view}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

/** Where a view was left. */
export const lastAddress = (view) => visited.get(view) ?? linkTo(view);

/** The values in the address, and a function that changes some of them. */
export function viewState(view) {
  const state = Object.fromEntries(new URLSearchParams(location.hash.split("?")[1]));
  let own = location.hash;
  visited.set(view, linkTo(view, state));
  function remember(changes) {
    Object.assign(state, changes);
    if (location.hash !== own) return; // the person has moved on
    visited.set(view, linkTo(view, state));
    history.replaceState(null, "", lastAddress(view));
    own = location.hash;
    document.querySelector("nav [aria-current=true]").href = lastAddress(view);
  }
  return { state, remember };
}
