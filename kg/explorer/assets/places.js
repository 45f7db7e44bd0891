// The places that the page can be at. Each has a name, the tabs that it offers with the first as
// its default, and what those and the panel show: `areas`, `scene`, `papers` and `card`.
import { isDoubtful, surestFirst } from "./data/filter.js";
import { areas, isPaper, isRole, isTopic, nodeWithId, packed, papers } from "./data/graph.js";
import { neighbourhoodScene } from "./drawing/neighbourhood-scene.js";
import { overviewScene } from "./drawing/overview-scene.js";
import { groupedBy } from "./lists.js";
import { entityCard } from "./panel/entity-card.js";
import { overviewCard, readingListCard, searchCard, topicCard } from "./panel/group-cards.js";
import { paperCard } from "./panel/paper-card.js";
import { isStarred, starredPapers } from "./reading-list.js";
import { papersFound } from "./search/words.js";

export function placeOf(view, filter) {
  if (view.search !== null) return searchPlace(view.search, filter);
  if (view.list !== null) return readingListPlace(filter);
  const node = nodeWithId(view.node);
  if (!node) return overviewPlace(view.node, filter);
  return (isTopic(node) ? topicPlace : nodePlace)(node, filter);
}

export const cardOf = (node, filter) =>
  (isPaper(node) ? paperCard : isTopic(node) ? topicCard : entityCard)(node, filter);

const asRows = (some) => some.map((paper) => ({ paper }));

/** A row for each paper that states one of the facts, with what it does or says. */
export function rowsStating(some) {
  const stated = surestFirst(some.filter((fact) => fact.paper));
  const byPaper = groupedBy([...stated.filter(isRole), ...stated], (fact) => fact.paper);
  const rows = [...byPaper.values()].map(([fact]) => ({ ...fact, role: fact.type }));
  const standing = (row) =>
    isDoubtful(row) ? 3 : ({ PROPOSES: 0, MENTIONS: 2 }[row.role.name] ?? 1);
  return surestFirst(rows).sort((a, b) => standing(a) - standing(b));
}

const overviewPlace = (missing, filter) => ({
  name: packed.title,
  isOverview: true,
  tabs: [...(areas.length ? ["map"] : []), "graph", "papers", "table"],
  areas,
  scene: (opened, size) => overviewScene(filter, size),
  papers: () => asRows(papers.filter(filter.inYears)),
  card: () => overviewCard(filter, missing),
});

const topicPlace = (topic, filter) => ({
  name: topic.name,
  within: topic.area,
  tabs: topic.area ? ["papers"] : ["map", "papers"],
  areas: [topic],
  papers: () => filter.filingsIn(topic),
  card: () => topicCard(topic, filter),
});

const nodePlace = (node, filter) => ({
  name: node.name,
  tabs: isPaper(node) ? ["graph", "table"] : ["graph", "papers", "table"],
  scene: (opened, size) => neighbourhoodScene(node, opened, filter, size),
  papers: () => rowsStating(node.facts.filter(filter.keepsFact)),
  card: () => cardOf(node, filter),
});

function searchPlace(words, filter) {
  const found = papersFound(words)?.filter(filter.inYears);
  return {
    name: `“${words}”`,
    words,
    tabs: ["papers"],
    papers: () => asRows(found ?? []),
    nothing: found ? "No paper has these words." : "Reading the abstracts…",
    card: () => searchCard(words, found, filter),
  };
}

/**
 * No filter hides a starred paper, so a saved list is whole. One whose star is taken away stays on
 * show until the reader leaves, to be starred again.
 */
function readingListPlace(filter) {
  const starred = starredPapers();
  return {
    name: "Reading list",
    tabs: ["papers"],
    version: starred.map((paper) => paper.number),
    papers: () => asRows(starred),
    holds: isStarred,
    nothing: "Star a paper in any list, and it will wait for you here.",
    card: () => readingListCard(starredPapers(), filter),
  };
}
