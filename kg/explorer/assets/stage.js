// The large part of the page: a place as a map, a drawing, a list of papers or a table.
import { viewLink } from "./components.js";
import { isDoubtful } from "./data/filter.js";
import { nodeWithId } from "./data/graph.js";
import { byId, counted, el, figure, fill, separated } from "./dom.js";
import { Drawing } from "./drawing/drawing.js";
import { listenToGestures } from "./drawing/gestures.js";
import { TopicMap } from "./map/topic-map.js";
import { rowsStating } from "./places.js";
import { bibtexFile, csvFile, download, pngFile, svgFile } from "./saving.js";
import { SAVED_PAPER_COLUMNS, paperTable } from "./tables/paper-table.js";
import { sceneTable } from "./tables/scene-table.js";
import { isDark } from "./theme.js";
import { OVERVIEW, go, nodeView, tabView } from "./view.js";
import { part } from "./visits.js";

const ZOOM_STEP = 1.4;
const TAB_NAMES = { map: "Map", graph: "Graph", papers: "Papers", table: "Table" };

export class Stage {
  drawing = new Drawing(byId("drawing"));
  map = new TopicMap(byId("map"));

  constructor() {
    listenToGestures(this.drawing);
    const zoomIn = () => this.zoomable.zoom(ZOOM_STEP);
    const zoomOut = () => this.zoomable.zoom(1 / ZOOM_STEP);
    const fit = () => this.zoomable.fit();
    byId("zoom-in").onclick = zoomIn;
    byId("zoom-out").onclick = zoomOut;
    byId("zoom-fit").onclick = fit;
    byId("surface").addEventListener("keydown", (event) => {
      const action = { "+": zoomIn, "=": zoomIn, "-": zoomOut, 0: fit }[event.key];
      if (this.zoomable && !event.ctrlKey && !event.metaKey) action?.();
    });
  }

  get zoomable() {
    return { map: this.map, graph: this.drawing }[this.tab];
  }

  get camera() {
    return this.zoomable?.camera;
  }

  set camera(camera) {
    if (this.zoomable && camera) this.zoomable.camera = camera;
  }

  /** `source` stands for all that the place was made from. */
  show(view, place, filter, selection, { source, isElsewhere }) {
    this.tab = byId("stage").dataset.tab = view.tab;
    byId("map").hidden = view.tab !== "map";
    byId("table").hidden = Boolean(this.zoomable);
    byId("zoom").hidden = !this.zoomable;
    byId("drawing").inert = view.tab !== "graph";
    if (isElsewhere) this.drawing.camera = this.map.camera = null;
    showTabs(place, view);

    const { size } = this.drawing;
    const opened = view.open.map(nodeWithId).filter(Boolean);
    const scene = () => part("scene", [source, view.open, size], () => place.scene(opened, size));
    const show = {
      map: () => this.showMap(place, filter, size),
      graph: () => this.showDrawing(scene(), filter, selection),
      papers: () => showPapers(view, place, filter, selection, source),
      table: () => showSceneTable(view, scene(), filter, [source, view.open, size]),
    };
    const { caption, hint, files } = show[view.tab]();
    fill(byId("caption"), el("span", {}, caption), hint && el("span.hint", {}, hint));
    fill(
      byId("saving"),
      files.map((file) => saveButton(place.name, ...file)),
    );
  }

  showMap(place, filter, size) {
    this.map.show(place.areas, filter, size, isDark());
    return {
      caption: this.map.caption,
      hint: "Sized by papers. Zoom in, or open an area, for its smaller topics.",
      files: pictureFiles(this.map),
    };
  }

  showDrawing(scene, filter, { picked, ends }) {
    this.drawing.show(scene, filter, isDark());
    this.drawing.select(picked, ends);
    const listAll = viewLink({ ...tabView("table"), rows: "all" }, "List all");
    const isInDoubt = scene.arrows.some(({ link }) => isDoubtful(link));
    const gesture = scene.centre
      ? "Click an arrow for its sentences, double-click a node to expand it."
      : "Click a node to open it.";
    return {
      caption: [scene.caption, " ", scene.undrawn?.length > 0 && listAll],
      hint: [isInDoubt && "Dashed is doubtful. ", gesture],
      files: pictureFiles(this.drawing),
    };
  }
}

function showTabs(place, view) {
  const tabButton = (tab) => {
    const about = { id: `tab-${tab}`, "aria-pressed": tab === view.tab };
    return el("button", { ...about, onclick: () => go(tabView(tab)) }, TAB_NAMES[tab]);
  };
  fill(byId("tabs"), place.tabs.length > 1 && place.tabs.map(tabButton));
  const trail = [
    !place.isOverview && viewLink(OVERVIEW, "Overview"),
    place.within && viewLink(nodeView(place.within), place.within.name),
    !place.isOverview && el("strong", {}, place.name),
  ];
  const toPanel = el("button.more", { onclick: () => byId("panel").scrollIntoView() }, "Summary ↓");
  fill(byId("trail"), separated(trail.filter(Boolean), " › "), !place.isOverview && toPanel);
}

function showPapers(view, place, filter, { picked, ends }, source) {
  const table = showTable([source, place.version, view.tab, view.sort, view.link], () => {
    const rows = ends.length ? rowsStating(filter.factsBetween(...ends)) : place.papers();
    return paperTable(rows, view.sort, place);
  });
  table.highlight(({ paper }) => paper === picked);
  const rows = table.rows.filter(({ paper }) => place.holds?.(paper) ?? true);
  const doubtful = rows.filter(isDoubtful).length;
  const files = [
    ["CSV", "csv", () => csvFile(SAVED_PAPER_COLUMNS, rows)],
    ["BibTeX", "bib", () => bibtexFile(rows.map(({ paper }) => paper))],
  ];
  return {
    caption: [
      counted(rows.length, "paper"),
      ends.length > 0 && ` on ${ends[0].name} and ${ends[1].name}`,
      doubtful > 0 ? `, ${figure(doubtful)} of them doubtful.` : ".",
    ],
    hint: rows.length > 0 && "Click a title for its abstract, or a heading to sort.",
    files: rows.length ? files : [],
  };
}

function showSceneTable(view, scene, filter, sceneInputs) {
  const table = showTable([sceneInputs, view.tab, view.sort, view.rows], () =>
    sceneTable(scene, filter, view.sort, view.rows === "all"),
  );
  const files = [["CSV", "csv", () => csvFile(table.columns, table.rows)]];
  return { caption: scene.caption, files };
}

function showTable(inputs, make) {
  const table = part("table", inputs, make);
  if (!table.element.isConnected) fill(byId("table"), table.element).scrollTo(0, 0);
  return table;
}

const pictureFiles = (shown) => [
  ["SVG", "svg", () => svgFile(shown.picture())],
  ["PNG", "png", () => pngFile(shown.picture())],
];

function saveButton(name, format, ending, makeFile) {
  const onclick = async () => download(await makeFile(), `${name}.${ending}`);
  const label = `Save ${format}`;
  return el("button", { id: `save-${ending}`, "aria-label": label, title: label, onclick }, format);
}
