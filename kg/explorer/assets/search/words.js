// Finding papers by a reader's own words, with MiniSearch's BM25 over Porter's stems.
import { isPaper, isRole, isTopic, keySentenceOf, papers, textOf } from "../data/graph.js";
import { distinct, largestFirst, remembered } from "../lists.js";
import { stemmer } from "../vendor/stemmer-2.0.1.js";
import { american, spellingKey, unaccented } from "./name-key.js";
import { isProperName, namesLike } from "./names.js";

export const WORD = /[\p{L}\p{N}]+/gu;
const SMALL_WORDS = new Set(
  `a about an and are as at be by can do does for from has have how in into is it its of on or our
  so such than that the their them these they this to was we what when where which while who why
  with`.split(/\s+/),
);
const PAPERS_A_SLICE = 25; // the page answers between slices
const MOST_WORDS = 300; // a whole abstract may be pasted
// These were chosen on benchmarks/searches/tuning.tsv.
const BM25 = { k: 1.2, b: 0.75, d: 0 };
const LEAST_SHARE_OF_BEST = 0.25; // of the score, for a paper that lacks some of the words

export const stemOf = remembered((word) => {
  const plain = unaccented(word).toLowerCase();
  return SMALL_WORDS.has(plain) ? "" : stemmer(american(plain));
});

export const stemsOf = (text) => distinct((text.match(WORD) ?? []).map(stemOf).filter(Boolean));

/** The title and the contribution count twice. The graph adds its names for things and topics. */
function wordsOfPaper(paper) {
  const names = paper.facts.flatMap(({ target }) => (target.anonymous ? [] : [target.name]));
  const subjects = paper.filings.map(({ topic }) => topic.name);
  const gist = [paper.name, paper.name, keySentenceOf(paper, "contribution")];
  return [...gist, textOf(paper).abstract, ...names, ...subjects].join(" ");
}

const FIELDS = {
  id: (paper) => paper.number,
  text: wordsOfPaper,
  authors: (paper) => textOf(paper).authors?.join(" "),
};
const wordIndex = new MiniSearch({
  fields: ["text", "authors"],
  extractField: (paper, field) => FIELDS[field](paper),
  tokenize: (text) => text.match(WORD) ?? [],
  processTerm: stemOf,
  searchOptions: { bm25: BM25, tokenize: (stems) => stems.split(" "), processTerm: (stem) => stem },
});

let indexing;
export const indexPapers = () =>
  (indexing ??= wordIndex.addAllAsync(papers, { chunkSize: PAPERS_A_SLICE }));
export const isIndexed = () => wordIndex.documentCount === papers.length;

/** The best first; undefined until the papers are indexed. */
export function papersFound(text) {
  if (!isIndexed()) return undefined;
  return distinct([...papersNamed(text), ...papersBy(text), ...papersWithWords(text)]);
}

/** The paper with this title, or those that propose or use the thing with this proper name. */
function papersNamed(text) {
  const [match] = namesLike(text);
  if (!match || !isProperName(match)) return [];
  const { node } = match;
  if (isPaper(node)) return [node];
  const said = isTopic(node) ? node.filings : node.facts.filter(isRole);
  const ordered = largestFirst(
    said,
    ({ type }) => ({ PROPOSES: 1, MENTIONS: -1 })[type?.name] ?? 0,
    ({ confidence }) => confidence,
  );
  return ordered.map(({ paper }) => paper);
}

function papersBy(author) {
  const key = spellingKey(author);
  const hits = wordIndex.search(stemsOf(author).join(" "), {
    fields: ["authors"],
    combineWith: "AND",
  });
  return hits
    .map(({ id }) => papers[id])
    .filter((paper) => textOf(paper).authors.some((one) => spellingKey(one) === key));
}

function papersWithWords(text) {
  const stems = stemsOf(text).slice(0, MOST_WORDS);
  // Only a word that no paper has is taken as half typed or mistyped.
  const isUnknown = remembered((stem) => !wordIndex.search(stem).length);
  const loosely = {
    prefix: (stem) => stem.length > 2 && isUnknown(stem),
    fuzzy: (stem) => stem.length > 4 && isUnknown(stem) && 1,
  };
  const hits = wordIndex.search(stems.join(" "), loosely);
  const hasAll = ({ queryTerms }) => queryTerms.length === stems.length;
  // Of two words, one alone is no match while some paper has both.
  const needsAll = stems.length <= 2 && hits.some(hasAll);
  const isClose = ({ score }) => !needsAll && score >= LEAST_SHARE_OF_BEST * hits[0].score;
  return hits.filter((hit) => hasAll(hit) || isClose(hit)).map(({ id }) => papers[id]);
}
