// What a group of papers has in common. Each list has what most of the papers share first.
import { groupedBy, largestFirst, total } from "../lists.js";
import { surestFirst } from "./filter.js";

/** The entities that the papers work with, as {entity, papers}. An unnamed method leads nothing. */
export function leadersOf(some, filter) {
  const isWork = (role) => role.type.name !== "MENTIONS" && !role.target.anonymous;
  const roles = some.flatMap((paper) => filter.rolesOf(paper).filter(isWork));
  const counts = [...groupedBy(roles, (role) => role.target)]
    .filter(([entity]) => filter.keepsNode(entity))
    .map(([entity, own]) => ({ entity, papers: own.length, own }));
  return largestFirst(
    counts,
    ({ papers }) => papers,
    ({ own }) => total(own.map((role) => role.confidence)),
  );
}

/** The topics that the papers are in, as {topic, papers}. */
export function topicsOf(some, filter) {
  const filings = some.flatMap((paper) => paper.filings.filter(filter.holds));
  const counts = [...groupedBy(filings, (filing) => filing.topic)];
  return largestFirst(counts, ([, own]) => own.length).map(([topic, own]) => {
    return { topic, papers: own.length };
  });
}

/** The things that the papers find fault with, as {entity, papers, notes}. */
export function faultsOf(some, filter) {
  const notes = surestFirst(some.flatMap(filter.limitationsOf));
  const faults = [...groupedBy(notes, (note) => note.entity)].map(([entity, own]) => {
    return { entity, notes: own, papers: new Set(own.map((note) => note.paper)).size };
  });
  return largestFirst(faults, ({ papers }) => papers);
}
