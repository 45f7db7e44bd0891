"""The one file: our template, styles and scripts around pyvis's drawing library and the data."""

import base64
import json
import re
import zlib
from pathlib import Path
from typing import Any

from pyvis.network import Network

from kg.schema import NODES
from kg.text.names import BRITISH, NOT_PLURAL, PLURAL_ENDINGS

_ASSETS = Path(__file__).parent / "assets"
_IMPORT = re.compile(r'^import [^;]* from "(\.[\w./-]+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)

# A shape as well as a colour tells the types apart: vis's name for it, and its glyph in text.
SHAPES = {
    "Method": ("dot", "●"),
    "Model": ("diamond", "◆"),
    "Benchmark": ("square", "■"),
    "Task": ("triangle", "▲"),
    "Metric": ("triangleDown", "▼"),
    "Paper": ("dot", "○"),
}
_SPELLING = {
    "british": [(pattern.pattern, american) for pattern, american in BRITISH],
    "notPlural": NOT_PLURAL.pattern,
    "pluralEndings": PLURAL_ENDINGS,
}
_DRAWING_OPTIONS = {
    "autoResize": False,
    "physics": {"enabled": False},
    "layout": {"improvedLayout": False, "randomSeed": 0},
    "interaction": {"hover": True, "selectConnectedEdges": False},
    "edges": {"smooth": False, "arrowStrikethrough": False, "hoverWidth": 0.8},
}


def fill_template(title: str, graph: dict[str, Any], texts: list[dict[str, Any]]) -> str:
    network = Network(directed=True, cdn_resources="in_line")
    network.options = _DRAWING_OPTIONS  # set_options would strip the text and parse it again
    network.set_template_dir([_ASSETS, network.template_dir], "page.html")
    # pyvis's Jinja escapes nothing, so the template escapes the title and the data is inert.
    network.templateEnv.globals.update(
        title=title.encode(errors="replace").decode(),
        graph=_inert_json({"nodeTypes": _node_types(), "spelling": _SPELLING} | graph),
        texts=base64.b64encode(zlib.compress(_inert_json(texts).encode())).decode(),
        script=_joined_modules(_ASSETS / "main.js", set()),
    )
    return str(network.generate_html())


def _node_types() -> list[dict[str, str]]:
    return [
        {
            "name": name,
            "colour": NODES[name].colour,
            "description": NODES[name].description,
            "shape": shape,
            "glyph": glyph,
        }
        for name, (shape, glyph) in SHAPES.items()
    ]


def _inert_json(value: object) -> str:
    """Without a "<", no text can end its script element or open a comment in it."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def _joined_modules(module: Path, seen: set[Path]) -> str:
    """A module after all that it imports, as one script: a file on disk cannot import another.

    The modules then share a scope, so their top-level names must differ.
    """
    if module in seen:
        return ""
    seen.add(module)
    source = module.read_text(encoding="utf-8")
    others = ((module.parent / path).resolve() for path in _IMPORT.findall(source))
    imported = "".join(_joined_modules(other, seen) for other in others)
    return imported + _EXPORT.sub("", _IMPORT.sub("", source))
