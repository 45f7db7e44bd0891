"""The explorer: a graph as one HTML file that works offline."""

import html
from dataclasses import dataclass

from kg.explorer.document import fill_template
from kg.explorer.overview import first_places
from kg.explorer.packing import pack
from kg.explorer.size_limit import cut_to_size
from kg.export.bibtex import citation_keys
from kg.records import GraphData


@dataclass(frozen=True)
class Page:
    html: str
    left_out: str | None  # what to tell the user when the graph is too large for one page


def render_page(data: GraphData, *, title: str, focus: str | None = None) -> Page:
    """The page of a graph. It opens at the node whose id is `focus`, if one is given."""
    # Before the cut, so that they are the keys of a survey of the same graph.
    keys = citation_keys({node.id: node.properties for node in data.nodes if node.type == "Paper"})
    data, left_out = cut_to_size(data, focus)
    if left_out:  # only the overview says more, and every view's counts are of the part
        title = f"Part of {title}"
    packed = pack(data, keys)
    opening = {"title": title, "focus": focus, "leftOut": left_out}
    graph = opening | packed.graph | {"placed": first_places(data, packed.number)}
    return Page(fill_template(title, graph, packed.texts), left_out)


def notebook_frame(page_html: str) -> str:
    """The page in a frame, which keeps its scripts and styles apart from the notebook's."""
    return (
        '<iframe title="Graph explorer" style="width: 100%; height: 720px; border: 0" '
        'sandbox="allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox" '
        f'srcdoc="{html.escape(page_html)}"></iframe>'
    )
