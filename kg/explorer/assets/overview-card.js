// The panels that sum up many papers: the whole graph, and one area.
import { barRow, cardHead, listing, nodeLink, paperLine, viewLink } from "./components.js";
import { counted, el, figure } from "./dom.js";
import { areas, entities, facts, isRole, packed, papers, results } from "./graph.js";
import { groupedBy, largestFirst } from "./lists.js";
import { areaView } from "./view.js";

const LEADING_TYPES = ["Method", "Model", "Benchmark", "Task"];

export function overviewCard(filter) {
  const shown = entities.filter(filter.keepsNode);
  const sizes = [
    [papers.filter(filter.inYears).length, "papers"],
    [shown.length, "entities"],
    [
      facts.filter((fact) => fact.paper && !isRole(fact) && filter.keepsFact(fact)).length,
      "relations",
    ],
    [results.filter(filter.holds).length, "results"],
  ].map(([count, what]) => el("p", {}, el("strong", {}, figure(count)), " ", what));
  const own = areas.filter((area) => !area.shared);
  const papersIn = (area) => area.papers.filter(filter.inYears).length;
  const areaRow = (area) =>
    barRow(viewLink(areaView(area), area.name), papersIn(area), own[0].papers.length);
  return [
    cardHead("Overview", packed.title),
    packed.leftOut && el("p.notice", {}, packed.leftOut.replaceAll("`", "")),
    el("div.sizes", {}, sizes),
    leaders(shown, filter),
    listing("Research areas", own, areaRow, { first: 8 }),
    !areas.length && listing("Papers", papers.filter(filter.inYears), paperLine),
  ];
}

export function areaCard(area, filter) {
  const own = area.papers.filter(filter.inYears);
  const members = new Set(area.entities);
  const centrality = new Map(
    own.map((paper) => [paper, paper.facts.filter((role) => members.has(role.target)).length]),
  );
  const how = area.shared
    ? "These are used in so many areas that they belong to none."
    : "Entities that papers use together, named after a leading one. Their counts cover all areas.";
  return [
    cardHead(`Research area · ${counted(own.length, "paper")}`, area.name),
    el("p.quiet", {}, how),
    leaders(area.entities.filter(filter.keepsNode), filter),
    listing(
      "Papers",
      largestFirst(own, (paper) => centrality.get(paper)),
      paperLine,
    ),
  ];
}

function leaders(some, filter) {
  const byType = groupedBy(some, (entity) => entity.type);
  return LEADING_TYPES.map((type) => {
    const ranked = largestFirst(byType.get(type) ?? [], filter.papersOf);
    const row = (one) =>
      barRow(nodeLink(one), filter.papersOf(one), filter.papersOf(ranked[0]), type);
    return listing(`${type}s`, ranked, row, { first: 4 });
  });
}
