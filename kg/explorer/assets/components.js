// The pieces that the panel's cards and the table are made of.
import { isDoubtful } from "./data/filter.js";
import { isTopic, nodeTypes, sentenceOf } from "./data/graph.js";
import { counted, el, figure, revealInSteps, separated } from "./dom.js";
import { withMentions } from "./mentions.js";
import { fragmentWith, nodeView } from "./view.js";

// A topic is never a node of the drawing, so it has no colour of a type.
const lookOf = (type) => nodeTypes.get(type) ?? { glyph: "#", colour: "var(--muted)" };

export const tinted = (type) => `--tint: ${lookOf(type).colour}`;

export const glyphOf = (type) =>
  el("span.glyph", {
    "data-glyph": lookOf(type).glyph,
    "aria-hidden": true,
    style: tinted(type),
  });

export const viewLink = (changes, ...content) => el("a", { href: fragmentWith(changes) }, content);
export const nodeLink = (node) => viewLink(nodeView(node), glyphOf(node.type), node.name);

/** Only a web address becomes a link; "javascript:" and the like give null, and stay text. */
export function webLink(selector, address, text) {
  if (!/^https?:\/\//i.test(address)) return null;
  const attributes = {
    href: address,
    title: address,
    target: "_blank",
    rel: "noopener noreferrer",
  };
  return el(selector, attributes, text);
}

export const kindOfNode = (node) => (isTopic(node) && !node.area ? "Area" : node.type);

/** "3 papers", or "3 of 40 papers" where hidden kinds of link leave some out. */
export function paperCount(entity, filter) {
  const [shown, all] = [filter.papersOf(entity), filter.allPapersOf(entity)];
  return `${shown < all ? `${figure(shown)} of ` : ""}${counted(all, "paper")}`;
}

export const byline = (shown, all) =>
  shown.join(", ") + (shown.length < all.length ? " et al." : "");

export const whereAndWhen = (paper) => [paper.venue, paper.year].filter(Boolean).join(" ");

export const paperLine = (paper) => [
  viewLink(nodeView(paper), paper.name),
  " ",
  el("span.quiet.whole", {}, whereAndWhen(paper)),
];

export function cardHead(kind, name) {
  return el("div.card-head", {}, el("p.kind", {}, kind), el("h2", {}, name));
}

export const section = (heading, ...content) => el("section", {}, el("h3", {}, heading), content);

/** A heading with a count over the first few items; nothing when there are none. */
export function listing(heading, items, render, { first = 5, level = "h3" } = {}) {
  if (!items.length) return null;
  const list = el("ul");
  const more = revealInSteps(list, items, (item) => el("li", {}, render(item)), first);
  const head = el(level, {}, heading, " ", el("span.count", {}, figure(items.length)));
  return el("section", {}, head, list, more);
}

export function barRow(content, count, most, type) {
  const style = `${type ? tinted(type) : ""}; --share: ${(100 * count) / (most || 1)}%`;
  return el("div.row.bar", { style }, content, el("span.count", {}, figure(count)));
}

/** Rows of {topic, papers}, the largest first. */
export function topicBars(heading, counts, first = 4) {
  const row = ({ topic, papers }) => barRow(nodeLink(topic), papers, counts[0].papers);
  return listing(heading, counts, row, { first });
}

/** The sentence behind a fact or a result, with the entities that it is about marked. */
export function quotation(claim, entities) {
  const mark = (words, entity) => el("mark", { style: tinted(entity.type) }, words);
  return el("blockquote", {}, withMentions(sentenceOf(claim), claim.paper, entities, mark));
}

const asChance = ({ confidence }) => (confidence / 100).toFixed(2);

/** A tag after a fact that may well be wrong, and nothing after any other. */
export const doubtOf = (claim) =>
  isDoubtful(claim) && [
    " ",
    el("span.doubt", { title: `confidence ${asChance(claim)}` }, "doubtful"),
  ];

export const confidenceOf = (claim) => [asChance(claim), doubtOf(claim)];

export function sourceLine(claim) {
  const sureness = el("span.quiet.whole", {}, "· confidence ", confidenceOf(claim));
  return el("p.source", {}, paperLine(claim.paper), " ", sureness);
}

export const limitationLine = (note) => [quotation(note, [note.entity]), sourceLine(note)];

// A gain in a cost or an error is no rise either.
const RESULT_VERBS = {
  score: " reaches ",
  gain: " improves by ",
  reduction: " has a reduction of ",
};

export function resultLine(result) {
  const { system, metric, benchmark, baseline } = result.slots;
  const words = [
    [system && nodeLink(system), RESULT_VERBS[result.kind]],
    el("strong", {}, result.text),
    metric && [" in ", nodeLink(metric)],
    benchmark && [" on ", nodeLink(benchmark)],
    baseline && [" against ", nodeLink(baseline)],
    doubtOf(result),
  ];
  const evidence = [quotation(result, Object.values(result.slots)), sourceLine(result)];
  return [el("p", {}, words), el("details", {}, el("summary", {}, "Sentence"), evidence)];
}

/** Links on a line. `claims` may give the fact behind each, so that a doubtful one is marked. */
export function inline(some, claims = []) {
  const item = (node, at) => el("span", {}, nodeLink(node), doubtOf(claims[at] ?? {}));
  return el("p.inline", {}, separated(some.map(item), " "));
}

export const capitalised = (words) => words[0].toUpperCase() + words.slice(1);
