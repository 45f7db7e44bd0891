// Fonts, and text cut to fit a width.

const FAMILY = getComputedStyle(document.body).fontFamily;
const fontOf = (weight, size) => ({ css: `${weight} ${size}px ${FAMILY}`, line: size + 2 });

export const FONTS = {
  centre: fontOf(700, 15),
  heading: fontOf(700, 15),
  strong: fontOf(700, 12.5),
  plain: fontOf(400, 12.5),
  small: fontOf(400, 11),
  aside: fontOf(400, 11),
};

const ruler = document.createElement("canvas").getContext("2d");
const knownWidths = new Map();

export function textWidth(text, font) {
  const key = `${font.css} ${text}`;
  if (!knownWidths.has(key)) {
    ruler.font = font.css;
    knownWidths.set(key, ruler.measureText(text).width);
  }
  return knownWidths.get(key);
}

export function shortened(text, font, width) {
  if (textWidth(text, font) <= width) return text;
  const letters = [...text].slice(0, 120);
  let count = Math.ceil((letters.length * width) / textWidth(letters.join(""), font));
  const cut = () => `${letters.slice(0, count).join("").trimEnd()}…`;
  while (count > 1 && textWidth(cut(), font) > width) count--;
  return cut();
}

export function wrapped(text, font, width, mostLines) {
  const words = text.split(/\s+/);
  const lines = [];
  while (words.length && lines.length < mostLines - 1) {
    let line = words.shift();
    while (words.length && textWidth(`${line} ${words[0]}`, font) <= width) {
      line += ` ${words.shift()}`;
    }
    lines.push(line);
  }
  if (words.length) lines.push(words.join(" "));
  return lines.map((line) => shortened(line, font, width));
}
