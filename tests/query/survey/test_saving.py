import csv
import json

import bibtexparser
import pytest
from markdown_it import MarkdownIt

from kg import KGError
from kg.query.survey.result import ENDINGS
from kg.read import read_input
from kg.records import Paper
from tests.support import graph_of, sample_records, stated, write_records
from tests.tex import bibtex, needs_tex, pdflatex

TITLES = [
    r"\input{none} ^^41 #1 } 100% of $5_000 & ~more\\",
    '{ unbalanced, @misc{evil, and "quoted" \\',
    "[R²-Guard]: ∇-GFlowNet für Ærø — 文心 Привет 🤗",
    "=1+1 | <script>alert(1)</script> ![a](b)",
    "*Same Start",
    "*Same Start Too",
]
KEYS = ["DBLP:conf/iclr/Lee_25+", "müller&o'neil2024", "bad key%}", "dblp:conf/iclr/lee_25+"]
AUTHORS = ("Zoë Łoś", "Research and Development, Inc., Ltd., Co.", "Al King Jr.", "李 }明", "A-")


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    papers = [
        stated(
            f"Zap fails on {title}. We propose Zap_{number}.",
            "Method*|uses|Zap\nL|Zap|1\nS|method|1|1|1\nT|bandits",
            id=f"h{number}",
            title=title,
            authors=AUTHORS,
            venue=title,
            year=2025,
            citekey=key,
            url="https://example.org/a_b%20{c#)d",
        )
        for number, (title, key) in enumerate(zip(TITLES, [*KEYS, None, None], strict=True))
    ]
    return graph_of(tmp_path_factory.mktemp("hostile") / "graph.kg", papers)


@needs_tex
@pytest.mark.parametrize("name", ["related.tex", "my, work.tex"])
def test_the_table_and_its_bibliography_compile(hostile, tmp_path, name):
    table, _ = hostile.survey("Bandits").save(tmp_path / name)
    pdflatex(table)
    assert "arning" not in bibtex(table)
    pdflatex(table)
    assert "undefined" not in pdflatex(table)
    assert table.with_suffix(".bbl").read_text(encoding="utf-8").count("\\bibitem") == len(TITLES)


def test_the_users_keys_are_kept_and_every_paper_is_cited(hostile, command, tmp_path):
    status, _, errors = command("survey", "Bandits", "-o", tmp_path / "r.tex", "-g", hostile.path)
    library = bibtexparser.parse_file(tmp_path / "r.bib")
    keys = [entry.key for entry in library.entries]
    assert (status, library.failed_blocks, keys[:2]) == (0, [], KEYS[:2])
    assert len({key.lower() for key in keys}) == len(TITLES)
    table = (tmp_path / "r.tex").read_text(encoding="utf-8")
    assert [key for key in keys if f"\\cite{{{key}}}" not in table] == []
    assert f'The key "{KEYS[2]}" is taken or unfit' in errors


def test_titles_stay_text_in_the_other_formats(hostile, tmp_path):
    survey = hostile.survey("Bandits")
    saved = {end: survey.save(tmp_path / f"r{end}")[0].read_text("utf-8") for end in ENDINGS}
    assert [row["paper"] for row in json.loads(saved[".json"])] == TITLES
    assert list(csv.DictReader(saved[".csv"].splitlines()))[3]["paper"] == f"'{TITLES[3]}"
    tokens = MarkdownIt("commonmark").enable("table").parse(saved[".md"])
    parts = [part for token in tokens for part in token.children or ()]
    assert {part.content for part in parts} >= set(TITLES)
    assert {"html_inline", "image"}.isdisjoint(part.type for part in parts)
    assert "<script>" not in survey._repr_html_()


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_survey_replaces_a_survey_and_nothing_else(hostile, full, command, tmp_path, ending):
    out = hostile.survey("Bandits").save(tmp_path / f"r{ending}")[0]
    words = ["survey", "Machine unlearning", "-o", out, "-g", full.path]
    assert command(*words)[0] == 0
    out.write_text("Mine", encoding="utf-8")
    status, _, errors = command(*words)
    assert (status, "--force" in errors, out.read_text(encoding="utf-8")) == (1, True, "Mine")
    assert command(*words, "--force")[0] == 0
    assert "Zapping Memories" in out.read_text(encoding="utf-8")


def test_an_edited_bibliography_stops_both_files(full, tmp_path):
    table, references = full.survey("SCRUB").save(tmp_path / "related.tex")
    table.unlink()
    edited = references.read_bytes() + b"@misc{mine, title = {Mine}}\n"
    references.write_bytes(edited)
    with pytest.raises(KGError, match=r"related\.bib: exists"):
        full.survey("SCRUB").save(table)
    assert (table.exists(), references.read_bytes()) == (False, edited)


@pytest.mark.parametrize(
    ("what", "name", "message"),
    [
        ("SCRUB", "r.docx", "ends in .tex"),
        ("SCRUB", "none/r.tex", "cannot be written"),
        ("zxqvw", "r.tex", "nothing is written"),
    ],
)
def test_what_cannot_be_saved_leaves_no_file(full, tmp_path, what, name, message):
    with pytest.raises(KGError, match=message):
        full.survey(what).save(tmp_path / name)
    assert list(tmp_path.iterdir()) == []


def test_a_folders_surveys_are_no_papers(full, tmp_path):
    survey = full.survey("SCRUB")
    for ending in ENDINGS:
        survey.save(tmp_path / f"related{ending}")
    (tmp_path / "printed.txt").write_text(survey.to_text(), encoding="utf-8")
    (tmp_path / "printed.md").write_text(survey.to_text("markdown"), encoding="utf-8")
    write_records(tmp_path / "papers.jsonl", sample_records()[:1])
    assert [one.id for one in read_input(tmp_path) if isinstance(one, Paper)] == ["p00"]


def test_an_empty_survey_says_why_nothing_is_written(full, tmp_path):
    with pytest.raises(KGError, match="The graph's years: 2024, 2025"):
        full.survey("SCRUB", years=1999).save(tmp_path / "r.tex")
