// The form in which a record is edited.

import { field, h } from "./dom.js";

/** `typed` has the text of each box, in place of the sample's values. */
export function recordForm(fields, typed) {
  const names = new Set(fields.map(({ name }) => name));
  const extra = Object.keys(typed ?? {}).filter((name) => !names.has(name));
  const boxes = [...fields, ...extra.map((name) => ({ name, value: "" }))].map((about) =>
    box(about, typed && (typed[about.name] ?? "")),
  );
  return {
    nodes: boxes.map(({ nodes }) => nodes),
    typed: () => Object.fromEntries(boxes.map((b) => [b.name, b.input.value]).filter(([, v]) => v)),
    /** The record, and the faults of the boxes that can't be read. */
    read() {
      const [record, faults] = [{}, []];
      for (const { name, read } of boxes) {
        try {
          record[name] = read();
        } catch {
          faults.push({ text: `${name} must be a list of rows in JSON`, fields: [name] });
        }
      }
      return { record, faults };
    },
    mark: (faults) => boxes.forEach(({ mark }) => mark(faults)),
  };
}

/** Child rows are JSON, a list has an item on each line, and all else is one line. */
function box({ name, type, value, known_values }, typed) {
  const rows = type === "rows" || value[0]?.constructor === Object;
  const list = !rows && (Array.isArray(value) || type === "list");
  const text = typed ?? (rows ? value && JSON.stringify(value) : [value].flat().join("\n"));
  const input =
    rows || list
      ? h("textarea", {
          rows: rows ? 5 : 3,
          value: text,
          title: list ? "An item on each line" : "",
        })
      : h("input", { value: text, list: `values-${name}` });
  const offered = known_values?.map((known) => h("option", { value: known }));
  const note = h("small.fault", { id: `fault-${name}` });
  input.setAttribute("aria-describedby", note.id);
  function read() {
    if (rows) return input.value.trim() && JSON.parse(input.value);
    const lines = input.value.split("\n").filter((line) => line.trim());
    return lines.length > 1 || (Array.isArray(value) && lines.length) ? lines : (lines[0] ?? "");
  }
  function mark(faults) {
    const own = faults.filter(({ fields }) => fields.some((f) => f.split("[")[0] === name));
    note.textContent = own[0]?.text ?? "";
    input.ariaInvalid = own.length > 0;
  }
  const nodes = [field(name, input), note, h("datalist", { id: `values-${name}` }, offered)];
  return { name, input, nodes, read, mark };
}
