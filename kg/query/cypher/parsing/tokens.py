"""The words, strings and signs of a query, and a reader's place among them."""

import re
from collections.abc import Callable
from typing import TypeVar

from kg.errors import KGError

T = TypeVar("T")

_TOKEN = re.compile(
    r"""(?P<comment> //[^\r\n]* | /\*.*?\*/ )
    | (?P<string> '(?:\\.|[^'\\])*' | "(?:\\.|[^"\\])*" )
    | (?P<float> (?:\d[\d_]*)?\.\d[\d_]*(?:[eE][-+]?\d+)? | \d+[eE][-+]?\d+ )
    | (?P<integer> \d\w* )
    | (?P<name> \w+ | (?:`[^`]*`)+ )
    | (?P<parameter> \$\w+ )
    | :: | \.\. | <> | != | <= | >= | =~ | \|\| | \S""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"""\\(?:u([0-9a-fA-F]{4})|([tbnrf'"\\]))""")
_CONTROLS = dict(zip("tbnrf", "\t\b\n\r\f", strict=True))


class CypherSyntaxError(KGError):
    pass


def find_tokens(text: str) -> list[re.Match[str]]:
    """Without the comments. A token's `lastgroup` is its kind, and None for a sign."""
    return [token for token in _TOKEN.finditer(text) if token.lastgroup != "comment"]


def string_value(token: str) -> str:
    r"""As in Neo4j, a backslash that starts no escape stays, so '\d' is fit for a pattern."""
    value = _ESCAPE.sub(
        lambda escape: (
            chr(int(escape[1], 16)) if escape[1] else _CONTROLS.get(escape[2], escape[2])
        ),
        token[1:-1],
    )
    return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # joins the pairs


class Tokens:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = find_tokens(text)
        self.place = 0

    def peek(self, ahead: int = 0) -> str:
        """The token as written; empty at the end."""
        place = self.place + ahead
        return self._tokens[place][0] if place < len(self._tokens) else ""

    def kind(self) -> str | None:
        return self._tokens[self.place].lastgroup if self.peek() else None

    def advance(self) -> str:
        self.place += 1
        return self.peek(-1)

    def at(self, phrase: str) -> bool:
        return all(self.peek(ahead).upper() == word for ahead, word in enumerate(phrase.split()))

    def take(self, *phrases: str) -> str:
        """Step over the first of these that comes next, and give it; empty if none does."""
        for phrase in phrases:
            if self.at(phrase):
                self.place += len(phrase.split())
                return phrase
        return ""

    def expect(self, phrase: str) -> None:
        if not self.take(phrase):
            raise self.expected(f'"{phrase}"')

    def name(self) -> str:
        if self.kind() != "name":
            raise self.expected("a name")
        token = self.advance()
        return token[1:-1].replace("``", "`") if token.startswith("`") else token

    def several(self, read: Callable[[], T], separator: str = ",") -> list[T]:
        items = [read()]
        while self.take(separator):
            items.append(read())
        return items

    def until(self, closing: str, read: Callable[[], T]) -> tuple[T, ...]:
        items = [] if self.at(closing) else self.several(read)
        self.expect(closing)
        return tuple(items)

    def text_since(self, place: int) -> str:
        return self._text[self._tokens[place].start() : self._tokens[self.place - 1].end()]

    def expected(self, what: str) -> CypherSyntaxError:
        token = self.peek()
        before = self._text[: self._tokens[self.place].start()] if token else self._text.rstrip()
        line, column = before.count("\n") + 1, len(before) - before.rfind("\n")
        found = f'"{token[:40]}"' if token else "the end"
        return CypherSyntaxError(
            f"The query, line {line}, column {column}: expected {what}, but found {found}."
        )
