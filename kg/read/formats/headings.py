"""The venue and year that the headings above a paper give it."""

from typing import NamedTuple

from kg.read.identifiers import venue_and_year
from kg.read.markup.links import without_links

_OUTERMOST = 0


class _Scope(NamedTuple):
    level: int
    venue: str | None
    year: int | None


class Headings:
    """A Markdown heading reaches to the next of its level; a plain one, to the next with a year."""

    def __init__(self) -> None:
        self._scopes: list[_Scope] = []

    def enter(self, text: str, level: int, *, is_of_file: bool = False) -> None:
        """`level` is 0 for a plain line. The file's own title holds for all that follows it."""
        venue, year = venue_and_year(without_links(text))
        if not level and not venue and not year:
            return
        if is_of_file or not level:
            level = _OUTERMOST if year else _OUTERMOST - 1  # "ICLR" is above "2024" and "2025"
        self._scopes = [scope for scope in self._scopes if scope.level < level]
        self._scopes.append(_Scope(level, venue, year))

    def leave_deeper(self, level: int) -> None:
        """A paper's title ends the lists whose headings are of a lower rank than its own."""
        if level:
            self._scopes = [scope for scope in self._scopes if scope.level <= level]

    def shared(self) -> dict[str, object]:
        fields: dict[str, object] = {}
        for _, venue, year in self._scopes:
            if venue and fields.get("venue") not in (None, venue):
                fields = {}  # the year was the other venue's
            fields |= {"venue": venue} if venue else {}
            fields |= {"year": year} if year else {}
        return fields
