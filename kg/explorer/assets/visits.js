// How the reader left each step of the browser's history, so that Back returns to just that.

const MOST_VISITS = 40;
const visits = new Map();
let step = history.state?.step ?? 0;
history.replaceState({ step }, "");
history.scrollRestoration = "manual";

export const canGoBack = () => step > 0;

/** Once the fragment has changed: keeps `left`, and gives what was kept of the step arrived at. */
export function exchangeVisits(left) {
  const known = history.state?.step;
  if (known === step) return undefined; // the step was replaced
  visits.set(step, left);
  visits.delete(step - MOST_VISITS);
  step = known ?? step + 1;
  if (known !== undefined) return visits.get(step);
  history.replaceState({ step }, "");
  return undefined;
}

const parts = {};
let partsOnOffer = {};

/** A part of the page is made anew only when its inputs change, so it keeps what was unfolded. */
export function part(name, inputs, make) {
  const key = JSON.stringify(inputs);
  const same = [parts[name], partsOnOffer[name]].find((known) => known?.key === key);
  parts[name] = same ?? { key, value: make() };
  return parts[name].value;
}

/** Without the filter and the place, which are cheap to make and may be outdated. */
export const partsShown = () => ({ panel: parts.panel, table: parts.table });

/** Calls `show`, which may take the parts of an earlier visit. */
export function reuseParts(earlier, show) {
  partsOnOffer = earlier ?? {};
  show();
  partsOnOffer = {};
}
