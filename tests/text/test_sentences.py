import pytest

from kg.text.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Moss is slow.", "We propose MossNet.", "However, it wilts."],
        ["We study growth rates (GR).", "A dry run helps LLMs.", "MossNet does not."],
        ["Can moss plan?", "To find out, we ask it.", "TIDE answers well."],
        ['It is called "moss".', "Our gain is 12%.", "Finally, it ends."],
    ],
)
@pytest.mark.parametrize("glue", ["", " "])
def test_sentences_part_with_or_without_a_space(sentences, glue):
    text = glue.join(sentences)
    assert [text[start:end] for start, end in split_sentences(text)] == sentences


@pytest.mark.parametrize(
    "text",
    [
        "We propose Dr.Moss for growth, e.g.Lichen and ML.GROWTH data.",
        "We release Moss.Farm today, and Moss.Farm is free.",
        "See https://example.org/moss.Net for code by J.Sample and others.",
        "It runs on Node.js and MossBoost.QL alike.",
    ],
)
def test_a_full_stop_inside_a_name_ends_nothing(text):
    assert split_sentences(text) == [(0, len(text))]
