// Divides a rectangle among areas by their papers, as a treemap, and each area among its topics.
// A name is never cut. Topics whose names would not fit are only counted, until a zoom gives room.
import { isNarrow } from "../dom.js";
import { FONTS, textWidth, wrappedWhole } from "../fonts.js";
import { largestFirst, total } from "../lists.js";

export const ROW_PADDING = 5;
export const TILE_PADDING = 10;
const AREA_GAP = 6;
const TILE_GAP = 2;
const FOOT_HEIGHT = 14;
const ROOMY_PIXELS_A_TOPIC = 6000; // from there, rows have a larger font
const LEAST_AREA_PIXELS = [10_000, 14_000]; // room for its name and a topic
const LEAST_TILE_SHARE = 0.03;
// Names are wide, so boxes are tried at several widths.
const AREA_STRETCHES = [1.25, 1.5, 1.8, 2.2];
const TILE_STRETCHES = [1.6, 2.5, 4];
const HEADING_FONTS = [FONTS.title, FONTS.heading, FONTS.strong, FONTS.smallStrong];
const TILE_FONTS = [FONTS.large, FONTS.medium, FONTS.plain];

/** A box for each weight, in their order. Boxes come out about `stretch` times as wide as high. */
function divided(box, weights, gap, stretch) {
  const root = d3.hierarchy({ children: weights.map((value) => ({ value })) });
  const size = [(box.width + gap) / stretch, box.height + gap];
  d3.treemap().tile(d3.treemapSquarify.ratio(1)).size(size)(root.sum(({ value }) => value));
  return root.children.map(({ x0, y0, x1, y1 }) => {
    const [left, right, top, bottom] = [x0 * stretch, x1 * stretch, y0, y1].map(Math.round);
    const [width, height] = [right - left - gap, bottom - top - gap];
    return { x: box.x + left, y: box.y + top, width, height };
  });
}

/** The text in the first of the fonts with which all of it fits, as {font, lines}. */
function fittedText(text, fonts, width, height) {
  return fonts
    .map((font) => ({ font, lines: wrappedWhole(text, font, width) }))
    .find(({ font, lines }) => lines && lines.length * font.line <= height);
}

/** `groups` are areas as {topic, papers, parts}, and their parts {topic, papers}; largest first. */
export function tileAreas(groups, { width, height }) {
  if (!groups.length) return [];
  const topics = total(groups.map(({ parts }) => parts.length));
  const isRoomy = isNarrow() || (width * height) / topics > ROOMY_PIXELS_A_TOPIC;
  const font = isRoomy ? FONTS.plain : FONTS.small;
  const tilesOf = (area) => (groups.length === 1 && mosaicOf(area)) || rowsOf(area, font);
  const layouts = AREA_STRETCHES.flatMap((stretch) =>
    LEAST_AREA_PIXELS.map((least) =>
      namedAreas(groups, { x: 0, y: 0, width, height }, stretch, least),
    ),
  ).map((layout) => layout.map((area) => ({ ...area, tiles: tilesOf(area) })));
  // The logarithm makes an area's first topics count the most.
  const telling = (layout) => total(layout.map(({ tiles }) => Math.log(tiles.length + 0.1)));
  return largestFirst(layouts, (layout) => layout.length, telling)[0];
}

/** The smallest areas grow until each has room for its name. */
function namedAreas(groups, box, stretch, leastPixels) {
  const pixels = box.width * box.height;
  const papersAPixel = total(groups.map((group) => group.papers)) / pixels;
  for (let least = leastPixels; ; least *= 1.2) {
    const weights = groups.map(({ papers }) => Math.max(papers, least * papersAPixel));
    const named = divided(box, weights, AREA_GAP, stretch)
      .map((own, at) => ({ ...groups[at], ...own, heading: areaHeading(groups[at], own) }))
      .filter(({ heading }) => heading);
    if (named.length === groups.length || least > pixels) return named;
  }
}

/** On one line beside its count if some font allows that, and otherwise on several. */
function areaHeading({ topic, papers }, { width, height }) {
  const room = width - 16;
  const beside = room - textWidth(`${papers}0`, FONTS.small);
  const fonts = HEADING_FONTS.filter((font) => font.size <= Math.max(12.5, width / 17));
  const font = fonts.find((one) => one.size > 12 && textWidth(topic.name, one) <= beside);
  const wrappedIn = (span) => fittedText(topic.name, fonts.slice(-2), span, height - 10);
  const text =
    font && height > 30 ? { font, lines: [topic.name] } : (wrappedIn(beside) ?? wrappedIn(room));
  if (!text) return null;
  const widths = text.lines.map((line) => textWidth(line, text.font));
  const countLine = [0, widths.length - 1].find((line) => widths[line] <= beside);
  return { ...text, countLine, height: text.lines.length * text.font.line + 10 };
}

function insideOf({ x, y, width, height, heading }) {
  return { x: x + 3, y: y + heading.height, width: width - 6, height: height - heading.height - 3 };
}

/** An area that has the map to itself is a treemap in turn, if each topic's name then fits. */
function mosaicOf(area) {
  const least = LEAST_TILE_SHARE * total(area.parts.map((one) => one.papers));
  const weights = area.parts.map(({ papers }) => Math.max(papers, least));
  const named = (box, at) => {
    const largest = Math.max(Math.sqrt(box.width * box.height) / 10, FONTS.plain.size);
    const fonts = TILE_FONTS.filter((font) => font.size <= largest);
    const room = [box.width - 2 * TILE_PADDING, box.height - 2 * TILE_PADDING - FONTS.small.line];
    const text = fittedText(area.parts[at].topic.name, fonts, ...room);
    return { ...area.parts[at], ...box, text };
  };
  return TILE_STRETCHES.map((stretch) => divided(insideOf(area), weights, TILE_GAP, stretch))
    .map((boxes) => boxes.map(named))
    .find((tiles) => tiles.every(({ text }) => text));
}

/**
 * A row for as many of the largest topics as fit, over a foot that is left free to count the
 * others. Each is as high as its name needs, and they share what is left by their papers.
 */
function rowsOf(area, font) {
  const box = insideOf(area);
  const padding = isNarrow() ? 11 : 4; // for a finger
  const rows = area.parts.map((one) => {
    const room = box.width - 2 * ROW_PADDING - textWidth(`${one.papers} `, FONTS.small) - 2;
    const lines = wrappedWhole(one.topic.name, font, room);
    const needs = (lines?.length ?? Infinity) * font.line + padding + TILE_GAP;
    return { ...one, isRow: true, text: { font, lines }, needs };
  });
  const spare = () => {
    const foot = rows.length < area.parts.length ? FOOT_HEIGHT : 0;
    return box.height + TILE_GAP - foot - total(rows.map(({ needs }) => needs));
  };
  while (rows.length && spare() < 0) rows.pop();
  const spareAPaper = spare() / total(rows.map(({ papers }) => papers));
  let bottom = box.y;
  return rows.map((row) => {
    const y = Math.round(bottom);
    bottom += row.needs + spareAPaper * row.papers;
    return { ...row, ...box, y, height: Math.round(bottom) - y - TILE_GAP };
  });
}
