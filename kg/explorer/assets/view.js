// What the page shows, kept in the URL's fragment so that Back and links work.

const SINGLE = ["node", "area", "pick", "from", "to", "confidence", "names", "table"];
const LISTS = ["open", "link", "hide"];
export const NO_FILTERS = { hide: [], from: null, to: null, confidence: null, names: null };
export const NO_SELECTION = { pick: null, link: [] };

export function currentView() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries([
    ...SINGLE.map((key) => [key, fragment.get(key)]),
    ...LISTS.map((key) => [key, fragment.getAll(key)]),
  ]);
}

/** The fragment of the current view with some of its keys changed. */
export function fragmentWith(changes) {
  const pairs = Object.entries({ ...currentView(), ...changes }).flatMap(([key, value]) =>
    [value ?? []].flat().map((one) => [key, one]),
  );
  return `#${new URLSearchParams(pairs).toString() || "overview"}`;
}

// Going somewhere else keeps the filters and drops the rest.
export const OVERVIEW = { node: null, area: null, open: [], table: null, ...NO_SELECTION };
export const nodeView = (node) => ({ ...OVERVIEW, node: node.id });
export const areaView = (area) => ({ ...OVERVIEW, area: area.number });
export const linkView = (a, b) => ({ pick: null, link: [a.id, b.id] });

export function toggledOpen(node) {
  const { open } = currentView();
  const others = open.filter((id) => id !== node.id);
  return { open: others.length < open.length ? others : [...open, node.id] };
}

export function go(changes, { replace = false } = {}) {
  // In a notebook's frame a bare "#..." would be resolved against the notebook's address.
  if (replace) location.replace(location.href.split("#")[0] + fragmentWith(changes));
  else location.hash = fragmentWith(changes);
}

export function followLinksInPlace() {
  document.addEventListener("click", (event) => {
    const fragment = event.target.closest("a[href^='#']")?.getAttribute("href");
    if (!fragment || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    location.hash = fragment;
  });
}
