// The search field and its suggestions: the full list, then names, then papers with the words.
import { glyphOf, kindOfNode, whereAndWhen } from "../components.js";
import { isPaper } from "../data/graph.js";
import { byId, counted, el, fill } from "../dom.js";
import { go, nodeView, searchView } from "../view.js";
import { isProperName, namesLike } from "./names.js";
import { papersFound } from "./words.js";

const MOST_SUGGESTIONS = 7;

/** Enter takes the first: the thing whose proper name is typed, or else the full list. */
function suggestionsFor(typed) {
  const named = namesLike(typed).slice(0, MOST_SUGGESTIONS);
  const found = named.length < MOST_SUGGESTIONS ? (papersFound(typed) ?? []) : [];
  const others = found
    .filter((paper) => !named.some(({ node }) => node === paper))
    .slice(0, MOST_SUGGESTIONS - named.length)
    .map((node) => ({ node, text: node.name }));
  const rows = [...named, ...others].map(nodeSuggestion);
  const all = { view: searchView(typed), label: ["All papers on ", el("strong", {}, typed)] };
  return rows.toSpliced(named.length && isProperName(named[0]) ? 1 : 0, 0, all);
}

function nodeSuggestion({ node, text, papers }) {
  const about = isPaper(node) ? whereAndWhen(node) : counted(papers, "paper");
  return {
    view: nodeView(node),
    label: [glyphOf(node.type), node.name, text !== node.name && el("i", {}, ` ${text}`)],
    note: [kindOfNode(node), about].filter(Boolean).join(" · "),
  };
}

export function setUpSearch() {
  const [field, list] = [byId("search"), byId("suggestions")];
  let suggestions = [];
  let active = 0;

  function showList(isOpen) {
    list.hidden = !isOpen;
    field.setAttribute("aria-expanded", isOpen);
    if (isOpen) field.setAttribute("aria-activedescendant", `match-${active}`);
    else field.removeAttribute("aria-activedescendant");
    fill(list, suggestions.map(option));
  }

  function option({ view, label, note }, place) {
    const attributes = { id: `match-${place}`, role: "option", "aria-selected": place === active };
    return el(
      "li.row",
      { ...attributes, onclick: () => choose(view) },
      el("span", {}, label),
      el("span.count", {}, note),
    );
  }

  function suggest() {
    const typed = field.value.trim();
    [suggestions, active] = [typed ? suggestionsFor(typed) : [], 0];
    showList(typed !== "");
  }

  function choose(view) {
    field.value = view.search ?? ""; // words stay, to be put better
    byId("surface").focus({ preventScroll: true });
    go(view);
  }

  field.addEventListener("input", suggest);
  field.addEventListener("focus", suggest);
  field.addEventListener("blur", () => showList(false));
  list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus
  field.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!suggestions.length || event.isComposing) return;
    if (event.key === "Enter") choose(suggestions[active].view);
    else if (step) {
      active = (active + step + suggestions.length) % suggestions.length;
      showList(true);
    } else return;
    event.preventDefault();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === field || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    field.select();
    field.focus();
  });
  if (document.activeElement === field) suggest(); // typed while the page was loading
}
