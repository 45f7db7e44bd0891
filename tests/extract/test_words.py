import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.extract.decode.comparisons import stance
from kg.extract.features.links import find_links
from kg.extract.features.numbers import find_numbers
from kg.extract.features.words import candidates, split_words
from kg.text.sentences import split_sentences


def keys(text):
    words = split_words(text)
    spans = candidates(words)
    return {
        words.between(*ends): key
        for *ends, key in zip(spans.first, spans.last, spans.key, strict=True)
    }


def test_sentences_survive_abbreviations_numbers_and_a_title():
    text = (
        "Why? A Title\nDr. DPO gains 1.5 points vs. DPO, e.g. On MATH. mPLUG does not. 3D is hard."
    )
    assert [text[start:end] for start, end in split_sentences(text)] == [
        "Why? A Title",
        "Dr. DPO gains 1.5 points vs. DPO, e.g. On MATH.",
        "mPLUG does not.",
        "3D is hard.",
    ]


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(st.sampled_from("aB1 .\n-(%²") | st.characters(), max_size=60))
def test_words_and_sentences_lose_nothing(text):
    words, packed = split_words(text), "".join(text.split())
    assert "".join(words.strings) == packed
    assert "".join("".join(text[start:end].split()) for start, end in words.sentences) == packed
    spans = candidates(words)
    assert (words.sentence[spans.first] == words.sentence[spans.last]).all()


def test_a_key_ignores_case_hyphens_and_plurals_but_not_signs():
    found = keys("Fine-Tuning finetunings and Min-K%++ or Min-K% with in-context learning")
    assert found["Fine-Tuning"] == found["finetunings"]
    assert found["Min-K%++"] != found["Min-K%"]
    assert "in-context learning" in found
    assert "Min-K% with" not in found


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("by up to 13.0 points on", [("13.0 points", 13.0, "points", "up to")]),
        ("by an average of 36.7% with", [("36.7%", 36.7, "%", "on average")]),
        ("is 2.5x faster on average", [("2.5x", 2.5, "×", "on average")]),
        ("by 18.35% and 46.24%.", [("18.35%", 18.35, "%", None), ("46.24%", 46.24, "%", None)]),
        ("gains of 6% to 30%", [("6% to 30%", 6, "%", None)]),
        ("rises from 6% to 30%", [("6%", 6, "%", None), ("30%", 30, "%", None)]),
        ("runs 2-3× as fast", [("2-3×", 2, "×", None)]),
        (
            "~1,200 FPS and +0.4 dB",
            [("1,200 FPS", 1200, "FPS", "about"), ("+0.4 dB", 0.4, "dB", None)],
        ),
        ("GPT-4, Llama-3.1-8B, GSM8K and 3D", []),
    ],
)
def test_numbers(text, expected):
    assert [
        (text[n.start : n.end], n.value, n.unit, n.qualifier) for n in find_numbers(text)
    ] == expected


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("Code is at https://github.com/a/b.", "https://github.com/a/b"),
        ("See the page (https://a.example/x_(y)).", "https://a.example/x_(y)"),
        ("Code: github.com/a/b, with data.", "https://github.com/a/b"),
        ("Videos at calm.github.io/demo/.", "https://calm.github.io/demo/"),
    ],
)
def test_links_lose_the_sentences_punctuation(text, link):
    assert find_links(f"{text} See https://doi.org/10.1000/1.") == (link,)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("It outperforms both A and X", 1),
        ("It not only outperforms X", 1),
        ("It matches or surpasses X", 1),
        ("It outperforms or matches X", 1),
        ("It beats A and is on par with X", -1),
        ("It does not consistently outperform X", -1),
        ("It fails to beat X", -1),
        ("It is outperformed by X", -1),
        ("It beats A. We also run X", 0),
    ],
)
def test_a_comparison_is_told_from_its_denial(sentence, expected):
    words = split_words(sentence)
    assert stance(words, len(words) - 1) == expected
