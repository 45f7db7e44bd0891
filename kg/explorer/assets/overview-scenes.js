// The scenes whose positions were worked out beforehand: a whole graph, its areas, and one area.
import { counted } from "./dom.js";
import { FONTS, textWidth } from "./fonts.js";
import { areas, firstPlaces, isPaper, isRole, nodes, packed } from "./graph.js";
import { clamp, greatest, largestFirst } from "./lists.js";
import { centroid, evenCells, spanAt } from "./voronoi.js";

const AREA_PIXELS = 52_000;
const MEMBER_PIXELS = 9000;
const MOST_IN_BOLD = 8;
const MEMBERS_AN_AREA = 8; // more where there are few areas to share the window
const MEMBER_ROW = 20;
const HEADING_HEIGHT = 40;

export function overviewScene(filter, size) {
  if (areas.length) return areasScene(filter, size);
  const scene = scatteredScene(firstPlaces, filter, size, Infinity);
  const isWhole = scene.marks.length === nodes.length;
  const count = counted(scene.marks.length, "paper or entity", "papers and entities");
  const caption = nodes.length ? `${isWhole ? "All " : ""}${count}.` : "The graph is empty.";
  return { ...scene, name: packed.title, caption };
}

export function areaScene(area, filter, size) {
  const room = Math.floor((size.width * size.height) / MEMBER_PIXELS);
  const places = room < area.placed.length ? respaced(area.placed.slice(0, room)) : area.placed;
  const scene = scatteredScene(places, filter, size, 1.2);
  const all = counted(area.entities.filter(filter.keepsNode).length, "entity", "entities");
  return { ...scene, name: area.name, caption: `${scene.marks.length} of the area's ${all}.` };
}

/** The leading entities huddle in the middle; alone, they spread out but keep their order. */
function respaced(places) {
  const [across, down] = ["x", "y"].map((axis) => largestFirst(places, (place) => -place[axis]));
  const share = (order, place) => (order.indexOf(place) + 0.5) / places.length;
  return places.map((place) => ({ ...place, x: share(across, place), y: share(down, place) }));
}

function scatteredScene(places, filter, size, linksEach) {
  const kept = places.filter(({ node }) => filter.keepsNode(node));
  const isRoomy = places.length <= 20;
  const pixelsEach = (size.width * size.height) / places.length;
  const unit = clamp(Math.sqrt(pixelsEach) / 14, 2.5, isRoomy ? 7 : 4.5);
  const largest = greatest(
    kept.map(({ node }) => filter.papersOf(node)),
    8,
  );
  const isProposed = (node) => node.facts.some((fact) => fact.type.name === "PROPOSES");
  const marks = largestFirst(
    kept,
    ({ node }) => filter.papersOf(node),
    ({ node }) => isProposed(node),
    ({ node }) => node.named ?? 0,
  ).map(({ node, x, y }, rank) => {
    const share = Math.max(0, filter.papersOf(node) - 1) / largest;
    const isNotable = share > 0 || isRoomy || isProposed(node);
    return {
      node,
      x: (x - 0.5) * (size.width - Math.min(size.width * 0.08, pixelsEach / 120)),
      y: (y - 0.5) * (size.height - 16),
      radius: unit * (1 + 2.6 * Math.sqrt(share)),
      weight:
        share > 0.1 && rank < MOST_IN_BOLD
          ? "strong"
          : isNotable && !isPaper(node)
            ? "plain"
            : "aside",
      side: "below",
    };
  });
  const links = largestFirst(filter.linksAmong(marks.map((m) => m.node)), (link) => link.papers);
  const arrows = links
    .slice(0, marks.length * linksEach || 0)
    .map((link) => ({ link, labelled: isRoomy, faint: !isRoomy && isRole(link), thin: !isRoomy }));
  return { marks, arrows, crowded: pixelsEach < 6000 };
}

function areasScene(filter, size) {
  const room = clamp(Math.round((size.width * size.height) / AREA_PIXELS), 6, 20);
  const shown = areas.slice(0, room);
  const box = { width: size.width - 12, height: size.height - 12 };
  const cells = evenCells(
    shown.map((area) => area.centre),
    box,
  );
  const largest = greatest(
    shown.flatMap((area) => area.entities.map(filter.papersOf)),
    8,
  );
  const radius = (node) => 3.5 + 6.5 * (filter.papersOf(node) / largest) ** 0.45;
  const mostPapers = areas.find((area) => !area.shared).papers.length;
  const regions = shown.map((area, place) => {
    const [x, y] = centroid(cells[place]);
    const papers = area.papers.filter(filter.inYears).length;
    const depth = area.shared ? 0 : papers / mostPapers;
    return { area, outline: cells[place], x, y, depth, note: counted(papers, "paper") };
  });
  const most = Math.round(MEMBERS_AN_AREA * Math.sqrt(room / shown.length));
  const marks = regions.flatMap((region) => fillRegion(region, most, filter, radius));
  // The hubs' links would run to every area.
  const local = marks.filter(({ area }) => !area.shared).map(({ node }) => node);
  const links = largestFirst(filter.linksAmong(local), (link) => link.papers);
  const all = counted(areas.filter((area) => !area.shared).length, "research area");
  const count = shown.filter((area) => !area.shared).length;
  return {
    name: packed.title,
    regions,
    marks,
    arrows: links.slice(0, 2 * shown.length).map((link) => ({ link, faint: true, thin: true })),
    caption: shown.length < areas.length ? `The largest ${count} of ${all}.` : `${all}.`,
  };
}

/** One entity a row, above and below the heading by turns, so the leading ones stand nearest. */
function fillRegion({ area, outline, y: middle }, most, filter, radius) {
  const waiting = area.placed
    .map(({ node }) => node)
    .filter(filter.keepsNode)
    .slice(0, most);
  const marks = [];
  for (let row = 0; row < most + 4 && waiting.length; row++) {
    const offset = HEADING_HEIGHT / 2 + MEMBER_ROW * (0.5 + Math.floor(row / 2));
    const y = middle + (row % 2 ? offset : -offset);
    const [above, below] = [spanAt(outline, y - 13), spanAt(outline, y + 13)];
    const left = Math.max(above[0], below[0]) + 14;
    const width = Math.min(above[1], below[1]) - 14 - left;
    const node = waiting[0];
    const needed = 2 * radius(node) + 8 + textWidth(node.name, FONTS.plain);
    if (width < Math.min(needed, row < 4 ? 100 : 170)) continue;
    waiting.shift();
    const leaning = 0.1 + 0.8 * area.placed.find((place) => place.node === node).x;
    const x = left + radius(node) + leaning * Math.max(0, width - needed);
    const labelRoom = width - 2 * radius(node) - 4;
    marks.push({
      node,
      area,
      x,
      y,
      radius: radius(node),
      side: "right",
      weight: "plain",
      labelRoom,
    });
  }
  return marks;
}
