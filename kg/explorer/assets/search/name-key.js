// The key under which a name's spellings meet: `spelling_key` of text/names.py, which supplies the
// word lists. A test holds the two to the same keys.
import { packed } from "../data/graph.js";
import { remembered } from "../lists.js";

const BRITISH = packed.spelling.british.map(([found, put]) => [new RegExp(found, "g"), put]);
const NOT_PLURAL = new RegExp(packed.spelling.notPlural);
const NAME_PART = /(?:\d+x)?\d+(?:\.\d+)?[bmk](?![a-z])|\d+(?:\.\d+)*|\p{L}+|[+%*#@∇∞♯]/gu;
const V_BEFORE_VERSION = /(?:(?<=[\s\-_])[vV]|(?<=[A-Za-z]{2})v|(?<=[a-z]{2})V)(?=\d)/g;
const LOOKALIKES = { "⋆": "*", "∗": "*", Ł: "L", ł: "l", Ø: "O", ø: "o" };

export function singular(word) {
  if (!word.endsWith("s") || word.length < 3) return word;
  if (/\p{Lu}s$/u.test(word)) return word.slice(0, -1);
  if (NOT_PLURAL.test(word.toLowerCase()) || word.length < 4) return word;
  for (const [ending, single] of packed.spelling.pluralEndings) {
    if (word.endsWith(ending) && !word.endsWith("aches") && word.length > 4) {
      return word.slice(0, -ending.length) + single;
    }
  }
  return word.slice(0, word.endsWith("oaches") ? -2 : -1);
}

/** For a word in lower case. */
export const american = (word) => BRITISH.reduce((so, rule) => so.replace(...rule), word);

export const unaccented = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[⋆∗ŁłØø]/g, (sign) => LOOKALIKES[sign]);

const partsOfWord = remembered((word) => {
  const folded = singular(word.replace(/[.,)]+$/, "")).toLowerCase();
  const found = folded.replaceAll("ß", "ss").replaceAll("ς", "σ").match(NAME_PART) ?? [];
  return found.map((one) => american(one).replace(/\.0$/, ""));
});

/** Its runs of letters, its numbers, sizes and signs: "LLaMA3 8B" gives llama, 3 and 8b. */
export function nameParts(form) {
  let plain = /[^ -~]/.test(form) ? unaccented(form) : form;
  if (/\d/.test(plain)) {
    plain = plain.replace(V_BEFORE_VERSION, "").replace(/\b(\d{2,4}) ?[x×] ?\1\b/g, "$1");
  }
  return plain.split(/[\s\-‐-―_/]+/).flatMap(partsOfWord);
}

/** Two numbers keep a mark between them, so that Llama-3-8B is not Llama-38B. */
export const glued = (pieces) => pieces.join("|").replace(/(?<!\d)\||\|(?!\d)/g, "");

export const spellingKey = (form) => glued(nameParts(form)) || form;
