// The panels that sum up many papers: the whole graph, a topic, a search and the reading list.
import {
  barRow,
  cardHead,
  glyphOf,
  limitationLine,
  listing,
  nodeLink,
  topicBars,
  viewLink,
} from "../components.js";
import { areas, entities, facts, isPaper, isRole, packed, papers, results } from "../data/graph.js";
import { faultsOf, leadersOf, topicsOf } from "../data/leaders.js";
import { counted, el, figure, separated } from "../dom.js";
import { groupedBy, largestFirst } from "../lists.js";
import { starsAreKept } from "../reading-list.js";
import { namesLike } from "../search/names.js";
import { nodeView } from "../view.js";

const LEADING_TYPES = ["Method", "Benchmark", "Model", "Task"];
const BEST_HITS = 50;

export function overviewCard(filter, missing) {
  const shown = entities.filter(filter.keepsNode);
  const relations = facts.filter((fact) => fact.paper && !isRole(fact) && filter.keepsFact(fact));
  const sizes = [
    [papers.filter(filter.inYears).length, "papers"],
    [shown.length, "entities"],
    [relations.length, "relations"],
    [results.filter(filter.holds).length, "results"],
  ].map(([count, what]) => el("p", {}, el("strong", {}, figure(count)), " ", what));
  const leaders = shown
    .filter((entity) => !entity.anonymous)
    .map((entity) => ({ entity, papers: filter.papersOf(entity) }));
  return [
    missing !== null && el("p.notice", {}, `This page does not hold "${missing}".`),
    cardHead("Overview", packed.title),
    packed.leftOut && el("p.notice", {}, packed.leftOut.replaceAll("`", "")),
    el("div.sizes", {}, sizes),
    leaderBars(largestFirst(leaders, (one) => one.papers)),
    topicBars("Areas", filter.bySize(areas)),
  ];
}

export function topicCard(topic, filter) {
  const own = filter.filingsIn(topic).map(({ paper }) => paper);
  const kind = [
    [glyphOf("Topic"), topic.area ? "Topic" : "Area"],
    counted(own.length, "paper"),
    topic.area && viewLink(nodeView(topic.area), topic.area.name),
  ];
  const others = topicsOf(own, filter).filter((one) => one.topic !== topic && one.papers > 1);
  return [
    cardHead(separated(kind.filter(Boolean), " · "), topic.name),
    topic.scope !== "" && el("p.quiet", {}, `Covers ${topic.scope}.`),
    topicBars("Topics", filter.bySize(topic.parts), 14),
    commonGround(own, filter),
    topic.area && topicBars("Its papers are also in", others),
  ];
}

/** `found` is undefined while the papers are being indexed. */
export function searchCard(words, found, filter) {
  const named = namesLike(words).filter(({ node }) => !isPaper(node));
  const row = ({ node, papers }) =>
    el("div.row", {}, nodeLink(node), el("span.count", {}, counted(papers, "paper")));
  const best = found?.slice(0, BEST_HITS) ?? [];
  const among = found?.length > BEST_HITS ? ` of the first ${BEST_HITS}` : "";
  return [
    cardHead(found ? `Search · ${counted(found.length, "paper")}` : "Search", words),
    listing("Names like it", named, row),
    topicBars(`Topics${among}`, topicsOf(best, filter)),
    leaderBars(
      leadersOf(best, filter).filter((one) => one.papers > 1),
      among,
    ),
  ];
}

export function readingListCard(starred, filter) {
  const where = starsAreKept
    ? "This browser keeps it. Save it as BibTeX or CSV to take it elsewhere."
    : "This browser will not keep it here, so save it before you close the page.";
  return [
    cardHead(counted(starred.length, "starred paper"), "Reading list"),
    el(starsAreKept ? "p.quiet" : "p.notice", {}, where),
    topicBars("Topics", topicsOf(starred, filter)),
    commonGround(starred, filter),
  ];
}

/** Limitations stand between the leading methods and benchmarks and the other leaders. */
function commonGround(some, filter) {
  const [methods, benchmarks, ...others] = leaderBars(leadersOf(some, filter));
  const fault = ({ entity, papers, notes: [surest, ...rest] }) => [
    el("div.row", {}, nodeLink(entity), el("span.count", {}, counted(papers, "paper"))),
    limitationLine(surest),
    rest.length > 0 &&
      el("details", {}, el("summary", {}, `${rest.length} more`), rest.map(limitationLine)),
  ];
  const faults = listing("Noted limitations", faultsOf(some, filter), fault, { first: 3 });
  return [methods, benchmarks, faults, others];
}

function leaderBars(leaders, among = "") {
  const byType = groupedBy(leaders, ({ entity }) => entity.type);
  return LEADING_TYPES.map((type) => {
    const ranked = byType.get(type) ?? [];
    const row = ({ entity, papers }) => barRow(nodeLink(entity), papers, ranked[0].papers, type);
    return listing(`${type}s${among}`, ranked, row, { first: 4 });
  });
}
