// What the page shows, kept in the URL's fragment so that Back and links work.

// Going somewhere else keeps the filters and drops the rest.
export const NO_FILTERS = { hide: [], from: null, to: null, confidence: null, names: null };
export const NO_SELECTION = { pick: null, link: [] };
export const OVERVIEW = {
  node: null,
  search: null,
  list: null,
  tab: null,
  sort: null,
  rows: null,
  open: [],
  ...NO_SELECTION,
};

export function currentView() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(
    Object.entries({ ...OVERVIEW, ...NO_FILTERS }).map(([key, nothing]) => [
      key,
      Array.isArray(nothing) ? fragment.getAll(key) : fragment.get(key),
    ]),
  );
}

/** The fragment of the current view with some of its keys changed. */
export function fragmentWith(changes) {
  const pairs = Object.entries({ ...currentView(), ...changes }).flatMap(([key, value]) =>
    [value ?? []].flat().map((one) => [key, one]),
  );
  return `#${new URLSearchParams(pairs).toString() || "overview"}`;
}

export const nodeView = (node) => ({ ...OVERVIEW, node: node.id });
export const searchView = (words) => ({ ...OVERVIEW, search: words });
export const READING_LIST = { ...OVERVIEW, list: "starred" };
export const tabView = (tab) => ({ tab, sort: null, rows: null });
export const linkView = (a, b) => ({ pick: null, link: [a.id, b.id] });

export function toggledOpen(node) {
  const { open } = currentView();
  const others = open.filter((id) => id !== node.id);
  return { open: others.length < open.length ? others : [...open, node.id] };
}

export function go(changes, { replace = false } = {}) {
  if (!replace) {
    location.hash = fragmentWith(changes);
    return;
  }
  const { state } = history;
  // In a notebook's frame a bare "#..." would be resolved against the notebook's address.
  location.replace(location.href.split("#")[0] + fragmentWith(changes));
  history.replaceState(state, "");
}

export function followLinksInPlace() {
  document.addEventListener("click", (event) => {
    const fragment = event.target.closest("a[href^='#']")?.getAttribute("href");
    if (!fragment || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    location.hash = fragment;
  });
}
