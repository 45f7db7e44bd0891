"""Which of a search's words name authors."""

from collections import Counter
from itertools import pairwise

from kg.query.search.index import Index
from kg.query.search.stems import stems_of, words_of
from kg.query.search.vectors import shipped_vectors

_USUAL_STEMS = 8000


def _is_rare(word: str) -> bool:
    return shipped_vectors().rarity(stems_of([word])[0]) > _USUAL_STEMS


def split_authors(index: Index, text: str, words: list[str]) -> tuple[Counter[int], list[str]]:
    """How many of the words each paper's authors have, and the words that name no author."""
    papers: Counter[int] = Counter()
    names: set[str] = set()
    for pair in pairwise(words):
        given, family = (f'"{word}"' for word in pair)
        # One word may stand between them: a middle name.
        if given != family and (found := index.matching(f"authors: NEAR({given} {family}, 1)")):
            papers.update(found.keys())
            names.update(pair)
    capitalised = words_of(" ".join(word for word in text.split() if word.istitle()))
    for word in set(words) - names:
        if having := index.saying([word], "authors"):
            in_texts = len(index.saying([word]))
            # "song generation" asks for no author, but "Song diffusion" and "levine rl" do.
            looks_like_name = word in capitalised or len(words) == 1 or _is_rare(word)
            if not in_texts or (looks_like_name and len(having) > 4 * in_texts):
                papers.update(having)
                names.add(word)
    return papers, [word for word in words if word not in names]
