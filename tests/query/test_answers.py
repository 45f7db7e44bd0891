"""Each question's rows on the small graph, worked out by hand from its six papers."""

import math

import pytest

from kg.query.questions import find_question, list_questions
from tests.small_graph import PARAMETERS
from tests.support import graph_of, stated

# question, parameters, the columns looked at, their rows
ANSWERS = [
    ("top-methods", {}, "method papers", [("DPO", 3), ("PPO", 2), ("CalmD", 1), ("RLHF", 1)]),
    ("top-methods", {"year": 2024, "limit": 1}, "method papers", [("PPO", 2)]),
    ("top-methods", {"named": False}, "method papers", [("knowledge distillation", 1)]),
    ("top-models", {}, "model papers", [("Llama-3-8B", 2), ("LlamaGuard", 2), ("Llama 3", 1)]),
    ("top-models", {"named": False}, "model papers", [("large language model", 1)]),
    ("top-benchmarks", {}, "benchmark papers", [("GSM8K", 2), ("HarmBench", 2), ("The Pile", 1)]),
    ("top-tasks", {}, "task papers", [("safety alignment", 4), ("mathematical reasoning", 1)]),
    (
        "limitations",
        {},
        "name evidence",
        [],
    ),  # test_full_graph.py has papers that state some, and topics
    *((name, {}, "papers", []) for name in ("topics", "topic-papers", "topic-trends")),
    ("top-metrics", {"year": 2025}, "metric papers", [("accuracy", 2)]),
    (
        "trends",
        {"type": "method"},
        "name papers_before papers_after percent_before percent_after",
        [("DPO", 0, 3, 0, 100), ("CalmD", 0, 1, 0, 33.33)],
    ),
    (
        "trends",
        {"rising": False, "named": False},
        "name papers_before papers_after percent_before percent_after",
        [("safety alignment", 2, 2, 100, 66.67)],
    ),
    ("trends", {"type": "Task"}, "name", [("mathematical reasoning",)]),
    ("trends", {"from_year": 1999}, "name", []),
    ("timeline", {}, "year papers all_papers percent", [(2024, 1, 2, 50), (2025, 3, 3, 100)]),
    (
        "who-extends",
        {},
        "name based_on paper_id evidence",
        [
            ("CalmD", "DPO", "p3", "CalmD extends Direct Preference Optimization (DPO)."),
            ("∇-GFlowNet", "DPO", "p5", "∇-GFlowNet extends DPO."),
            ("CalmD", "DPO", "p5", "CalmD extends DPO too."),  # the least sure
        ],
    ),
    (
        "who-beats",
        {"name": "llamaguard"},
        "name paper year evidence",
        [
            ("CalmD", "Calm Decoding", 2025, "CalmD beats LlamaGuard by 12 points."),
            ("R²-Guard", "Guards & Rules: 100% of $5_000", 2025, "R²-Guard beats LlamaGuard."),
        ],
    ),
    ("who-compares", {}, "paper_id evidence", [("p4", "R²-Guard also beats DPO.")]),
    ("who-uses", {"name": "direct preference optimization"}, "paper_id", [("p3",), ("p5",)]),
    (
        "who-uses",
        {"name": "LLAMA3"},
        "uses paper_id",
        [("Llama-3-8B", "p3"), ("Llama-3-8B", "p5"), ("Llama 3", "p2")],
    ),
    ("who-uses", {"name": "Llama-3-8B"}, "paper_id", [("p3",), ("p5",)]),
    (
        "lineage",
        {},
        "step name based_on papers paper_id",
        [
            (-1, "DPO", "RLHF", 1, "p1"),
            (1, "CalmD", "DPO", 2, "p3"),
            (1, "∇-GFlowNet", "DPO", 1, "p5"),
            (2, "R²-Guard", "CalmD", 1, "p4"),
        ],
    ),
    (
        "lineage",
        {"name": "R2-Guard"},
        "step based_on",
        [(-3, "RLHF"), (-2, "DPO"), (-1, "CalmD")],
    ),
    (
        "path",
        {"name": "RLHF", "other": "PPO"},
        "step source edge target paper_id",
        [
            (1, "Preferences Without Rewards", "USES", "RLHF", "p1"),
            (2, "Preferences Without Rewards", "COMPARES_WITH", "PPO", "p1"),
        ],
    ),
    (
        "path",
        {"name": "DPO", "other": "CalmD"},
        "source edge target paper_id",
        [("CalmD", "BASED_ON", "DPO", "p3")],
    ),
    ("path", {"other": "dpo"}, "step", []),
    ("path", {"other": "The Pile"}, "step", []),  # a mention is no link
    (
        "evaluated-on",
        {},
        "systems paper_id",
        [(["CalmD"], "p3"), (["R²-Guard"], "p4"), (["Llama 3"], "p2")],
    ),
    ("evaluated-on", {"name": "gsm8k"}, "systems paper_id", [([], "p3"), (["∇-GFlowNet"], "p5")]),
    (
        "claims",
        {},
        "metric kind system claim against",
        [
            ("accuracy", "score", "CalmD", "88.5%", None),
            ("accuracy", "score", "R²-Guard", "80%", None),
            ("accuracy", "score", "Llama 3", "71%", None),
            ("accuracy", "gain", "CalmD", "12 points", "LlamaGuard"),
        ],
    ),
    ("benchmarks-together", {}, "benchmark papers paper_id", [("GSM8K", 1, "p3")]),
    (
        "task-benchmarks",
        {"name": "Safety Alignment"},
        "benchmark papers",
        [("HarmBench", 3), ("GSM8K", 1)],
    ),
    ("task-baselines", {}, "baseline papers", [("LlamaGuard", 2), ("DPO", 1), ("PPO", 1)]),
    ("base-models", {}, "model papers", [("Llama-3-8B", 2)]),
    (
        "base-models",
        {"name": "safety alignment"},
        "model papers",
        [("Llama 3", 1), ("Llama-3-8B", 1)],
    ),
    ("new-benchmarks", {}, "benchmark used_by paper_id", [("HarmBench", 2, "p2")]),
    ("new-benchmarks", {"year": 2025}, "benchmark", []),
    (
        "similar-papers",
        {"paper": "calmd"},
        "paper_id",
        [("p4",), ("p5",), ("p2",), ("p1",), ("p6",)],
    ),
    (
        "similar-papers",
        {"paper": "finding training data", "limit": 1},
        "paper_id score shared",
        [("p3", round(math.log(1 + 6 / 5), 2), ["DPO"])],
    ),
    ("papers-with-code", {}, "paper_id code", [("p3", ["https://example.org/calm"])]),
    ("papers-with-code", {"text": "protein"}, "paper_id", []),
    (
        "survey",
        {},
        "paper_id proposes builds_on tested_on baselines",
        [
            ("p3", ["CalmD"], ["DPO", "Llama-3-8B"], ["GSM8K", "HarmBench"], ["LlamaGuard"]),
            (
                "p4",
                ["R²-Guard"],
                ["CalmD", "knowledge distillation"],
                ["HarmBench"],
                ["DPO", "LlamaGuard"],
            ),
            ("p2", ["HarmBench"], ["Llama 3", "PPO"], [], []),
            ("p1", ["DPO"], ["RLHF"], [], ["PPO"]),
        ],
    ),
    (
        "survey",
        {"name": "CalmD"},
        "claims",
        [
            (
                [
                    "CalmD: score of 88.5% in accuracy on HarmBench",
                    "CalmD: gain of 12 points in accuracy on HarmBench against LlamaGuard",
                ],
            ),
            (["R²-Guard: score of 80% in accuracy on HarmBench"],),
        ],
    ),
    ("find", {"text": "GUARD"}, "name papers", [("LlamaGuard", 2), ("R²-Guard", 1)]),
]


def _with_small_names(question, params):
    return PARAMETERS.get(question, {}) | params


@pytest.mark.parametrize(("question", "params", "columns", "expected"), ANSWERS)
def test_rows(small, question, params, columns, expected):
    rows = small.query(question, _with_small_names(question, params))
    assert [tuple(row[name] for name in columns.split()) for row in rows] == expected


def test_every_question_has_an_answer_above():
    assert {row["name"] for row in list_questions()} == {answer[0] for answer in ANSWERS}


@pytest.mark.parametrize("question", [row["name"] for row in list_questions()])
def test_a_fact_has_its_confidence_and_an_empty_answer_its_columns(small, question):
    params = _with_small_names(question, {})
    columns = small.query(question, params).columns
    assert "confidence" in columns or "evidence" not in columns
    defaults = find_question(question, sparql=False).defaults
    assert "venue" in defaults or "year" not in defaults
    for emptying in ({"limit": 0}, {"venue": "none"}, {"other": "DPO"}):
        if emptying.keys() <= defaults.keys():
            empty = small.query(question, params | emptying)
            assert (empty, empty.columns) == ([], columns)


def test_neo4j_gives_the_same_rows(small, neo4j):
    small.load_neo4j()
    asked = [(row["name"], {}) for row in list_questions()] + [answer[:2] for answer in ANSWERS]
    for question, params in asked:
        params = _with_small_names(question, params)
        here, there = small.query(question, params), small.query(question, params, neo4j=True)
        assert (there.columns, there) == (here.columns, here), question


def test_an_untitled_paper_goes_by_its_caption(small):
    [row] = [row for row in small.query("who-uses") if row["paper_id"] == "p5"]
    assert "tackles mathematical reasoning" in row["paper"]


def test_claims_are_not_ranked(tmp_path):
    facts = "Method*|proposes|{0}\nBenchmark*|uses|MMLU\nN|{0}|MMLU|-|{1}|score|-"
    papers = [
        stated(f"{name} reaches {score} on MMLU.", facts.format(name, score), id=name)
        for name, score in [("Alpha", "50%"), ("Beta", "90%"), ("Gamma", "70%")]
    ]
    rows = graph_of(tmp_path / "graph.kg", papers).query("claims", {"name": "MMLU"})
    assert [row["claim"] for row in rows] == ["50%", "90%", "70%"]
