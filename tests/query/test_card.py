import pytest

from tests.full_graph import linked_graph
from tests.support import graph_of, stated


def _lines(card):
    return [line.strip() for line in card.splitlines()]


def test_a_methods_card(small):
    lines = _lines(small.show("direct preference optimization"))
    assert lines[0] == "DPO"
    assert set(lines) >= {
        "Named in 5 abstracts",
        "By role: proposes 1, uses 2, compares with 1, mentions 1",
        "By year: 2024: 1, 2025: 3",
        "Preferences Without Rewards [2024, p1]",
        '"We propose Direct Preference Optimization (DPO), which simplifies RLHF."',
        "Based on: RLHF",
        "Extended by: CalmD (2), ∇-GFlowNet",
        "Beats: PPO",
        "Beaten by: R²-Guard",
        "Run the models: Llama-3-8B (2)",
        "Test on: GSM8K (2), HarmBench",
    }
    [row] = small.query("MATCH (e:Method {name: 'DPO'}) RETURN e.joined AS reasons")
    assert row["reasons"]
    assert set(row["reasons"]) <= set(lines)


def test_a_card_has_every_link(tmp_path):
    iris = ["http://example.org/entity/Q1", "urn:example:scrub"]
    lines = _lines(linked_graph(tmp_path, iris).show("SCRUB"))
    assert {f"Same as: {iri}" for iri in iris} <= set(lines)


def test_a_familys_card_counts_its_versions_but_not_as_company(small):
    card = small.show("llama 3")
    assert "Versions, which count below: Llama-3-8B (2)" in card
    assert "Named in 3 abstracts" in card
    assert "Run the models" not in card
    assert "Version of: Llama 3" in small.show("Llama-3-8B")


def test_a_claim_stands_under_its_paper_and_sentence(small):
    assert (
        "  Calm Decoding [2025, p3]\n"
        '    "CalmD beats LlamaGuard by 12 points."\n'
        "    CalmD: gain of 12 points in accuracy on HarmBench against LlamaGuard\n"
    ) in small.show("HarmBench")


@pytest.mark.parametrize("name", ["p3", "calm decoding"])
def test_a_papers_card(small, name):
    assert set(_lines(small.show(name))) >= {
        "Calm Decoding",
        "authors: Ada Example; Bo Sample",
        "code: https://example.org/calm",
        "Tests on: GSM8K, HarmBench",
        "CalmD: beats LlamaGuard",
        "CalmD: score of 88.5% in accuracy on HarmBench",
    }


def test_a_paper_is_found_by_its_doi(small):
    assert small.show("10.1000/prefs") == small.show("p1")


def test_every_card_fits_and_its_questions_run(small):
    for row in small.query("MATCH (n) WHERE n:Paper OR n:Entity RETURN n.id AS id"):
        assert max(map(len, small.show(row["id"], width=50).splitlines())) <= 50
        _, found, questions = small.show(row["id"]).partition("QUESTION: ")
        for question in questions.split(", ") if found else []:
            small.query(question, {"name": row["id"]})


def test_a_card_cannot_drive_the_terminal(tmp_path):
    paper = stated("We use DPO \x1b[2J.", "Method*|uses|DPO", id="p", title="A\x1b]0;x\x07")
    graph = graph_of(tmp_path / "graph.kg", [paper])
    assert (graph.show("DPO") + graph.show("p")).replace("\n", "").isprintable()


def test_the_command_takes_several_words_and_suggests_on_a_miss(small, command):
    assert command("show", "the", "pile", "-g", small.path) == (
        0,
        small.show("The Pile") + "\n",
        "",
    )
    status, out, error = command("show", "HarmBenhc", "-g", small.path)
    assert (status, out) == (1, "")
    assert "The nearest names: HarmBench" in error
