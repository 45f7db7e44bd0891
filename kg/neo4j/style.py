"""The style file for Neo4j Browser. `python -m kg.neo4j.style` writes it anew."""

from kg.files.atomic import replacing
from kg.files.shipped import shipped
from kg.schema import NODES

STYLE_FILE = "schema/browser.grass"

_DIAMETERS = {"paper": 50, "entity": 65, "result": 35, "limitation": 35, "topic": 80}
_CAPTIONS = {"result": "text", "limitation": "evidence"}
_DEFAULTS = """node {
  diameter: 50px;
  color: #DDDDDD;
  border-color: #555555;
  border-width: 1px;
  text-color-internal: #000000;
  font-size: 10px;
}
relationship {
  color: #A5ABB6;
  shaft-width: 1px;
  font-size: 8px;
  padding: 3px;
  text-color-external: #000000;
  text-color-internal: #FFFFFF;
  caption: "<type>";
}
node.Entity {
  caption: "{name}";
}
"""


def _readable_on(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return "#000000" if 0.299 * red + 0.587 * green + 0.114 * blue > 128 else "#FFFFFF"


def browser_style() -> str:
    """Entity comes before the types, since the last rule that fits a node wins."""
    rules = (
        f"""node.{name} {{
  diameter: {_DIAMETERS[node.group]}px;
  color: {node.colour};
  text-color-internal: {_readable_on(node.colour)};
  caption: "{{{_CAPTIONS.get(node.group, "name")}}}";
}}
"""
        for name, node in NODES.items()
    )
    return _DEFAULTS + "".join(rules)


if __name__ == "__main__":
    with replacing(shipped(STYLE_FILE)) as scratch:
        scratch.write_bytes(browser_style().encode())
