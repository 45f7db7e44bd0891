// Fonts, and text cut to fit a width.

export const FAMILY = getComputedStyle(document.body).fontFamily;
const fontOf = (weight, size) => {
  return { weight, size, css: `${weight} ${size}px ${FAMILY}`, line: size + 2 };
};

export const FONTS = {
  title: fontOf(700, 18),
  centre: fontOf(700, 15),
  heading: fontOf(700, 15),
  strong: fontOf(700, 12.5),
  smallStrong: fontOf(700, 11),
  large: fontOf(400, 17),
  medium: fontOf(400, 14),
  plain: fontOf(400, 12.5),
  small: fontOf(400, 11),
  tight: fontOf(400, 11.5),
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

function shortened(text, font, width) {
  if (textWidth(text, font) <= width) return text;
  const letters = [...text].slice(0, 120);
  let count = Math.ceil((letters.length * width) / textWidth(letters.join(""), font));
  const cut = () => `${letters.slice(0, count).join("").trimEnd()}…`;
  while (count > 1 && textWidth(cut(), font) > width) count--;
  return cut();
}

/** A line may end after a space, or after a hyphen between letters. */
const piecesOf = (text) => text.replace(/\s+/g, " ").split(/(?<= )|(?<=[^ ]{3}-)(?=\p{L}{3})/u);

export function wrapped(text, font, width, mostLines) {
  const words = piecesOf(text);
  const lines = [];
  while (words.length && lines.length < mostLines - 1) {
    let line = words.shift();
    while (words.length && textWidth((line + words[0]).trimEnd(), font) <= width) {
      line += words.shift();
    }
    lines.push(line);
  }
  if (words.length) lines.push(words.join(""));
  return lines.map((line) => shortened(line.trimEnd(), font, width));
}

/** As many lines as it takes, or null if a word is too wide. */
export function wrappedWhole(text, font, width) {
  const lines = [];
  const fits = (line) => textWidth(line.trimEnd(), font) <= width;
  for (const word of piecesOf(text)) {
    if (!fits(word)) return null;
    if (lines.length && fits(lines.at(-1) + word)) lines[lines.length - 1] += word;
    else lines.push(word);
  }
  return lines.map((line) => line.trimEnd());
}
