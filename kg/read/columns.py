"""Which column, key or tag of a record holds which field of a paper, by `columns.toml`."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from kg.errors import UsageError

_NAMES = tomllib.loads(Path(__file__).with_name("columns.toml").read_text(encoding="utf-8"))
_PUNCTUATION = re.compile(r"[^\w%]|_")
_INITIALS = re.compile(r"\s*[A-Z]\.[ -]?[A-Z]\.?\s*")
FIELDS = tuple(_NAMES["usual"])


@lru_cache(maxsize=4096)
def _folded(name: str) -> str:
    """The initials A.B. in a list of authors are not the column AB."""
    return name if _INITIALS.fullmatch(name) else _PUNCTUATION.sub("", name.casefold())


_DOUBTFUL = frozenset(map(_folded, _NAMES["doubtful"]))


def _exporter(present: Iterable[str]) -> dict[str, Any]:
    for exporter in _NAMES["exporters"].values():
        if any(all(_folded(name) in present for name in mark) for mark in exporter["known_by"]):
            return dict(exporter)
    return {}


def _known_names(exporter: dict[str, Any], field: str) -> list[str]:
    ignored = exporter.get("ignore", [])
    usual = [name for name in _NAMES["usual"][field] if _folded(name) not in map(_folded, ignored)]
    names = [*exporter.get(field, []), *usual, *exporter.get("last", {}).get(field, [])]
    return list(dict.fromkeys(map(_folded, names)))


class Columns:
    """The known names, overruled by the user's `--column FIELD=NAME` choices."""

    def __init__(self, chosen: Mapping[str, str] | None = None) -> None:
        self.chosen = {field.strip().lower(): name for field, name in (chosen or {}).items()}
        for field, name in self.chosen.items():
            if field not in FIELDS or not name.strip():
                raise UsageError(
                    f"--column {field}={name}: give FIELD=NAME, where NAME is a column of the "
                    f"file and FIELD is one of {', '.join(FIELDS)}."
                )
        self._cached_match = lru_cache(maxsize=256)(self._match)

    def match(self, names: Iterable[str]) -> dict[str, list[str]]:
        """For each field, those of `names` that may hold it, best first."""
        return self._cached_match(tuple(names))

    def lacking(self, names: Iterable[str]) -> list[str]:
        """The user's choices that are not among `names`."""
        present = set(map(_folded, names))
        return [name for name in self.chosen.values() if _folded(name) not in present]

    def is_chosen(self, name: str, field: str | None = None) -> bool:
        """Whether the user named this column: for `field`, or else for any."""
        choices = (one for key, one in self.chosen.items() if field in (key, None))
        return _folded(name) in map(_folded, choices)

    def is_sure(self, name: str) -> bool:
        """Whether a key of this name marks an object as a paper, whatever else it holds."""
        return "abstract" in self.chosen or _folded(name) not in _DOUBTFUL

    def _match(self, names: tuple[str, ...]) -> dict[str, list[str]]:
        by_folded: dict[str, list[str]] = {}
        for name in names:
            by_folded.setdefault(_folded(name), []).append(name)
        taken = {
            field: [name] if name in names else by_folded.get(_folded(name), [])
            for field, name in self.chosen.items()
        }
        # One column may be both the id and the DOI, say, but it is not both title and abstract.
        spoken_for = {name for field in taken if field != "id" for name in taken[field]}
        exporter = _exporter(by_folded)
        known = {
            field: [
                name
                for wanted in _known_names(exporter, field)
                for name in by_folded.get(wanted, [])
                if name not in spoken_for
            ]
            for field in FIELDS
        }
        if "abstract" not in exporter:
            # An empty "abstract" is a paper without one; its "summary" is then no stand-in.
            sure = [name for name in known["abstract"] if _folded(name) not in _DOUBTFUL]
            known["abstract"] = sure if sure or "abstract" in taken else known["abstract"][:1]
        # A chosen column that this file lacks may be meant for another file of the same build.
        return {field: held for field in FIELDS if (held := taken.get(field) or known[field])}
