import csv
import gzip
import io
import json
import sys
import tracemalloc
import zipfile
from pathlib import Path

import pytest

from kg.errors import KGError, UsageError
from kg.read import limits, read_input
from tests.read import writing
from tests.read.writing import MOSS, TIDE, papers, read, skips

SHARED = Path(__file__).parents[3] / "shared"
BOTH = [MOSS, TIDE]
FEED = writing.atom_feed([writing.atom_entry("2501.00001", MOSS)])


def archive(name, content):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr(name, content)
    return packed.getvalue()


REFUSED = {
    "is empty": b" \n\n",
    "is a PDF": b"%PDF-1.7\n1 0 obj",
    "is a binary file": bytes(range(1, 256)) * 4,
    "is a web page": "<!DOCTYPE html><html><p>Please sign in.</p></html>",
    "is a Git LFS pointer": "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 9\n",
    "is an arXiv mailing": f"Moss\n\\\\\narXiv:2501.00001\nTitle: Moss\n\\\\\n  {TIDE.abstract}\n",
    "is YAML": f"- title: 'Moss: A\n    Model'\n  abstract: {TIDE.abstract}\n",
    "is YAML. Convert": f"moss25:\n  title: Moss\n  abstract: {TIDE.abstract}\n",
    "is YAML. Convert it": f"---\nlayout: paper\nabstract: {TIDE.abstract}\n---\n",
    "is YAML. Convert it to": f"abstract: {TIDE.abstract}\nauthors:\n- Ada Test\ntitle: Tides\n",
    "is Python's way": f"{writing.plain_record(MOSS)}\n{writing.plain_record(TIDE)}\n",
    "is Python's way of": f"[{writing.plain_record(MOSS)}]",
    "is TOML": f'[[papers]]\nabstract = "{TIDE.abstract}"\n',
    "is a LaTeX document": f"\\documentclass{{article}}\n{TIDE.abstract}",
    "is an SQL dump": f"INSERT INTO papers VALUES ('{TIDE.abstract}');",
    "is an e-mail": f"From: ada@example.org\nMIME-Version: 1.0\n\n{TIDE.abstract}",
    "is PubMed's text for reading": f"1. Moss Res. 2024 Dec;3:1.\n\n{TIDE.abstract}\n\nPMID: 901\n",
    "is Scopus's plain text": f"Scopus\nEXPORT DATE: 3 May 2025\n\n{TIDE.abstract}",
    "is IEEE Xplore's": f'K. Sample, "Tides," 2024, doi: 10.1109/X.1.\nAbstract: {TIDE.abstract}',
    "is tagged text of an unknown kind": f"Record #1\nTI: Tides\nAB: {TIDE.abstract}\n",
    "is XML, but not": f"<papers><paper>{TIDE.abstract}</paper></papers>",
    "has no abstract column. Its columns are 'Do tides": f"{TIDE.title}\t{TIDE.abstract}\n" * 3,
    "cut short, in this record's abstract": writing.as_pubmed(BOTH).partition(" although")[0],
    "list of authors has 120,000 characters": json.dumps(
        {"abstract": TIDE.abstract, "authors": ["Ada Test"] * 15_000}
    ),
    "no Excel workbook": archive("word/document.xml", "<w/>"),
    "workbook is damaged or cut short": writing.workbook(A=writing.table(BOTH))[:-200],
    "is cut short, or is not valid utf-16": TIDE.abstract.encode("utf-16")[:-1],
    "holds no papers": "[]",
    r"no paper with an abstract \(1 skipped; line 1: no abstract": "@book{a, title = {Moss}}",
    "no abstract column. Its columns are 'Title', 'Year'": "Title,Year\nMoss,2025\n",
    "two columns are named 'Abstract'": "Abstract,Abstract\nOne.,Two.\n",
    "line 1: is not valid JSON.*Status": "Status: 200\n" + writing.as_json(BOTH),
    "the JSON is cut short": writing.as_json(BOTH)[:-40],
    "the gzip file is cut short": gzip.compress(writing.as_json_lines(BOTH).encode())[:-20],
    "line 3: the file is cut short, or a quote": writing.as_csv(BOTH)[:-20],
    "line 8: the file is cut short, or this entry": writing.as_bibtex(BOTH)[:-20],
    "line 11: the file is cut short: this record": writing.as_ris(BOTH)[:-20],
    r"is cut short \(": FEED[:-20],
    "not an Atom feed": '<?xml version="1.0"?><records/>',
    "entities, which are never expanded": '<!DOCTYPE feed [<!ENTITY a "b">]><feed>&a;</feed>',
    "nested deeper than the limit of 64": "[" * 100_000,
    "abstract has 60,000 characters, over the limit of 50,000": json.dumps(
        {"abstract": "a" * 60_000}
    ),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_without_papers_names_itself_and_the_cause(tmp_path, cause):
    with pytest.raises(KGError, match=f"input.*{cause}"):
        read(tmp_path, REFUSED[cause])


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "gbk", "shift-jis"])
def test_a_legacy_encoding_is_never_guessed(tmp_path, encoding):
    abstract = "A moss’s “growth” is slow."
    content = f"Title,Abstract\nOne,Plain words.\nTwo,{abstract}\n".encode(encoding)
    with pytest.raises(
        KGError, match=r"input, line 3: .*--encoding cp1252.*save the file as UTF-8"
    ):
        read(tmp_path, content)
    assert read(tmp_path, content, encoding=encoding)[1].abstract == abstract


def test_a_wrong_encoding(tmp_path):
    with pytest.raises(KGError, match="line 1: is neither UTF-8 nor ascii"):
        read(tmp_path, MOSS.abstract.encode("cp1252"), encoding="ascii")
    for name in ("moss", "base64", ""):
        with pytest.raises(UsageError, match="is no encoding"):
            read(tmp_path, MOSS.abstract, encoding=name)


def test_the_command_takes_an_encoding_and_names_unused_columns(tmp_path, command):
    rows = f'Heading,Year,Author,Abstract\nTides,2024,Zoë Test,"{TIDE.abstract}"\n'
    (tmp_path / "old.csv").write_bytes(rows.encode("cp1252"))
    graph = ["-g", tmp_path / "graph.kg"]
    _, summary, _ = command("build", tmp_path / "old.csv", "--encoding", "cp1252", *graph)
    assert "no paper has a title. Columns not used: 'Heading'. Name one with --column" in summary
    assert "Zoë Test" in command("query", "MATCH (p:Paper) RETURN p.authors", *graph)[1]


def test_a_missing_file(tmp_path):
    with pytest.raises(KGError, match=r"gone\.txt: no such file"):
        list(read_input(tmp_path / "gone.txt"))


@pytest.mark.parametrize("pack", [gzip.compress, lambda content: archive("xl/sheet.xml", content)])
def test_a_file_that_unpacks_without_end(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(limits, "ANY_RATIO_BYTES", 100_000)
    with pytest.raises(KGError, match="unpacks to over 200 times its size"):
        read(tmp_path, pack(b"a" * 2_000_000))


def test_only_whole_documents_have_a_size_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "HELD_CHARACTERS", 1000)
    assert len(read(tmp_path, writing.as_json_lines(BOTH * 20))) == 40
    with pytest.raises(KGError, match="over the limit of 1,000 characters"):
        read(tmp_path, writing.as_json(BOTH * 20))


def test_json_lines_stream(tmp_path):
    path = tmp_path / "dump.json.gz"
    lines = (json.dumps({"abstract": TIDE.abstract, "unused": "x" * 20_000}) for _ in range(500))
    path.write_bytes(gzip.compress("\n".join(lines).encode(), 1))
    tracemalloc.start()
    count = sum(1 for _ in read_input(path))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 500
    assert peak < 3_000_000  # of 10 MB


def test_standard_input(monkeypatch):
    content = gzip.compress(writing.as_ris(BOTH).encode("utf-16"))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert list(read_input("-")) == BOTH


def test_a_folder(tmp_path):
    files = {
        "a.txt": f"{MOSS.title}\n\n{MOSS.abstract}",
        "more/b.bib": writing.as_bibtex([TIDE]),
        "c.pdf": "%PDF-1.4",
        "README.md": "This folder holds the papers that I mean to read.",
        "plot.py": "print('a script with enough words to pass for prose.')",
        ".hidden.txt": TIDE.abstract,
        ".git/notes.txt": TIDE.abstract,
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    found = list(read_input(tmp_path))
    assert [paper.title for paper in papers(found)] == [MOSS.title, TIDE.title]
    assert [Path(place).name for place, _ in skips(found)] == ["README.md", "c.pdf", "plot.py"]


def test_an_empty_folder(tmp_path):
    with pytest.raises(KGError, match="holds no papers"):
        list(read_input(tmp_path))


@pytest.mark.skipif(not SHARED.is_dir(), reason="the real exports are not at hand")
def test_real_exports_give_their_true_counts():
    with (SHARED / "files" / "EXPECTED.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
    for row in rows:
        path = SHARED / "files" / row["file"]
        if row["with_abstract"] == "0" or "NOT valid" in row["licence_and_notes"]:
            with pytest.raises(KGError, match=r"no paper with an abstract|not valid JSON"):
                list(read_input(path))
            continue
        found = list(read_input(path))
        assert len(papers(found)) == int(row["with_abstract"]), path
        if found[0] in papers(found):
            assert found[0].title == row["first_title"]


@pytest.mark.parametrize("value", ["Abstract", "open; abstract; peer reviewed"])
def test_a_value_is_not_taken_for_the_missing_abstract_column(tmp_path, value):
    note = "A remark on this record that is long enough to pass for the abstract of a short paper."
    rows = [
        "file\tkind\tnote",
        "a.pdf\tx; y; z\t" + note,
        f"b.pdf\t{value}\tshort",
        f"c.pdf\tx; {note}\t{note}",
    ]
    with pytest.raises(KGError, match=r"has no abstract column\. Its columns are 'file'"):
        read(tmp_path, "\n".join(rows) + "\n", "list.tsv")
