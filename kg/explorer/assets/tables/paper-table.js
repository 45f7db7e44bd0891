// A list of papers, to read through and to save. A row has its `paper`, and may have the
// `confidence` that it belongs and the `role` by which it does.
import { byline, confidenceOf, viewLink, whereAndWhen } from "../components.js";
import { surestFirst } from "../data/filter.js";
import { addressesOf, keySentenceOf, papers, textOf, years } from "../data/graph.js";
import { el } from "../dom.js";
import { distinct } from "../lists.js";
import { starButton } from "../reading-list.js";
import { WORD, stemOf, stemsOf } from "../search/words.js";
import { Table } from "./table.js";

const ABSTRACT_START = /^.{0,260}(?=\s|$)/su;
const hasOneVenue = distinct(papers.map((paper) => paper.venue)).length === 1;

const detail = (name) => ({ name, value: ({ paper }) => textOf(paper)[name] });
const keySentence = (name) => ({ name, value: ({ paper }) => keySentenceOf(paper, name) });
const namesIn = (name, edge) => ({
  name,
  value: ({ paper }) =>
    surestFirst(paper.facts)
      .filter(({ type, target }) => type.name === edge && !target.anonymous)
      .map(({ target }) => target.name),
});

/** Those that `kg survey` also has go by its names. */
export const SAVED_PAPER_COLUMNS = [
  { name: "paper", value: ({ paper }) => paper.name },
  detail("authors"),
  { name: "year", value: ({ paper }) => paper.year },
  { name: "venue", value: ({ paper }) => paper.venue },
  detail("kind"),
  { name: "topics", value: ({ paper }) => surestFirst(paper.filings).map((f) => f.topic.name) },
  namesIn("proposes", "PROPOSES"),
  ...["problem", "contribution", "finding"].map(keySentence),
  namesIn("benchmarks", "EVALUATES_ON"),
  namesIn("baselines", "COMPARES_WITH"),
  detail("code"),
  { name: "url", value: ({ paper }) => addressesOf(paper)[0]?.[1] },
  detail("citekey"),
  { name: "paper_id", value: ({ paper }) => paper.id },
];

export function paperTable(rows, sort, { words = "", nothing = "No paper passes the filters." }) {
  const stems = new Set(stemsOf(words));
  const marked = (text) => (stems.size ? withWordsMarked(text, stems) : text);
  const all = rows.map(({ paper }) => paper);
  const has = (name) => all.some((paper) => name in textOf(paper).keySentences);
  const prose = (name, value) => ({ name, value, cell: (row) => marked(value(row)) });
  const columns = [
    {
      name: "Star",
      heading: starButton(all, "Star all of these papers"),
      value: () => null,
      cell: ({ paper }) => starButton([paper], `Star ${paper.name}`),
    },
    {
      name: "Paper",
      value: ({ paper }) => paper.name,
      cell: ({ paper }) => titleCell(paper, stems, marked),
    },
    years.length > 1 && { name: "Year", numeric: true, value: ({ paper }) => paper.year },
    rows[0]?.role && { name: "Role", value: ({ role }) => role.words },
    has("contribution")
      ? prose("Contribution", ({ paper }) => keySentenceOf(paper, "contribution"))
      : prose("Abstract", ({ paper }) => startOfAbstract(paper)),
    has("finding") && prose("Finding", ({ paper }) => keySentenceOf(paper, "finding")),
    rows[0]?.confidence !== undefined && {
      name: "Fit",
      numeric: true,
      value: ({ confidence }) => confidence,
      cell: confidenceOf,
    },
  ];
  const table = new Table(columns.filter(Boolean), rows, sort, "reading");
  if (!rows.length) table.element.replaceChildren(el("p.nothing", {}, nothing));
  return table;
}

function titleCell(paper, stems, marked) {
  const { authors = [], kind } = textOf(paper);
  const isSought = (author) => stemsOf(author).some((stem) => stems.has(stem));
  const shown = authors.filter((author, at) => at < 2 || (stems.size && isSought(author)));
  const source = hasOneVenue && years.length < 2 ? "" : whereAndWhen(paper);
  const about = [byline(shown, authors), source, kind].filter(Boolean).join(" · ");
  return [viewLink({ pick: paper.id }, marked(paper.name)), el("p.quiet", {}, marked(about))];
}

function startOfAbstract(paper) {
  const { abstract } = textOf(paper);
  const start = abstract.match(ABSTRACT_START)?.[0] ?? "";
  return start === abstract ? start : `${start} …`;
}

const withWordsMarked = (text, stems) =>
  text
    .split(new RegExp(`(${WORD.source})`, "u"))
    .map((piece, at) => (at % 2 && stems.has(stemOf(piece)) ? el("mark", {}, piece) : piece));
