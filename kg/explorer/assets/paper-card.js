// The panels that quote papers: one paper, and the sentences behind one link.
import {
  capitalised,
  cardHead,
  glyphOf,
  inline,
  listing,
  nodeLink,
  quotation,
  resultLine,
  section,
  sourceLine,
  tinted,
  whereAndWhen,
  withMentions,
} from "./components.js";
import { el, separated } from "./dom.js";
import { statementsOf } from "./filter.js";
import { edgeTypes, otherEnd, textOf } from "./graph.js";
import { fragmentWith, nodeView } from "./view.js";

const MOST_AUTHORS = 12;

export function paperCard(paper, filter) {
  const { title, abstract, authors = [], decision } = textOf(paper);
  const roles = filter.factsOf(paper);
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
  const kind = [[glyphOf("Paper"), "Paper"], whereAndWhen(paper), decision].filter(Boolean);
  const byline = authors.slice(0, MOST_AUTHORS).join(", ");
  const byRole = edgeTypes.map((type) => {
    const own = roles.filter((role) => role.type === type).map((role) => role.target);
    return own.length > 0 && [el("h4", {}, capitalised(type.words)), inline(own)];
  });
  return [
    cardHead(separated(kind, " · "), title ? marked(title) : paper.name),
    byline !== "" && el("p.quiet", {}, byline, authors.length > MOST_AUTHORS && " and others"),
    el("p.outward", {}, separated(outwardLinks(textOf(paper)), " ")),
    el("p.abstract", {}, marked(abstract)),
    listing("Claimed results", filter.resultsOf(paper), resultLine),
    roles.length > 0 && section("What it names", byRole),
  ];
}

function outwardLinks({ url, doi, arxiv, code = [] }) {
  const escaped = (id) => id.split("/").map(encodeURIComponent).join("/");
  return [
    url && outwardLink("Paper", url),
    doi && outwardLink("DOI", `https://doi.org/${escaped(doi)}`),
    arxiv && outwardLink("arXiv", `https://arxiv.org/abs/${escaped(arxiv)}`),
    // Abstracts often leave the scheme out: github.com/name/project.
    ...code.map((link) =>
      outwardLink("Code", link.replace(/^(?=[\w-]+\.[\w.-]+(\/|$))/, "https://")),
    ),
  ].filter(Boolean);
}

/** Only a web address becomes a link; "javascript:" and the like stay text. */
function outwardLink(name, address) {
  if (!/^https?:\/\//i.test(address)) return el("span.quiet", {}, `${name}: ${address}`);
  const attributes = {
    href: address,
    title: address,
    target: "_blank",
    rel: "noopener noreferrer",
  };
  return el("a.button", attributes, name);
}

export function linkCard(a, b, filter) {
  const between = a.facts.filter((fact) => otherEnd(fact, a) === b && filter.keepsFact(fact));
  const sections = statementsOf(between).map(({ source, type, target, facts, papers }) => {
    const render = (fact) => [quotation(fact, [source, target]), sourceLine(fact)];
    return el(
      "section.statement",
      {},
      el("h3", {}, nodeLink(source), " ", el("em", {}, type.words), " ", nodeLink(target)),
      el("p.quiet", {}, `${type.description}.`),
      papers > 0 && listing("Sentences", facts, render, { level: "h4" }),
    );
  });
  return [
    cardHead("Link", `${a.name} and ${b.name}`),
    sections.length ? sections : el("p", {}, "No link between them passes the filters."),
  ];
}
