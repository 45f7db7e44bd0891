// One area of the map, from the boxes that tiling.js gave it and its topics.
import { areas } from "../data/graph.js";
import { leadersOf } from "../data/leaders.js";
import { counted, figure } from "../dom.js";
import { FONTS, textWidth } from "../fonts.js";
import { largestFirst } from "../lists.js";
import { svg, svgText } from "../svg.js";
import { isDark, mixed } from "../theme.js";
import { fragmentWith, nodeView } from "../view.js";
import { ROW_PADDING, TILE_PADDING } from "./tiling.js";

const MOST_HALLMARKS = 8;
const AT_END = { "text-anchor": "end" };
// They only tell neighbours apart.
const HUES =
  "#3f7fd1 #e0823d #3aa07e #a569c9 #d4aa2a #d75f7b #35a3bd #86a83e #6f73d6 #b5805a #7c8da3".split(
    " ",
  );
const areasBySize = largestFirst(areas, (area) => area.filings.length);

export function areaPicture(area, filter, colours) {
  const hue = HUES[areasBySize.indexOf(area.topic) % HUES.length];
  const tint = (light, dark) => mixed(hue, isDark() ? dark : light, colours.ground);
  const tiles = area.tiles.map((tile) => {
    const bar = { ...tile, width: (tile.width * tile.papers) / area.parts[0].papers };
    const content = tile.isRow
      ? [roundedBox(bar, 4, tint(0.15, 0.22)), rowText(tile, colours)]
      : tileText(tile, filter, colours);
    // One Tab an area; the arrow keys reach its rows.
    const ground = roundedBox(tile, 4, tile.isRow ? tint(0.04, 0.09) : tint(0.08, 0.14));
    return linkOnMap(tile, tile.isRow ? -1 : null, ground, content);
  });
  const frame = roundedBox(area, 7, tint(0.34, 0.4));
  return [linkOnMap(area, null, frame, areaText(area, mixed(hue, 0.25, colours.ink))), tiles];
}

const roundedBox = ({ x, y, width, height }, rx, fill) =>
  svg("rect", { x, y, width, height, rx, fill });

function linkOnMap({ topic, papers }, tabindex, ...content) {
  const title = svg("title", {}, `${topic.name}: ${counted(papers, "paper")}`);
  return svg("a", { href: fragmentWith(nodeView(topic)), tabindex }, title, content);
}

const linesFrom = (x, top, { font, lines }, ink) =>
  lines.map((line, at) => svgText(line, x, top + (at + 0.5) * font.line, font, ink));

function areaText({ x, y, width, height, heading, papers, parts, tiles }, ink) {
  const countAt = [x + width - 8, y + 6 + (heading.countLine + 0.5) * heading.font.line];
  const unnamed = parts.length - tiles.length;
  const foot = tiles.length ? `+${unnamed} more` : counted(unnamed, "topic");
  const hasFoot = unnamed > 0 && height - heading.height >= FONTS.small.line + 2;
  return [
    linesFrom(x + 8, y + 6, heading, ink),
    heading.countLine !== undefined &&
      svgText(figure(papers), ...countAt, FONTS.small, ink, AT_END),
    hasFoot && svgText(foot, x + 8, y + height - 9, FONTS.small, ink),
  ];
}

function rowText({ x, y, width, height, text, papers }, { ink, muted }) {
  const top = y + (height - text.lines.length * text.font.line) / 2;
  return [
    linesFrom(x + ROW_PADDING, top, text, ink),
    svgText(String(papers), x + width - ROW_PADDING, y + height / 2, FONTS.small, muted, AT_END),
  ];
}

/** The name and the count, and as room allows the entities that set the topic's papers apart. */
function tileText({ x, y, width, height, text, topic, papers }, filter, { ink, muted }) {
  const [left, top] = [x + TILE_PADDING, y + TILE_PADDING];
  const below = top + text.lines.length * text.font.line + 2;
  const listTop = below + FONTS.small.line + 7;
  const font = { ...FONTS.plain, line: FONTS.plain.line + 3 };
  const room = Math.max(0, Math.floor((y + height - 6 - listTop) / font.line));
  const lines = hallmarksOf(topic, filter)
    .filter((name) => textWidth(name, font) <= width - 2 * TILE_PADDING)
    .slice(0, Math.min(room, MOST_HALLMARKS));
  return [
    linesFrom(left, top, text, ink),
    linesFrom(left, below, { font: FONTS.small, lines: [counted(papers, "paper")] }, muted),
    linesFrom(left, listTop, { font, lines }, muted),
  ];
}

function hallmarksOf(topic, filter) {
  const own = filter.filingsIn(topic).map(({ paper }) => paper);
  const shared = leadersOf(own, filter).filter(
    ({ entity, papers }) => papers > 1 && entity.type !== "Metric",
  );
  const standing = ({ entity, papers }) => papers ** 2 / filter.papersOf(entity);
  return largestFirst(shared, standing).map(({ entity }) => entity.name);
}
