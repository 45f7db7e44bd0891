import pytest

from kg.resolve.harvest.duplicates import join_duplicates
from kg.resolve.harvest.field import Field
from kg.resolve.occurrences import COINED
from tests.resolve.joining import papers

FOLDING, TRAFFIC = "Task|uses|protein structure folding", "Task|uses|traffic signal control"
MEMORY = "Model*|uses|Long Short-Term Memory|LSTM"


def are_joined(*groups, coined=False):
    """Each group is a paper's facts and how many say so; its first entity starts as a node."""
    records = papers(*(facts for facts, count in groups for _ in range(count)))
    field = Field(records)
    firsts = [one for one in field.occurrences if one.place == 0]
    firsts.sort(key=lambda one: int(one.paper[1:]))
    homes = [number for number, (_, count) in enumerate(groups) for _ in range(count)]
    for one, home in zip(firsts, homes, strict=True):
        one.node = f"{COINED if coined else 'name:'}{home}"
    entities = {node: one for node, one in field.entities().items() if one.occurrences[0] in firsts}
    join_duplicates(entities, field.contexts)
    return firsts[0].node == firsts[-1].node


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Benchmark*|uses|Video-MME", "Benchmark*|uses|VideoMME", True),
        ("Benchmark*|uses|EPIC-KITCHENS", "Benchmark*|uses|EPIC-Kitchens", True),
        ("Task|uses|cross-modal alignment", "Method|uses|cross-modal alignment", True),
        ("Model*|uses|Chameleon", "Method*|uses|Chameleon", False),
        (MEMORY, "Model*|uses|long short-term memory network|LSTM", True),
        ("Model|uses|vision-language model|VLM", "Model|uses|video-language model|VLM", False),
        (f"{MEMORY}; {FOLDING}", f"Model*|uses|LSTM; {FOLDING}", True),
        (f"{MEMORY}; {FOLDING}", f"Model*|uses|LSTM; {TRAFFIC}", False),
        (f"{MEMORY}; {FOLDING}", f"Benchmark*|uses|LSTM; {FOLDING}", False),
        (f"Method*|uses|Lion; {FOLDING}", f"Method*|uses|Lion; {FOLDING}", True),
        (f"Method*|uses|Lion; {FOLDING}", f"Method*|uses|Lion; {TRAFFIC}", False),
    ],
)
def test_two_established_entities(one, other, expected):
    assert are_joined((one, 3), (other, 3)) == expected


def test_a_name_far_commoner_than_its_long_form_stays_apart():
    assert not are_joined((f"{MEMORY}; {FOLDING}", 3), (f"Model*|uses|LSTM; {FOLDING}", 10))


def test_a_few_users_on_another_subject_go_with_the_only_sense_unless_they_coined_it():
    groups = (f"Model*|uses|Mamba; {FOLDING}", 9), (f"Model*|uses|Mamba; {TRAFFIC}", 3)
    assert are_joined(*groups)
    assert not are_joined(*groups, coined=True)
