"""What a person may have meant by a name that is not known."""

import difflib
from collections.abc import Iterable

from kg.text.names import spelling_key

_ALWAYS_COMPARED = 20_000


def nearest_names(name: str, names: Iterable[str], most: int = 5) -> list[str]:
    """Of `names`, given best first, those spelt most like `name` or holding it."""
    return _nearest(name, ((spelling_key(known), known) for known in names), most)


def _nearest(name: str, keyed: Iterable[tuple[str, str]], most: int = 5) -> list[str]:
    by_key: dict[str, str] = {}
    for key, known in keyed:
        by_key.setdefault(key, known)
    wanted = spelling_key(name[:200])
    # Comparing is slow, so a rare name must begin or end as the wanted one does.
    options = (
        key
        for rank, key in enumerate(by_key)
        if rank < _ALWAYS_COMPARED or key[:2] == wanted[:2] or key[-4:] == wanted[-4:]
    )
    close = difflib.get_close_matches(wanted, options, most, 0.65)
    holding = [key for key in by_key if wanted and wanted in key][:most]
    # Those that hold it are in order of use, so a few go before the more distant spellings.
    keys = close[:2] + holding[:2] + close + holding
    return list(dict.fromkeys(by_key[key] for key in keys))[:most]


def suggestion(name: str, names: Iterable[str]) -> str:
    return _sentence(nearest_names(name, names))


def keyed_suggestion(name: str, keyed: Iterable[tuple[str, str]]) -> str:
    """For names whose keys are at hand, since making those of a large graph takes seconds."""
    return _sentence(_nearest(name, keyed))


def _sentence(nearest: list[str]) -> str:
    return f" The nearest names: {', '.join(nearest)}." if nearest else ""
