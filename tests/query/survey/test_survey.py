"""What a survey is understood to be about, and which papers it lists."""

import json
import shutil
from pathlib import Path

import pytest

import kg
from kg.store.graph_file import open_store
from tests.support import graph_of, stated


def paper(id, abstract, facts, **metadata):
    return stated(abstract, facts, id=id, **{"year": 2025, "venue": "ICLR"} | metadata)


def extending_dpo(number, facts="", **metadata):
    name = f"Pref{number}X"
    return paper(
        f"dpo{number}",
        f"DPO overfits. We propose {name}, a preference optimization loss based on DPO. "
        "It beats PPO on AlpacaEval.",
        f"""Method*|proposes|{name}\nMethod*|uses|DPO\nMethod*|baseline|PPO
        Benchmark*|uses|AlpacaEval\nR|{name}|BASED_ON|DPO\nL|DPO|0\nS|method|0|1|2
        T|preference-optimization\n{facts}""",
        **metadata,
    )


@pytest.fixture(scope="module")
def field(tmp_path_factory):
    rewards = "S|method|-|0|-\nT|preference-optimization|reward-modeling"
    papers = [
        *map(extending_dpo, range(3)),
        extending_dpo(3, year=2024, venue="ICML"),
        paper("reward1", "We ensemble reward models.", rewards),
        paper("reward2", "We debias reward models.", rewards),
        paper("arena", "We collect votes.", "S|resource|-|0|-\nT|preference-optimization"),
        paper("user", "We tune a singer with DPO.", "Method*|uses|DPO\nT|audio-music"),
        paper("perhaps", "We align chatbots.", "T|values\nT|preference-optimization @0.4"),
        paper("hardly", "We fold proteins.", "T|proteins\nT|preference-optimization @0.03"),
        paper("passing", "Unlike DPO, we prune.", "Method*|mentions|DPO\nT|pruning"),
        paper("missed", "We quantise, and skip DPO.", "T|quantization"),
        paper("attack", "We study jailbreak attacks.", "T|jailbreaks"),
        paper("probe", "We red-team chatbots.", "T|jailbreaks"),
    ]
    return graph_of(tmp_path_factory.mktemp("field") / "graph.kg", papers)


def column(survey, name):
    return {row["paper_id"]: row[name] for row in survey}


def test_a_topics_papers_are_grouped_and_the_doubtful_come_last(field):
    survey = field.survey("topic:preference-optimization")
    assert [(row["group"], row["paper_id"]) for row in survey] == [
        *(("Building on DPO", f"dpo{number}") for number in range(4)),
        ("Reward modelling", "reward1"),
        ("Reward modelling", "reward2"),
        ("Benchmarks and resources", "arena"),
        ("Doubtful", "perhaps"),
        ("Doubtful", "user"),
    ]
    assert [row["doubtful"] for row in survey] == [False] * 7 + [True] * 2
    why = column(survey, "why")
    assert (why["perhaps"], why["user"]) == ("may be in the topic (0.40)", "uses DPO")
    assert field.survey("Preference optimization and RLHF") == survey


@pytest.mark.parametrize(
    ("what", "typed"),
    [
        ("preference optimisation", "topic:preference-optimization"),
        ("jailbreak attacks", "topic:jailbreaks"),
        ("alignment and safety", "topic:area-alignment"),
        ("dpo", "entity:dpo"),
        ("entity:ppo", "entity:ppo"),
        ("chatbots", "words:chatbots"),
        ("words:jailbreak attacks", "words:jailbreak attacks"),
    ],
)
def test_it_says_what_it_understood(field, what, typed):
    survey = field.survey(what)
    assert survey.subject.endswith(f"({typed})")
    assert survey.notes[0] == f"Understood as {survey.subject}."
    assert set(column(field.survey(typed), "why")) <= set(column(survey, "why")) != set()


def test_the_alternatives_can_be_typed(field):
    near = 'the topic "Preference optimisation and RLHF" (topic:preference-optimization)'
    assert field.survey("DPO").alternatives[0] == near
    assert "(topic:jailbreaks)" in field.survey("jailbraeks and red taeming").notes[1]
    with pytest.raises(kg.KGError, match="nearest names: topic:jailbreaks"):
        field.survey("topic:jailbreak")


def test_an_entitys_survey_has_the_papers_that_only_name_it_last(field):
    assert list(column(field.survey("DPO"), "why").items())[4:] == [
        ("user", "uses DPO"),
        ("missed", "has DPO in its text"),
        ("passing", "only mentions DPO"),
    ]


def test_words_that_stand_for_a_topic_find_papers_without_them(field):
    assert list(column(field.survey("jailbreak attacks"), "why")) == ["attack", "probe"]


def test_an_area_is_grouped_by_its_topics(field):
    groups = column(field.survey("topic:area-alignment"), "group")
    assert groups["probe"] == "Jailbreaks and red teaming"
    assert groups["dpo0"] == "Preference optimisation and RLHF"
    assert "hardly" not in groups


def test_a_row(full, command):
    status, out, errors = command("survey", "machine unlearning", "--format=json", "-g", full.path)
    assert (status, errors.startswith('Understood as the topic "Machine unlearning"')) == (0, True)
    assert json.loads(out)[0] == {
        "paper": "Forgetting Without Hessians",
        "year": 2025,
        "venue": "ICLR",
        "kind": "method",
        "proposes": [],
        "problem": "Influence functions need a costly Hessian.",
        "contribution": "We propose a certified method based on SCRUB.",
        "finding": "On CIFAR-10 it beats SCRUB and cuts the run time by 90%.",
        "builds_on": ["SCRUB"],
        "models": [],
        "benchmarks": ["CIFAR-10"],
        "baselines": ["SCRUB"],
        "claims": [
            "reduction of 90% in runtime on CIFAR-10 against SCRUB",
            "score of 93% on CIFAR-10",
        ],
        "code": [],
        "group": "Building on SCRUB",
        "doubtful": False,
        "why": "in the topic (0.95); works on machine unlearning",
        "url": None,
        "citekey": "forgetting2025",
        "paper_id": "f1",
    }


def test_the_overview_stands_above_the_table(field, command):
    out = command("survey", "topic:preference-optimization", "-g", field.path)[1]
    assert out.splitlines()[:6] == [
        "7 papers on “Preference optimisation and RLHF”, and 2 doubtful, which come last.",
        "Papers a year: 2024: 1, 2025: 6",
        "Usual benchmarks: AlpacaEval (4)",
        "Usual baselines: PPO (4)",
        "Limitations that most papers note:",
        '  DPO (4 papers): "DPO overfits." [dpo0]',
    ]
    assert len(out.splitlines()) == 6 + 2 + 9


def test_a_terminal_gets_a_block_a_paper_under_its_group(field, command, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    out = command("survey", "DPO", "-g", field.path)[1]
    assert out.index("Usual baselines") < out.index("Doubtful") < out.index("only mentions DPO")


def test_venue_and_year_choose_papers(field):
    assert list(column(field.survey("DPO", venues="icml"), "why")) == ["dpo3"]
    assert "dpo3" not in column(field.survey("DPO", years=2025), "why")


def test_the_doubtful_can_be_left_out_and_so_can_any_row(field, command):
    assert "Doubtful" not in command("survey", "DPO", "--sure", "-g", field.path)[1]
    survey = field.survey("DPO")
    del survey[1:]
    assert (survey.to_bibtex().count("@"), survey.overview[:8]) == (1, "1 paper ")


def test_no_limit_cuts_a_survey_short(tmp_path):
    papers = [paper(f"p{n}", f"Bandit study {n}.", "T|bandits") for n in range(1100)]
    assert len(graph_of(tmp_path / "graph.kg", papers).survey("Bandits")) == 1100


@pytest.mark.parametrize("what", ["zxqvw", '"(*', "topic:quantum"])
def test_an_empty_survey_keeps_its_columns(field, what):
    survey = field.survey(what)
    assert (survey, survey.columns) == ([], field.survey("DPO").columns)


def test_a_graph_without_topics_is_surveyed_by_names(small, tmp_path):
    assert [row["paper_id"] for row in small.survey("mathematical reasoning")] == ["p5"]
    old = shutil.copy(Path(__file__).parents[2] / "promises/format-1.kg", tmp_path)
    survey = kg.open(old).survey("CalmD")
    assert survey[0]["citekey"] == "calm2025"
    assert "An earlier release" in survey.notes[-1]


def test_a_paper_that_a_correction_takes_out_of_a_topic_leaves_its_survey(tmp_path):
    papers = [
        paper("thieves", "We study bandits of the road.", "T|bandits", title="Bandits"),
        paper("arms", "We pull arms.", "T|bandits"),
    ]
    graph = graph_of(tmp_path / "graph.kg", papers)
    assert "thieves" in column(graph.survey("Bandits"), "why")
    with open_store(graph.path, create=True) as store, store.changing():
        store.set_corrections({"c.toml": 'drop_topic = [{paper = "thieves", topic = "Bandits"}]'})
    assert "thieves" not in column(graph.survey("Bandits"), "why")
    assert "thieves" in column(graph.survey("words:bandits"), "why")
