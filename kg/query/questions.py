"""What a QUERY argument stands for: a question of the library, a file, or the text itself."""

import ast
import json
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from kg.errors import KGError, UsageError
from kg.files.shipped import shipped
from kg.query.table.rows import Rows
from kg.schema import ENTITY_TYPES, NODES
from kg.text.suggestions import suggestion

_NAME = re.compile(r"[\w-]+")
_PARAM_LINE = re.compile(r"^[ \t]*:param\b(.*)$", re.MULTILINE)
_DEFAULT = re.compile(r"\s*(\w+)\s*(?:=>|:)\s*(.+?)[\s;]*")
_NAME_LINE = re.compile(r"^// \$(\w+) names an? (.+)$", re.MULTILINE)


@dataclass(frozen=True)
class Question:
    text: str
    description: str
    defaults: dict[str, Any]
    name_types: dict[str, tuple[str, ...]]  # for each parameter that is a name, what it may name
    sparql: bool = False
    name: str = ""  # of a question of the library

    @property
    def in_library(self) -> bool:
        return bool(self.name)


def parse_question(text: str, place: str) -> Question:
    """The `:param` lines become empty ones, so that an engine's line numbers fit the file."""
    defaults = {}
    for line in _PARAM_LINE.finditer(text):
        try:
            if not (default := _DEFAULT.fullmatch(line[1])):
                raise ValueError(line[1])
            defaults[default[1]] = _literal(default[2])
        except (ValueError, SyntaxError, TypeError):
            number = text.count("\n", 0, line.start()) + 1
            raise KGError(
                f"{place}, line {number}: write a default as `:param name => 'DPO';`, "
                "with a string, a number, a list, true, false or null."
            ) from None
    name_types = {name: _types(words) for name, words in _NAME_LINE.findall(text) if _types(words)}
    description = text.partition("\n")[0].removeprefix("//").strip()
    return Question(_PARAM_LINE.sub("", text), description, defaults, name_types)


def _literal(text: str) -> Any:
    with suppress(ValueError):
        return json.loads(text)
    return ast.literal_eval(text)


def _types(words: str) -> tuple[str, ...]:
    found = re.findall(r"\w+", words)
    return ENTITY_TYPES * ("Entity" in found) + tuple(word for word in found if word in NODES)


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise KGError(f"{path}: cannot be read: {error.strerror}.") from error
    except UnicodeError:
        raise KGError(f"{path}: is not UTF-8 text.") from None


def _library(ending: str) -> dict[str, Path]:
    return dict(sorted((path.stem, path) for path in shipped("queries").glob(f"*{ending}")))


def _from_file(path: Path) -> Question:
    """A `.rq` file takes its parameters from the `.cypher` file beside it, where there is one."""
    text = _read(path)
    if path.suffix.lower() == ".cypher":
        return parse_question(text, str(path))
    twin = path.with_suffix(".cypher")
    declared = _from_file(twin) if twin.is_file() else Question("", "", {}, {})
    return replace(declared, text=text, sparql=True)


def find_question(query: str, sparql: bool) -> Question:
    word = query.strip()
    if _NAME.fullmatch(word):
        return ready_question(word, sparql)
    if _is_path(word):
        if sparql and word.lower().endswith(".cypher"):
            raise UsageError(f"{word} holds Cypher, so --sparql does not go with it.")
        return _from_file(Path(word))
    return (
        Question(query, "", {}, {}, sparql=True) if sparql else parse_question(query, "The query")
    )


def is_query_text(query: str) -> bool:
    """Whether `find_question` takes it as it stands, and so opens no file."""
    return not (_NAME.fullmatch(query.strip()) or _is_path(query.strip()))


def _is_path(text: str) -> bool:
    return "\n" not in text and text.lower().endswith((".cypher", ".rq"))


def ready_question(name: str, sparql: bool = False) -> Question:
    questions, twins = _library(".cypher"), _library(".rq")
    if name not in questions:
        raise KGError(
            f'No question is called "{name}".{suggestion(name, questions)} '
            "`kg query --list` shows them all."
        )
    if sparql and name not in twins:
        raise KGError(f'"{name}" has no SPARQL twin. These have one: {", ".join(twins)}.')
    return replace(_from_file((twins if sparql else questions)[name]), name=name)


def ready_questions() -> dict[str, Question]:
    return {name: _from_file(path) for name, path in _library(".cypher").items()}


def list_questions() -> Rows:
    def row(name: str, question: Question) -> list[str]:
        defaults = (f"{key}={_as_typed(value)}" for key, value in question.defaults.items())
        return [name, question.description, " ".join(defaults)]

    listed = (row(name, question) for name, question in ready_questions().items())
    return Rows(["name", "description", "parameters"], listed)


def _as_typed(value: Any) -> str:
    one_word = isinstance(value, str) and re.fullmatch(r"\S+", value)
    return value if one_word else json.dumps(value, ensure_ascii=False)
