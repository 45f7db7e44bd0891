"""The corrections file: what a person may write in it. `correcting` applies it."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from typing import Annotated, Any

import msgspec

from kg.errors import KGError
from kg.schema import EDGES, ENTITY_TYPES, RELATIONS, ROLES, TOPICS
from kg.text.iris import is_iri
from kg.text.suggestions import suggestion

Text = Annotated[str, msgspec.Meta(min_length=1)]

# Such as wd:Q42, which is well formed as an IRI and would link to nothing.
_PREFIXED_NAME = re.compile(r"[\w-]+:[\w.-]*")


class _Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Name(_Entry, frozen=True):
    """A spelling; with `paper`, as that paper uses it."""

    name: Text
    paper: Text | None = None

    def __str__(self) -> str:
        return f'"{self.name}"' + (f" in paper {self.paper}" if self.paper else "")


class Names(_Entry, frozen=True):
    names: Annotated[list[Text | Name], msgspec.Meta(min_length=2)]

    def each(self) -> list[Name]:
        return [Name(one) if isinstance(one, str) else one for one in self.names]


class Rename(Name, frozen=True, kw_only=True):
    to: Text


class Retype(Name, frozen=True, kw_only=True):
    type: str

    def __post_init__(self) -> None:
        _one_of("type", self.type, ENTITY_TYPES)


class Link(Name, frozen=True, kw_only=True):
    """The same thing elsewhere, as in Wikidata."""

    iri: str

    def __post_init__(self) -> None:
        if not is_iri(self.iri) or _PREFIXED_NAME.fullmatch(self.iri):
            raise ValueError(
                f'"{self.iri}" is no whole IRI. Write it out, without spaces, as in '
                "https://huggingface.co/datasets/openai/gsm8k"
            )


class Add(_Entry, frozen=True):
    """An entity that the extractor missed in a paper, or its right role there."""

    name: Text
    paper: Text
    type: str
    role: str = "uses"

    def __post_init__(self) -> None:
        _one_of("type", self.type, ENTITY_TYPES)
        _one_of("role", self.role, ROLES)


class DropFact(_Entry, frozen=True):
    head: Text
    relation: str
    tail: Text
    paper: Text | None = None

    def __post_init__(self) -> None:
        _one_of("relation", self.relation, RELATIONS)

    def __str__(self) -> str:
        return f"{self.head} {self.relation} {self.tail}"

    def ends(self) -> tuple[Name, Name]:
        return Name(self.head, self.paper), Name(self.tail, self.paper)


class AddFact(DropFact, frozen=True):
    evidence: Text | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.paper:
            raise ValueError("a fact needs the `paper` that states it")


class DropResult(_Entry, frozen=True):
    text: Text
    paper: Text


class InTopic(_Entry, frozen=True):
    paper: Text
    topic: Text

    def __post_init__(self) -> None:
        if not self.topic_id:
            topics = [one.id for one in TOPICS.values() if one.area]
            raise ValueError(
                f'"{self.topic}" is no topic of schema/topics.tsv.{suggestion(self.topic, topics)}'
            )

    @property
    def topic_id(self) -> str:
        """The topic goes by its id or its name."""
        wanted = self.topic.casefold().removeprefix("topic:")
        fitting = (one for one in TOPICS.values() if wanted in (one.id, one.name.casefold()))
        return next((one.id for one in fitting if one.area), "")


class Corrections(_Entry, frozen=True):
    merge: tuple[Names, ...] = ()
    apart: tuple[Names, ...] = ()
    rename: tuple[Rename, ...] = ()
    retype: tuple[Retype, ...] = ()
    drop: tuple[Name, ...] = ()
    add: tuple[Add, ...] = ()
    drop_fact: tuple[DropFact, ...] = ()
    add_fact: tuple[AddFact, ...] = ()
    drop_result: tuple[DropResult, ...] = ()
    drop_limitation: tuple[Name, ...] = ()
    add_topic: tuple[InTopic, ...] = ()
    drop_topic: tuple[InTopic, ...] = ()
    link: tuple[Link, ...] = ()

    def entries(self) -> list[tuple[str, _Entry]]:
        return [(table, one) for table in self.__struct_fields__ for one in getattr(self, table)]

    def names(self) -> set[str]:
        """All that the entries call things by."""
        names = {one.name for _, one in self.entries() if isinstance(one, Name | Add)}
        names |= {name.name for one in (*self.merge, *self.apart) for name in one.each()}
        return names | {end.name for one in (*self.drop_fact, *self.add_fact) for end in one.ends()}


def combined(files: Iterable[Corrections]) -> Corrections:
    """An entry that several files have counts once."""
    tables: dict[str, dict[str, _Entry]] = {}
    for file in files:
        for table, entry in file.entries():
            tables.setdefault(table, {})[repr(entry)] = entry
    merged: dict[str, Any] = {table: tuple(its.values()) for table, its in tables.items()}
    return Corrections(**merged)


def _one_of(field: str, value: str, options: tuple[str, ...]) -> None:
    if value not in options:
        hint = (
            " (a paper's own edges are mended with [[add]] and [[drop]])" if value in EDGES else ""
        )
        raise ValueError(f'{field} "{value}" is not one of {", ".join(options)}{hint}')


def parse_corrections(text: str, source: str = "The graph's corrections") -> Corrections:
    try:
        return msgspec.convert(tomllib.loads(text), Corrections)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise KGError(f"{source}: not valid TOML: {error}.") from error
    except msgspec.ValidationError as error:
        tables = ", ".join(f"[[{name}]]" for name in Corrections.__struct_fields__)
        raise KGError(
            f"{source}: {error}. The entries are {tables}; counting starts at 0."
        ) from error


def with_current_ids(corrections: Corrections, ids: Mapping[str, str]) -> Corrections:
    def moved(value: Any) -> Any:
        if isinstance(value, dict):
            return {k: ids.get(v, v) if k == "paper" else moved(v) for k, v in value.items()}
        return list(map(moved, value)) if isinstance(value, list | tuple) else value

    return msgspec.convert(moved(msgspec.to_builtins(corrections)), Corrections)
