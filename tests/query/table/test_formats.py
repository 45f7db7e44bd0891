import csv
import io
import json
import sys

import pytest
from markdown_it import MarkdownIt
from rich.cells import cell_len
from rich.console import Console

from kg import KGError
from kg.query.table.rows import FORMATS, Rows
from kg.query.table.terminal import print_rows
from kg.text.latex import latex_text
from tests.tex import needs_tex, pdflatex

AWKWARD = [
    "R²-Guard",
    "∇-GFlowNet",
    "Min-K%++",
    "[bold]a|b[/bold] *c* _d_ e_f `g` $h$ ~~i~~ <b>&amp;</b> \\| ![j](k) :smile:",
    "\\input{none} ^^41 #1 }",
    "*文心 Привет 🤗",
]


def _column(values):
    return Rows(["name"], ([value] for value in values))


def test_rows_are_a_list_of_dicts_that_knows_its_columns():
    assert Rows(["a", "b"], [[1, None]]) == [{"a": 1, "b": None}]
    assert Rows(["a", "b"], []).to_text("csv") == "a,b\n"
    with pytest.raises(KGError, match="The formats: table, csv"):
        Rows([], []).to_text("xlsx")


def test_a_notebook_gets_a_table_of_text():
    assert "&lt;b&gt;&amp;amp;&lt;/b&gt;" in _column(AWKWARD)._repr_html_()


def test_to_pandas(monkeypatch):
    assert _column([1, 2]).to_pandas()["name"].sum() == 3
    assert list(_column([]).to_pandas().columns) == ["name"]
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(KGError, match="pip install pandas"):
        _column([]).to_pandas()


def test_a_plain_table_has_a_line_a_row():
    rows = Rows(["name", "n", "list"], [["文心", 12, ["a", "b"]], ["two\nlines", None, True]])
    assert rows.to_text().splitlines() == [
        "name       n   list",
        "文心       12  a; b",
        "two lines      true",
    ]


@pytest.mark.parametrize("format", FORMATS)
def test_no_format_lets_a_control_character_through(format):
    text = Rows(["a\x1b"], [["\x1b[2J\x07\x7f\x9b\u202e"]]).to_text(format)
    assert text.replace("\n", "").isprintable()


def test_json_keeps_every_value():
    values = [*AWKWARD, "a\nb\x1b\x7f\x9b\u2028", 1.5, None, ["a"], {"b": 2}]
    assert json.loads(_column(values).to_text("json")) == [{"name": value} for value in values]
    assert json.loads(_column([float("nan")]).to_text("json")) == [{"name": None}]
    with pytest.raises(KGError, match="an infinity"):
        _column([[float("inf")]]).to_text("json")


def test_a_csv_cell_is_never_a_formula():
    values = ["=1+1", "+5%", "-x", "@a", "\t=1", ["=1", "b"], -3.5, "a=b", *AWKWARD]
    rows = Rows(["=head"], ([value] for value in values))
    assert [line[0] for line in csv.reader(io.StringIO(rows.to_text("csv")))] == [
        *["'=head", "'=1+1", "'+5%", "'-x", "'@a", "' =1", "'=1; b", "-3.5", "a=b"],
        *AWKWARD,
    ]


def test_markdown_renders_as_the_same_text():
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    cells = [t.children for t in parser.parse(_column(AWKWARD).to_text("markdown")) if t.children]
    assert [[(part.type, part.content) for part in cell] for cell in cells] == [
        [("text", text)] for text in ["name", *AWKWARD]
    ]


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("R²-Guard", r"R\textsuperscript{2}-Guard"),
        ("∇-GFlowNet", r"{\ensuremath{\nabla}}-GFlowNet"),
        ("Min-K%++", r"Min-K\%++"),
        (r"\x{a_b}", r"\textbackslash{}x\textbraceleft{}a\_b\textbraceright{}"),
        ("--ℒ文", "-{}-L{[}U+6587]"),
    ],
)
def test_latex_text(text, latex):
    assert latex_text(text) == latex


@needs_tex
def test_latex_compiles_with_any_character(small, tmp_path):
    rows = small.query("survey", {"name": "DPO"})
    blocks = ("".join(map(chr, range(start, start + 64))) for start in range(0, 0x2800, 64))
    for text in [*AWKWARD, *(block for block in blocks if latex_text(block).count("U+") < 64)]:
        rows.append(dict.fromkeys(rows.columns) | {"paper": text})
    (tmp_path / "survey.tex").write_text(rows.to_text("latex"), encoding="ascii")
    assert "Missing character" not in pdflatex(tmp_path / "survey.tex")


def _drawn(rows, width):
    console = Console(file=io.StringIO(), width=width, color_system=None)
    print_rows(rows, console)
    return [line.rstrip() for line in console.file.getvalue().splitlines()]


@pytest.mark.parametrize("width", [30, 60, 80, 120, 200])
@pytest.mark.parametrize("question", ["top-tasks", "who-extends", "lineage", "trends"])
def test_a_terminal_table_fits_and_cuts_nothing(small, question, width):
    rows = small.query(question)
    lines = _drawn(rows, width)
    assert max(map(cell_len, lines)) <= width
    assert sorted(filter(str.isdigit, "".join(lines))) == sorted(
        filter(str.isdigit, rows.to_text())
    )
    assert "".join(lines).count("…") == rows.to_text().count("…")


def test_long_headers_are_split_before_a_table_is_given_up(small):
    assert _drawn(small.query("trends"), 70)[1].split()[:3] == ["name", "type", "before"]


def test_columns_that_cannot_fit_become_blocks():
    rows = Rows(["name", "evidence", "paper"], [["[b]x[/b] :smile:", "word " * 8, "title " * 6]])
    assert _drawn(rows, 50) == [
        "name      [b]x[/b] :smile:",
        "evidence  word word word word word word word word",
        "paper     title title title title title title",
    ]
