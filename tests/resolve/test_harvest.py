import pytest

from kg.resolve.context import Contexts
from kg.resolve.entities import gather_entities
from kg.resolve.harvest.duplicates import join_duplicates
from kg.resolve.lexicon import Lexicon
from kg.resolve.occurrences import COINED, find_occurrences
from kg.resolve.synonyms import Synonyms
from tests.resolve.joining import papers

FOLDING, TRAFFIC = "Task|uses|protein structure folding", "Task|uses|traffic signal control"
MEMORY = "Model*|uses|Long Short-Term Memory|LSTM"


def are_joined(*groups, coined=False):
    """Each group is a paper's facts and how many say so; its first entity starts as a node."""
    records = papers(*(facts for facts, count in groups for _ in range(count)))
    occurrences, none = find_occurrences(records), Lexicon()
    firsts = [one for one in occurrences if one.place == 0]
    homes = [number for number, (_, count) in enumerate(groups) for _ in range(count)]
    synonyms = Synonyms(occurrences, none)
    for one, home in zip(firsts, homes, strict=True):
        one.node = f"{COINED if coined else 'name:'}{home}"
        one.main_names = tuple(map(synonyms.name, one.names))
    entities = gather_entities(firsts, synonyms, none)
    join_duplicates(entities, Contexts(records, none))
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
