"""A node is known by its own names, not by all that one paper ran together with them."""

import re

import pytest

from kg.files.shipped import shipped
from kg.resolve.harvest import harvest
from kg.resolve.lexicon import Lexicon
from tests.resolve.joining import Joined, papers
from tests.support import graph_of

LLM = "Model|uses|large language models|LLMs"


@pytest.mark.parametrize(
    ("usual", "loose"),
    [
        (LLM, "MLLM"),
        (LLM, "vision-language model|VLM"),
        (LLM, "language models|LMs"),
        ("Model|uses|diffusion model", "conditional diffusion model"),
        ("Method|uses|self-supervised learning", "supervised learning"),
        ("Task|uses|image generation", "image manipulation"),
        ("Model*|uses|CLIP", "CLIPMem"),
        ("Model*|uses|OPT-1.3B", "OPT-13B"),
        ("Model*|uses|Llama-3-8B", "LLM"),
    ],
)
def test_a_loose_use_stays_on_its_papers_edge(usual, loose):
    joined = Joined(f"{usual}|{loose}", usual, usual, shipped_lexicon=True)
    assert joined.of(0) == joined.of(1)
    assert joined.of(0).properties["aliases"] == sorted(usual.split("|")[2:])
    reasons = joined.of(0).properties.get("joined", ())
    assert {reason.partition(":")[0] for reason in reasons}.isdisjoint(loose.split("|"))
    assert joined.edges[0].properties["forms"] == f"{usual}|{loose}".split("|")[2:]


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ("Task|uses|uncertainty estimation", "estimating uncertainty"),
        ("Task|uses|federated learning", "FL"),
        ("Benchmark*|uses|Toyland", "Small Worlds Collection"),
    ],
)
def test_one_paper_can_give_a_true_synonym(usual, other):
    assert other in Joined(f"{usual}|{other}", usual, usual).of(0).properties["aliases"]


def test_the_name_of_another_node_is_no_alias():
    joined = Joined("Model*|uses|Alpha|Omega", *["Model*|uses|Alpha"] * 2, "Model*|uses|Omega")
    assert [joined.of(paper).properties["aliases"] for paper in (0, 3)] == [["Alpha"], ["Omega"]]


def test_a_paper_that_repeats_a_narrow_wording_makes_no_second_node_of_the_wide_name():
    narrow = "Method|uses|Gradient-Based Jailbreaking|jailbreak|gradient-based jailbreaks"
    joined = Joined(narrow, *["Method|uses|jailbreak attack"] * 2)
    assert joined.of(0) == joined.of(1)


@pytest.mark.parametrize("shipped_lexicon", [False, True])
def test_a_model_is_not_the_task_of_modeling(shipped_lexicon):
    joined = Joined(
        "Model|uses|language model|LM",
        "Task|uses|language modeling|LM",
        shipped_lexicon=shipped_lexicon,
    )
    assert joined.of(0) != joined.of(1)


def test_a_harvest_learns_no_loose_use():
    corpus = papers(*[f"{LLM}|vision-language model|VLM"] * 2, *[LLM] * 3)
    [entry] = harvest(corpus, Lexicon())
    assert (entry.keys, entry.acronyms) == (("largelanguagemodel",), (("LLM", 5),))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("MAP", "MAP"), ("map", "MAP"), ("mAP", "mean average precision")],
)
def test_a_name_wins_over_an_alias_of_a_larger_node(tmp_path, typed, meant):
    metric = "Metric|uses|mean average precision"
    facts = ["Method*|proposes|MAP", f"{metric}|MAP", f"{metric}|mAP", metric]
    graph = graph_of(tmp_path / "graph.kg", papers(*facts))
    assert graph.show(typed).startswith(meant)


def test_a_question_that_looks_the_name_up_itself_agrees(tmp_path):
    """As in Neo4j Browser, where the comments that ask for a look-up mean nothing."""
    facts = ["Method*|uses|SAM", *["Model|uses|sparse access model|SAM"] * 2]
    graph = graph_of(tmp_path / "graph.kg", papers(*facts))
    text = re.sub("//.*", "", shipped("queries/who-uses.cypher").read_text(encoding="utf-8"))
    assert [row["paper_id"] for row in graph.query(text, {"name": "SAM"})] == ["p0"]


def test_a_short_name_that_begins_its_long_form_is_an_alias():
    used = "Method*|uses|Calm Decoding|CalmD"
    assert Joined(used, used).of(0).properties["aliases"] == ["Calm Decoding", "CalmD"]
