// The files that a reader leaves with.
import { textOf } from "./data/graph.js";
import { el, printable } from "./dom.js";

const PNG_WIDTH = 3840; // a slide at 4K
const MOST_PNG_PIXELS = 16e6; // the largest canvas of a phone

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  const safe = name.replace(/[^\p{L}\p{N}.+-]+/gu, "-").slice(-100);
  el("a", { href, download: safe.replace(/^[-.]+|-+(?=\.\w+$)/g, "") }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Cells as in query/table/formats.py. Excel reads UTF-8 only after a byte order mark. */
export function csvFile(columns, rows) {
  const lines = [
    columns.map((column) => column.name),
    ...rows.map((row) => columns.map((column) => column.value(row))),
  ];
  const text = lines.map((line) => `${line.map(csvCell).join(",")}\n`).join("");
  return new Blob(["\ufeff", text], { type: "text/csv" });
}

function csvCell(value) {
  if (typeof value === "number") return value;
  const text = printable([value ?? []].flat().join("; "));
  // A spreadsheet would run a text that starts like a formula.
  const inert = /^\s*[=+\-@＝＋－＠]/.test(text) ? `'${text}` : text;
  return inert && `"${inert.replaceAll('"', '""')}"`;
}

export function bibtexFile(some) {
  const entries = some.map((paper) => textOf(paper).bibtex);
  return new Blob([entries.join("\n")], { type: "application/x-bibtex" });
}

const sourceOf = (picture) => new XMLSerializer().serializeToString(picture);

export const svgFile = (picture) => new Blob([sourceOf(picture)], { type: "image/svg+xml" });

export async function pngFile(picture) {
  const image = el("img", { src: `data:image/svg+xml,${encodeURIComponent(sourceOf(picture))}` });
  await image.decode();
  const aspect = image.width / image.height;
  const width = Math.floor(Math.min(PNG_WIDTH, Math.sqrt(MOST_PNG_PIXELS * aspect)));
  const canvas = el("canvas", { width, height: Math.floor(width / aspect) });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((done) => canvas.toBlob(done));
}
