"""From Java's regular expressions, which Neo4j has, to Rust's, which the engine has."""

import re

_PIECE = re.compile(r"\\Q(?P<verbatim>.*?)(?:\\E|\Z)|\\[pP]\{\w+\}|\\.|.", re.DOTALL)
_FLAGS = re.compile(r"\(\?([a-zA-Z]+)")
_ASCII_CLASSES = {"w": "0-9A-Za-z_", "d": "0-9", "s": r"\x09-\x0d\x20"}
_CLASSES = {f"\\{name}": f"[{members}]" for name, members in _ASCII_CLASSES.items()} | {
    f"\\{name.upper()}": f"[^{members}]" for name, members in _ASCII_CLASSES.items()
}
_CLASSES |= {
    f"\\{letter}{{{name}}}": f"[[:{negation}{name.lower()}:]]"
    for name in ("Alpha", "Alnum", "Upper", "Lower", "Digit", "Punct", "Space")
    for letter, negation in (("p", ""), ("P", "^"))
}


def for_rust(pattern: str) -> str:
    """Java's classes, and its ignoring of case, keep to ASCII unless a flag says otherwise."""
    flags = "".join(_FLAGS.findall(pattern))
    pieces, depth = [], 0
    for found in _PIECE.finditer(pattern):
        piece = found[0]
        depth += (piece == "[") - (piece == "]" and depth > 0)
        if found["verbatim"] is not None:
            piece = re.escape(found["verbatim"])
        elif piece in _CLASSES and "U" not in flags:
            piece = _CLASSES[piece]
        elif piece in (r"\<", r"\>"):  # in Rust, the ends of a word
            piece = piece[1]
        elif piece == ":" and depth:  # in Rust, [[:upper:]] is a class
            piece = r"\x3a"
        elif piece.isalpha() and not piece.isascii() and not depth and "u" not in flags.lower():
            piece = f"(?-i:{piece})"
        pieces.append(piece)
    return _FLAGS.sub(
        lambda group: group[0].replace("U", "" if "u" in group[1] else "u"), "".join(pieces)
    )
