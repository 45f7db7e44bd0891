// The legend and the filters' controls. Each writes to the view, and is set from it.
import { glyphOf } from "./components.js";
import { button, byId, el, fill } from "./dom.js";
import { edgeTypes, nodeTypes, years } from "./data/graph.js";
import { distinct } from "./lists.js";
import { NO_FILTERS, currentView, go } from "./view.js";

const updaters = [];

export function setUpFilters() {
  const legend = [...nodeTypes.values()].map((type) => toggle(type, glyphOf(type.name), type.name));
  fill(byId("legend"), legend);
  const kinds = edgeTypes.filter(({ group }) => ["relation", "family", "role"].includes(group));
  const toggles = (...groups) =>
    kinds.filter(({ group }) => groups.includes(group)).map((type) => toggleOrOnly(type, kinds));
  const types = [...nodeTypes.values()];
  const fieldset = (name, content) => el("fieldset", {}, el("legend", {}, name), content);
  const yearOptions = [["", "any"], ...years.map((year) => [year, year])];
  const nameOptions = [
    ["", "named and general"],
    ["named", "named only"],
    ["general", "general only"],
  ];
  fill(
    byId("filter-form"),
    el(
      "div.row",
      {},
      el("strong", {}, "Show"),
      button("Reset", () => go(NO_FILTERS)),
    ),
    choice("names", "Entities", nameOptions),
    years.length > 0 && [
      choice("from", "From year", yearOptions),
      choice("to", "To year", yearOptions),
    ],
    confidenceSlider(),
    fieldset("Between entities", toggles("relation", "family")),
    fieldset("From a paper", toggles("role")),
    fieldset(
      "Types",
      types.map((type) => toggleOrOnly(type, types)),
    ),
  );

  const menu = byId("filters");
  for (const leaving of ["pointerdown", "focusin"]) {
    document.addEventListener(leaving, (event) => (menu.open &&= menu.contains(event.target)));
  }
  menu.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    menu.open = false;
    menu.firstElementChild.focus();
  });
}

export function showFilters(view) {
  for (const update of updaters) update(view);
  const hidden = distinct(view.hide.map((name) => nodeTypes.has(name))); // types, links or both
  const others = Object.keys(NO_FILTERS).filter((key) => key !== "hide" && view[key] !== null);
  const active = hidden.length + others.length;
  byId("filter-count").textContent = active ? ` (${active})` : "";
}

function toggle({ name, description }, ...content) {
  const onchange = () => {
    const others = currentView().hide.filter((hidden) => hidden !== name);
    go({ hide: box.checked ? others : [...others, name] });
  };
  const box = el("input", { type: "checkbox", onchange });
  updaters.push((view) => (box.checked = !view.hide.includes(name)));
  return el("label", { title: description }, box, el("span", {}, content));
}

/** Its button hides all others of its `fellows`. */
function toggleOrOnly(type, fellows) {
  const words = type.words ?? type.name;
  const onclick = () => {
    const names = fellows.map(({ name }) => name);
    const unrelated = currentView().hide.filter((name) => !names.includes(name));
    go({ hide: [...unrelated, ...names.filter((name) => name !== type.name)] });
  };
  const only = el(
    "button.more",
    { type: "button", "aria-label": `Only ${words}`, onclick },
    "only",
  );
  return el("div.row", {}, toggle(type, words), only);
}

function choice(key, name, options) {
  const select = el(
    "select",
    { id: `filter-${key}`, onchange: () => go({ [key]: select.value || null }) },
    options.map(([value, text]) => el("option", { value }, text)),
  );
  updaters.push((view) => (select.value = view[key] ?? ""));
  return el("div.row", {}, el("label", { for: select.id }, name), select);
}

function confidenceSlider() {
  const level = el("span.count");
  const showLevel = () => (level.textContent = (slider.value / 100).toFixed(2));
  const slider = el("input", {
    id: "filter-confidence",
    type: "range",
    max: 100,
    oninput: showLevel,
    onchange: () => go({ confidence: Number(slider.value) || null }),
  });
  updaters.push((view) => {
    slider.value = Number(view.confidence) || 0;
    showLevel();
  });
  return el("div.row", {}, el("label", { for: slider.id }, "Least confidence"), slider, level);
}
