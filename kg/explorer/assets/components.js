// The pieces that the panel's cards and the table are made of.
import { el, figure, revealInSteps, separated } from "./dom.js";
import { nodeTypes, sentenceOf, textOf } from "./graph.js";
import { largestFirst } from "./lists.js";
import { fragmentWith, nodeView } from "./view.js";

export const tinted = (type) => `--tint: ${nodeTypes.get(type).colour}`;

export const glyphOf = (type) =>
  el("span.glyph", {
    "data-glyph": nodeTypes.get(type).glyph,
    "aria-hidden": true,
    style: tinted(type),
  });

export const viewLink = (changes, ...content) => el("a", { href: fragmentWith(changes) }, content);
export const nodeLink = (node) => viewLink(nodeView(node), glyphOf(node.type), node.name);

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

/** The text, with `wrap(words, entity)` in place of each of the paper's spellings of an entity. */
export function withMentions(text, paper, entities, wrap) {
  const { forms } = textOf(paper);
  const prose = text.replace(/https?:\/\/\S+/g, (address) => "/".repeat(address.length));
  const found = entities.flatMap((entity) =>
    (forms[entity.number] ?? []).flatMap((form) =>
      [...prose.matchAll(patternOf(form, entity))].map((match) => {
        const [start, end] = [match.index, match.index + match[0].length];
        return { start, end, entity };
      }),
    ),
  );
  const kept = [];
  for (const one of largestFirst(found, ({ start, end }) => end - start)) {
    if (kept.every(({ start, end }) => one.end <= start || end <= one.start)) kept.push(one);
  }
  let done = 0;
  const pieces = largestFirst(kept, ({ start }) => -start).map(({ start, end, entity }) => {
    const before = text.slice(done, start);
    done = end;
    return [before, wrap(text.slice(start, end), entity)];
  });
  return [pieces, text.slice(done)];
}

/** Plurals, hyphens and letter case may vary, but the acronym "IT" is not the word "it". */
function patternOf(form, { named }) {
  const stem = form.length > 3 ? form.replace(/s$/, "") : form;
  const body = stem.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/[-\s]+/g, "[-\\s]+");
  const letter = "[\\p{Script=Latin}\\p{N}]";
  const keepsCase = !/\s/.test(form) && (named ? /\p{Lu}/u : /.\p{Lu}/u).test(form);
  const flags = keepsCase ? "gu" : "giu";
  return new RegExp(`(?<!${letter})${body}s?(?!${letter})`, flags);
}

/** The sentence behind a fact or a result, with the entities that it is about marked. */
export function quotation(claim, entities) {
  const mark = (words, entity) => el("mark", { style: tinted(entity.type) }, words);
  return el("blockquote", {}, withMentions(sentenceOf(claim), claim.paper, entities, mark));
}

export const sourceLine = (claim) =>
  el("p.source", {}, paperLine(claim.paper), " ", confidenceNote(claim));

const confidenceNote = ({ confidence }) =>
  el("span.quiet.whole", {}, `· confidence ${(confidence / 100).toFixed(2)}`);

const RESULT_VERBS = { score: " reaches ", gain: " gains ", reduction: " has a reduction of " };

export function resultLine(result) {
  const { system, metric, benchmark, baseline } = result.slots;
  const words = [
    [system && nodeLink(system), RESULT_VERBS[result.kind]],
    el("strong", {}, result.text),
    metric && [" in ", nodeLink(metric)],
    benchmark && [" on ", nodeLink(benchmark)],
    baseline && [" against ", nodeLink(baseline)],
  ];
  const evidence = [quotation(result, Object.values(result.slots)), sourceLine(result)];
  return [el("p", {}, words), el("details", {}, el("summary", {}, "Sentence"), evidence)];
}

export const inline = (some) => el("p.inline", {}, separated(some.map(nodeLink), " "));
export const capitalised = (words) => words[0].toUpperCase() + words.slice(1);
