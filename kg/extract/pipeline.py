"""The spaCy pipeline: our tokenizer, then the extractor."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import msgspec
import numpy as np
from spacy.lang.en import English
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import DummyTokenizer, filter_spans
from spacy.vocab import Vocab

from kg.extract.decode.facts import extraction
from kg.extract.decode.links import find_links
from kg.extract.features.words import split_words
from kg.extract.model import load_model
from kg.extract.weights import weights_folder
from kg.records import Extraction

_TEXT, _FACTS = "kg_text", "kg_extraction"
_words_of = lru_cache(maxsize=16)(split_words)  # the tokenizer and the extractor both ask

# Plain lists and dicts are what is stored, so that a Doc can be saved and sent between processes.
Doc.set_extension(
    "extraction",
    getter=lambda doc: msgspec.convert(doc.user_data.get(_FACTS, {}), Extraction),
    force=True,
)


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


class Extractor:
    """Sets `doc.ents`, and `doc._.extraction` with the roles, relations and results."""

    def __init__(self, folder: Path) -> None:
        self._model, self._calibration = load_model(folder)

    def __call__(self, doc: Doc) -> Doc:
        text = doc.user_data.pop(_TEXT, None) or doc.text  # which is slow to put together
        found, mentions = Extraction(), list[Span | None]()
        if logits := self._model.judge(_words_of(text)):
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
                for row in logits.groups[one.item]
            ]
        doc.set_ents(filter_spans(filter(None, mentions)))
        doc.user_data[_FACTS] = msgspec.to_builtins(replace(found, code=find_links(text)))
        return doc


@Language.factory(
    "kg_extractor", default_config={"model": None}, assigns=["doc.ents", "doc._.extraction"]
)
def _make_extractor(nlp: Language, name: str, model: str | None) -> Extractor:
    return Extractor(weights_folder(model))


def make_pipeline(model: str | None, *, lean: bool = False) -> Language:
    """A `lean` one leaves out tokens' attributes, such as `is_stop`, which a build never reads."""
    nlp = English(Vocab() if lean else True, create_tokenizer=lambda nlp: WordTokenizer(nlp.vocab))
    nlp.add_pipe("kg_extractor", config={"model": model})
    return nlp
