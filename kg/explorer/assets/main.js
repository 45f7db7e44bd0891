// Joins the parts: whenever the fragment changes, the page is shown anew from it.
import { viewLink } from "./components.js";
import { button, byId, download, el, fill } from "./dom.js";
import { Drawing } from "./drawing.js";
import { entityCard } from "./entity-card.js";
import { Filter } from "./filter.js";
import { setUpFilters, showFilters } from "./filter-controls.js";
import { listenToGestures } from "./gestures.js";
import { areas, isPaper, nodeWithId, packed, unpackTexts } from "./graph.js";
import { neighbourhoodScene } from "./neighbourhood-scene.js";
import { areaCard, overviewCard } from "./overview-card.js";
import { areaScene, overviewScene } from "./overview-scenes.js";
import { linkCard, paperCard } from "./paper-card.js";
import { setUpSearch } from "./search.js";
import { Table } from "./table.js";
import {
  NO_FILTERS,
  NO_SELECTION,
  OVERVIEW,
  currentView,
  followLinksInPlace,
  fragmentWith,
  go,
  nodeView,
  toggledOpen,
} from "./view.js";

const drawing = new Drawing(byId("drawing"));
const table = new Table();
const lastInputs = {};

/** Whether the inputs of one part of the page differ from those it was last made from. */
function changed(part, ...inputs) {
  const before = lastInputs[part];
  lastInputs[part] = JSON.stringify(inputs);
  return before !== lastInputs[part];
}

let filter;
function showView() {
  const view = currentView();
  const filters = Object.keys(NO_FILTERS).map((key) => view[key]);
  if (changed("filter", filters)) filter = new Filter(view);
  const subject = {
    centre: nodeWithId(view.node),
    area: areas.find((area) => String(area.number) === view.area),
    picked: nodeWithId(view.pick),
    ends: view.link.map(nodeWithId).filter(Boolean),
  };
  const place = [view.node, view.area];
  const focused = document.activeElement;
  showFilters(view);
  // The size and the theme are inputs too; a mere selection leaves the zoom as the reader set it.
  if (
    changed("scene", place, view.open, filters, drawing.size, document.documentElement.className)
  ) {
    drawing.show(sceneOf(view, subject), filter);
  }
  drawing.select(subject.picked, subject.ends);
  if (changed("around", view, lastInputs.scene)) showAroundDrawing(view);
  if (changed("panel", view)) fill(byId("panel"), panelOf(view, subject));
  if (changed("card", place, view.pick, view.link)) byId("panel").scrollTop = 0;
  if (changed("place", place)) scrollTo(0, 0);
  // Following a link removes it, and the keyboard's place with it.
  if (!focused.isConnected) (byId(focused.id) ?? byId("panel")).focus({ preventScroll: true });
}

function sceneOf(view, { centre, area }) {
  const opened = view.open.map(nodeWithId).filter(Boolean);
  if (centre) return neighbourhoodScene(centre, opened, filter, drawing.size);
  return area ? areaScene(area, filter, drawing.size) : overviewScene(filter, drawing.size);
}

function showAroundDrawing(view) {
  const { scene } = drawing;
  const isTable = view.table !== null;
  document.title = scene.name === packed.title ? scene.name : `${scene.name} · ${packed.title}`;
  byId("home").href = fragmentWith(OVERVIEW);
  byId("show-drawing").ariaPressed = !isTable;
  byId("show-table").ariaPressed = isTable;
  byId("table").hidden = !isTable;
  byId("drawing").inert = byId("zoom").inert = isTable;
  table.set(scene, filter, view.table === "all");
  if (isTable) table.show();
  const hint = scene.centre
    ? "Click an arrow for its sentences, double-click a node to expand it."
    : `Click ${scene.regions ? "an area or an entity" : "a node"} to open it. Zoom in for detail.`;
  fill(
    byId("caption"),
    el(
      "span",
      {},
      scene.caption,
      " ",
      scene.undrawn?.length > 0 && viewLink({ table: "all" }, "List all"),
    ),
    !isTable && el("span.hint", {}, hint),
  );
}

function panelOf(view, { centre, area, picked, ends }) {
  const cardOf = (node) => (isPaper(node) ? paperCard : entityCard)(node, filter);
  const actions = (...more) =>
    el(
      "p.actions",
      {},
      button("← Back", () => go(NO_SELECTION)),
      more,
    );
  if (ends.length === 2) return [actions(), linkCard(...ends, filter)];
  if (picked) {
    const expand = view.open.includes(picked.id) ? "Collapse" : "Expand";
    const buttons = [
      button(expand, () => go(toggledOpen(picked))),
      button("Put in the centre", () => go(nodeView(picked))),
    ];
    return [actions(buttons), cardOf(picked)];
  }
  if (centre) return cardOf(centre);
  const missing =
    view.node !== null && el("p.notice", {}, `This page does not hold "${view.node}".`);
  return [missing, area ? areaCard(area, filter) : overviewCard(filter)];
}

function setUpTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const setDark = (isDark) => {
    byId("theme").ariaPressed = document.documentElement.classList.toggle("dark", isDark);
  };
  setDark(system.matches);
  const changeTo = (isDark) => {
    setDark(isDark);
    showView();
  };
  system.onchange = () => changeTo(system.matches);
  byId("theme").onclick = () => changeTo(byId("theme").ariaPressed !== "true");
}

byId("show-drawing").onclick = () => go({ table: null });
byId("show-table").onclick = () => go({ table: currentView().table ?? "drawn" });
byId("save-csv").onclick = () => download(table.csv(), `${drawing.scene.name}.csv`);
byId("save-png").onclick = () =>
  drawing.picture().toBlob((blob) => download(blob, `${drawing.scene.name}.png`));

setUpTheme();
setUpSearch();
setUpFilters();
listenToGestures(drawing);
followLinksInPlace();
if (packed.focus !== null && !location.hash) go({ node: packed.focus }, { replace: true });
if (!location.hash) showView(); // the first screen quotes no paper, so it need not wait
await unpackTexts();
showView();
addEventListener("hashchange", showView);
document.querySelector("main").removeAttribute("aria-busy");
new ResizeObserver(showView).observe(byId("drawing"));
