from dataclasses import replace

import pytest

from kg.errors import KGError
from kg.resolve import resolve
from kg.resolve.corrections import read_corrections
from kg.store.identity import paper_id
from tests.resolve.joining import Joined
from tests.support import stated

FACTS = (
    "Method*|proposes|CalmD; Method*|uses|DPO; Benchmark*|uses|HarmBench; "
    "R|CalmD|OUTPERFORMS|DPO; N|CalmD|HarmBench|-|12%|gain|DPO",
    "Method*|uses|Calm Decoder",
    "Method*|uses|DPO",
    "Method*|uses|dpo",
)
MERGE = 'merge = [{names = ["CalmD", "Calm Decoder"]}]\n'
BEATS = 'head = "CalmD", relation = "OUTPERFORMS", tail = "DPO"'


def corrected(text):
    return Joined(*FACTS, corrections=text)


def test_merge():
    joined = corrected(MERGE)
    assert joined.of(0) == joined.of(1)
    assert joined.of(0).id == corrected("").of(0).id
    assert "Calm Decoder: correction: merged" in joined.of(0).properties["joined"]


@pytest.mark.parametrize("other", ['"dpo"', '{name = "DPO", paper = "p3"}'])
def test_apart(other):
    joined = corrected(f'apart = [{{names = ["DPO", {other}]}}]')
    assert (joined.of(2).properties["papers"], joined.of(3).properties["papers"]) == (2, 1)


def test_rename_and_retype_keep_the_id():
    node = corrected(
        'rename = [{name = "dpo", to = "D.P.O."}]\nretype = [{name = "DPO", type = "Model"}]'
    ).of(2)
    assert (node.id, node.type, node.properties["name"]) == ("dpo", "Model", "D.P.O.")


def test_drop_takes_the_entitys_facts_along():
    joined = corrected('drop = [{name = "CalmD"}, {name = "DPO", paper = "p2"}]')
    assert {node.type for node in joined.nodes.values()} == {"Paper", "Method", "Benchmark"}
    assert not joined.links("relation")
    assert joined.nodes["dpo"].properties["papers"] == 2


def test_facts_and_results_are_dropped_and_added():
    joined = corrected(
        f"drop_fact = [{{{BEATS}}}]\n"
        'add_fact = [{head = "CalmD", relation = "BASED_ON", tail = "DPO", paper = "p0"}]\n'
        'drop_result = [{text = "12%", paper = "p0"}]'
    )
    assert joined.links("relation") == {("CalmD", "BASED_ON", "DPO")}
    [edge] = [edge for edge in joined.edges if edge.type == "BASED_ON"]
    assert edge.properties["evidence"].startswith("It has CalmD")
    assert not joined.resolution.unmatched
    assert "Result" not in {node.type for node in joined.nodes.values()}


def test_add_gives_a_missed_entity_or_the_right_role():
    joined = corrected(
        'add = [{name = "DPO", paper = "p0", type = "Method", role = "baseline"},'
        '{name = "gain", paper = "p0", type = "Metric"}]'
    )
    assert {link[1:] for link in joined.links("role")} >= {
        ("COMPARES_WITH", "DPO"),
        ("REPORTS", "gain"),
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('drop = [{name = "HarmBnch"}]', "The nearest names: HarmBench"),
        ('drop = [{name = "DPO", paper = "p9"}]', "no paper has the id p9"),
        ('merge = [{names = ["DPO", "Calm Decodr"]}]', "Calm Decoder"),
        ('add = [{name = "PPO", paper = "p0", type = "Method"}]', 'does not say "PPO"'),
        ('add = [{name = "Harm", paper = "p0", type = "Task"}]', 'does not say "Harm"'),
        ('drop_fact = [{head = "DPO", relation = "IS_A", tail = "CalmD"}]', "no paper says"),
        (
            'add_fact = [{head = "DPO", relation = "USED_FOR", tail = "CalmD", paper = "p0"}]',
            "cannot go",
        ),
        ('drop_result = [{text = "13%", paper = "p0"}]', 'claims no "13%"'),
    ],
)
def test_an_entry_that_matches_nothing_is_reported_and_changes_nothing(text, message):
    resolution = corrected(text).resolution
    [line] = resolution.unmatched
    assert message in line
    assert resolution.data == corrected("").resolution.data


@pytest.mark.parametrize(
    "text",
    [
        MERGE + 'apart = [{names = ["Calm Decoder", "CalmD"]}]',
        MERGE + 'drop = [{name = "CalmD"}]',
        MERGE + 'rename = [{name = "CalmD", to = "A"}, {name = "Calm Decoder", to = "B"}]',
        'merge = [{names = ["X", "Y"]}, {names = ["Y", "Z"]}]\napart = [{names = ["X", "Z"]}]',
        'merge = [{names = ["DPO", "dpo"]}]\napart = [{names = ["DPO", "dpo"]}]',
        'retype = [{name = "DPO", type = "Model"}, {name = "dpo", type = "Task"}]',
        'drop = [{name = "DPO"}]\nrename = [{name = "DPO", to = "A"}]',
        f'drop_fact = [{{{BEATS}}}]\nadd_fact = [{{{BEATS}, paper = "p0"}}]',
    ],
)
def test_contradictions_are_found(text):
    assert "contradict each other" in corrected(text).resolution.contradictions[0]


def test_an_entry_follows_its_paper_to_a_better_id():
    paper, found = stated("We use DPO.", "Method*|uses|DPO")
    text = f'drop = [{{name = "DPO", paper = "{paper_id(paper)}"}}]'
    resolution = resolve([(paper, found), (replace(paper, doi="10.1000/x"), found)], text)
    assert ([node.id for node in resolution.data.nodes], resolution.unmatched) == (
        ["10.1000/x"],
        [],
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[merge]\n", "not valid TOML.*line 1"),
        ("[[marge]]\n", "unknown field `marge`"),
        ('[[merge]]\nnames = ["A"]', "length >= 2"),
        ('[[retype]]\nname = "A"\ntype = "Dataset"', "not one of Method, Model"),
        ('[[add_fact]]\nhead = "A"\nrelation = "IS_A"\ntail = "B"', "needs the `paper`"),
    ],
)
def test_a_malformed_file_is_named(tmp_path, text, message):
    file = tmp_path / "mine.toml"
    file.write_text(text, encoding="utf-8-sig")
    with pytest.raises(KGError, match=f"mine.toml: .*{message}"):
        read_corrections(file)
