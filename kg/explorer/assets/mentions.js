// Finds a paper's entities in its text, by the spellings that the extractor met there.
import { textOf } from "./data/graph.js";
import { largestFirst } from "./lists.js";
import { singular, spellingKey } from "./search/name-key.js";

/** The text, with `wrap(words, entity)` in place of each of the paper's spellings of an entity. */
export function withMentions(text, paper, entities, wrap) {
  const { forms } = textOf(paper);
  const prose = text.replace(/https?:\/\/\S+/g, (address) => "/".repeat(address.length));
  const found = entities.flatMap((entity) =>
    (forms[entity.number] ?? []).flatMap((form) =>
      [...prose.matchAll(patternOf(form, entity))]
        .filter(([words]) => spellingKey(words) === spellingKey(form))
        .map(({ index, 0: words }) => ({ start: index, end: index + words.length, entity })),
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

/**
 * What may be the form, in any ending, for the key to decide on. Hyphens and letter case may vary,
 * but the acronym "IT" is not the word "it".
 */
function patternOf(form, { named }) {
  const stem = singular(form).replace(/(?<=.)y$/, "");
  const body = stem.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/[-\s]+/g, "[-\\s]+");
  const letter = "[\\p{Script=Latin}\\p{N}]";
  const keepsCase = !/\s/.test(form) && (named ? /\p{Lu}/u : /.\p{Lu}/u).test(form);
  return new RegExp(`(?<!${letter})${body}[a-z]{0,3}(?!${letter})`, keepsCase ? "gu" : "giu");
}
