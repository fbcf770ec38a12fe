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

/** Show some lines in a corner, until they are closed. One line of good news goes by itself. */
export function notify(lines, { failed = false, place = "#notes", onclose } = {}) {
  const close = () => {
    note.remove();
    onclose?.();
  };
  const paragraphs = lines.map((line) => h("p", line));
  const note = h(
    `div.note.${failed ? "failed" : ""}`,
    h("div", paragraphs),
    button("Close", close),
  );
  fill(document.querySelector(place), note);
  if (!failed && lines.length === 1) setTimeout(close, 4000);
}

/** It is busy until its action ends, but not `disabled`, which would take the focus away. */
export function button(label, action, classes = "") {
  const node = h(`button.${classes}`, { type: "button" }, label);
  node.onclick = async () => {
    if (node.ariaDisabled) return;
    node.ariaDisabled = true;
    try {
      await action(node);
    } finally {
      node.ariaDisabled = null;
    }
  };
  return node;
}

export const enabled = (node, on) => Object.assign(node, { disabled: !on });

/** One of several buttons, of which one is pressed. */
export const option = (label, count, pressed, onclick, properties = {}) =>
  h(
    "button",
    { "aria-pressed": pressed, onclick, ...properties },
    h("span", label),
    count != null && h("span.count", number(count)),
  );

export function afterPause(action) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, 200);
  };
}

export const field = (label, input, hint) =>
  h("label.field", h("span", label), input, hint && h("small", hint));

/** A box whose text goes into the address at once, and to `search` when the typing pauses. */
export function searchBox(placeholder, { state, remember }, search) {
  const later = afterPause(search);
  const oninput = ({ target }) => later(remember({ search: target.value }));
  const value = state.search ?? "";
  return h("input", { type: "search", placeholder, "aria-label": placeholder, oninput, value });
}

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

/** What went wrong, with a way to try again. */
export const failure = (error, again) =>
  h("div.empty", h("p.problem", error.message), button("Try again", again));

export function openDialog(title, ...body) {
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() }, body);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** A form in a dialog, which stays open with the reason if `save` fails. */
export function ask(title, fields, save) {
  const problem = h("p.problem", { role: "alert" });
  const [cancel, submit] = [button("Cancel", () => dialog.close()), h("button.primary", "Save")];
  const form = h("form", h("h2", title), fields, problem, h("div.actions", cancel, submit));
  const dialog = openDialog(title, form);
  let typed = false;
  form.oninput = ({ target }) => {
    typed ||= target.matches("textarea, input:not([type])");
    fill(problem);
  };
  // The dialog's own `cancel` event can't be refused twice running, so this takes the key.
  dialog.onkeydown = (event) => {
    if (event.key !== "Escape" || !typed) return;
    event.preventDefault();
    if (confirm("Discard what you have typed?")) dialog.close();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (submit.ariaDisabled) return;
    submit.ariaDisabled = true;
    await save().then(
      () => dialog.close(),
      (error) => fill(problem, error.message),
    );
    submit.ariaDisabled = null;
  };
}
