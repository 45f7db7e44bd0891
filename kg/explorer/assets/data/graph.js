// The graph as objects, from the compact form that packing.py and overview.py write.
import { byId } from "../dom.js";
import { distinct } from "../lists.js";

export const packed = JSON.parse(byId("graph-data").textContent);

export const nodeTypes = new Map(packed.nodeTypes.map((type) => [type.name, type]));
export const edgeTypes = packed.edgeTypes.map(([name, group, description]) => {
  const words = name.toLowerCase().replaceAll("_", " ");
  return { name, group, description, words };
});

export const nodes = [];
for (const [id, name, venue, year] of packed.papers) {
  nodes.push({
    number: nodes.length,
    id,
    name,
    type: "Paper",
    venue,
    year,
    facts: [],
    filings: [],
    limitations: [],
  });
}
for (const [id, name, type, naming, aliases = [], joined = [], sameAs = []] of packed.entities) {
  const about = { named: naming > 0, anonymous: naming < 0, aliases, joined, sameAs };
  nodes.push({ number: nodes.length, id, name, type, ...about, facts: [], limitations: [] });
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

export const firstPlaces = packed.placed.map(([number, x, y]) => ({ node: nodes[number], x, y }));

for (const [entity, paper, sentence, confidence, support] of packed.limitations) {
  const note = { entity: nodes[entity], paper: nodes[paper], sentence, confidence, support };
  note.entity.limitations.push(note);
  note.paper.limitations.push(note);
}

/** An area is a topic with `parts` and no `area`. Its filings are those of its parts. */
export const topics = packed.topics.map(([id, name, , scope, aliases]) => {
  return { id, name, type: "Topic", scope, aliases, parts: [], filings: [] };
});
packed.topics.forEach(([, , area], at) => {
  topics[at].area = topics[area];
  topics[area]?.parts.push(topics[at]);
});
for (const [paper, topic, confidence] of packed.filings) {
  const filing = { paper: nodes[paper], topic: topics[topic], confidence, support: confidence };
  for (const holder of [filing.paper, filing.topic, filing.topic.area])
    holder?.filings.push(filing);
}
export const areas = topics.filter((topic) => !topic.area);
export const isTopic = (node) => node.type === "Topic";

let nodesById;
export function nodeWithId(id) {
  if (id == null) return undefined;
  nodesById ??= new Map([...nodes, ...topics].map((node) => [node.id, node]));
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
  if (typeof span === "string") return span;
  const hasPairs = /[\ud800-\udbff]/.test(abstract);
  return hasPairs ? [...abstract].slice(...span).join("") : abstract.slice(...span);
}

/** Its "problem", "contribution" or "finding"; empty where the abstract has none. */
export function keySentenceOf(paper, name) {
  const sentence = textOf(paper).keySentences[name];
  return sentence === undefined ? "" : sentenceOf({ paper, sentence });
}

/** Where the paper is on the web, as [name, address]. */
export function addressesOf(paper) {
  const { url, doi, arxiv } = textOf(paper);
  const escaped = (id) => id.split("/").map(encodeURIComponent).join("/");
  return [
    url && ["Paper", url],
    doi && ["DOI", `https://doi.org/${escaped(doi)}`],
    arxiv && ["arXiv", `https://arxiv.org/abs/${escaped(arxiv)}`],
  ].filter(Boolean);
}
