// What the scene shows as a sortable table, and as CSV.
import { nodeLink, viewLink } from "./components.js";
import { button, byId, el, figure, fill, revealInSteps } from "./dom.js";
import { isPaper, sentenceOf } from "./graph.js";
import { go, linkView } from "./view.js";

const collator = new Intl.Collator("en", { numeric: true });

// A column's `value` is sorted and saved; its `cell`, if it has one, is shown instead.
const endColumns = (name, end) => [
  { name, value: (row) => row[end].name, cell: (row) => nodeLink(row[end]) },
  { name: `${name} type`, value: (row) => row[end].type, onlySaved: true },
];
const STATEMENT_COLUMNS = [
  ...endColumns("From", "source"),
  {
    name: "Link",
    value: (row) => row.type.name,
    cell: (row) => viewLink(linkView(row.source, row.target), row.type.words),
  },
  ...endColumns("To", "target"),
  { name: "Papers", numeric: true, value: (row) => row.papers || null },
  { name: "Confidence", numeric: true, value: (row) => (row.paper ? row.confidence / 100 : null) },
  { name: "Sentence", value: (row) => sentenceOf(row.facts[0]) },
  { name: "Paper", value: (row) => row.facts[0].paper?.name, onlySaved: true },
];

function markColumns(scene, filter) {
  const ofEntity = (value) => (mark) => (isPaper(mark.node) ? null : value(mark.node));
  return [
    { name: "Name", value: ({ node }) => node.name, cell: ({ node }) => nodeLink(node) },
    { name: "Type", value: ({ node }) => node.type },
    { name: "Kind", value: ofEntity((node) => (node.named ? "named" : "general")) },
    { name: "Papers", numeric: true, value: ofEntity(filter.papersOf) },
    ...(scene.regions ? [{ name: "Area", value: ({ area }) => area.name }] : []),
  ];
}

export class Table {
  order = null;

  set(scene, filter, withUndrawn) {
    Object.assign(this, { scene, withUndrawn });
    const drawn = scene.arrows.flatMap(({ link }) => link.statements);
    this.columns = scene.centre ? STATEMENT_COLUMNS : markColumns(scene, filter);
    this.rows = scene.centre ? [...drawn, ...(withUndrawn ? scene.undrawn : [])] : scene.marks;
  }

  sortedRows() {
    const column = this.columns.find(({ name }) => name === this.order?.name);
    if (!column) return this.rows;
    const compare = column.numeric ? (a, b) => a - b : collator.compare;
    const keyed = this.rows.map((row) => [column.value(row) ?? "", row]);
    return keyed.sort(([a], [b]) => this.order.sign * compare(a, b)).map(([, row]) => row);
  }

  show() {
    const columns = this.columns.filter((column) => !column.onlySaved);
    const classOf = (column) => `${column.name.toLowerCase()} ${column.numeric ? "numeric" : ""}`;
    const cell = (row, column) =>
      el("td", { class: classOf(column) }, (column.cell ?? column.value)(row));
    const body = el("tbody");
    const line = (row) =>
      el(
        "tr",
        {},
        columns.map((column) => cell(row, column)),
      );
    const more = revealInSteps(body, this.sortedRows(), line, 200);
    const head = el(
      "tr",
      {},
      columns.map((column) => this.heading(column, classOf(column))),
    );
    fill(byId("table"), this.undrawnSwitch(), el("table", {}, el("thead", {}, head), body), more);
  }

  heading({ name, numeric }, className) {
    const sign = this.order?.name === name ? this.order.sign : 0;
    const sort = () => {
      this.order = { name, sign: -sign || (numeric ? -1 : 1) };
      this.show();
      byId("table").querySelector("[aria-sort] button").focus();
    };
    const sorted = sign ? (sign > 0 ? "ascending" : "descending") : null;
    return el("th", { class: className, scope: "col", "aria-sort": sorted }, button(name, sort));
  }

  undrawnSwitch() {
    if (!this.scene.undrawn?.length) return null;
    const onchange = () => go({ table: box.checked ? "all" : "drawn" });
    const box = el("input", { id: "with-undrawn", type: "checkbox", onchange });
    box.checked = this.withUndrawn;
    return el(
      "label",
      {},
      box,
      ` Include the links not drawn (${figure(this.scene.undrawn.length)})`,
    );
  }

  csv() {
    const lines = [
      this.columns.map((column) => column.name),
      ...this.sortedRows().map((row) => this.columns.map((column) => column.value(row))),
    ];
    const text = lines.map((line) => `${line.map(csvCell).join(",")}\r\n`).join("");
    // Excel reads UTF-8 only after a byte order mark.
    return new Blob(["\ufeff", text], { type: "text/csv" });
  }
}

/** A spreadsheet would run a text that starts like a formula, so an apostrophe goes first. */
function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  const text = /^(\s*[=+\-@]|[\t\r])/.test(value) ? `'${value}` : value;
  return `"${text.replaceAll('"', '""')}"`;
}
