"""Finding a question, and filling in its parameters."""

import json
import re

import pytest

from kg import Graph, KGError
from kg.errors import UsageError
from kg.files.shipped import shipped
from kg.query.cypher import embedded
from kg.query.cypher.embedded import run_embedded
from kg.query.cypher.statement import parameters_in
from kg.query.questions import find_question, list_questions
from kg.text import suggestions
from tests.small_graph import small_graph
from tests.support import graph_of, stated

NAMES = [row["name"] for row in list_questions()]


@pytest.mark.parametrize("name", NAMES)
def test_a_question_is_described_documented_and_has_every_default(name):
    question = find_question(name, sparql=False)
    assert question.description.endswith(".")
    assert set(parameters_in(question.text)) == set(question.defaults)
    assert set(question.name_types) == {"name", "other", "paper"} & set(question.defaults)
    assert f"| `{name}` |" in shipped("docs/questions.md").read_text(encoding="utf-8")


def test_a_question_finds_an_alias_without_our_help_as_in_neo4j_browser(small):
    text = find_question("who-uses", sparql=False).text
    params = {"name": "DIRECT preference optimization", "limit": 9}
    assert run_embedded(small._snapshot(), text, params, 30) == small.query("who-uses")


def test_the_list_needs_no_graph(command, tmp_path):
    status, out, _ = command("query", "--list", "--format", "json", "-g", tmp_path / "none.kg")
    assert status == 0
    assert {
        "name": "task-benchmarks",
        "description": "The usual benchmarks of a task or topic.",
        "parameters": 'name="mathematical reasoning" limit=20',
    } in json.loads(out)


def test_a_users_file_has_defaults_and_names(small, tmp_path):
    path = tmp_path / "my question.cypher"
    path.write_bytes(
        "\ufeff// Mine.\r\n// $thing names a Model.\r\n:param thing => 'llama guard';\r\n"
        ":param note => 'a; b';\r\nMATCH (e:Model {id: $thing}) RETURN e.name, $note;\r\n".encode()
    )
    assert [list(row.values()) for row in small.query(path)] == [["LlamaGuard", "a; b"]]


def test_a_bad_default_is_placed(small):
    with pytest.raises(KGError, match="line 2: write a default as"):
        small.query("// Mine.\n:param x => two words\nRETURN $x")


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["who-beat"], 1, "nearest names: who-beats"),
        (["missing.cypher"], 1, "missing.cypher: cannot be read"),
        (["who-uses", "-p", "name=LlamaGaurd"], 1, "nearest names: LlamaGuard"),
        (["who-uses", "-p", "name=2025"], 1, 'No entity is called "2025"'),
        (["who-uses", "-p", "name="], 1, 'No entity is called ""'),
        (["who-uses", "-p", "name=\udcff"], 1, "No entity is called"),
        (["claims", "-p", "name=DPO"], 1, '"DPO" is a method, not a benchmark'),
        (["claims"], 1, "That is the default; give another: -p name=NAME"),
        (["who-uses", "-p", "nam=DPO"], 2, "There are: name, limit"),
        (["who-uses", "-p", "limit=ten"], 2, "limit takes a whole number"),
        (["who-uses", "-p", "limit=-1"], 2, "below 0"),
        (["who-uses", "-p", f"limit={2**70}"], 2, "too large"),
        (["top-methods", "-p", "named=yes"], 2, "named takes true or false"),
        (["trends", "-p", "type=Methods"], 2, "type takes one of Entity, Method,"),
        (["who-uses", "-p", "DPO"], 2, "KEY=VALUE"),
        (["RETURN $x"], 2, "-p x=VALUE"),
        (["who-uses", "--timeout", "0"], 2, "more than 0"),
        (["who-uses", "--timeout", "nan"], 2, "more than 0"),
        (["ASK {}", "--sparql", "--neo4j"], 2, "does not answer SPARQL"),
        ([], 2, "--list"),
    ],
)
def test_a_wrong_call_says_what_to_do(small, command, words, status, message):
    outcome = command("query", *words, "-g", small.path)
    assert outcome[:2] == (status, "")
    assert message in outcome[2]


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("2025", 2025),
        ('"2025"', "2025"),
        ("true", True),
        ('["a", 1]', ["a", 1]),
        ("NaN", "NaN"),
        ("1e999", "1e999"),
        ("a=b' OR 1 //", "a=b' OR 1 //"),
    ],
)
def test_a_typed_value_is_json_or_else_text(small, command, typed, value):
    words = ["RETURN $x AS x", "-p", f"x={typed}", "--format", "json", "-g", small.path]
    assert json.loads(command("query", *words)[1]) == [{"x": value}]


def test_a_programs_text_stays_text(small):
    assert small.query("RETURN $x AS x", {"x": "2025"}) == [{"x": "2025"}]
    with pytest.raises(UsageError, match="whole number"):
        small.query("top-tasks", {"limit": True})


def test_remarks_go_to_standard_error(small, command):
    assert command("query", "top-tasks", "-p", "limit=1", "-g", small.path) == (
        0,
        "task              papers\nsafety alignment  4\n",
        "These are the first 1; -p limit=N gives more.\n",
    )
    assert command("query", "top-tasks", "-p", "limit=0", "-g", small.path)[2] == "No rows.\n"


def test_a_name_with_two_meanings_takes_the_commoner_and_tells_of_the_other(tmp_path):
    long_forms = ["Sharpness-Aware Minimization"] * 2 + ["Sparse Attention Masking"]
    papers = [
        stated(f"Study {n} uses {long} (SAM).", f"Method*|uses|{long}|SAM", id=f"p{n}")
        for n, long in enumerate(long_forms)
    ]
    graph = graph_of(tmp_path / "graph.kg", papers)
    rows = graph.query("who-uses", {"name": "SAM"})
    assert [row["paper_id"] for row in rows] == ["p0", "p1"]
    other = re.search(r"may also mean .* id (\S+)\)", rows.notes[0])[1]
    assert [row["paper_id"] for row in graph.query("who-uses", {"name": other})] == ["p2"]


def test_a_graph_answers_without_loading_the_whole_graph(tmp_path):
    small_graph(tmp_path / "graph.kg")
    graph = Graph(tmp_path / "graph.kg")
    assert graph.query("who-uses")
    assert graph.show("DPO")
    assert "data" not in vars(graph._snapshot())


def test_an_open_graph_sees_new_papers(tmp_path):
    graph = small_graph(tmp_path / "graph.kg")
    assert len(graph.query("who-uses")) == 2
    graph_of(graph.path, [stated("We also use DPO.", "Method*|uses|DPO", id="p7")])
    assert len(graph.query("who-uses")) == 3


def test_a_damaged_cache_is_named(tmp_path):
    graph = small_graph(tmp_path / "graph.kg")
    graph.query("who-uses")
    embedded._open.cache_clear()
    for name, question in [("engine.kgl", "top-tasks"), ("names.sqlite", "who-uses")]:
        next(tmp_path.glob(f".*/*/*.{name}")).write_bytes(b"damaged" * 99)
        with pytest.raises(KGError, match=f"{name}.*Delete this file"):
            graph.query(question)


def test_an_empty_graph_has_empty_answers(tmp_path):
    rows = graph_of(tmp_path / "graph.kg", []).query("top-tasks")
    assert (rows, rows.columns) == ([], ["task", "papers"])


def test_a_name_finds_its_spellings_and_no_other_size(tmp_path):
    facts = "Model*|uses|OPT-13B\nBenchmark*|uses|AlpacaEval 2\nMethod*|uses|3DGS"
    graph = graph_of(tmp_path / "graph.kg", [stated("OPT-13B, AlpacaEval 2, 3DGS.", facts, id="p")])
    for name in ("opt 13b", "alpacaeval 2.0", "3dgs"):
        assert [row["paper_id"] for row in graph.query("who-uses", {"name": name})] == ["p"]
    with pytest.raises(KGError, match="The nearest names: OPT-13B"):
        graph.query("who-uses", {"name": "OPT-1.3B"})


def test_a_slip_finds_a_rare_name_among_very_many(monkeypatch):
    monkeypatch.setattr(suggestions, "_ALWAYS_COMPARED", 1)
    for slip in ("LlamaGaurd", "LamaGuard"):
        assert suggestions.nearest_names(slip, ["DPO", "HarmBench", "LlamaGuard"]) == ["LlamaGuard"]
