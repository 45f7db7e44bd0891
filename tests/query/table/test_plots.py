from xml.etree import ElementTree

import pytest

from kg.query.table.rows import Asked, Rows
from kg.schema import NODES


def texts(svg):
    return [node.text for node in ElementTree.parse(svg).iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize(
    ("question", "params", "label", "node_type"),
    [
        ("timeline", {"name": "CIFAR-10"}, "2024", "Benchmark"),
        ("trends", {"type": "Model"}, "Llama-3-8B", "Model"),
        ("top-methods", {}, "SCRUB", "Method"),
        ("top-tasks", {"year": 2025}, "Tasks with the most papers (2025)", "Task"),
        ("topics", {}, "Machine unlearning", "Topic"),
        ("topic-papers", {}, "Machine unlearning, by year", "Topic"),
        ("topic-trends", {}, "Safety alignment and guardrails", "Topic"),
    ],
)
def test_a_plot_has_its_labels_and_its_types_colour(
    full, tmp_path, question, params, label, node_type
):
    full.query(question, params).plot(tmp_path / "plot.svg")
    assert label in texts(tmp_path / "plot.svg")
    assert NODES[node_type].colour.lower() in (tmp_path / "plot.svg").read_text(encoding="utf-8")


def test_labels_stay_text_and_a_long_answer_is_cut_with_a_note(tmp_path):
    names = [r"$\bad{$ <b> 文心", *map(str, range(1000, 1040))]
    rows = Rows(["method", "papers"], ([name, 1] for name in names))
    rows.asked = Asked("top-methods")
    rows.plot(tmp_path / "plot.svg")
    assert [name in texts(tmp_path / "plot.svg") for name in names[::40]] == [True, False]
    assert rows.notes == ["The plot has the first 30 rows."]


@pytest.mark.parametrize(("name", "start"), [("png", b"\x89PNG"), ("pdf", b"%PDF"), ("svg", b"<?")])
def test_a_plot_replaces_a_plot_and_nothing_else(small, command, tmp_path, name, start):
    out = tmp_path / f"plot.{name}"
    words = ["query", "top-methods", "--plot", out, "-g", small.path]
    out.write_bytes(start + b" mine")
    assert (command(*words)[0], out.read_bytes()) == (1, start + b" mine")
    assert [command(*words, "--force")[0], command(*words)[0]] == [0, 0]
    assert out.read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("words", "name", "message"),
    [
        (["who-uses"], "plot.png", "These questions do: timeline, trends"),
        (["RETURN 1 AS papers"], "plot.png", "has no plot"),
        (["top-tasks"], "plot.gif", "ends in .png"),
        (["top-tasks", "-p", "year=1999"], "plot.png", "nothing to plot"),
    ],
)
def test_a_refusal(small, command, tmp_path, words, name, message):
    status, out, errors = command("query", *words, "--plot", tmp_path / name, "-g", small.path)
    assert (status > 0, out, message in errors, list(tmp_path.iterdir())) == (True, "", True, [])
