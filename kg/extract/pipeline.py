"""The spaCy pipeline: our tokenizer, then the extractor.

spaCy finds both through the entry points in pyproject.toml, and so imports this module into
every program that makes a pipeline. Importing it must change nothing else.
"""

import shutil
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Self, cast

import msgspec
import numpy as np
from spacy.lang.en import English
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import DummyTokenizer, filter_spans, registry
from spacy.vocab import Vocab

from kg.extract.decode.calibration import Calibration
from kg.extract.decode.facts import extraction
from kg.extract.features.links import find_links
from kg.extract.features.words import split_words
from kg.extract.model import Model, load_model
from kg.extract.weights import FILES, weights_folder
from kg.files.atomic import replacing
from kg.records import Extraction

_TOKENIZER = "kg.WordTokenizer.v1"
_TEXT, _FACTS = "kg_text", "kg_extraction"
_words_of = lru_cache(maxsize=16)(split_words)  # the tokenizer and the extractor both ask


def _extraction_of(doc: Doc) -> Extraction:
    """Plain lists and dicts are stored, so that a Doc can be saved and sent between processes."""
    return msgspec.convert(doc.user_data.get(_FACTS, {}), Extraction)


class WordTokenizer(DummyTokenizer):
    """Splits at every mark, since a name may end at any: "LLM" in "LLM-based"."""

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab

    def __call__(self, text: str) -> Doc:
        words = _words_of(text)
        strings: list[str] = []
        spaces: list[bool] = []
        starts = [0]
        done = sentence = 0
        places = zip(words.strings, words.start.tolist(), words.sentence.tolist(), strict=True)
        for word, start, own_sentence in [*places, ("", len(text), 0)]:
            if spaces and text[done : done + 1] == " ":
                spaces[-1], done = True, done + 1
            if done < start:  # any other white space is a token, as in spaCy's own tokenizer
                strings.append(text[done:start])
                spaces.append(False)
            if own_sentence > sentence:
                starts.append(len(strings))
            if word:
                strings.append(word)
                spaces.append(False)
            done, sentence = start + len(word), own_sentence
        doc = Doc(self.vocab, words=strings, spaces=spaces, user_data={_TEXT: text})
        marks = np.full(len(strings), -1, dtype=np.int64)
        marks[starts[: len(strings)]] = 1
        return doc.from_array(["SENT_START"], marks.astype(np.uint64))  # type: ignore[arg-type]


def create_tokenizer() -> Callable[[Language], WordTokenizer]:
    return lambda nlp: WordTokenizer(nlp.vocab)


registry.tokenizers.register(_TOKENIZER, func=create_tokenizer)


class Extractor:
    """Sets `doc.ents`, and `doc._.extraction` with the roles, relations and results."""

    def __init__(self, model: str | None) -> None:
        """Loads nothing yet: `spacy.load` gives a `model` that may be gone, then its own copy."""
        self._folder = None if model is None else Path(model).absolute()
        Doc.set_extension("extraction", getter=_extraction_of, force=True)

    @cached_property
    def _model(self) -> Model:
        return load_model(weights_folder(self._folder))[0]

    @cached_property
    def _calibration(self) -> Calibration:
        return load_model(weights_folder(self._folder))[1]

    def load(self, folder: Path | None) -> Self:
        self._folder = folder
        self._model, self._calibration = load_model(weights_folder(folder))
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        source = weights_folder(self._folder)
        Path(path).mkdir(exist_ok=True)
        for name in FILES:
            with replacing(Path(path, name)) as scratch:
                shutil.copyfile(source / name, scratch)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self.load(Path(path).absolute())

    def __getstate__(self) -> dict[str, Any]:
        """ONNX sessions cannot be pickled, so a new process loads its own."""
        return {"_folder": self._folder}

    def __call__(self, doc: Doc) -> Doc:
        text = doc.user_data.pop(_TEXT, None) or doc.text  # which is slow to put together
        found, mentions = Extraction(), list[Span | None]()
        if logits := self._model.predict(_words_of(text)):
            found, kept = extraction(logits, self._calibration)
            words, spans = logits.text.words, logits.text.spans
            mentions = [
                doc.char_span(
                    words.start[spans.first[row]],
                    words.end[spans.last[row]],
                    one.entity.type,
                    alignment_mode="expand",
                )
                for one in kept
                if not one.entity.anonymous
                for row in logits.groups[one.item]
            ]
        doc.set_ents(_over(doc.ents, filter_spans(filter(None, mentions))))
        doc.user_data[_FACTS] = msgspec.to_builtins(replace(found, code=find_links(text)))
        return doc


def _over(earlier: Iterable[Span], own: list[Span]) -> list[Span]:
    """What an earlier component found stays, except where our entities overlap it."""
    return own + [
        span
        for span in earlier
        if all(span.end <= one.start or one.end <= span.start for one in own)
    ]


@Language.factory(
    "kg_extractor", default_config={"model": None}, assigns=["doc.ents", "doc._.extraction"]
)
def create_extractor(nlp: Language, name: str, model: str | None) -> Extractor:
    return Extractor(model)


def make_pipeline(model: str | None, *, lean: bool = False) -> Language:
    """A `lean` one leaves out tokens' attributes, such as `is_stop`, which a build never reads."""
    nlp = English(Vocab() if lean else True, create_tokenizer=create_tokenizer())
    nlp.config["nlp"]["tokenizer"] = {"@tokenizers": _TOKENIZER}  # for `spacy.load`
    extractor = cast(Extractor, nlp.add_pipe("kg_extractor", config={"model": model}))
    extractor.load(None if model is None else Path(model).absolute())  # a bad folder fails here
    return nlp
