// The search field: suggestions from names, aliases and titles.
import { glyphOf, whereAndWhen } from "./components.js";
import { byId, counted, el, fill } from "./dom.js";
import { isPaper, isRole, nodes } from "./graph.js";
import { largestFirst } from "./lists.js";
import { go, nodeView } from "./view.js";

const MOST_SUGGESTIONS = 8;

/** Without case, accents, spaces or punctuation, but Min-K%++ is not Min-K%, nor 3.5 35. */
const searchKey = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/(?<!\d)\.|\.(?!\d)|[^\p{L}\p{N}+%.]/gu, "");

let spellings;
function allSpellings() {
  spellings ??= nodes.flatMap((node) =>
    [node.name, ...(node.aliases ?? [])].map((text) => ({ node, text, key: searchKey(text) })),
  );
  return spellings;
}

/** Whole names rank as in store/name_index.py: a node's own name before another's alias. */
function closeness({ node, text, key }, typed, wanted, words) {
  if (text.toLowerCase() === typed.toLowerCase()) {
    return (text === typed ? 7 : 5) + (text === node.name ? 1 : 0);
  }
  if (!wanted) return text.includes(typed) ? 1 : 0;
  if (key === wanted || `${key}s` === wanted || key === `${wanted}s`) return 4;
  if (!words.every((word) => key.includes(word))) return 0;
  if (key.startsWith(wanted)) return 3;
  const starts = text.split(/[\s\-/]+/).map(searchKey);
  return words.every((word) => starts.some((start) => start.startsWith(word))) ? 2 : 1;
}

function bestMatches(typed) {
  const wanted = searchKey(typed);
  const words = typed.split(/[\s\-/]+/).map(searchKey);
  const best = new Map();
  for (const spelling of allSpellings()) {
    const { node } = spelling;
    const level =
      isPaper(node) && node.id === typed ? 9 : closeness(spelling, typed, wanted, words);
    if (level > (best.get(node)?.level ?? 0)) best.set(node, { ...spelling, level });
  }
  const matches = [...best.values()].map((match) => {
    const papers = isPaper(match.node) ? 0 : match.node.facts.filter(isRole).length;
    // A whole name always wins. Among parts of names, a much used entity beats a closer rare one.
    const score = Math.log2(1 + papers) + (match.level >= 4 ? 100 : 3) * match.level;
    return { ...match, papers, score };
  });
  return largestFirst(
    matches,
    (m) => m.score,
    (m) => -m.text.length,
  ).slice(0, MOST_SUGGESTIONS);
}

export function setUpSearch() {
  const [field, list] = [byId("search"), byId("suggestions")];
  let matches = [];
  let active = 0;

  function showList(isOpen) {
    list.hidden = !isOpen;
    field.setAttribute("aria-expanded", isOpen);
    if (isOpen && matches.length) field.setAttribute("aria-activedescendant", `match-${active}`);
    else field.removeAttribute("aria-activedescendant");
    const nothing = el("li.quiet", {}, "No name, alias or title matches.");
    fill(list, matches.length ? matches.map(suggestion) : nothing);
  }

  function suggestion({ node, text, papers }, place) {
    const about = isPaper(node) ? whereAndWhen(node) : counted(papers, "paper");
    const attributes = { id: `match-${place}`, role: "option", "aria-selected": place === active };
    return el(
      "li.row",
      { ...attributes, onclick: () => choose(node) },
      el("span", {}, glyphOf(node.type), node.name, text !== node.name && el("i", {}, ` ${text}`)),
      el("span.count", {}, [node.type, about].filter(Boolean).join(" · ")),
    );
  }

  function suggest() {
    const typed = field.value.trim();
    [matches, active] = [typed ? bestMatches(typed) : [], 0];
    showList(typed !== "");
  }

  function choose(node) {
    field.value = "";
    suggest();
    byId("panel").focus({ preventScroll: true });
    go(nodeView(node));
  }

  field.addEventListener("input", suggest);
  field.addEventListener("focus", suggest);
  field.addEventListener("blur", () => showList(false));
  list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus
  field.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!matches.length || event.isComposing) return;
    if (event.key === "Enter") choose(matches[active].node);
    else if (step) {
      active = (active + step + matches.length) % matches.length;
      showList(true);
    } else return;
    event.preventDefault();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === field || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    field.focus();
  });
}
