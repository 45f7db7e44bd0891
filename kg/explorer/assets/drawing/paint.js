// What is painted on vis's canvas besides its nodes and arrows.
import { FONTS, textWidth, wrapped } from "../fonts.js";
import { clamp, greatest } from "../lists.js";

/** Each line of a label, with its place from the label's middle. */
export function linesOfLabel({ lines, font, align = 0, boxes }) {
  return lines.map((line, place) => {
    const width = textWidth(line, font);
    const left = -width / 2 - (align * (boxes[0].width - width)) / 2;
    return { line, width, left, middle: (place - (lines.length - 1) / 2) * font.line };
  });
}

export function paintLabel(context, label, ink, halo) {
  const { font, x, y, angle = 0 } = label;
  context.save();
  context.translate(x, y);
  context.rotate(angle);
  Object.assign(context, { font: font.css, textAlign: "left", textBaseline: "middle" });
  Object.assign(context, { fillStyle: ink, strokeStyle: halo, lineWidth: 4, lineJoin: "round" });
  for (const { line, width, left, middle } of linesOfLabel(label)) {
    const box = [left - 4, middle - font.line / 2, width + 8, font.line];
    if (label.backed) paintBox(context, box, halo);
    context.strokeText(line, left, middle);
    context.fillText(line, left, middle);
  }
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
