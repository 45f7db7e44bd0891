// The graph as the filters leave it. The drawing, the table and the panel all ask here.
// Years and confidence leave what `kg export` would: see `Support` in export/subset.py.
import { edgeTypes, facts, isPaper, isRole, nodes, otherEnd, results } from "./graph.js";
import { distinct, greatest, groupedBy, largestFirst, remembered, total } from "../lists.js";

const LEAST_SURE = 60; // per cent

export const isDoubtful = ({ confidence }) => confidence < LEAST_SURE;
export const surestFirst = (some) => largestFirst(some, ({ confidence }) => confidence);

/** Grows with the chance that at least one of the facts is right. */
const weightOf = (some) =>
  total(some.map(({ confidence }) => -Math.log(1 - Math.min(confidence, 99) / 100)));

/** Statements or links. No number of doubtful sentences outranks a sure one. */
export const strongestFirst = (some) =>
  largestFirst(
    some,
    (one) => !isDoubtful(one),
    (one) => one.weight,
  );

export class Filter {
  constructor(view) {
    this.hidden = new Set(view.hide);
    this.from = Number(view.from) || -Infinity;
    this.to = Number(view.to) || Infinity;
    this.confidence = Number(view.confidence) || 0;
    this.named = new Map([
      ["named", true],
      ["general", false],
    ]).get(view.names);
    this.hidesLinks = edgeTypes.some(({ name }) => this.hidden.has(name));
    this.namings = new Uint32Array(nodes.length);
    for (const fact of facts) {
      if (isRole(fact) && this.holds(fact)) this.namings[fact.target.number]++;
    }
  }

  /** How many papers name an entity, whatever kinds of link are hidden. */
  allPapersOf = (node) => this.namings[node.number];

  /** How many papers state an entity's links of the kinds that are shown. */
  papersOf = (node) =>
    this.hidesLinks && !isPaper(node) ? this.papersStating(node) : this.allPapersOf(node);

  papersStating = remembered((entity) => {
    const stated = entity.facts.filter((fact) => fact.paper && this.keepsFact(fact));
    return distinct(stated.map((fact) => fact.paper)).length;
  });

  /** One filing for each paper of a topic or an area, the surest first. */
  filingsIn = remembered((topic) => {
    const byPaper = groupedBy(surestFirst(topic.filings.filter(this.holds)), (one) => one.paper);
    return [...byPaper.values()].map(([surest]) => surest);
  });

  /** Those of the topics that have papers, as {topic, papers}, the largest first. */
  bySize(some) {
    const sized = some.map((topic) => ({ topic, papers: this.filingsIn(topic).length }));
    return largestFirst(sized, ({ papers }) => papers).filter(({ papers }) => papers);
  }

  limitationsOf = (node) => surestFirst(node.limitations.filter(this.holds));

  inYears = (paper) =>
    paper.year == null
      ? this.from === -Infinity && this.to === Infinity
      : paper.year >= this.from && paper.year <= this.to;

  /** Whether a fact, a result, a limitation or a filing passes the years and the confidence. */
  holds = (claim) =>
    claim.paper
      ? claim.support >= this.confidence && this.inYears(claim.paper)
      : [claim.source, claim.target].every(this.allPapersOf) &&
        !claim.skips?.some(this.allPapersOf);

  keepsFact = (fact) => !this.hidden.has(fact.type.name) && this.holds(fact);

  keepsNode = (node) => {
    if (this.hidden.has(node.type)) return false;
    if (isPaper(node)) return this.inYears(node);
    const isLinked = this.papersOf(node) > 0 || node.facts.some(this.keepsFact);
    return isLinked && (this.named ?? node.named) === node.named;
  };

  /** The node itself need not pass: it is the one being looked at. */
  factsOf = (node) =>
    node.facts.filter((fact) => this.keepsFact(fact) && this.keepsNode(otherEnd(fact, node)));

  factsBetween = (a, b) =>
    (a.facts ?? []).filter((fact) => otherEnd(fact, a) === b && this.keepsFact(fact));

  /** Hiding the papers clears the drawing of them; an entity's card still lists its own. */
  rolesOf = (node) => node.facts.filter((fact) => isRole(fact) && this.keepsFact(fact));

  /** Each with its `slots`: the system, benchmark, metric and baseline that pass. */
  resultsOf(node) {
    const passes = ({ support }) => support >= this.confidence;
    const isAbout = ({ paper, fillers }) =>
      paper === node || fillers.some((filler) => filler.node === node && passes(filler));
    return surestFirst(results.filter((result) => isAbout(result) && this.holds(result))).map(
      (result) => {
        const slots = result.fillers.filter(passes).map((filler) => [filler.slot, filler.node]);
        return { ...result, slots: Object.fromEntries(slots) };
      },
    );
  }

  /** One link for each neighbour, the strongest first. */
  linksOf(node, among = this.factsOf(node)) {
    const byNeighbour = groupedBy(among, (fact) => otherEnd(fact, node));
    return largestFirst(
      [...byNeighbour.values()].map(linkOf),
      (link) => !isDoubtful(link),
      (link) => link.type.name === "PROPOSES",
      (link) => link.type.name !== "MENTIONS",
      (link) => link.weight,
      (link) => this.papersOf(otherEnd(link, node)),
      (link) => (isPaper(link.source) ? (link.source.year ?? 0) : 0),
    );
  }

  linksAmong(members) {
    const inside = new Set(members);
    return members.flatMap((node) => {
      const onward = node.facts.filter((fact) => {
        const other = otherEnd(fact, node);
        return other.number > node.number && inside.has(other) && this.keepsFact(fact);
      });
      return this.linksOf(node, onward);
    });
  }
}

/** The facts that have one source, type and target, the strongest first. */
export function statementsOf(some) {
  const groups = groupedBy(some, (f) => `${f.source.number} ${f.type.name} ${f.target.number}`);
  const statements = [...groups.values()].map((same) => ({
    ...same[0],
    facts: surestFirst(same),
    weight: weightOf(same),
    papers: same[0].paper ? same.length : 0,
    confidence: greatest(same.map((fact) => fact.confidence)),
  }));
  return strongestFirst(statements);
}

/** All that joins two nodes is drawn as one arrow, which follows the strongest statement. */
function linkOf(between) {
  const statements = statementsOf(between);
  const { source, type, target, confidence, weight } = statements[0];
  const papers = distinct(between.map((fact) => fact.paper)).length;
  const key = [source.number, target.number].sort().join("-");
  return { key, source, type, target, confidence, weight, papers, statements };
}
