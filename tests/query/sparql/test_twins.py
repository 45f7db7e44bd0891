import json

import pytest

from kg.files.shipped import shipped

CASES = {
    "claims": [{"name": "HarmBench"}],
    "top-benchmarks": [{}, {"year": 2025, "limit": 2}, {"venue": "iclr"}],
    "top-methods": [{}, {"named": False, "year": 2025}, {"venue": "iclr"}],
    "who-beats": [{}, {"name": "llamaguard"}],
    "who-compares": [{"name": "LlamaGuard"}],
    "who-extends": [{}, {"limit": 1}],
    "who-uses": [{}, {"name": "Llama 3"}, {"name": "The Pile"}],
}


def test_every_twin_has_a_case():
    assert {path.stem for path in shipped("queries").glob("*.rq")} == set(CASES)


@pytest.mark.parametrize(
    ("name", "params"), [(name, params) for name, cases in CASES.items() for params in cases]
)
def test_a_twin_gives_the_rows_of_its_cypher(small, name, params):
    rows = small.query(name, params, sparql=True)
    assert rows
    # As JSON, so that the order of the columns counts, and 1 is not 1.0.
    assert json.dumps(rows) == json.dumps(small.query(name, params))


def test_versions_count_and_an_untitled_paper_has_a_name(small):
    rows = small.query("who-uses", {"name": "llama 3"}, sparql=True)
    assert [(row["uses"], row["paper_id"], row["year"]) for row in rows] == [
        ("Llama-3-8B", "p3", 2025),
        ("Llama-3-8B", "p5", 2025),
        ("Llama 3", "p2", 2024),
    ]
    assert rows[1]["paper"].startswith("∇-GFlowNet")
    assert rows[1]["evidence"] == "We run ∇-GFlowNet on Llama-3-8B."


def test_the_command_runs_a_file(small, command, tmp_path):
    file = tmp_path / "papers.rq"
    file.write_text("SELECT ?id { ?p kg:year $year ; kg:id ?id } ORDER BY ?id", encoding="utf-8")
    status, out, _ = command("query", file, "-g", small.path, "-p", "year=2024", "--format", "json")
    assert (status, json.loads(out)) == (0, [{"id": "p1"}, {"id": "p2"}])
