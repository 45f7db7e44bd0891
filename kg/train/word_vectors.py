"""Trains the word vectors of `kg search`: python -m kg.train.word_vectors TEXTS...

They start as a sentence encoder's vectors of single words, which know everyday synonyms. Then
they learn the field's own, from finding the abstract that a sentence was taken out of.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

from kg.errors import KGError
from kg.files.atomic import replacing
from kg.query.search.stems import stems_of, words_of
from kg.query.search.vectors import SHIPPED, Floats, save_vectors, unit
from kg.read import read_input
from kg.records import Paper
from kg.text.sentences import split_sentences

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_SIZE = 256
_FEWEST_PAPERS = 3
_COMMON_STEMS = 8000  # the commonest, which the axes are fitted on
_BATCH = 1024
_STEPS = 250  # with more, the vectors forget the everyday synonyms
_LEARNING_RATE = 0.006
_SHARPNESS = 15
_TITLE_SHARE = 0.25
_HIDDEN_SHARE = 0.5  # of a sentence's words, which are taken out of the whole abstract

Sentences = list[NDArray[np.int64]]  # each as rows of the table of vectors
Bag = tuple[NDArray[np.int64], NDArray[np.float64]]  # rows, and how much each counts


def _vocabulary(texts: list[str], everyday: list[str]) -> tuple[dict[str, str], Floats]:
    """Each stem with its commonest word, the commonest stem first; and how rare each is."""
    papers = Counter(word for text in texts for word in dict.fromkeys(words_of(text)))
    words = [word for word, _ in papers.most_common()] + [w for w in everyday if w not in papers]
    is_everyday = set(everyday).__contains__
    commonest: dict[str, str] = {}
    uses, kept = Counter[str](), set[str]()
    for word, stems in zip(words, stems_of(words), strict=True):
        if len(stems) == 1 and len(word) > 1 and not word.isdigit():
            commonest.setdefault(stems[0], word)
            uses[stems[0]] += papers[word]
            if is_everyday(word) or uses[stems[0]] >= _FEWEST_PAPERS:
                kept.add(stems[0])
    vocabulary = {stem: word for stem, word in commonest.items() if stem in kept}
    rarity = np.log(1 + len(texts) / (np.array([uses[stem] for stem in vocabulary]) + 30))
    return vocabulary, (rarity / rarity.max()).astype(np.float32)


def _starting_vectors(texts: list[str], encoder: str) -> tuple[list[str], Floats]:
    tokenizer, model = AutoTokenizer.from_pretrained(encoder), AutoModel.from_pretrained(encoder)
    pieces = tokenizer.convert_ids_to_tokens(range(len(tokenizer)))
    vocabulary, rarity = _vocabulary(texts, [one for one in pieces if one.isalpha()])
    tokens = tokenizer(list(vocabulary.values()))["input_ids"]
    lengths = np.array([len(one) for one in tokens])
    # What the encoder makes of a word, and what it is given for it.
    views = np.zeros((2, len(tokens), model.config.hidden_size), dtype=np.float32)
    with torch.inference_mode():
        for length in set(lengths):
            rows = np.flatnonzero(lengths == length)
            for batch in np.array_split(rows, len(rows) // 256 + 1):
                ids = torch.tensor([tokens[row] for row in batch])
                views[0, batch] = model(ids).last_hidden_state.mean(1).numpy()
                views[1, batch] = model.get_input_embeddings()(ids[:, 1:-1]).mean(1).numpy()
    both = unit(views - views[:, :_COMMON_STEMS].mean(axis=1, keepdims=True)).sum(axis=0)
    axes = np.linalg.svd(both[:_COMMON_STEMS], full_matrices=False)[2][:_SIZE]
    return list(vocabulary), unit(both @ axes.T) * rarity[:, None] * 1.5


def _as_sentences(texts: list[str], stems: list[str]) -> Iterator[Sentences]:
    rows = {stem: row for row, stem in enumerate(stems)}
    split = [[text[slice(*span)] for span in split_sentences(text)] for text in texts]
    stemmed = iter(stems_of([sentence for sentences in split for sentence in sentences]))
    for sentences in split:
        known = ([rows[s] for s in one if s in rows] for one in islice(stemmed, len(sentences)))
        if len(long_enough := [np.array(one) for one in known if len(one) > 2]) > 3:
            yield long_enough


def _pair(sentences: Sentences, random: np.random.Generator) -> tuple[Bag, Bag]:
    """One sentence, and the rest of its paper."""
    place = 0 if random.random() < _TITLE_SHARE else int(random.integers(len(sentences)))
    asked = np.unique(sentences[place])
    rest = np.concatenate(sentences[:place] + sentences[place + 1 :])
    hidden = asked[random.random(len(asked)) < _HIDDEN_SHARE]
    rows, counts = np.unique(rest[~np.isin(rest, hidden)], return_counts=True)
    return (asked, np.ones(len(asked))), (rows, np.sqrt(counts))


def _embedded(bags: tuple[Bag, ...], table: torch.Tensor) -> torch.Tensor:
    rows, counts = (torch.tensor(np.concatenate(part)) for part in zip(*bags, strict=True))
    starts = torch.tensor(np.cumsum([0, *(len(bag[0]) for bag in bags[:-1])]))
    sums = functional.embedding_bag(
        rows, table, starts, mode="sum", per_sample_weights=counts.float()
    )
    return functional.normalize(sums)


def _fit(start: Floats, papers: list[Sentences]) -> Floats:
    table = torch.tensor(start, requires_grad=True)
    optimizer = torch.optim.Adam([table], lr=_LEARNING_RATE, eps=1e-5, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, _STEPS)
    random = np.random.default_rng(0)
    for _ in range(_STEPS):
        batch = random.choice(len(papers), _BATCH, replace=False)
        asked, rest = zip(*(_pair(papers[place], random) for place in batch), strict=True)
        scores = _embedded(asked, table) @ _embedded(rest, table).T * _SHARPNESS
        optimizer.zero_grad()
        functional.cross_entropy(scores, torch.arange(_BATCH)).backward()
        optimizer.step()
        schedule.step()
    fitted: Floats = table.detach().numpy()
    return fitted


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m kg.train.word_vectors", description=__doc__)
    parser.add_argument("texts", nargs="+", help="abstracts, as for `kg build`")
    parser.add_argument("--encoder", default=ENCODER)
    parser.add_argument("--out", type=Path, default=SHIPPED)
    arguments = parser.parse_args()
    records = (record for source in arguments.texts for record in read_input(source))
    texts = [record.text for record in records if isinstance(record, Paper)]
    stems, start = _starting_vectors(texts, arguments.encoder)
    if len(papers := list(_as_sentences(texts, stems))) < _BATCH:
        raise KGError(f"This needs at least {_BATCH:,} abstracts, and has {len(papers):,}.")
    with replacing(arguments.out) as scratch:
        save_vectors(scratch, stems, _fit(start, papers))
    print(f"Wrote {arguments.out}: {len(stems):,} stems, from {len(papers):,} abstracts")


if __name__ == "__main__":
    try:
        main()
    except (KGError, OSError) as error:
        sys.exit(f"kg.train.word_vectors: {error}")
