// Making pictures. They are styled by attributes alone, so that they look the same when saved.
import { printable, withAttributes } from "./dom.js";
import { FAMILY } from "./fonts.js";

export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  // XML has no way to hold a control character.
  const content = children.map((child) => (typeof child === "string" ? printable(child) : child));
  return withAttributes(element, attributes, content);
}

export function svgPicture({ width, height }, ground, ...content) {
  const frame = { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": FAMILY };
  return svg("svg", frame, svg("rect", { width, height, fill: ground }), content);
}

/** One line, whose middle is at the height `y`. */
export function svgText(text, x, y, font, fill, more = {}) {
  const type = { "font-size": font.size, "font-weight": font.weight };
  return svg("text", { x, y: y + 0.35 * font.size, ...type, fill, ...more }, text);
}
