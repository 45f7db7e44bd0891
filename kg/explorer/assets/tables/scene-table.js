// What a scene draws, as a table.
import { confidenceOf, nodeLink, viewLink } from "../components.js";
import { strongestFirst } from "../data/filter.js";
import { isPaper, sentenceOf } from "../data/graph.js";
import { el, figure } from "../dom.js";
import { go, linkView } from "../view.js";
import { Table } from "./table.js";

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
  {
    name: "Confidence",
    numeric: true,
    value: (row) => (row.paper ? row.confidence / 100 : null),
    cell: (row) => row.paper && confidenceOf(row),
  },
  { name: "Sentence", value: (row) => sentenceOf(row.facts[0]) },
  { name: "Paper", value: (row) => row.facts[0].paper?.name, onlySaved: true },
];

function markColumns(filter) {
  const ofEntity = (value) => (mark) => (isPaper(mark.node) ? null : value(mark.node));
  return [
    { name: "Name", value: ({ node }) => node.name, cell: ({ node }) => nodeLink(node) },
    { name: "Type", value: ({ node }) => node.type },
    { name: "Kind", value: ofEntity((node) => (node.named ? "named" : "general")) },
    { name: "Papers", numeric: true, value: ofEntity(filter.papersOf) },
  ];
}

export function sceneTable(scene, filter, sort, withUndrawn) {
  if (!scene.centre) return new Table(markColumns(filter), scene.marks, sort, "facts");
  const drawn = scene.arrows.flatMap(({ link }) => link.statements);
  const rows = strongestFirst([...drawn, ...(withUndrawn ? scene.undrawn : [])]);
  const table = new Table(STATEMENT_COLUMNS, rows, sort, "facts");
  if (scene.undrawn.length) table.element.prepend(undrawnSwitch(scene.undrawn, withUndrawn));
  return table;
}

function undrawnSwitch(undrawn, isOn) {
  const onclick = (event) => {
    event.preventDefault(); // the table is kept for Back, and must show the state that it had
    go({ rows: isOn ? null : "all" });
  };
  const box = el("input", { id: "with-undrawn", type: "checkbox", checked: isOn || null, onclick });
  return el("label", {}, box, ` Include the links not drawn (${figure(undrawn.length)})`);
}
