// Finding an entity, a topic or a paper by a name, or by the start or a part of one.
import { isPaper, isRole, isTopic, nodes, topics } from "../data/graph.js";
import { largestFirst } from "../lists.js";
import { glued, nameParts, spellingKey } from "./name-key.js";

const WHOLE = 4; // the closeness from which all of a name is typed

let spellings;
function allSpellings() {
  spellings ??= [...topics, ...nodes]
    .filter((node) => !node.anonymous)
    .flatMap((node) =>
      [node.name, ...(node.aliases ?? [])].map((text) => {
        return { node, text, key: spellingKey(text), lower: text.toLowerCase() };
      }),
    );
  return spellings;
}

/** Whole names rank as in store/name_index.py: a node's own name before another's alias. */
function closeness({ node, text, key, lower }, typed) {
  if (node.id === typed.text && (isPaper(node) || isTopic(node))) return 9;
  if (lower === typed.lower) {
    const level = (text === typed.text ? 7 : 5) + (text === node.name ? 1 : 0);
    return isTopic(node) && level < 8 ? WHOLE : level;
  }
  if (typed.keys.includes(key)) return WHOLE;
  // A word that is half typed may have another key: "optimis" is not yet "optimiz".
  if (lower.startsWith(typed.lower)) return 3;
  if (!typed.parts.length || !typed.parts.every((one) => key.includes(one))) return 0;
  if (key.startsWith(glued(typed.parts))) return 3;
  const own = nameParts(text);
  return typed.parts.every((one) => own.some((word) => word.startsWith(one))) ? 2 : 1;
}

function papersNaming(node) {
  if (isTopic(node)) return new Set(node.filings.map((filing) => filing.paper)).size;
  return isPaper(node) ? 0 : node.facts.filter(isRole).length;
}

/** The best first, each as {node, text, papers, isWhole}: `text` is the spelling that fits. */
export function namesLike(text) {
  const lower = text.toLowerCase();
  // In lower case too, since only letter case tells the S of 3DGS from a plural.
  const typed = { text, lower, parts: nameParts(text), keys: [text, lower].map(spellingKey) };
  const best = new Map();
  for (const spelling of allSpellings()) {
    const level = closeness(spelling, typed);
    if (level > (best.get(spelling.node)?.level ?? 0)) {
      best.set(spelling.node, { ...spelling, level });
    }
  }
  const matches = [...best.values()].map((match) => {
    const [papers, isWhole] = [papersNaming(match.node), match.level >= WHOLE];
    // A whole name always wins. Among parts of names, a much used entity beats a closer rare one.
    const score = Math.log2(1 + papers) + (isWhole ? 100 : 3) * match.level;
    return { ...match, papers, isWhole, score };
  });
  return largestFirst(
    matches,
    (match) => match.score,
    (match) => -match.text.length,
  );
}

/** Whether a match is surely what was meant. "reward hacking" is a name, but also just words. */
export function isProperName({ node, text, isWhole }) {
  if (isTopic(node)) return isWhole && text === node.name;
  return isWhole && (isPaper(node) || Boolean(node.named) || /^\S*\p{Lu}\S*\p{Lu}\S*$/u.test(text));
}
