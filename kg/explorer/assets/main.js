// Joins the parts: whenever the fragment changes, the page is shown anew from it.
import { Filter } from "./data/filter.js";
import { nodeWithId, packed, unpackTexts } from "./data/graph.js";
import { button, byId, el, fill } from "./dom.js";
import { setUpFilters, showFilters } from "./filter-controls.js";
import { linkCard } from "./panel/paper-card.js";
import { cardOf, placeOf } from "./places.js";
import { setUpReadingList, showStars, starredPapers } from "./reading-list.js";
import { setUpSearch } from "./search/field.js";
import { indexPapers, isIndexed } from "./search/words.js";
import { Stage } from "./stage.js";
import { setUpTheme } from "./theme.js";
import {
  NO_FILTERS,
  NO_SELECTION,
  OVERVIEW,
  READING_LIST,
  currentView,
  followLinksInPlace,
  fragmentWith,
  go,
  nodeView,
  toggledOpen,
} from "./view.js";
import { canGoBack, exchangeVisits, part, partsShown, reuseParts } from "./visits.js";

const INDEXING_DELAY_MS = 1500;
const SCROLLERS = [byId("panel"), byId("table"), byId("map"), document.scrollingElement];

const stage = new Stage();
let before = {};

function showView() {
  const view = currentView();
  const focused = document.activeElement;
  const where = JSON.stringify([view.node, view.search, view.list]);
  const filters = Object.keys(NO_FILTERS).map((key) => view[key]);
  const filter = part("filter", filters, () => new Filter(view));
  const source = [where, filters, view.search !== null && isIndexed()];
  const place = part("place", source, () => placeOf(view, filter));
  const selection = {
    picked: nodeWithId(view.pick),
    ends: view.link.length === 2 && view.link.every(nodeWithId) ? view.link.map(nodeWithId) : [],
  };
  const isWaiting = view.search !== null && !isIndexed();
  byId("stage").ariaBusy = isWaiting || null;
  if (isWaiting) indexPapers().then(showView);

  document.title = place.isOverview ? place.name : `${place.name} · ${packed.title}`;
  byId("home").href = fragmentWith(OVERVIEW);
  byId("reading-list").href = fragmentWith(READING_LIST);
  showFilters(view);
  const tab = place.tabs.includes(view.tab) ? view.tab : place.tabs[0];
  const isElsewhere = where !== before.where;
  stage.show({ ...view, tab }, place, filter, selection, { source, isElsewhere });
  const isListOfStars = view.list !== null && !selection.picked;
  const inputs = [view, source, canGoBack(), isListOfStars && starredPapers().length];
  const card = part("panel", inputs, () => el("div", {}, panelOf(view, place, filter, selection)));
  if (!card.isConnected) fill(byId("panel"), card);
  showStars();

  const chosen = JSON.stringify([view.pick, view.link]);
  if (isElsewhere || chosen !== before.chosen) byId("panel").scrollTop = 0;
  // On a phone the panel lies below the list, out of sight.
  if (isElsewhere || tab !== before.tab) scrollTo(0, 0);
  else if (chosen !== before.chosen && tab !== "graph") byId("panel").scrollIntoView();
  before = { where, chosen, tab };
  // Following a link removes it, and the keyboard's place with it.
  if (!focused.isConnected) (byId(focused.id) ?? byId("panel")).focus({ preventScroll: true });
}

function panelOf(view, place, filter, { picked, ends }) {
  const isDrawn = picked && stage.tab === "graph";
  const expand = isDrawn && view.open.includes(picked.id) ? "Collapse" : "Expand";
  const actions = [
    canGoBack() && button("← Back", () => history.back()),
    isDrawn && button(expand, () => go(toggledOpen(picked))),
    picked && button(isDrawn ? "Put in the centre" : "Show its graph", () => go(nodeView(picked))),
    (picked || ends.length > 0) &&
      el("button.close", { "aria-label": "Close", onclick: () => go(NO_SELECTION) }, "×"),
  ];
  return [
    actions.some(Boolean) && el("p.actions", {}, actions),
    picked ? cardOf(picked, filter) : ends.length ? linkCard(...ends, filter) : place.card(),
  ];
}

function followHistory() {
  const visit = exchangeVisits({
    parts: partsShown(),
    camera: stage.camera,
    scrolls: SCROLLERS.map((element) => [element.scrollLeft, element.scrollTop]),
    focused: document.activeElement,
  });
  reuseParts(visit?.parts, showView);
  if (!visit) return;
  stage.camera = visit.camera;
  SCROLLERS.forEach((element, at) => element.scrollTo(...visit.scrolls[at]));
  visit.focused.focus({ preventScroll: true });
}

setUpTheme(showView);
setUpReadingList(showView);
setUpFilters();
followLinksInPlace();
byId("skip").onclick = () => byId("panel").focus();
if (packed.focus !== null && !location.hash) go({ node: packed.focus }, { replace: true });
if (!location.hash) showView(); // the first screen quotes no paper, so it need not wait
await unpackTexts();
showView();
addEventListener("hashchange", followHistory);
setUpSearch();
document.querySelector("main").removeAttribute("aria-busy");
new ResizeObserver(() => requestAnimationFrame(showView)).observe(byId("drawing"));
setTimeout(indexPapers, INDEXING_DELAY_MS);
