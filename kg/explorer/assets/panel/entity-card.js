// The panel of an entity.
import {
  barRow,
  capitalised,
  cardHead,
  doubtOf,
  glyphOf,
  inline,
  limitationLine,
  listing,
  nodeLink,
  paperCount,
  paperLine,
  quotation,
  resultLine,
  section,
  topicBars,
  viewLink,
  webLink,
} from "../components.js";
import { counted, el, separated } from "../dom.js";
import { isDoubtful, statementsOf, surestFirst } from "../data/filter.js";
import { edgeTypes, isRole, otherEnd, years } from "../data/graph.js";
import { topicsOf } from "../data/leaders.js";
import { distinct, greatest, groupedBy, largestFirst } from "../lists.js";
import { linkView, nodeView } from "../view.js";

// How an edge reads from the entity that it points at. Any other type is shown by its name.
const SEEN_FROM_TARGET = {
  PROPOSES: "Proposed in",
  USES: "Used in",
  COMPARES_WITH: "A baseline in",
  EVALUATES_ON: "Tested on in",
  TRAINS_ON: "Training data in",
  ADDRESSES: "Addressed in",
  REPORTS: "Reported in",
  MENTIONS: "Mentioned in",
  BASED_ON: "Basis of",
  APPLIED_TO: "Methods applied to it",
  USED_FOR: "Used for it",
  EVALUATED_ON: "Evaluated on it",
  TRAINED_ON: "Trained on it",
  OUTPERFORMS: "Outperformed by",
  IS_A: "Kinds and examples",
};
const incomingHeading = (type) => SEEN_FROM_TARGET[type.name] ?? type.name;

export function entityCard(entity, filter) {
  const roles = filter.rolesOf(entity);
  const own = distinct(
    entity.facts.filter((f) => f.paper && filter.keepsFact(f)).map((f) => f.paper),
  );
  const kind = [
    [glyphOf(entity.type), entity.type],
    entity.named ? "named" : entity.anonymous ? "unnamed" : "general term",
    viewLink({ ...nodeView(entity), tab: "papers" }, paperCount(entity, filter)),
  ];
  return [
    cardHead(separated(kind, " · "), entity.name),
    entity.sameAs.map((iri) => el("p.quiet", {}, "Same as ", webLink("a", iri, iri) ?? iri)),
    aliasesOf(entity),
    familyOf(entity, filter),
    papersByYear(entity, roles),
    papersByRole(entity, roles, own),
    relationsOf(entity, filter),
    listing("Claimed results", filter.resultsOf(entity), resultLine, { first: 4 }),
    listing("Noted limitations", filter.limitationsOf(entity), limitationLine, { first: 2 }),
    topicBars("Topics of its papers", topicsOf(own, filter)),
    companionsOf(entity, roles, filter),
  ];
}

function aliasesOf(entity) {
  const { joined } = entity;
  // Spellings that differ in more than case, hyphens or a plural come first.
  const plain = (text) => text.toLowerCase().replace(/[-\s]|s$/g, "");
  const alike = [...groupedBy([entity.name, ...entity.aliases], plain).values()];
  const aliases = alike.slice(1, 7).map(([first]) => first);
  const rest = entity.aliases.filter((alias) => !aliases.includes(alias));
  const reasons = el(
    "ul",
    {},
    joined.map((reason) => el("li", {}, reason)),
  );
  return [
    aliases.length > 0 && el("p.quiet", {}, `Also written ${aliases.join(" · ")}`),
    rest.length > 0 &&
      el(
        "details",
        {},
        el("summary", {}, counted(rest.length, "other spelling")),
        rest.join(" · "),
      ),
    joined.length > 0 &&
      el("details", {}, el("summary", {}, "Why its spellings were joined"), reasons),
  ];
}

function familyOf(entity, filter) {
  const family = (node) => node.facts.filter((f) => f.type.group === "family" && filter.holds(f));
  const parentOf = (node) => family(node).find((fact) => fact.source === node)?.target;
  const ancestors = [];
  for (let up = parentOf(entity); up && !ancestors.includes(up); up = parentOf(up)) {
    ancestors.push(up);
  }
  const versions = family(entity).flatMap((fact) => (fact.target === entity ? [fact.source] : []));
  if (!ancestors.length && !versions.length) return null;
  const byUse = largestFirst(versions, filter.papersOf);
  return section(
    "Family",
    ancestors.length > 0 && el("p", {}, "A version of ", separated(ancestors.map(nodeLink), " → ")),
    listing("Versions", byUse, nodeLink, { first: 4, level: "h4" }),
  );
}

function papersByYear(entity, roles) {
  const byYear = groupedBy(roles, (role) => role.paper.year);
  if (roles.length < 5 || byYear.size < 2) return null;
  const count = (year) => byYear.get(year)?.length ?? 0;
  const latest = years.slice(years.findIndex(count)).slice(-8);
  const most = greatest(latest.map(count));
  return section(
    "By year",
    latest.map((y) => barRow(String(y), count(y), most, entity.type)),
  );
}

/** `all` also has the papers that state a relation, though their own link to it is hidden. */
function papersByRole(entity, roles, all) {
  const ordered = surestFirst(roles);
  const groups = edgeTypes.map((type) => {
    const own = ordered.filter((role) => role.type === type);
    const isQuoted = type.name === "PROPOSES" || roles.length <= 3;
    const render = (role) => [
      paperLine(role.paper),
      doubtOf(role),
      isQuoted && quotation(role, [entity]),
    ];
    return listing(incomingHeading(type), own, render, { first: 3, level: "h4" });
  });
  const listed = new Set(roles.map((role) => role.paper));
  const others = all.filter((paper) => !listed.has(paper));
  const stating = listing("Stating its relations", others, paperLine, { first: 3, level: "h4" });
  return all.length > 0 && section("Papers", groups, stating);
}

function relationsOf(entity, filter) {
  const own = filter.factsOf(entity).filter((fact) => fact.type.group === "relation");
  const statements = statementsOf(own);
  const render = (statement) => {
    const { source, target, papers } = statement;
    const evidence = viewLink(linkView(source, target), counted(papers, "sentence"));
    const other = el("span", {}, nodeLink(otherEnd(statement, entity)), doubtOf(statement));
    return el(
      isDoubtful(statement) ? "div.row.doubtful" : "div.row",
      {},
      other,
      el("span.count", {}, evidence),
    );
  };
  const headingOf = ({ source, type }) =>
    source === entity ? capitalised(type.words) : incomingHeading(type);
  // The kind with the strongest statement comes first.
  const groups = [...groupedBy(statements, headingOf)].map(([heading, some]) =>
    listing(heading, some, render, { first: 4, level: "h4" }),
  );
  return own.length > 0 && section("Relations", groups);
}

function companionsOf(entity, roles, filter) {
  const fellows = roles.flatMap((role) => filter.factsOf(role.paper).filter(isRole));
  const often = [...groupedBy(fellows, (role) => role.target)].filter(
    ([other, shared]) => other !== entity && shared.length > 1,
  );
  const leading = largestFirst(often, ([, shared]) => shared.length).slice(0, 10);
  return often.length > 0 && section("Often named with", inline(leading.map(([other]) => other)));
}
