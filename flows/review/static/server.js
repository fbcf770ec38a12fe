// Calls to the server, and news of what has changed there.

const EVERY = 1000; // milliseconds between looks at the server

export class Unreachable extends Error {}

export async function call(name, values = {}) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`api/${name}`, {
    method: "POST",
    headers,
    body: JSON.stringify(values),
  }).catch(() => {
    throw new Unreachable("The server doesn't answer. Start it again with phrasemill review.");
  });
  const { result, error } = await response.json();
  if (error) throw new Error(error);
  return result;
}

/** Like `load`, but an answer that a later one has overtaken comes back as null. */
export function latest(load) {
  let last = 0;
  return async (...values) => {
    const own = ++last;
    try {
      const result = await load(...values);
      return own === last ? result : null;
    } catch (error) {
      if (own === last) throw error;
      return null;
    }
  };
}

const watchers = new Set();

/** While `node` is on the page, give `action` the server's status whenever that changes. */
export function onChange(node, action) {
  watchers.add({ node, action });
  return node;
}

/** Look at the server now. A change may be this page's, another editor's or a build's. */
export async function look() {
  const status = await call("status").catch(() => null);
  const stamp = status && JSON.stringify(status);
  const actions = [...watchers].map((watcher) => {
    if (!watcher.node.isConnected) return watchers.delete(watcher);
    const changed = stamp && watcher.stamp !== stamp;
    watcher.stamp = stamp;
    return changed && watcher.action(status);
  });
  await Promise.all(actions);
}

export function keepLooking() {
  look().finally(() => setTimeout(keepLooking, EVERY));
}
