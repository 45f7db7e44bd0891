// The panels that quote papers: one paper, and the sentences behind one link.
import {
  capitalised,
  cardHead,
  doubtOf,
  glyphOf,
  inline,
  listing,
  nodeLink,
  quotation,
  resultLine,
  section,
  sourceLine,
  tinted,
  viewLink,
  webLink,
  whereAndWhen,
} from "../components.js";
import { el, separated } from "../dom.js";
import { statementsOf, surestFirst } from "../data/filter.js";
import { addressesOf, edgeTypes, keySentenceOf, textOf } from "../data/graph.js";
import { groupedBy, largestFirst } from "../lists.js";
import { withMentions } from "../mentions.js";
import { starButton } from "../reading-list.js";
import { fragmentWith, nodeView, searchView } from "../view.js";

const MOST_AUTHORS = 12;

export function paperCard(paper, filter) {
  const { title, authors = [], decision, kind } = textOf(paper);
  const roles = surestFirst(filter.factsOf(paper));
  const mention = (words, entity) => {
    const about = { style: tinted(entity.type), title: `${entity.name} (${entity.type})` };
    return el("a.mention", { href: fragmentWith(nodeView(entity)), ...about }, words);
  };
  const marked = (text) =>
    withMentions(
      text,
      paper,
      roles.map((role) => role.target),
      mention,
    );
  const about = [[glyphOf("Paper"), "Paper"], whereAndWhen(paper), decision, kind].filter(Boolean);
  const people = authors.slice(0, MOST_AUTHORS).map((name) => viewLink(searchView(name), name));
  const filings = surestFirst(paper.filings.filter(filter.holds));
  const byRole = edgeTypes.map((type) => {
    const own = roles.filter((role) => role.type === type);
    const named = own.map((role) => role.target);
    return own.length > 0 && [el("h4", {}, capitalised(type.words)), inline(named, own)];
  });
  const limitation = (note) => [
    nodeLink(note.entity),
    doubtOf(note),
    quotation(note, [note.entity]),
  ];
  return [
    cardHead(separated(about, " · "), title ? marked(title) : paper.name),
    people.length > 0 &&
      el("p.authors", {}, separated(people, ", "), authors.length > MOST_AUTHORS && " et al."),
    el("p.outward", {}, starButton([paper], "Star this paper", "Star"), outwardLinks(paper)),
    filings.length > 0 &&
      inline(
        filings.map(({ topic }) => topic),
        filings,
      ),
    abstractOf(paper, marked),
    listing("Claimed results", filter.resultsOf(paper), resultLine),
    listing("Limitations that it notes", filter.limitationsOf(paper), limitation),
    roles.length > 0 && section("What it names", byRole),
  ];
}

/** The abstract with its key sentences labelled. One sentence may be two of them. */
function abstractOf(paper, marked) {
  const { abstract, keySentences } = textOf(paper);
  const named = groupedBy(Object.keys(keySentences), (name) => keySentenceOf(paper, name));
  const keyed = (sentence) => {
    const names = named.get(sentence);
    return el(`span.key.${names.at(-1)}`, { "data-label": names.join(" · ") }, marked(sentence));
  };
  const [pieces, apart] = [[], []];
  let done = 0;
  for (const sentence of largestFirst(named.keys(), (one) => -abstract.indexOf(one))) {
    const start = abstract.indexOf(sentence, done);
    if (start < 0) {
      apart.push(keyed(sentence)); // the title
      continue;
    }
    pieces.push(marked(abstract.slice(done, start)), keyed(sentence));
    done = start + sentence.length;
  }
  return [apart, el("p.abstract", {}, pieces, marked(abstract.slice(done)))];
}

function outwardLinks(paper) {
  const code = (textOf(paper).code ?? []).map((address) => ["Code", address]);
  return [...addressesOf(paper), ...code].map((link) => [" ", outwardLink(...link)]);
}

const outwardLink = (name, address) =>
  webLink("a.button", address, name) ?? el("span.quiet", {}, `${name}: ${address}`);

export function linkCard(a, b, filter) {
  const sections = statementsOf(filter.factsBetween(a, b)).map(
    ({ source, type, target, facts, papers }) => {
      const render = (fact) => [quotation(fact, [source, target]), sourceLine(fact)];
      return el(
        "section.statement",
        {},
        el("h3", {}, nodeLink(source), " ", el("em", {}, type.words), " ", nodeLink(target)),
        el("p.quiet", {}, `${type.description}.`),
        papers > 0 && listing("Sentences", facts, render, { level: "h4" }),
      );
    },
  );
  return [
    cardHead("Link", `${a.name} and ${b.name}`),
    sections.length ? sections : el("p", {}, "No link between them passes the filters."),
  ];
}
