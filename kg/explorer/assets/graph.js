// The graph as objects, from the compact form that packing.py and overview.py write.
import { byId } from "./dom.js";
import { distinct } from "./lists.js";

export const packed = JSON.parse(byId("graph-data").textContent);

export const nodeTypes = new Map(packed.nodeTypes.map((type) => [type.name, type]));
export const edgeTypes = packed.edgeTypes.map(([name, group, description]) => {
  const words = name.toLowerCase().replaceAll("_", " ");
  return { name, group, description, words };
});

export const nodes = [];
for (const [id, name, venue, year] of packed.papers) {
  nodes.push({ number: nodes.length, id, name, type: "Paper", venue, year, facts: [] });
}
for (const [id, name, type, named, aliases = [], joined = []] of packed.entities) {
  nodes.push({ number: nodes.length, id, name, type, named, aliases, joined, facts: [] });
}
export const papers = nodes.slice(0, packed.papers.length);
export const entities = nodes.slice(packed.papers.length);
export const isPaper = (node) => node.type === "Paper";

/** A fact is one edge of the graph. Only a VERSION_OF has no paper. */
export const facts = [];
function addFact(fact) {
  facts.push(fact);
  fact.source.facts.push(fact);
  if (fact.target !== fact.source) fact.target.facts.push(fact);
}
for (let at = 0, row = packed.facts; at < row.length; at += 7) {
  addFact({
    source: nodes[row[at]],
    type: edgeTypes[row[at + 1]],
    target: nodes[row[at + 2]],
    paper: row[at + 3] < 0 ? null : nodes[row[at + 3]],
    sentence: row[at + 4],
    confidence: row[at + 5],
    support: row[at + 6], // the highest setting of the confidence filter that keeps it
  });
}

// Llama-3-8B is a version of Llama where a filter leaves out Llama 3, which that link `skips`.
const familyLinks = new Map(facts.filter((f) => !f.paper).map((f) => [f.source, f]));
for (const link of familyLinks.values()) {
  const skips = [];
  for (let up = familyLinks.get(link.target); up; up = familyLinks.get(up.target)) {
    skips.push(up.source);
    addFact({ ...link, target: up.target, skips: [...skips] });
  }
}

export const isRole = (fact) => fact.type.group === "role";
export const otherEnd = (fact, node) => (fact.source === node ? fact.target : fact.source);

export const results = packed.results.map((result) => {
  const fillers = result.fillers.map(([slot, at, support]) => ({ slot, node: nodes[at], support }));
  return { ...result, paper: nodes[result.paper], fillers };
});

export const years = distinct(papers.map((paper) => paper.year))
  .filter((year) => year != null)
  .sort((a, b) => a - b);

const unpackPlaces = (rows) => rows.map(([number, x, y]) => ({ node: nodes[number], x, y }));
export const firstPlaces = unpackPlaces(packed.placed);

export const areas = packed.areas.map((area, number) => {
  const members = area.entities.map((entity) => nodes[entity]);
  const { name } = nodes[area.leader];
  const leader = name.replace(/^\p{Ll}(?=\P{Lu}*(\s|$))/u, (first) => first.toUpperCase());
  return {
    ...area,
    number,
    name: area.shared ? "Across all areas" : leader,
    entities: members,
    papers: area.papers.map((paper) => nodes[paper]),
    placed: unpackPlaces(area.placed),
  };
});

let nodesById;
export function nodeWithId(id) {
  if (id == null) return undefined;
  nodesById ??= new Map(nodes.map((node) => [node.id, node]));
  return nodesById.get(id);
}

let texts;
/** A paper's abstract, links and spellings, once `unpackTexts` has finished. */
export const textOf = (paper) => texts[paper.number];

export async function unpackTexts() {
  const binary = atob(byId("text-data").textContent);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  const inflated = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  texts = await new Response(inflated).json();
}

/** The evidence of a fact or a result. Python counted the span in code points. */
export function sentenceOf({ paper, sentence }) {
  if (!paper) return "";
  const { abstract, sentences } = textOf(paper);
  const span = sentences[sentence];
  return typeof span === "string" ? span : [...abstract].slice(...span).join("");
}
