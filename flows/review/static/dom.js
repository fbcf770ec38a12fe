// Building blocks of every view. Text only ever enters the page as text nodes.

const SVG = new Set(["svg", "line", "polyline", "circle", "text", "title"]);

/** An element, such as h("p.muted", {title}, "words"). The properties are optional. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = SVG.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(properties)) {
    if (name === "style") Object.assign(node.style, value);
    else if (SVG.has(tag) || /^(aria-|role$|list$)/.test(name)) node.setAttribute(name, value);
    else node[name] = value;
  }
  return fill(node, children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export async function call(name, values = {}) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`api/${name}`, {
    method: "POST",
    headers,
    body: JSON.stringify(values),
  }).catch(() => {
    throw new Error("The server doesn't answer. Start it again with phrasemill review.");
  });
  const { result, error } = await response.json();
  if (error) throw new Error(error);
  return result;
}

/** Like `call`, but an answer that a later one has overtaken never arrives. */
export function latest(name) {
  let last = 0;
  return async (values) => {
    const own = ++last;
    const result = await call(name, values);
    return own === last ? result : new Promise(() => {});
  };
}

export function notify(lines, failed = false) {
  const note = h(
    `div.note.${failed ? "failed" : ""}`,
    lines.map((line) => h("p", line)),
  );
  note.onclick = () => note.remove();
  fill(document.querySelector("#notes"), note);
  if (!failed && lines.length === 1) setTimeout(() => note.remove(), 4000);
}

export function button(label, action, classes = "") {
  const node = h(`button.${classes}`, { type: "button" }, label);
  node.onclick = async () => {
    node.disabled = true;
    try {
      await action(node);
    } finally {
      node.disabled = false;
    }
  };
  return node;
}

export function afterPause(action) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, 200);
  };
}

export const field = (label, input, hint) =>
  h("label.field", h("span", label), input, hint && h("small", hint));

export const searchBox = (placeholder, oninput, value = "") =>
  h("input", { type: "search", placeholder, "aria-label": placeholder, oninput, value });

export const choice = (options, value, properties = {}) =>
  h(
    "select",
    properties,
    options.map((o) => h("option", { value: o, selected: o === value }, o)),
  );

export const card = (title, about, ...body) =>
  h("section.card.padded", h("h2", title), about && h("p.muted.about", about), body);

export const empty = (text) => h("p.empty", text);
export const number = (value) => value.toLocaleString("en");
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** A list that loads a page at a time. `load(offset)` gives {total, rows}. */
export function pagedList(load, draw, nothing) {
  const rows = h("div.rows");
  const more = button("Show more", () => show(rows.children.length), "more");
  const node = h("div", rows, more);
  more.hidden = true;
  async function show(offset = 0) {
    const page = await load(offset);
    fill(rows, offset ? [...rows.children] : [], page.rows.map(draw));
    more.hidden = rows.children.length >= page.total;
    if (!rows.children.length) fill(rows, empty(nothing));
    return page;
  }
  return { node, show };
}

/** A form in a dialog, which stays open with the reason if `save` fails. */
export function ask(title, fields, save) {
  const problem = h("p.problem", { role: "alert" });
  const cancel = button("Cancel", () => dialog.close());
  const actions = h("div.actions", cancel, h("button.primary", "Save"));
  const form = h("form", h("h2", title), fields, problem, actions);
  const dialog = h("dialog", { onclose: () => dialog.remove() }, form);
  form.onsubmit = (event) => {
    event.preventDefault();
    save().then(
      () => dialog.close(),
      (error) => fill(problem, error.message),
    );
  };
  document.body.append(dialog);
  dialog.showModal();
}
