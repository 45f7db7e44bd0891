// The drawing as it stands on the screen, as an SVG picture over its legend.
import { isDoubtful } from "../data/filter.js";
import { isPaper, nodeTypes } from "../data/graph.js";
import { FONTS, textWidth } from "../fonts.js";
import { largestFirst } from "../lists.js";
import { svg, svgPicture, svgText } from "../svg.js";
import { linesOfLabel } from "./paint.js";
import { DASHES, SHAPE_SIZES, arrowStyle } from "./style.js";

const LEGEND_ROW = 24;
// Corners around a centre, for a size of 1, as vis draws them.
const OUTLINES = {
  diamond: "0,-1 1,0 0,1 -1,0",
  square: "-1,-1 1,-1 1,1 -1,1",
  triangle: "0,-1.01 1.15,0.98 -1.15,0.98",
  triangleDown: "0,1.01 1.15,-0.98 -1.15,-0.98",
};

/** `spots` gives each node's {x, y, radius} on the screen. */
export function pictureOf(scene, spots, labels, { width, height }, colours) {
  const legend = legendOf(scene, width, height, colours);
  return svgPicture(
    { width, height: height + legend.height },
    colours.ground,
    largestFirst(scene.arrows, (arrow) => Boolean(arrow.faint)).map((arrow) =>
      arrowInPicture(arrow, spots, colours),
    ),
    [...spots].map(([node, spot]) => shapeInPicture(node, spot, colours)),
    labels.map((label) => labelInPicture(label, colours)),
    svg("rect", { y: height, width, height: legend.height, fill: colours.ground }),
    legend.keys,
  );
}

function shapeInPicture(node, { x, y, radius }, { ground }) {
  const { colour, shape } = nodeTypes.get(node.type);
  const paint = isPaper(node)
    ? { fill: ground, stroke: colour, "stroke-width": 2 }
    : { fill: colour };
  if (shape === "dot") return svg("circle", { cx: x, cy: y, r: radius, ...paint });
  const transform = `translate(${x} ${y}) scale(${radius * SHAPE_SIZES[shape]})`;
  return svg("polygon", { points: OUTLINES[shape], transform, ...paint });
}

function arrowInPicture(arrow, spots, colours) {
  const [from, to] = [spots.get(arrow.link.source), spots.get(arrow.link.target)];
  const { colour, width, head, bend, dashes } = arrowStyle(arrow, colours);
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const via = { x: from.x + dx / 2 + (dy * bend) / 2, y: from.y + dy / 2 - (dx * bend) / 2 };
  const angle = Math.atan2(to.y - via.y, to.x - via.x);
  const before = (gap) => `${to.x - gap * Math.cos(angle)} ${to.y - gap * Math.sin(angle)}`;
  const [tip, length] = [to.radius + 2, 15 * head + 2 * width];
  const line = svg("path", {
    d: `M ${from.x} ${from.y} Q ${via.x} ${via.y} ${before(tip + length)}`,
    fill: "none",
    stroke: colour,
    "stroke-width": width,
    "stroke-dasharray": dashes ? dashes.join(" ") : null,
  });
  const transform = `translate(${before(tip)}) rotate(${(angle * 180) / Math.PI}) scale(${length})`;
  return [line, svg("polygon", { points: "0,0 -1,0.3 -1,-0.3", transform, fill: colour })];
}

function labelInPicture(label, { ground, ink, muted }) {
  const { font, x, y, angle = 0 } = label;
  const lines = linesOfLabel(label).map(({ line, left, middle, width }) => [
    svg("rect", {
      x: left - 2,
      y: middle - font.line / 2,
      width: width + 4,
      height: font.line,
      fill: ground,
      "fill-opacity": label.backed ? 1 : 0.7,
    }),
    svgText(line, left, middle, font, label.muted ? muted : ink),
  ]);
  return svg("g", { transform: `translate(${x} ${y}) rotate(${(angle * 180) / Math.PI})` }, lines);
}

function legendOf({ marks, arrows }, width, top, colours) {
  const drawn = [...nodeTypes.keys()].filter((type) => marks.some((m) => m.node.type === type));
  const entries = drawn.map((type) => {
    return [type, (x, y) => shapeInPicture({ type }, { x, y, radius: 5 }, colours)];
  });
  if (arrows.some(({ link }) => isDoubtful(link))) {
    const stroke = { stroke: colours.arrow, "stroke-dasharray": DASHES.join(" ") };
    entries.push(["doubtful", (x, y) => svg("path", { d: `M ${x - 9} ${y} h 15`, ...stroke })]);
  }
  let [x, y] = [20, top + LEGEND_ROW / 2];
  const keys = entries.map(([name, sign]) => {
    const taken = textWidth(name, FONTS.small) + 32;
    if (x + taken > width) [x, y] = [20, y + LEGEND_ROW];
    const key = [sign(x, y), svgText(name, x + 10, y, FONTS.small, colours.ink)];
    x += taken;
    return key;
  });
  return { keys, height: y + LEGEND_ROW / 2 + 6 - top };
}
