// The scene whose positions were worked out beforehand: a whole graph, or a large one's leaders.
import { strongestFirst } from "../data/filter.js";
import { firstPlaces, isPaper, isRole, nodes } from "../data/graph.js";
import { counted } from "../dom.js";
import { clamp, greatest, largestFirst } from "../lists.js";

const PIXELS_A_LEADER = 9000;
const LINKS_A_LEADER = 1.2;
const MOST_IN_BOLD = 8;

export function overviewScene(filter, size) {
  if (firstPlaces.length < nodes.length) return leadersScene(filter, size);
  const scene = scatteredScene(firstPlaces, filter, size, Infinity);
  const isWhole = scene.marks.length === nodes.length;
  const count = counted(scene.marks.length, "paper or entity", "papers and entities");
  const caption = nodes.length ? `${isWhole ? "All " : ""}${count}.` : "The graph is empty.";
  return { ...scene, caption };
}

function leadersScene(filter, size) {
  const room = Math.floor((size.width * size.height) / PIXELS_A_LEADER);
  const places = room < firstPlaces.length ? respaced(firstPlaces.slice(0, room)) : firstPlaces;
  const scene = scatteredScene(places, filter, size, LINKS_A_LEADER);
  const caption = `${scene.marks.length} of the most used entities, near those used with them.`;
  return { ...scene, caption };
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
  const isProposed = (node) =>
    !node.anonymous && node.facts.some((fact) => fact.type.name === "PROPOSES");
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
  const links = strongestFirst(filter.linksAmong(marks.map((mark) => mark.node)));
  const arrows = links
    .slice(0, marks.length * linksEach || 0)
    .map((link) => ({ link, labelled: isRoomy, faint: !isRoomy && isRole(link), thin: !isRoomy }));
  return { marks, arrows, crowded: pixelsEach < 6000 };
}
