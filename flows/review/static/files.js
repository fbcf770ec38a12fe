// Choose a file of records from the project's folder, or send one from this machine.

import { button, fill, h } from "./dom.js";
import { call } from "./server.js";

const LARGEST = 750_000; // bytes: in base 64, just within the server's limit on a request

export async function filePicker(chosen, choose) {
  const list = h("select", { "aria-label": "Records", onchange: () => choose(list.value) });
  async function offer(source = "") {
    const names = new Set(["", ...(await call("files")), source]);
    const label = (name) => name || "Records held out of the history";
    const option = (name) => h("option", { value: name, selected: name === source }, label(name));
    fill(list, [...names].map(option));
  }
  async function send() {
    const [file] = input.files;
    input.value = "";
    if (file.size > LARGEST) {
      throw new Error(`${file.name} is over 750 kB. Put it in the project's folder, and reload.`);
    }
    const source = await call("upload", { name: file.name, content: await base64(file) });
    await Promise.all([offer(source), choose(source)]);
  }
  const input = h("input", { type: "file", hidden: true, onchange: send });
  await offer(chosen);
  return h(
    "div.picker",
    list,
    input,
    button("Send a file…", () => input.click()),
  );
}

async function base64(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
