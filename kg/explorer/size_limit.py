"""Which papers a page holds when the graph has too many."""

from kg.export.subset import papers_in, papers_naming, said_by, with_versions
from kg.records import GraphData, Node
from kg.store.identity import digest

MOST_PAPERS = 10_000  # under 20 MB, which can still be mailed


def cut_to_size(data: GraphData, focus: str | None) -> tuple[GraphData, str | None]:
    """The part that fits a page, and what to say of the rest."""
    papers = [node for node in data.nodes if node.type == "Paper"]
    if len(papers) <= MOST_PAPERS:
        return data, None
    nearest_first = _surroundings(data, focus) if focus is not None else []

    def precedence(paper: Node) -> tuple[list[bool], int, str]:
        # The hash takes an even share of each venue from the year that fits only in part.
        distance = [paper.id not in ring for ring in nearest_first]
        return distance, -paper.properties.get("year", 0), digest(paper.id)

    kept = sorted(papers, key=precedence)[:MOST_PAPERS]
    years = {paper.properties.get("year") for paper in papers}
    which = "the newest" if len(years) > 1 else "an even sample"
    if focus is not None:
        name = next(node.properties["name"] for node in data.nodes if node.id == focus)
        which = f'those around "{name}" first, then {which}'
    message = (
        f"The page holds {MOST_PAPERS:,} of the graph's {len(papers):,} papers ({which}) and "
        f"leaves out the other {len(papers) - MOST_PAPERS:,}, with all that only they say. "
        "Choose a part with --venue, --year or --entity of `kg export`."
    )
    return said_by(data, {paper.id for paper in kept}), message


def _surroundings(data: GraphData, focus: str) -> list[set[str]]:
    """Sets of papers, from those that the view of `focus` needs most."""
    proposers = {e.source for e in data.edges if e.type == "PROPOSES" and e.target == focus}
    own_entities = {
        edge.target for edge in data.edges if edge.source == focus and "forms" in edge.properties
    }
    coined = {n.id for n in data.nodes if n.id in own_entities and n.properties["named"]}
    return [
        {focus} | proposers,
        papers_naming(data, {focus}) | papers_in(data, {focus}),
        papers_naming(data, with_versions(data, [focus]) | coined),
    ]
