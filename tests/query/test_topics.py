"""Topics in questions, cards and exports."""

import json
import shutil
from pathlib import Path

import pytest

from kg import KGError

FORMAT_1 = Path(__file__).parents[1] / "promises/format-1.kg"

# question, parameters, the columns looked at, their rows
ANSWERS = [
    (
        "topics",
        {},
        "topic area papers",
        [
            ("Jailbreaks and red teaming", "Alignment and safety", 2),
            ("Machine unlearning", "Security, privacy and fairness", 2),
            ("Safety alignment and guardrails", "Alignment and safety", 1),
        ],
    ),
    ("topics", {"venue": "iclr", "year": 2025}, "id papers", [("topic:unlearning", 1)]),
    ("topic-papers", {"name": "jailbreaks"}, "paper_id confidence", [("f3", 0.95), ("f2", 0.7)]),
    ("topic-papers", {"name": "Alignment and safety"}, "paper_id", [("f3",), ("f2",)]),
    ("topic-papers", {"venue": "ICML"}, "paper_id", [("f2",)]),
    ("topic-trends", {}, "id percent_before percent_after", [("topic:safety-alignment", 0, 50)]),
    ("topic-trends", {"rising": False}, "id", [("topic:jailbreaks",), ("topic:unlearning",)]),
    ("task-benchmarks", {"name": "topic:unlearning"}, "benchmark papers", [("CIFAR-10", 2)]),
    ("task-baselines", {"name": "topic:area-trust"}, "baseline papers", [("SCRUB", 2)]),
    ("task-baselines", {"name": "Zap"}, "baseline papers", [("SCRUB", 1)]),
    ("base-models", {"name": "red teaming"}, "model", [("Llama-3-8B",)]),
    ("survey", {"name": "topic:jailbreaks"}, "paper_id", [("f3",), ("f2",)]),
    ("timeline", {"name": "topic:jailbreaks"}, "year percent", [(2024, 100), (2025, 50)]),
    ("timeline", {"name": "SCRUB", "venue": "iclr"}, "year percent", [(2025, 100)]),
    ("top-benchmarks", {"venue": "icml"}, "benchmark papers", [("CIFAR-10", 1)]),
    ("claims", {"name": "CIFAR-10"}, "value unit", [(90, "%"), (93, "%")]),
]


@pytest.mark.parametrize(("question", "params", "columns", "expected"), ANSWERS)
def test_rows(full, question, params, columns, expected):
    rows = full.query(question, params)
    assert [tuple(row[name] for name in columns.split()) for row in rows] == expected


def test_neo4j_gives_the_same_rows(full, neo4j):
    full.load_neo4j()
    for question, params, *_ in ANSWERS:
        assert full.query(question, params, neo4j=True) == full.query(question, params), question


def test_a_topic_without_papers_gives_no_rows_and_an_unknown_one_a_hint(full):
    assert full.query("topic-papers", {"name": "Bandits"}) == []
    with pytest.raises(KGError, match="nearest names: Bandits"):
        full.query("topic-papers", {"name": "Bandots"})


def test_a_topics_card(full):
    assert {line.strip() for line in full.show("topic:unlearning").splitlines()} >= {
        "Area: Security, privacy and fairness (topic:area-trust)",
        "By year: 2024: 1, 2025: 1",
        "Test on: CIFAR-10 (2)",
        "Noted of: Influence function, SCRUB",
        "kg survey topic:unlearning",
    }
    assert "Topics: Jailbreaks and red teaming (2)," in full.show("alignment and safety")


def test_a_task_keeps_its_name_and_tells_of_the_topic(full):
    card = full.show("machine unlearning")
    assert "Task, a general term" in card
    assert "may also mean Machine unlearning (Topic, id topic:unlearning)" in card


@pytest.mark.parametrize(
    ("words", "papers"),
    [
        (["--topic", "machine unlearning"], {"f1", "f2"}),
        (["--topic", "topic:area-alignment"], {"f2", "f3"}),
        (["--topic", "jailbreaks", "--min-confidence", "0.8"], {"f3"}),
    ],
)
def test_an_export_of_a_topic(full, command, tmp_path, words, papers):
    assert command("export", tmp_path / "part.json", *words, "-g", full.path)[0] == 0
    nodes = json.loads((tmp_path / "part.json").read_bytes())["nodes"]
    assert {node["id"] for node in nodes if node["type"] == "Paper"} == papers


@pytest.mark.parametrize(
    "words",
    [
        ["show", "topic:bandits"],
        ["view", "Bandits"],
        ["search", "SCRUB", "--topic", "Bandits"],
        ["export", "part.json", "--topic", "Bandits"],
        ["query", "timeline", "-p", "name=Bandits"],
        ["query", "task-benchmarks", "-p", "name=topic:bandits"],
    ],
)
@pytest.mark.parametrize("is_old", [False, True])
def test_a_topic_without_papers_is_called_so(
    full, command, tmp_path, monkeypatch, caplog, words, is_old
):
    monkeypatch.chdir(tmp_path)
    graph = shutil.copy(FORMAT_1, tmp_path) if is_old else full.path
    errors = command(*words, "-g", graph)[2]
    assert 'No paper of the graph is in "Bandits".' in errors
    assert ("`kg build -g" in errors + caplog.text) == is_old


def test_a_topic_is_no_entity(full):
    with pytest.raises(KGError, match="is a topic, not an entity"):
        full.query("who-uses", {"name": "topic:unlearning"})
    with pytest.raises(KGError, match="No entity, topic or paper is called"):
        full.show("zxqvw")


@pytest.mark.parametrize(
    ("question", "params", "is_told"),
    [
        ("topics", {"venue": "CVPR"}, True),
        ("top-methods", {"year": 1999}, True),
        ("topics", {"venue": "icml", "year": 2025}, True),
        ("topic-trends", {"from_year": 2023}, True),
        ("trends", {"venue": "ICLR"}, True),
        ("topic-papers", {"name": "Bandits", "venue": "iclr", "year": 2025}, False),
    ],
)
def test_a_venue_or_year_without_papers_gets_those_of_the_graph(full, question, params, is_told):
    rows = full.query(question, params)
    assert (rows, "The graph's years: 2024, 2025." in " ".join(rows.notes)) == ([], is_told)
