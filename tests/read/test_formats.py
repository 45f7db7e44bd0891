import gzip
import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.errors import KGError, UsageError
from tests.read import writing
from tests.read.writing import MOSS, TIDE, WRITERS, papers, read, skips, workbook

A, B = MOSS.abstract, TIDE.abstract
SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=25)


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize(
    ("encoding", "line_end", "name"),
    [
        ("utf-8", "\n", "papers"),
        ("utf-8-sig", "\r\n", "papers.txt"),
        ("utf-16", "\r\n", "papers.csv"),
        ("utf-16-be", "\n", "papers.bib"),
        ("cp1252", "\r", "papers.json"),
    ],
)
def test_every_form_gives_the_same_papers(tmp_path, write, encoding, line_end, name):
    content = write([MOSS, TIDE]).replace("\n", line_end).encode(encoding)
    given = encoding if encoding == "cp1252" else None
    assert read(tmp_path, content, name, encoding=given) == [MOSS, TIDE]
    assert read(tmp_path, gzip.compress(content), name, encoding="cp1252") == [MOSS, TIDE]


@pytest.mark.parametrize("write", WRITERS)
@SEEDED
@given(st.lists(st.text("abcXYZéß中129,;:.?!()'\"/@=+-", min_size=1, max_size=9), max_size=30))
def test_no_reader_loses_a_word(tmp_path_factory, write, words):
    paper = replace(MOSS, abstract=" ".join(["We", "find", *(f"w{w}w" for w in words), "here."]))
    if "''" not in paper.abstract:
        assert read(tmp_path_factory.getbasetemp(), write([paper, TIDE])) == [paper, TIDE]


@pytest.mark.parametrize(
    "content",
    [
        *(write([MOSS, TIDE]).encode() for write in WRITERS),
        writing.atom_feed([writing.atom_entry("2501.00001", MOSS)]).encode(),
        workbook(Papers=writing.table([MOSS])),
        writing.old_workbook(writing.table([MOSS])),
        gzip.compress(A.encode()),
    ],
    ids=[*(write.__name__ for write in WRITERS), "atom", "workbook", "xls", "gzip"],
)
@SEEDED
@given(st.integers(0, 5000), st.integers(0, 5000), st.binary(max_size=3))
def test_a_damaged_file_gives_papers_or_a_message(tmp_path_factory, content, start, lost, noise):
    start %= len(content)
    try:
        assert papers(
            read(tmp_path_factory.getbasetemp(), content[:start] + noise + content[start + lost :])
        )
    except KGError as error:
        assert "input" in str(error)


KEYS = """abstract title authors id year content forum venue abstract_inverted_index authorships
externalIds authors_parsed versions issued type author value invitations primary_location""".split()
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "x", A]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=12,
)


@settings(SEEDED, max_examples=150)
@given(JSON)
def test_any_json_value_is_read_or_reported(tmp_path_factory, value):
    lines = f"{json.dumps({'abstract': A})}\n{json.dumps(value)}\n"
    assert len(read(tmp_path_factory.getbasetemp(), lines)) >= 1 + (value != [])


@pytest.mark.parametrize(
    "wrap",
    [
        lambda records: {"title": "My list", "description": "To read soon", "papers": records},
        lambda records: {"total": 2, "data": [{"score": 1, "paper": each} for each in records]},
        lambda records: [each | {"content": {"pages": 9}} for each in records],
        lambda records: {"first": records[0], "second": records[1]},
        lambda records: {key: dict(enumerate(r[key] for r in records)) for key in records[0]},
    ],
)
@pytest.mark.parametrize("indent", [None, 2])
def test_records_inside_a_wrapper(tmp_path, wrap, indent):
    records = [writing.plain_record(paper) for paper in (MOSS, TIDE)]
    assert read(tmp_path, json.dumps(wrap(records), indent=indent)) == [MOSS, TIDE]


def test_openreview_notes_of_both_versions(tmp_path):
    content = {"title": MOSS.title, "abstract": A, "authors": ["Zoë Exämple"]}
    second = content | {"venue": "ICLR 2025 Spotlight", "primary_area": "optimization"}
    notes = [
        {"id": "aB3", "forum": "aB3", "content": {k: {"value": v} for k, v in second.items()}},
        {
            "id": "cD4",
            "invitation": "ICLR.cc/2019/Conference/-/Blind_Submission",
            "content": content,
        },
        {"id": "eF5", "replyto": "cD4", "content": {"summary": "A review of this fine paper."}},
    ]
    found = read(tmp_path, json.dumps({"notes": notes, "count": 3}))
    assert [(p.id, p.venue, p.year, p.decision, p.area, p.url) for p in papers(found)] == [
        ("aB3", "ICLR", 2025, "Spotlight", "optimization", "https://openreview.net/forum?id=aB3"),
        ("cD4", "ICLR", 2019, None, None, "https://openreview.net/forum?id=cD4"),
    ]
    assert skips(found) == [("record 3", "no abstract")]


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        ({"id": 7}, ("", None, None)),
        ({"id": "7", "doi": "doi:10.1234/Moss"}, ("", "10.1234/Moss", None)),
        (
            {"id": "own-7", "url": "https://arxiv.org/pdf/2501.01234v3"},
            ("own-7", None, "2501.01234"),
        ),
        ({"id": "hep-th/9901001v2"}, ("hep-th/9901001", None, "hep-th/9901001")),
        ({"doi": "10.48550/arXiv.2501.01234"}, ("", "10.48550/arXiv.2501.01234", "2501.01234")),
        ({"id": "muller2025", "type": "article-journal"}, ("", None, None)),
        ({"ID": "muller2025", "ENTRYTYPE": "article"}, ("", None, None)),
        ({"id": "a\x00b\ud800"}, ("a b\ufffd", None, None)),
        (
            {"paperId": "f00d", "externalIds": {"DOI": "10.1234/x", "ArXiv": "2501.01234"}},
            ("f00d", "10.1234/x", "2501.01234"),
        ),
    ],
)
def test_ids(tmp_path, record, expected):
    (paper,) = read(tmp_path, json.dumps(record | {"abstract": A}))
    assert (paper.id, paper.doi, paper.arxiv) == expected


def test_arxiv_dump_and_feed_agree(tmp_path):
    record = {
        **{"id": "2501.00001", "title": MOSS.title, "abstract": f"  {A}\n", "doi": MOSS.doi},
        "authors_parsed": [["Exämple", "Zoë", ""], ["van Test", "Ada", ""]],
        "versions": [{"version": "v1", "created": "Thu, 2 Jan 2025 03:04:05 GMT"}],
        "update_date": "2026-01-01",
    }
    url = "https://arxiv.org/abs/2501.00001"
    expected = [replace(MOSS, id="2501.00001", arxiv="2501.00001", url=url, venue=None)]
    assert read(tmp_path, json.dumps(record)) == expected
    assert read(tmp_path, writing.atom_feed([writing.atom_entry("2501.00001", MOSS)])) == expected


def test_broken_json_lines_are_skipped_with_their_places(tmp_path):
    good = json.dumps({"abstract": A + "\u2028More."}, ensure_ascii=False)
    lines = [
        '{"abstract": oops}',
        good + ",",
        "",
        '{"abstract": "[No abstract available]"}',
        "7",
        good,
        good[:30],
    ]
    assert skips(read(tmp_path, "\n".join(lines))) == [
        ("line 1", "a broken line of JSON (expecting value, column 14)"),
        ("line 4", "no abstract"),
        ("line 5", "not a JSON object"),
        ("line 7", "a broken line of JSON (cut short)"),
    ]


@pytest.mark.parametrize("content", [f'Name,Blurb\nMoss,"{B}"\n', json.dumps({"Blurb": B})])
def test_column_names_the_abstract(tmp_path, content):
    with pytest.raises(KGError, match=r"Blurb.*--column abstract=NAME"):
        read(tmp_path, content, "papers.csv")
    assert read(tmp_path, content, abstract="blurb")[0].abstract == B
    with pytest.raises(UsageError, match="FIELD is one of abstract, title"):
        read(tmp_path, content, abstrakt="Blurb")


def test_a_misspelt_column_is_not_passed_over(tmp_path):
    with pytest.raises(KGError, match="has no column 'Blurp'"):
        read(tmp_path, f'Abstract,Blurb\n"{B}","{B}"\n', abstract="Blurp")


def test_ragged_rows(tmp_path):
    rows = f'TITLE, Summary ,year\nShort\nLong,"{B}",2024,spare\nShifted,{B},2024\nNo year,"{B}"\n'
    found = read(tmp_path, rows)
    assert [(paper.title, paper.year) for paper in papers(found)] == [
        ("Long", 2024),
        ("No year", None),
    ]
    assert skips(found) == [
        ("line 2", "no abstract"),
        ("line 4", "5 cells under a header of 3: put quotes round those that hold ','"),
    ]


def test_an_empty_abstract_is_not_filled_from_a_summary(tmp_path):
    found = read(tmp_path, f'summary,abstract\nIn short moss.,\nIn short tides.,"{B}"\n')
    assert skips(found) == [("line 2", "no abstract")]


def test_quotes_in_an_unquoted_tab_export_are_text(tmp_path):
    found = read(tmp_path, f'TI\tAB\n"Moss" grows\t{B}\n"Tides\t{B}\nLast\t{B}\n')
    assert [paper.title for paper in found] == ['"Moss" grows', '"Tides', "Last"]


def test_workbook_sheets(tmp_path):
    content = workbook(
        Notes=[["To do"], ["Read more"]],
        First=[[], ["My export"], *writing.table([MOSS])],
        Second=[*writing.table([TIDE]), ["ZZ", 2020]],
    )
    found = read(tmp_path, content, "misnamed.csv")
    assert papers(found) == [MOSS, TIDE]
    assert [place for place, _ in skips(found)] == ["row 3", "sheet 'Notes'"]


def test_bibtex_quirks(tmp_path):
    text = rf"""% @article{{gone, abstract = {{Commented out.}}}}
@string{{conf = "Moss Conference"}}
@Article{{same, Title = "{{M}}oss", booktitle = conf # " 2", date = {{2025-03}}, % a remark
  author = {{Ex{{\"a}}mple, Zo\"{{e}} and {{Moss and Co}} and others}},
  url = {{https://a.org/~me/a\_b}}, eprint = {{2501.01234v2}}, Abstract = {{{B}}}}}
@article{{broken, title = {{Never closed, abstract = {{Lost.}}
@article{{same, note = {{a}}, note = {{b}}, abstract = {{{B}}}}}
"""
    first, broken, last = read(tmp_path, text)
    assert (first.title, first.venue, first.year) == ("Moss", "Moss Conference 2", 2025)
    assert first.authors == ("Zoë Exämple", "Moss and Co")
    assert (first.url, first.arxiv) == ("https://a.org/~me/a_b", "2501.01234")
    assert (first.id, first.citekey, first.abstract, last.abstract) == ("", "same", B, B)
    assert skips([broken]) == [("line 6", "a broken entry: check its braces, quotes and commas")]


def test_ris_quirks(tmp_path):
    text = "Provider: a library\n\nTY  - JOUR\nT1  - Moss\nAB  - One\nline.\nAB\xa0 – Two.\nER  -\n"
    found = read(tmp_path, text + "TY  - BOOK\nTI  - Bare\nER  - \n")
    assert (found[0].title, found[0].abstract) == ("Moss", "One line. Two.")
    assert skips(found) == [("line 9", "no abstract")]


def test_initials_in_ris_are_no_columns(tmp_path):
    text = writing.as_ris([MOSS, TIDE]).replace(
        "T2  -", "A2  - Ek, A.B., Ho, T.I., Li, A.U.\nT2  -"
    )
    assert read(tmp_path, f"1.\n{text}", "search.csv") == [MOSS, TIDE]


@pytest.mark.parametrize("gap", ["; ", ";", " ", "\n", "\nUR  - "])
def test_ris_with_two_addresses(tmp_path, gap):
    addresses = f"https://a.org/moss{gap}https://arxiv.org/abs/2501.01234"
    (paper,) = read(tmp_path, f"TY  - JOUR\nAB  - {A}\nUR  - {addresses}\nER  - \n")
    assert (paper.url, paper.arxiv) == ("https://a.org/moss", "2501.01234")


def test_ebscos_ris(tmp_path):
    text = (
        writing.as_ris([MOSS])
        .replace("DO  -", "L3  -")
        .replace(
            A, f"{A} [ABSTRACT FROM AUTHOR]\nAB  - Copyright of Moss is the property of Fern Press."
        )
    )
    assert read(tmp_path, text) == [MOSS]


def test_bibtex_crossref(tmp_path):
    text = f"""@inproceedings{{a, title = {{Moss}}, crossref = {{Vol}}, abstract = {{{A}}}}}
@inproceedings{{b, crossref = {{vol}}, year = 2023, abstract = {{{B}}}}}
@proceedings{{vol, title = {{Moss Days}}, year = 2024, doi = {{10.1234/all}}}}"""
    assert [(p.title, p.venue, p.year, p.doi) for p in papers(read(tmp_path, text))] == [
        ("Moss", "Moss Days", 2024, None),
        (None, "Moss Days", 2023, None),
    ]


@pytest.mark.parametrize("end", ["\n", ""])
@pytest.mark.parametrize(
    "titles", [['"Moss grows', "Middle", 'Pots of 5"'], ["First", '"Never closed', "Last"]]
)
def test_stray_quotes_join_no_rows_of_a_tab_file(tmp_path, titles, end):
    rows = "\n".join(f"{title}\t2024\t{B}" for title in titles)
    found = read(tmp_path, f"Title\tYear\tAbstract\n{rows}{end}")
    assert [(paper.title, paper.abstract) for paper in found] == [(title, B) for title in titles]


def test_a_quoted_cell_of_a_tab_file_may_hold_lines(tmp_path):
    (paper,) = read(tmp_path, 'Title\tAbstract\tYear\nMoss\t"It grows.\nIt wilts."\t2024\n')
    assert (paper.abstract, paper.year) == ("It grows. It wilts.", 2024)


def test_an_old_workbook(tmp_path):
    assert read(tmp_path, writing.old_workbook(writing.table([MOSS, TIDE]))) == [MOSS, TIDE]


@pytest.mark.parametrize("column", ["arXiv", "id"])
def test_an_arxiv_id_that_a_workbook_holds_as_a_number(tmp_path, column):
    rows = [[column, "Abstract"], *([number, A] for number in (2305.1829, 704.0001, 1409.156))]
    found = read(tmp_path, workbook(Papers=rows))
    assert [paper.arxiv for paper in found] == ["2305.18290", "0704.0001", "1409.1560"]


def test_markdown_tables(tmp_path):
    folded = f"<details><summary>Show</summary><p>{B}</p></details>"
    text = f"""# Papers

## ICML 2024
| **Title** | **Abstract** | Note |
| --- | :-- | --- |
| **["Tides](https://arxiv.org/abs/2501.00002v1)** | {folded} | 9 pages |

## Others
Abstract | Title
--- | ---
We fit P(y|x) and P(x\\|y). | Moss
"""
    assert [(p.title, p.abstract, p.venue, p.arxiv) for p in read(tmp_path, text)] == [
        ('"Tides', B, "ICML", "2501.00002"),
        ("Moss", "We fit P(y|x) and P(x|y).", None, None),
    ]


def test_a_bar_that_shifts_a_markdown_row_is_reported(tmp_path):
    text = f"|Title|Abstract|\n|-|-|\n|Moss | Fern|{B}|\n|Tides|{B} So P(y|x) holds.|\n"
    found = read(tmp_path, text)
    assert [paper.abstract for paper in papers(found)] == [f"{B} So P(y|x) holds."]
    assert skips(found) == [("line 3", "more cells than its header: write a bar in a text as \\|")]


def test_tags_that_a_word_processor_has_touched(tmp_path):
    assert read(tmp_path, writing.as_pubmed([MOSS]).replace("AB  - ", "AB\xa0 – ")) == [MOSS]
