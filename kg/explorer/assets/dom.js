// Making elements. Text goes in only as text nodes, so nothing in a paper can become markup.

export const byId = (id) => document.getElementById(id);

/** `tag` may carry classes ("p.note"). An attribute "onclick" is a listener; null is left out. */
export function el(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  if (classes.length) element.classList.add(...classes);
  return withAttributes(element, attributes, children);
}

export function withAttributes(element, attributes, children) {
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value != null) element.setAttribute(key, value);
  }
  return fill(element, children);
}

/** Replaces the content. Lists may nest, and false, null and undefined are skipped. */
export function fill(element, ...children) {
  const shown = children.flat(Infinity).filter((child) => child != null && child !== false);
  element.replaceChildren(...shown);
  return element;
}

export const button = (text, onclick) => el("button", { type: "button", onclick }, text);

/** Without control characters, direction marks and broken pairs, as in query/table/cells.py. */
export const printable = (text) =>
  text.replace(/[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069\ufffe\uffff]/gu, (sign) =>
    /\s/.test(sign) ? " " : "\ufffd",
  );

/** Whether the styles put the panel below the stage, so that the whole page scrolls. */
export const isNarrow = () => matchMedia("(max-width: 820px)").matches;

const numberFormat = new Intl.NumberFormat("en");
export const figure = (count) => numberFormat.format(count);
export const counted = (count, one, many = `${one}s`) =>
  `${figure(count)} ${count === 1 ? one : many}`;

export const separated = (parts, separator) =>
  parts.flatMap((part, place) => (place ? [separator, part] : [part]));

/** Puts the first items in `holder`, and returns the button that adds more, or null. */
export function revealInSteps(holder, items, render, first) {
  const step = Math.max(first, 50);
  const more = el("button.more", { type: "button", onclick: () => reveal(step) });
  function reveal(count) {
    const shown = holder.children.length;
    holder.append(...items.slice(shown, shown + count).map(render));
    const left = items.length - holder.children.length;
    more.textContent = left > step ? `Show ${step} of ${figure(left)} more` : `Show ${left} more`;
    more.hidden = !left;
    if (shown && !left) holder.children[shown].querySelector("a")?.focus();
  }
  reveal(items.length === first + 1 ? items.length : first);
  return more.hidden ? null : more;
}
