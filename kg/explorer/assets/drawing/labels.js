// Where labels go. As on a map they keep their size at any zoom, and one that has no free place
// is left out until there is room. vis would scale them, and let them overlap.
import { FONTS, textWidth, wrapped } from "../fonts.js";
import { isDoubtful } from "../data/filter.js";
import { isPaper } from "../data/graph.js";
import { clamp, greatest, largestFirst, total } from "../lists.js";

const LABEL_WIDTH = 180;
const SIDES = { right: [1, 0], left: [-1, 0], below: [0, 1], above: [0, -1] };
const CROWDED_LABEL_WIDTH = 104;
const PLACES_ALONG_ARROW = [0.6, 0.5, 0.7, 0.4, 0.78, 0.3];

const boxAt = (x, y, width, height) => ({ x, y, width, height });
export const touches = (a, b, gap = 0) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 + gap &&
  Math.abs(a.y - b.y) < (a.height + b.height) / 2 + gap;

/**
 * The labels that fit, in screen coordinates; marks that come first in the scene are served first.
 * `spots` gives each node's {x, y, radius} on screen.
 */
export function placeLabels(scene, spots, scale, size) {
  const taken = [...spots.values()].map(({ x, y, radius }) => boxAt(x, y, 2 * radius, 2 * radius));
  const labels = [];
  const isOnScreen = (box) =>
    Math.abs(box.x - size.width / 2) <= (size.width - box.width) / 2 &&
    Math.abs(box.y - size.height / 2) <= (size.height - box.height) / 2;
  const breathing = scene.crowded ? 7 : 1;
  const hitsText = (box) => taken.some((other) => other.isText && touches(box, other, breathing));
  const nodesUnder = (box) => taken.filter((other) => !other.isText && touches(box, other)).length;
  function placeOneOf(candidates, mayCoverNodes = false) {
    const isLegible = ({ boxes }) => boxes.every((box) => isOnScreen(box) && !hitsText(box));
    const covered = ({ boxes }) => total(boxes.map(nodesUnder));
    let label = candidates.find((one) => isLegible(one) && !covered(one));
    if (mayCoverNodes)
      label ??= largestFirst(candidates.filter(isLegible), (one) => -covered(one))[0];
    if (!label) return;
    labels.push(label);
    // Two names side by side must not read as one.
    const margin = label.link ? 0 : 16;
    taken.push(...label.boxes.map((box) => ({ ...box, width: box.width + margin, isText: true })));
  }

  for (const mark of scene.marks) {
    const spot = spots.get(mark.node);
    // Papers' titles are long, and in a crowd they would push the entities' names out.
    const isMuted = isPaper(mark.node) && scene.crowded && scale < 1.8;
    const isLeading = mark.weight === "centre" || mark.weight === "strong";
    if (!isMuted) placeOneOf(besideMark(mark, spot, scene, scale, size), isLeading);
  }
  for (const { link } of scene.arrows.filter((arrow) => arrow.labelled)) {
    placeOneOf(wordingsOf(link).flatMap((text) => alongArrow(text, link, scene, spots)));
  }
  return labels;
}

function block(lines, font, x, y, more) {
  const width = greatest(lines.map((line) => textWidth(line, font)));
  return { lines, font, x, y, boxes: [boxAt(x, y, width, lines.length * font.line)], ...more };
}

function besideMark(mark, spot, scene, scale, size) {
  const font =
    FONTS[scene.crowded && scale < 1.5 && mark.weight === "plain" ? "small" : mark.weight];
  const rows = Math.floor(((mark.rowHeight ?? Infinity) * scale - 2) / font.line);
  const mostLines = scene.crowded ? 2 : clamp(rows, 1, mark.weight === "centre" ? 5 : 4);
  const gap = spot.radius * 1.1 + (scene.centre && mark.side === "below" ? 7 : 3);
  const sides = [mark.side, ...Object.keys(SIDES).filter((side) => side !== mark.side)];
  const candidates = sides.flatMap((side) => {
    const [across, down] = SIDES[side];
    const toEdge = across > 0 ? size.width - spot.x - gap - 6 : spot.x - gap - 6;
    const room = scene.crowded ? CROWDED_LABEL_WIDTH : LABEL_WIDTH + (across ? 40 : 0);
    const fitted = across
      ? clamp(toEdge, 80, room)
      : clamp(2 * spot.x - 8, CROWDED_LABEL_WIDTH, room);
    const shapes = [
      [fitted, mostLines],
      [Math.min(fitted, CROWDED_LABEL_WIDTH), mostLines],
      [fitted, Math.min(2, mostLines)],
      [fitted, 1],
    ];
    return shapes.slice(0, scene.crowded ? 1 : undefined).map((shape) => {
      const { lines, isShort } = wrappedName(mark, font, ...shape);
      const { width, height } = block(lines, font, 0, 0).boxes[0];
      const beside = spot.x + across * (gap + 2 + width / 2);
      const slid = clamp(spot.x, width / 2 + 2, size.width - width / 2 - 2);
      const x = across || Math.abs(slid - spot.x) > width / 2 ? beside : slid;
      const more = { node: mark.node, isShort, align: across, muted: mark.weight === "aside" };
      if (scene.centre && !across) more.backed = true; // spokes run under it
      return block(lines, font, x, spot.y + down * (gap + height / 2), more);
    });
  });
  // In a tree a leaf's label belongs on its own side, away from the spokes.
  return mark.rowHeight ? candidates : largestFirst(candidates, ({ isShort }) => !isShort);
}

const isCut = (lines) => Boolean(lines.at(-1)?.endsWith("…"));

/** A name that does not fit gives way to a shorter one: a title's start, or an alias. */
function wrappedName({ node, label = node.name }, ...shape) {
  const names = [label, ...(isPaper(node) ? [label.split(": ")[0]] : node.aliases)];
  const whole = names.find((name) => !isCut(wrapped(name, ...shape)));
  return { lines: wrapped(whole ?? label, ...shape), isShort: whole !== label };
}

/** All that an arrow stands for, if it points one way and there is room; else the strongest. */
function wordingsOf({ source, statements }) {
  const words = ({ type, papers, confidence }) =>
    `${type.words}${isDoubtful({ confidence }) ? "?" : ""}${papers > 1 ? ` ×${papers}` : ""}`;
  const full = statements.map(words).join(", ");
  if (statements.length === 1) return [full];
  const short = `${words(statements[0])} +${statements.length - 1}`;
  const isOneWay = statements.every((statement) => statement.source === source);
  return isOneWay && statements.length === 2 ? [full, short] : [short];
}

function alongArrow(text, link, scene, spots) {
  const [from, to] = [spots.get(link.source), spots.get(link.target)];
  // Spokes are farthest apart at their outer end.
  const centre = spots.get(scene.centre) ?? from;
  const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  const [inner, outer] = distance(from, centre) < distance(to, centre) ? [from, to] : [to, from];
  const angle = Math.atan((to.y - from.y) / (to.x - from.x)) || 0;
  const width = textWidth(text, FONTS.small);
  return PLACES_ALONG_ARROW.map((share) => {
    const [x, y] = ["x", "y"].map((axis) => inner[axis] + (outer[axis] - inner[axis]) * share);
    // Slanted text takes up a row of small squares.
    const count = Math.ceil(width / 8);
    const boxes = Array.from({ length: count + 1 }, (_, place) => {
      const along = (place / count - 0.5) * width;
      return boxAt(x + along * Math.cos(angle), y + along * Math.sin(angle), 10, 10);
    });
    return {
      lines: [text],
      font: FONTS.small,
      x,
      y,
      angle,
      boxes,
      link,
      muted: true,
      backed: true,
    };
  });
}
