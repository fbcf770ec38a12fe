// A report bank's concepts and templates.

import { decide, editRules, mergeConcept, nameConcept } from "./curate.js";
import { button, counted, fill, h, number, option, searchBox } from "./dom.js";
import { pagedList, steadyList } from "./lists.js";
import { outline } from "./markup.js";
import { approveAll, templateRow } from "./row.js";
import { call, latest, onChange } from "./server.js";
import { writeTemplate } from "./writing.js";

const SHOWN = {
  usable: "Usable",
  unreviewed: "Unreviewed",
  approved: "Approved",
  held: "Held back",
};
const MOST_CONCEPTS = 300;

export async function templatesView(bank, address) {
  const { state, remember } = address;
  const show = () => (Object.hasOwn(SHOWN, state.show) ? state.show : "usable");
  let kept = {}; // the rows shown for one query, which stay in place whatever is decided
  const [tabs, side, heading] = [h("div.tabs"), h("div.concepts"), h("div")];
  const asked = () => ({ search: state.search, show: show() });
  const list = pagedList(address, loadPage, templateRow, "No template matches.", showLoaded);
  const choose = (changes) => () => refresh(remember(changes));
  const tab = ([key, count, pressed]) =>
    option(SHOWN[key], count, pressed, choose({ show: key, concept: undefined }));
  const item = ([concept, pressed]) => conceptItem(concept, pressed, choose);
  const [showTabs, showSide] = [steadyList(tabs, tab), steadyList(side, item)];
  const showHead = steadyList(heading, (about) => headingOf(about, show()));
  const loadConcepts = latest(() => call("concepts", asked()));
  let concepts = [];

  async function loadPage(offset) {
    const query = { ...asked(), concept: state.concept };
    const name = JSON.stringify(query);
    if (kept.name !== name) kept = { name, keys: new Set() };
    const { keys } = kept; // a late answer must not add to the rows of a later query
    const page = await call("templates", { ...query, offset, keep: [...keys] });
    page.rows.forEach((row) => keys.add(row.replaces ?? row.template_id));
    return page;
  }

  function showLoaded({ counts, total, rows }) {
    showTabs(Object.keys(SHOWN).map((key) => [key, counts[key] ?? 0, key === show()]));
    const concept = concepts.find((c) => c.concept_id === state.concept);
    const listed = rows.map(({ template_id, shown }) => ({ template_id, shown }));
    showHead([{ concept, title: concept?.name ?? SHOWN[show()], total, listed }]);
  }

  async function update(load) {
    const found = await loadConcepts();
    if (!found) return;
    concepts = found;
    const all = { name: "All", templates: concepts.reduce((sum, c) => sum + c.templates, 0) };
    const items = [all, ...concepts.slice(0, MOST_CONCEPTS)];
    showSide(items.map((concept) => [concept, concept.concept_id === state.concept]));
    const rest = concepts.length > MOST_CONCEPTS && `: the first ${number(MOST_CONCEPTS)}`;
    fill(count, counted(concepts.length, "concept"), rest);
    await load();
  }

  function refresh() {
    kept = {};
    return update(list.show);
  }

  const count = h("h3");
  await refresh();
  // A new search covers every concept. One can then be chosen among those that match.
  const anywhere = { state, remember: (changes) => remember({ ...changes, concept: undefined }) };
  const search = searchBox("Search words, fields, conditions or ids", anywhere, refresh);
  const add = () => writeTemplate(null, { sections: bank.sections ?? [] });
  const buttons = [
    button("Editorial rules", () => editRules()),
    button("Add template", add, "primary"),
  ];
  const body = h("div.split", h("aside.card", count, side), h("section.card", heading, list.node));
  return [h("div.toolbar", search, tabs, buttons), onChange(body, () => update(list.renew))];
}

const conceptItem = (concept, pressed, choose) =>
  option(
    [concept.name, concept.parts && h("small.label", outline(concept))],
    concept.templates,
    pressed,
    choose({ concept: concept.concept_id }),
    { title: concept.example ?? "" },
  );

function headingOf({ concept, title, total, listed }, show) {
  const undo = () => decide("judge", { action: "undo", key: concept.concept_id });
  return h(
    "div.heading",
    h("h2", title),
    h("span.muted", counted(total, "template"), concept && ` · ${concept.concept_id}`),
    concept?.decided && button("Undo", undo, "link"),
    h(
      "div.actions",
      approveAll((count) => `Approve the ${number(count)} listed`, listed),
      concept && button("Name", () => nameConcept(concept)),
      concept && button("Merge", () => mergeConcept(concept, show)),
    ),
  );
}
