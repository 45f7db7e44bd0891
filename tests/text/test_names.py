import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.text.names import singular, spelling_key
from kg.text.suggestions import nearest_names
from kg.text.wording import wording_key

seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)
STEMS = st.sampled_from(["GPT", "OPT", "Qwen", "Stable Diffusion"])
NUMBERS = st.from_regex(r"[1-9][0-9]?(\.[1-9])?", fullmatch=True)


@seeded
@given(STEMS, NUMBERS, st.sampled_from(["", "B"]), st.sampled_from(["", " ", "-", "_"]))
def test_a_number_keeps_its_point_under_any_joint(stem, number, size, joint):
    name = f"{stem}-{number}{size}"
    assert spelling_key(f"{stem.lower()}{joint}{number}{size}") == spelling_key(name)
    other = name.replace(".", "")
    assert (spelling_key(other) == spelling_key(name)) == (other == name)
    assert (wording_key(other, {}) == wording_key(name, {})) == (other == name)


@pytest.mark.parametrize(
    "pair",
    "LLMs:LLM policies:policy losses:loss loss:loss biases:bias 3DGS:3DGS caches:cache "
    "approaches:approach robotics:robotics series:series".split(),
)
def test_the_plural_rule(pair):
    word, single = pair.split(":")
    assert singular(word) == single


def test_suggestions_tell_sizes_apart():
    assert set(nearest_names("OPT-1.4B", ["OPT-13B", "OPT-1.3B"])) == {"OPT-13B", "OPT-1.3B"}
