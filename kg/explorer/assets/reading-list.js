// The starred papers. The browser keeps them, for all pages that hold the same paper.
import { papers } from "./data/graph.js";
import { byId, el, figure } from "./dom.js";

const STORAGE_KEY = "abstract-kg reading list";
// An id such as "1" may be another paper's in another graph.
const entryOf = (paper) => `${paper.id}\n${paper.name}`;
let starEntries = new Set();
let afterStarring;

/** False where the browser refuses storage, as in a notebook's frame. */
export let starsAreKept = true;

function loadStars() {
  try {
    if (starsAreKept) starEntries = new Set(JSON.parse(localStorage.getItem(STORAGE_KEY)));
  } catch {
    starsAreKept = false;
  }
}

export const isStarred = (paper) => starEntries.has(entryOf(paper));
export const starredPapers = () => (starEntries.size ? papers.filter(isStarred) : []);

function toggleStars(some) {
  const change = some.every(isStarred) ? "delete" : "add";
  loadStars(); // another tab may have changed them
  for (const paper of some) starEntries[change](entryOf(paper));
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify([...starEntries]));
  } catch {
    starsAreKept = false;
  }
  afterStarring();
}

const papersOfStar = new WeakMap();

/** Stars all of these papers, or takes their stars away if all have one. */
export function starButton(some, label, ...content) {
  const onclick = () => toggleStars(some);
  const about = { "aria-label": label, "aria-pressed": some.every(isStarred), title: label };
  const star = el("button.star", { type: "button", ...about, onclick }, content);
  papersOfStar.set(star, some);
  return star;
}

export function showStars() {
  byId("star-count").textContent = figure(starredPapers().length);
  for (const star of document.querySelectorAll("button.star")) {
    star.ariaPressed = papersOfStar.get(star).every(isStarred);
  }
}

export function setUpReadingList(onChange) {
  afterStarring = onChange;
  loadStars();
  addEventListener("storage", () => {
    loadStars();
    onChange();
  });
}
