"""Which corrections a graph keeps when a build gives it files of them."""

from pathlib import Path, PurePosixPath

from kg.errors import KGError
from kg.resolve.corrections import parse_corrections

Texts = dict[str, str]  # by each file's path from the graph's folder


def read_corrections(path: Path) -> str:
    """The file's text, once it is known to parse."""
    try:
        content = path.read_bytes()
        text = content.decode(
            "utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
        )
    except OSError as error:
        raise KGError(f"{path}: cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise KGError(f"{path}: not UTF-8 text. Save it as UTF-8.") from error
    parse_corrections(text, str(path))
    return text


def count_entries(texts: Texts) -> dict[str, int]:
    return {place: count for place, text in texts.items() if (count := len(_entries(text)))}


def updated(kept: Texts, given: Texts, folder: Path) -> Texts:
    """A file replaces its own entries and adds to the others'. A lone new empty one clears all."""
    if len(given) == 1 and not given.keys() & kept.keys() and not "".join(given.values()).strip():
        return {}
    new = {place: text for place, text in given.items() if place not in kept}
    staying = {
        place: text
        for place, text in kept.items()
        if not any(_has_moved(place, text, *other, folder) for other in new.items())
    }
    return dict(sorted((staying | given).items()))


def _has_moved(place: str, text: str, new_place: str, new_text: str, folder: Path) -> bool:
    """Whether a file that is not where it was is the new one, perhaps edited since."""
    if place and (folder / place).exists():
        return False
    entries = _entries(text)
    shared = entries & _entries(new_text)
    may_be_edited = not place or PurePosixPath(place).name == PurePosixPath(new_place).name
    return shared == entries or (may_be_edited and 2 * len(shared) >= len(entries))


def _entries(text: str) -> set[str]:
    return set(map(repr, parse_corrections(text).entries()))
