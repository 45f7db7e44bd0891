"""The HTML, JATS and MathML that exports leave in text. Other angle brackets, as <think>, stay."""

import html.entities
import re

from kg.read.markup.symbols import superscript

_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});")
_TAG = re.compile(
    r"<(/?)((?:jats|mml|xhtml|ns\d):)?([A-Za-z][\w-]{0,30})((?: [\w:-]{1,40} ?=[^<>]{0,600})? ?/?)>"
)
_RAISED = re.compile(r"<sup>([^<>]{1,20})</sup>", re.IGNORECASE)
_LINK = re.compile(r"""<a href=["'](https?://[^"'<> ]{1,500})["'][^<>]{0,200}>([^<>]{0,500})</a>""")
_AUTOLINK = re.compile(r"<(https?://[^\s<>]+)>")
_SUMMARY = re.compile(r"<summary>(.{0,600}?)</summary>")
# The words on the button that unfolds a text, or the text's own first words, cut off.
_BUTTON = re.compile(
    r"\W*(?:(?:click|expand|show|view|read|see)\b.{0,40}|\S*(?: \S+){0,2}|.*(?:\.\.\.|…))", re.I
)
_ABSTRACT_HEADING = re.compile(r"^<((?:jats:)?title|h\d)>abstract:?</\1>", re.IGNORECASE)
_BLOCKS = frozenset(
    """p br div li ul ol h1 h2 h3 h4 h5 h6 sec title list list-item abstract abstracttext
    blockquote details summary disp-formula""".split()
)
_INLINE = frozenset(
    """a b i u em strong tt code span font small sub sup inf italic bold underline sc scp
    monospace roman sans-serif styled-content named-content ext-link uri xref inline-formula
    formula tex tex-math alternatives math mi mn mo mrow msub msup msubsup mtext mfrac""".split()
)


def from_tags(text: str) -> str:
    if "&" in text:  # first, since some services escape the tags themselves
        text = _ENTITY.sub(_character, text)
    if "<" not in text:
        return text
    text = _ABSTRACT_HEADING.sub("", without_buttons(text))
    text = _LINK.sub(lambda match: linked(match[2], match[1]), _AUTOLINK.sub(r"\1", text))
    text = _RAISED.sub(lambda match: superscript(match[1].strip()) or match[1], text)
    closed = {name.lower() for slash, _, name, _ in _TAG.findall(text) if slash}

    def replace(match: re.Match[str]) -> str:
        _, prefix, name, attributes = match.groups()
        name = name.lower()
        # A lone <b> or <p> is more likely an inner product or a token than a tag.
        is_tag = prefix or attributes or name in closed or name == "br"
        if is_tag and name in _BLOCKS:
            return " "
        return "" if is_tag and (prefix or name in _INLINE) else match[0]

    return _TAG.sub(replace, text)


def without_buttons(text: str) -> str:
    """The <summary> of a folded text is no part of it, unless it says something, as a title."""
    return _SUMMARY.sub(
        lambda match: "" if _BUTTON.fullmatch(_TAG.sub("", match[1]).strip()) else match[0], text
    )


def linked(label: str, address: str) -> str:
    """A link as plain text: its words, then its address, unless the words only repeat it."""
    label = label.strip()
    repeats = not label or ("." in label and label.rstrip("/") in address)
    return address if repeats else f"{label} ({address})"


def _character(match: re.Match[str]) -> str:
    name = match[1]
    if name.startswith("#") or f"{name};" in html.entities.html5:
        return html.unescape(f"&{name};")
    return f"&{name};"
