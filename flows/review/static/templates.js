// A report bank's concepts and templates.

import { decide, editRules, mergeConcept, nameConcept, writeTemplate } from "./curate.js";
import {
  afterPause,
  button,
  call,
  counted,
  fill,
  h,
  latest,
  number,
  pagedList,
  searchBox,
} from "./dom.js";
import { conditions, quotations, wording } from "./markup.js";

const SHOWN = { usable: "Usable", held: "Held back", approved: "Approved" };
const MOST_CONCEPTS = 300;

export async function templatesView(bank, query) {
  const state = { show: query.get("show") ?? "usable", concept: null };
  const search = searchBox(
    "Search words, fields, conditions or ids",
    afterPause(refresh),
    query.get("search") ?? "",
  );
  const [tabs, side, heading] = [h("div.tabs"), h("div.concepts"), h("div.heading")];
  const [loadTemplates, loadConcepts] = [latest("templates"), latest("concepts")];
  const list = pagedList(
    (offset) =>
      loadTemplates({
        offset,
        search: search.value,
        show: state.show,
        concept: state.concept?.concept_id,
      }),
    templateRow,
    "No template matches.",
  );

  const choose = (changes) => () => refresh(Object.assign(state, changes));
  const pressed = (on, onclick) => ({ "aria-pressed": on, onclick });
  const tab = ([show, label]) =>
    h(
      "button",
      pressed(show === state.show, choose({ show, concept: null })),
      label,
      h("span.count", number(bank[show])),
    );
  const item = (concept, name, count) =>
    h(
      "button",
      {
        ...pressed(
          concept?.concept_id === state.concept?.concept_id,
          choose({ concept, show: "usable" }),
        ),
        title: concept?.example ?? "",
      },
      h("span", name),
      h("span.count", number(count)),
    );

  async function refresh() {
    fill(tabs, Object.entries(SHOWN).map(tab));
    const [page, concepts] = await Promise.all([
      list.show(),
      loadConcepts({ search: search.value }),
    ]);
    const all = concepts.reduce((sum, concept) => sum + concept.templates, 0);
    const items = concepts.slice(0, MOST_CONCEPTS).map((c) => item(c, c.name, c.templates));
    const rest = concepts.length > MOST_CONCEPTS && h("p.muted", "Search to find the rest.");
    fill(side, h("h3", counted(concepts.length, "concept")), item(null, "All", all), items, rest);
    const { concept } = state;
    fill(
      heading,
      h("h2", concept?.name ?? SHOWN[state.show]),
      h("span.muted", counted(page.total, "template"), concept && ` · ${concept.concept_id}`),
      concept &&
        h(
          "div.actions",
          button("Name", () => nameConcept(concept)),
          button("Merge", () => mergeConcept(concept)),
        ),
    );
  }

  await refresh();
  const add = button("Add template", () => writeTemplate(null, bank.sections ?? []), "primary");
  return [
    h("div.toolbar", search, tabs, button("Editorial rules", editRules), add),
    h("div.split", h("aside.card", side), h("section.card", heading, list.node)),
  ];
}

function templateRow(template) {
  const { template_id: key, reason, frequency, records } = template;
  const [row, sources] = [h("article.row"), h("div.sources")];
  const judge = (label, action, decision) =>
    button(label, () => decide("judge", { action, key }).then(() => draw(decision)), action);
  const toggle = async () =>
    fill(sources, !sources.children.length && quotations(await call("sources", { template: key })));
  const support = `${counted(frequency, "text")}, ${counted(records, "record")}`;

  function draw(decision) {
    const gone = ["rejected", "edited", "removed"].includes(decision);
    const written = decision === "written";
    const meta = h(
      "p.meta",
      decision && h(`span.badge.${gone ? "bad" : "good"}`, decision),
      frequency > 0 && button(support, toggle, "link"),
      !written && h("span", template.origin),
      h("code", key),
    );
    const actions = h(
      "div.actions",
      decision
        ? !written && decision !== "removed" && judge("Undo", "undo", null)
        : judge("Approve", "approve", "approved"),
      !gone &&
        button("Edit", () =>
          writeTemplate(template, [], () => draw(written ? "removed" : "edited")),
        ),
      !gone && judge("Reject", "reject", written ? "removed" : "rejected"),
    );
    const held = reason && h("p.reason", `Held back: ${reason}`);
    row.classList.toggle("gone", gone);
    return fill(
      row,
      h("div", wording(template), conditions(template), held, meta, sources),
      actions,
    );
  }
  return draw(template.decision);
}
