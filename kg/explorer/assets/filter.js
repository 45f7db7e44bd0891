// The graph as the filters leave it. The drawing, the table and the panel all ask here.
// Years and confidence leave what `kg export` would: see `Support` in export/subset.py.
import { facts, isPaper, isRole, nodes, otherEnd, results } from "./graph.js";
import { distinct, greatest, groupedBy, largestFirst } from "./lists.js";

export class Filter {
  constructor(view) {
    this.hidden = new Set(view.hide);
    this.from = Number(view.from) || -Infinity;
    this.to = Number(view.to) || Infinity;
    this.confidence = Number(view.confidence) || 0;
    this.named = new Map([
      ["named", 1],
      ["general", 0],
    ]).get(view.names);
    this.paperCounts = new Uint32Array(nodes.length);
    this.stillNamed = new Set();
    for (const fact of facts) {
      if (!isRole(fact) || !this.holds(fact)) continue;
      this.stillNamed.add(fact.target);
      if (this.keepsFact(fact)) this.paperCounts[fact.target.number]++;
    }
  }

  papersOf = (node) => this.paperCounts[node.number];

  inYears = (paper) =>
    paper.year == null
      ? this.from === -Infinity && this.to === Infinity
      : paper.year >= this.from && paper.year <= this.to;

  /** Whether a fact or a result passes the years and the confidence. */
  holds = (claim) =>
    claim.paper
      ? claim.support >= this.confidence && this.inYears(claim.paper)
      : [claim.source, claim.target].every((end) => this.stillNamed.has(end)) &&
        !claim.skips?.some((between) => this.stillNamed.has(between));

  keepsFact = (fact) => !this.hidden.has(fact.type.name) && this.holds(fact);

  keepsNode = (node) => {
    if (this.hidden.has(node.type)) return false;
    if (isPaper(node)) return this.inYears(node);
    // Hiding a role such as USES must not take an entity's relations away with it.
    const isNamed = this.papersOf(node) || node.facts.some((f) => f.paper && this.keepsFact(f));
    return Boolean(isNamed) && (this.named ?? node.named) === node.named;
  };

  /** The node itself need not pass: it is the one being looked at. */
  factsOf = (node) =>
    node.facts.filter((fact) => this.keepsFact(fact) && this.keepsNode(otherEnd(fact, node)));

  /** Hiding the papers clears the drawing of them; an entity's card still lists its own. */
  rolesOf = (node) => node.facts.filter((fact) => isRole(fact) && this.keepsFact(fact));

  /** Each with its `slots`: the system, benchmark, metric and baseline that pass. */
  resultsOf(node) {
    const passes = ({ support }) => support >= this.confidence;
    const isAbout = ({ paper, fillers }) =>
      paper === node || fillers.some((filler) => filler.node === node && passes(filler));
    return results
      .filter((result) => isAbout(result) && this.holds(result))
      .map((result) => {
        const slots = result.fillers.filter(passes).map((filler) => [filler.slot, filler.node]);
        return { ...result, slots: Object.fromEntries(slots) };
      });
  }

  /** One link for each neighbour, the strongest first. */
  linksOf(node, among = this.factsOf(node)) {
    const byNeighbour = groupedBy(among, (fact) => otherEnd(fact, node));
    return largestFirst(
      [...byNeighbour.values()].map(linkOf),
      (link) => link.type.name === "PROPOSES",
      (link) => link.papers,
      (link) => link.type.name !== "MENTIONS",
      (link) => this.papersOf(otherEnd(link, node)),
      (link) => (isPaper(link.source) ? (link.source.year ?? 0) : 0),
      (link) => link.confidence,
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

/** The facts that have one source, type and target, with the most often stated first. */
export function statementsOf(some) {
  const groups = groupedBy(some, (f) => `${f.source.number} ${f.type.name} ${f.target.number}`);
  const statements = [...groups.values()].map((same) => ({
    ...same[0],
    facts: largestFirst(same, (fact) => fact.confidence),
    papers: same[0].paper ? same.length : 0,
    confidence: greatest(same.map((fact) => fact.confidence)),
  }));
  return largestFirst(statements, (statement) => statement.papers);
}

/** All that joins two nodes is drawn as one arrow, which follows the strongest statement. */
function linkOf(between) {
  const statements = statementsOf(between);
  const { source, type, target, confidence } = statements[0];
  const papers = distinct(between.map((fact) => fact.paper)).length;
  const key = [source.number, target.number].sort().join("-");
  return { key, source, type, target, confidence, papers, statements };
}
