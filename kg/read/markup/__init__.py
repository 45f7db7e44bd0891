"""LaTeX, Markdown and exports' HTML to plain text, in linear time and with no word lost."""

import re
import unicodedata

from kg.read.markup.latex import from_latex
from kg.read.markup.markdown import from_markdown, unescaped
from kg.read.markup.masking import mask, unmask
from kg.read.markup.tags import from_tags

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\xad\u200b\u2060\ufeff\ud800-\udfff\ufffe\uffff]")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
# Composing takes quadratic time in a run of accents, so it is done a stretch at a time.
_STRETCH = re.compile(r".{1,300}\S{0,40}")
_MARKUP = re.compile(r"[\\$*_`{<&~\[]|''")
_ADDRESS = re.compile(r"https?://[^\s{}$*`<>\\]+")
# Zotero escapes the markup that an abstract came with, so BibTeX can hold two layers of it.
_ESCAPED_MARKUP = re.compile(r"\\(?:\$|text(?:backslash|less|asciitilde)|&[#\w]+;)|\{\*\}")
# A program that took "\textbf" or "\beta" for a string escape left a control character.
_EATEN_COMMAND = re.compile(
    r"\t(?=ext(?:bf|it|tt|sc)?\{|imes\b|ilde\{)|\x08(?=eta\b|oldsymbol\{)|\x0c(?=rac\{)"
)
_EATEN_START = {"\t": "\\t", "\x08": "\\b", "\x0c": "\\f"}


def plain_text(text: str, *, bibtex: bool = False) -> str:
    """`text` on one line, without its markup. In `bibtex`, bare braces only protect capitals."""
    if not text.isprintable():
        text = _EATEN_COMMAND.sub(lambda match: _EATEN_START[match[0]], text)
    text = one_line(text)
    if not _MARKUP.search(text):
        return text
    if bibtex and _ESCAPED_MARKUP.search(text):
        return plain_text(unmask(from_latex(text, bibtex=True)))
    text = _ADDRESS.sub(_mask_address, from_tags(text if bibtex else unescaped(text)))
    return one_line(unmask(from_markdown(from_latex(text, bibtex=bibtex))))


def one_line(text: str) -> str:
    """`text` with single spaces, composed accents, and nothing that cannot be printed or stored."""
    text = " ".join(text.split())
    if not text.isprintable():
        text = " ".join(_UNPRINTABLE.sub(_stand_in, _COLOUR.sub("", text)).split())
    if text.isascii():
        return text
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return _STRETCH.sub(lambda match: unicodedata.normalize("NFC", match[0]), text)


def _stand_in(match: re.Match[str]) -> str:
    return {"Cc": " ", "Cs": "\ufffd"}.get(unicodedata.category(match[0]), "")


def _mask_address(match: re.Match[str]) -> str:
    address = match[0].rstrip("_.,;)")  # a closing _ ends emphasis
    return mask(address) + match[0][len(address) :]
