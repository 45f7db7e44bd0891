"""No correction goes unless the user takes it away."""

import shutil
from pathlib import Path

import pytest

import kg
from tests.small_graph import small_graph

KEPT = """MATCH (e:Entity) WHERE e.name STARTS WITH 'My ' RETURN e.name AS name ORDER BY name"""


def renaming(file, *names):
    entries = (f'[[rename]]\nname = "{name}"\nto = "My {name}"\n' for name in names)
    file.write_text("".join(entries), encoding="utf-8")
    return file


def renamed(graph, *files):
    return [row["name"][3:] for row in kg.build([], graph, corrections=files).query(KEPT)]


@pytest.fixture
def graph(tmp_path):
    (tmp_path / "project").mkdir()
    return small_graph(tmp_path / "project/graph.kg").path


def test_another_file_adds_and_the_same_file_replaces_its_own(graph, tmp_path):
    first, second = graph.with_name("fixes.toml"), tmp_path / "fixes.toml"
    assert renamed(graph, renaming(first, "DPO", "PPO")) == ["DPO", "PPO"]
    assert renamed(graph, renaming(second, "RLHF", "PPO")) == ["DPO", "PPO", "RLHF"]
    assert renamed(graph, renaming(first, "GSM8K")) == ["GSM8K", "PPO", "RLHF"]
    for _ in range(2):
        assert renamed(graph, renaming(second)) == ["GSM8K"]


def test_every_flag_counts_and_the_summary_lists_the_files(graph, command):
    files = [renaming(graph.with_name(f"{name}.toml"), name) for name in ("DPO", "PPO")]
    _, out, _ = command("build", "--corrections", files[0], "--corrections", files[1], "-g", graph)
    assert "Corrections kept: 1 from DPO.toml, 1 from PPO.toml." in out
    assert len(kg.open(graph).query(KEPT)) == 2


def test_only_a_lone_new_empty_file_clears_all(graph):
    first, empty = renaming(graph.with_name("a.toml"), "DPO"), renaming(graph.with_name("no.toml"))
    second = renaming(graph.with_name("b.toml"), "PPO")
    renamed(graph, first)
    first.unlink()
    assert renamed(graph, second, renaming(graph.with_name("later.toml"))) == ["DPO", "PPO"]
    cleared = kg.build([], graph, corrections=empty)
    assert (cleared.query(KEPT), "Cleared 2 corrections" in str(cleared.summary)) == ([], True)


def test_a_file_is_still_the_same_when_it_or_its_project_has_moved(graph, tmp_path):
    renamed(graph, renaming(graph.with_name("fixes.toml"), "DPO", "PPO", "RLHF"))
    graph = graph.parent.rename(tmp_path / "moved") / graph.name
    assert renamed(graph, renaming(graph.with_name("fixes.toml"), "GSM8K", "DPO")) == [
        "DPO",
        "GSM8K",
    ]
    graph = graph.rename(tmp_path / graph.name)
    assert renamed(graph, renaming(tmp_path / "moved/fixes.toml", "DPO")) == ["DPO"]


def test_files_that_contradict_each_other_are_named(graph):
    renamed(graph, renaming(graph.with_name("a.toml"), "DPO"))
    other = graph.with_name("b.toml")
    other.write_text('drop = [{name = "DPO"}]', encoding="utf-8")
    with pytest.raises(kg.KGError, match=r"contradict.*a\.toml and b\.toml"):
        renamed(graph, other)


def test_the_corrections_of_format_1_stay_until_their_own_file_comes(tmp_path):
    old = Path(shutil.copy(Path(__file__).parents[1] / "promises/format-1.kg", tmp_path))
    other = kg.build([], old, corrections=renaming(tmp_path / "other.toml", "DPO"))
    assert other.summary.corrections == {"": 1, "other.toml": 1}
    own = renaming(tmp_path / "own.toml", "HarmBench")
    with own.open("a", encoding="utf-8") as file:
        file.write('[[rename]]\nname = "CalmD"\nto = "Calm Decoder"\n')
    assert kg.build([], old, corrections=own).summary.corrections == {
        "other.toml": 1,
        "own.toml": 2,
    }
