// The scene around one entity or paper: which neighbours are drawn, and how many are not.
import { counted } from "../dom.js";
import { isDoubtful, statementsOf } from "../data/filter.js";
import { facts, isPaper, isRole, nodeTypes, otherEnd } from "../data/graph.js";
import { clamp, greatest, groupedBy, largestFirst } from "../lists.js";
import { treeSides, layOutTree } from "./tree-layout.js";

const ROW_HEIGHT = 50;
const NARROW_ROW_HEIGHT = 38;
const TIGHT_ROW_HEIGHT = 32;
const MOST_ON_EXPANDING = 8;
const MOST_CROSS_LINKS = 6;
const MOST_OF_A_PAPER = 60;

export function neighbourhoodScene(centre, opened, filter, size) {
  const root = { node: centre, children: [] };
  const branches = new Map([[centre, root]]);
  const grow = (parent, link) => {
    const branch = { node: otherEnd(link, parent.node), link, children: [] };
    parent.children.push(branch);
    branches.set(branch.node, branch);
  };

  const around = filter.linksOf(centre);
  const rows = size.height / (treeSides(size) === 2 ? ROW_HEIGHT : NARROW_ROW_HEIGHT);
  const room = isPaper(centre) ? MOST_OF_A_PAPER : treeSides(size) * clamp(Math.floor(rows), 6, 16);
  const chosen = strongest(around, centre, room, opened);
  const stated = isPaper(centre) ? relationsStatedBy(centre, filter) : null;
  if (stated && treeSides(size) === 2)
    growByRelations(root, chosen, stated, branches, grow, filter);
  else for (const link of chosen) grow(root, link);

  const offered = [...around];
  // A filter may hang one opened node on another that was opened later, so the tree sets the order.
  for (const node of branches.keys()) {
    if (node === centre || !opened.includes(node)) continue;
    const onward = filter.linksOf(node).filter((link) => !branches.has(otherEnd(link, node)));
    for (const link of strongest(onward, node, MOST_ON_EXPANDING, opened))
      grow(branches.get(node), link);
    offered.push(...onward);
  }
  layOutTree(root, size);

  const arrows = [...branches.values()].slice(1).map(({ link }) => ({ link, labelled: true }));
  const crossing = stated
    ? [...stated].flatMap(([entity, relations]) => filter.linksOf(entity, relations))
    : filter
        .linksAmong([...branches.keys()])
        .filter((link) => !isRole(link) || link.type.name === "PROPOSES");
  // That yet another neighbour is linked to "large language model" is no news.
  const news = ({ source, target, papers }) =>
    papers / Math.max(1, filter.papersOf(source), filter.papersOf(target));
  const drawn = new Set(arrows.map(({ link }) => link.key));
  const most = stated ? Infinity : arrows.length + MOST_CROSS_LINKS;
  for (const link of largestFirst(crossing, news)) {
    const isInside = branches.has(link.source) && branches.has(link.target);
    if (!isInside || drawn.has(link.key) || arrows.length >= most) continue;
    // An arrow along the rim would run through the nodes between its ends.
    const [from, to] = [branches.get(link.source), branches.get(link.target)];
    const isOnRim = Math.abs(from.x - to.x) < Math.abs(from.y - to.y);
    if (treeSides(size) === 1 || (isOnRim && !stated)) continue;
    drawn.add(link.key);
    arrows.push({ link, labelled: Boolean(stated), faint: !stated });
  }

  const undrawn = offered.filter((link) => !drawn.has(link.key));
  const largest = greatest([...branches.keys()].map(filter.papersOf), 8);
  const radius = (node) => 6 + 12 * (filter.papersOf(node) / largest) ** 0.4;
  return {
    centre,
    attention: branches.get(opened.at(-1)),
    marks: [...branches.values()].map(({ node, x, y, side, rowHeight, children }) => {
      const isCentre = node === centre;
      const isTight = isPaper(node) || node.anonymous || rowHeight < TIGHT_ROW_HEIGHT;
      const weight = isCentre ? "centre" : children.length ? "strong" : isTight ? "tight" : "plain";
      const label = isPaper(centre) && node.anonymous ? "its method" : node.name;
      const size = clamp(radius(node), isCentre ? 13 : 0, 0.45 * (rowHeight ?? Infinity));
      return { node, label, x, y, side, rowHeight, weight, radius: size };
    }),
    arrows,
    undrawn: statementsOf(undrawn.flatMap((link) => link.statements.flatMap((s) => s.facts))),
    caption: neighbourhoodCaption(chosen.length, around.length, undrawn.length),
  };
}

function neighbourhoodCaption(drawn, all, undrawn) {
  if (!all) return "Nothing around it passes the filters.";
  const neighbours = counted(all, "neighbour");
  if (drawn === all && !undrawn) return `${neighbours}.`;
  const shown = drawn < all ? `The strongest ${drawn} of ${neighbours}` : neighbours;
  return `${shown}; ${counted(undrawn, "more link")} not drawn.`;
}

/**
 * Each kind of link gets its turn, or the thousand methods applied to a model would leave no room
 * for its family, its tasks or its papers. Doubtful links only fill the room that is left, and what
 * the reader has `opened` always stays. The chosen ones come back with like next to like.
 */
function strongest(links, node, room, opened) {
  const kindOf = (link) => (isRole(link) ? "role" : `${link.source === node} ${link.type.name}`);
  const worth = new Map();
  for (const kind of groupedBy(links, kindOf).values()) {
    const namedFirst = largestFirst(
      kind,
      (link) => !isDoubtful(link),
      (link) => !otherEnd(link, node).anonymous,
    );
    namedFirst.forEach((link, place) => worth.set(link, Math.sqrt(link.papers) / (place + 1)));
  }
  const typeOrder = [...nodeTypes.keys()];
  const chosen = largestFirst(
    links,
    (link) => opened.includes(otherEnd(link, node)),
    (link) => !isDoubtful(link),
    (link) => worth.get(link),
  ).slice(0, room);
  return largestFirst(
    chosen,
    (link) => link.source === node,
    (link) => -typeOrder.indexOf(otherEnd(link, node).type),
    (link) => -links.findIndex((other) => other.type === link.type),
  );
}

/** The relations that a paper states, listed under each of their two ends. */
function relationsStatedBy(paper, filter) {
  const own = facts.filter((f) => f.paper === paper && !isRole(f) && filter.keepsFact(f));
  const ends = new Set(own.flatMap((fact) => [fact.source, fact.target]));
  return new Map([...ends].map((end) => [end, end.facts.filter((fact) => own.includes(fact))]));
}

/** What the paper proposes hangs on the paper, and what it relates to that hangs on that. */
function growByRelations(root, roles, stated, branches, grow, filter) {
  const named = new Set(roles.map((role) => role.target));
  const proposed = new Set(roles.filter((r) => r.type.name === "PROPOSES").map((r) => r.target));
  const relationsOf = (entity) => stated.get(entity) ?? [];
  const order = largestFirst(
    roles,
    (role) => proposed.has(role.target),
    (role) => relationsOf(role.target).length,
  );
  for (const role of order) {
    if (branches.has(role.target)) continue;
    grow(root, role);
    for (const link of filter.linksOf(role.target, relationsOf(role.target))) {
      const other = otherEnd(link, role.target);
      const isFree = named.has(other) && !branches.has(other) && !proposed.has(other);
      if (isFree) grow(branches.get(role.target), link);
    }
  }
}
