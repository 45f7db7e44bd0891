"""Which column or key of a record holds which field of a paper."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from kg.errors import UsageError

# For each field its usual names, best first, in lower case and without spaces or punctuation.
_USUAL_NAMES = {
    "abstract": """abstract abstracts abstractnote abstracttext paperabstract abstractinvertedindex
        摘要 resumen résumé zusammenfassung ab summary summaries description text""",
    "title": """title titles documenttitle articletitle papertitle itemtitle primarytitle
        标题 题目 titel titre título ti displayname papername paper""",
    "authors": "authorfullnames authors author authorships authornames creators af au 作者",
    "year": """year publicationyear pubyear py issued published publicationdate publisheddate
        datepublished date coverdate 年份""",
    "venue": """venue conference booktitle containertitle sourcetitle publicationtitle journal
        journaltitle journalname journalbook conferencename secondarytitle so""",
    "url": "url link paperurl urls externalurl pdflink pdfurl",
    "doi": "doi di doilink",
    "arxiv": "arxiv arxivid eprint",
    "id": "id paperid entryid",
    "citekey": "citekey citationkey bibtexkey bibkey",
    "area": "area primaryarea",
    "decision": "decision",
}
# These often name something else, such as the description of a whole list.
_DOUBTFUL = frozenset("ab summary summaries description text".split())
_NOT_NAME = re.compile(r"[\W_]+")
FIELDS = tuple(_USUAL_NAMES)


def _folded(name: str) -> str:
    return _NOT_NAME.sub("", name.casefold())


class Columns:
    """The usual names, overruled by the user's `--column FIELD=NAME` choices."""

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
        spoken_for = {name for found in taken.values() for name in found}
        usual = {
            field: [
                name
                for wanted in spellings.split()
                for name in by_folded.get(wanted, [])
                if name not in spoken_for
            ]
            for field, spellings in _USUAL_NAMES.items()
        }
        # A chosen column that this file lacks may be meant for another file of the same build.
        found = usual | {field: held for field, held in taken.items() if held}
        if "abstract" in taken and not taken["abstract"]:
            found["abstract"] = [
                name for name in found["abstract"] if _folded(name) not in _DOUBTFUL
            ]
        # An empty "abstract" is a paper without one; its "summary" is then no stand-in.
        sure = [name for name in found["abstract"] if _folded(name) not in _DOUBTFUL]
        found["abstract"] = sure or found["abstract"][:1]
        return {field: held for field, held in found.items() if held}
