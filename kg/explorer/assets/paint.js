// What is painted on vis's canvas besides its nodes and arrows.
import { FONTS, textWidth, wrapped } from "./fonts.js";
import { nodeTypes } from "./graph.js";
import { clamp, greatest } from "./lists.js";
import { sidesOf } from "./voronoi.js";

export function themeColours() {
  const style = getComputedStyle(document.documentElement);
  const names = ["ground", "ink", "muted", "accent", "arrow", "faint-arrow"];
  return Object.fromEntries(
    names.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]),
  );
}

export function paintRegions(context, regions, colours) {
  for (const { outline, depth } of regions) {
    context.beginPath();
    const corners = sidesOf(sidesOf(outline));
    for (const [[before, corner], [, after]] of corners) {
      const toward = (end) => {
        const share = Math.min(0.5, 34 / Math.hypot(end[0] - corner[0], end[1] - corner[1]));
        return corner.map((own, axis) => own + (end[axis] - own) * share);
      };
      context.lineTo(...toward(before));
      context.quadraticCurveTo(...corner, ...toward(after));
    }
    context.closePath();
    // The more papers, the deeper the tint.
    Object.assign(context, { fillStyle: colours.accent, globalAlpha: 0.04 + 0.13 * depth });
    context.fill();
    Object.assign(context, { strokeStyle: colours.ground, lineWidth: 7, globalAlpha: 1 });
    context.stroke();
  }
}

export function paintLabel(context, label, ink, halo) {
  const { lines, font, x, y, angle = 0, align = 0, boxes } = label;
  context.save();
  context.translate(x, y);
  context.rotate(angle);
  Object.assign(context, { font: font.css, textAlign: "left", textBaseline: "middle" });
  Object.assign(context, { fillStyle: ink, strokeStyle: halo, lineWidth: 4, lineJoin: "round" });
  lines.forEach((line, place) => {
    const width = textWidth(line, font);
    const left = -width / 2 - (align * (boxes[0].width - width)) / 2;
    const middle = (place - (lines.length - 1) / 2) * font.line;
    if (label.backed)
      paintBox(context, [left - 4, middle - font.line / 2, width + 8, font.line], halo);
    if (halo) context.strokeText(line, left, middle);
    context.fillText(line, left, middle);
  });
  context.restore();
}

function paintBox(context, box, colour) {
  context.save();
  context.fillStyle = colour;
  context.beginPath();
  context.roundRect(...box, 5);
  context.fill();
  context.restore();
}

export function paintRing(context, { x, y, radius }, colour) {
  context.beginPath();
  context.arc(x, y, radius + 5, 0, 2 * Math.PI);
  Object.assign(context, { strokeStyle: colour, lineWidth: 2 });
  context.stroke();
}

/** The full name, which a label may have cut or left out. */
export function paintTip(context, spot, text, size, colours) {
  const font = FONTS.plain;
  const lines = wrapped(text, font, 280, 4);
  const width = greatest(lines.map((line) => textWidth(line, font))) + 16;
  const height = lines.length * font.line + 10;
  const lift = spot.radius + 10 + height / 2;
  const x = clamp(spot.x, width / 2, size.width - width / 2);
  const y = spot.y > lift + height / 2 ? spot.y - lift : spot.y + lift;
  paintBox(context, [x - width / 2, y - height / 2, width, height], colours.ink);
  paintLabel(context, { lines, font, x, y, boxes: [{ width }] }, colours.ground, colours.ink);
}

/** A copy of the drawing that can stand alone: on its background, over a legend. */
export function pictureOf(canvas, marks, colours) {
  const ratio = canvas.width / canvas.clientWidth;
  const picture = document.createElement("canvas");
  Object.assign(picture, { width: canvas.width, height: canvas.height + 32 * ratio });
  const context = picture.getContext("2d");
  context.fillStyle = colours.ground;
  context.fillRect(0, 0, picture.width, picture.height);
  context.drawImage(canvas, 0, 0);
  context.scale(ratio, ratio);
  context.font = FONTS.small.css;
  let x = 12;
  for (const { name, glyph, colour } of nodeTypes.values()) {
    if (!marks.some(({ node }) => node.type === name)) continue;
    for (const [text, ink, gap] of [
      [glyph, colour, 3],
      [name, colours.ink, 9],
    ]) {
      context.fillStyle = ink;
      context.fillText(text, x, canvas.clientHeight + 20);
      x += textWidth(text, FONTS.small) + gap;
    }
  }
  return picture;
}
