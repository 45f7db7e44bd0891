// A sortable table. A column's `value` is sorted and saved; its `cell`, if any, is shown instead.
import { isDoubtful } from "../data/filter.js";
import { el, isNarrow, revealInSteps } from "../dom.js";
import { go } from "../view.js";

const collator = new Intl.Collator("en", { numeric: true });

export class Table {
  lines = new Map();

  /** `sort` is a column's name, after a minus for descending order, or null for the given order. */
  constructor(columns, rows, sort, className) {
    this.columns = columns;
    const signOf = ({ name }) => (sort === name ? 1 : sort === `-${name}` ? -1 : 0);
    const sorting = columns.find(signOf);
    this.rows = sorting ? sortedRows(rows, sorting, signOf(sorting)) : rows;

    const shown = columns.filter((column) => !column.onlySaved);
    const line = (row) => {
      const cells = shown.map((column) =>
        el("td", { class: classOfColumn(column) }, (column.cell ?? column.value)(row)),
      );
      this.lines.set(row, el(isDoubtful(row) ? "tr.doubtful" : "tr", {}, cells));
      return this.lines.get(row);
    };
    const body = el("tbody");
    // On a phone the panel lies below the list.
    const more = revealInSteps(body, this.rows, line, isNarrow() ? 10 : 100);
    const headings = shown.map((column) => columnHeading(column, signOf(column)));
    const head = el("thead", {}, el("tr", {}, headings));
    this.element = el("div", {}, el("table", { class: className }, head, body), more);
  }

  highlight(isChosen) {
    for (const [row, line] of this.lines) line.ariaCurrent = isChosen(row) || null;
  }
}

const classOfColumn = ({ name, numeric }) => `${name.toLowerCase()}${numeric ? " numeric" : ""}`;

/** An empty cell comes last in either order. */
function sortedRows(rows, { value, numeric }, sign) {
  const compare = numeric ? (a, b) => a - b : collator.compare;
  return rows
    .map((row) => [value(row) ?? "", row])
    .sort(([a], [b]) => (a === "") - (b === "") || sign * compare(a, b))
    .map(([, row]) => row);
}

/** Its button sorts one way, then the other, then not at all. */
function columnHeading(column, sign) {
  const { name, numeric, heading } = column;
  const [first, second] = numeric ? [`-${name}`, name] : [name, `-${name}`];
  const next = !sign ? first : sign === (numeric ? -1 : 1) ? second : null;
  const onclick = () => go({ sort: next }, { replace: true });
  const sorted = sign ? (sign > 0 ? "ascending" : "descending") : null;
  const content = heading ?? el("button", { id: `sort-${name}`, onclick }, name);
  return el("th", { class: classOfColumn(column), scope: "col", "aria-sort": sorted }, content);
}
