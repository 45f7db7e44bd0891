"""The exporters' own names for their columns, and the user's."""

import csv
import io
import json
from dataclasses import replace

import pytest

from tests.read import writing
from tests.read.writing import MOSS, TIDE, read

URL = "https://a.org/moss"
LINKED = replace(MOSS, url=URL)
INVERTED = "Exämple, Zoë; van Test, Ada"
WORDS = MOSS.abstract.split()
INDEX = {word: [at for at, same in enumerate(WORDS) if same == word] for word in WORDS}
COMMON = {"Title": MOSS.title, "Abstract": MOSS.abstract, "DOI": MOSS.doi}
EXPORTS = {
    "Web of Science": (
        {"PT": "C", "AU": "Exämple, Z", "AF": INVERTED, "TI": MOSS.title, "SO": "ICLR"}
        | {"ID": "NETWORKS", "AB": MOSS.abstract, "PY": "", "DI": MOSS.doi, "EA": "JAN 2025"},
        MOSS,
    ),
    "OpenAlex": (
        {"doi": f"https://doi.org/{MOSS.doi}", "display_name": MOSS.title}
        | {"publication_year": 2025, "abstract_inverted_index": json.dumps(INDEX)}
        | {"primary_location.source.display_name": "ICLR"}
        | {"primary_location.landing_page_url": URL}
        | {"authorships.author.display_name": "|".join(MOSS.authors)},
        LINKED,
    ),
    "Covidence": (
        COMMON | {"Authors": INVERTED, "Published Year": 2025, "Journal": "ICLR", "Ref": "7"},
        MOSS,
    ),
    "RefWorks": (
        {"Reference Id": "4,doc:2b", "Authors, Primary": "Exämple,Zoë;van Test,Ada"}
        | {"Title Primary": MOSS.title, "Periodical Full": "ICLR", "Pub Year": 2025}
        | {"Abstract": MOSS.abstract, "Links": URL, "URL": " ", "DOI": MOSS.doi},
        LINKED,
    ),
    "Publish or Perish": (
        COMMON
        | {"Authors": "Zoë Exämple, Ada van Test, ...", "Year": 2025, "Source": "ICLR"}
        | {"ArticleURL": URL, "QueryDate": "2026-01-01"},
        LINKED,
    ),
    "Scopus": (
        COMMON | {"Authors": INVERTED, "Year": 2025, "Source": "Scopus"},
        replace(MOSS, venue=None),
    ),
    "EBSCO": (
        COMMON
        | {"contributors": INVERTED, "publicationDate": 20250312, "source": "ICLR", "plink": URL},
        LINKED,
    ),
    "Paper Copilot": (
        COMMON | {"id": "aB3", "status": "Reject", "author": ";".join(MOSS.authors), "site": URL},
        replace(LINKED, id="aB3", decision="Reject", venue=None, year=None),
    ),
    "a conference's site": (
        {"id": 907, "name": MOSS.title, "abstract": MOSS.abstract, "eventtype": "Poster"}
        | {"authors": [{"id": 1, "fullname": name} for name in MOSS.authors]}
        | {"url": "https://a.org/call", "paper_url": URL},
        replace(LINKED, venue=None, year=None, doi=None),
    ),
    "a list of one's own": (
        {"Name": MOSS.title, "Authors": INVERTED, "Abstract": MOSS.abstract, "Status": "to read"},
        replace(MOSS, venue=None, year=None, doi=None),
    ),
}


def as_table(record, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([record, record.values()])
    return text.getvalue()


@pytest.mark.parametrize("write", [json.dumps, as_table, lambda record: as_table(record, "\t")])
@pytest.mark.parametrize("exporter", EXPORTS)
def test_an_exporters_columns(tmp_path, exporter, write):
    record, paper = EXPORTS[exporter]
    assert read(tmp_path, write(record)) == [paper]


def test_a_saved_programme_gives_its_venue_and_year(tmp_path):
    event = EXPORTS["a conference's site"][0] | {
        "virtualsite_url": "/virtual/2025/poster/907",
        "sourceurl": "https://openreview.net/group?id=ICLR.cc/2025/Conference",
    }
    found = read(tmp_path, json.dumps({"count": 1, "results": [event]}))
    assert found == [replace(LINKED, doi=None)]


@pytest.mark.parametrize(
    ("content", "column", "expected"),
    [
        (as_table({"PMID": 901, "Abstract": TIDE.abstract}), "PMID", "901"),
        (as_table({"ID": "901.0", "Abstract": TIDE.abstract}), "id", "901"),
        (json.dumps({"row": 0, "abstract": TIDE.abstract}), "row", "0"),
        (writing.workbook(A=[["PMID", "Abstract"], [901, TIDE.abstract]]), "PMID", "901"),
        (writing.as_pubmed([TIDE]), "PMID", "901"),
        (writing.as_ris([TIDE]).replace("TI  -", "ID  - 901\nTI  -"), "ID", "901"),
        (writing.as_bibtex([TIDE]).replace("year =", "pmid = 901, year ="), "PMID", "901"),
        (writing.as_csl([TIDE]), "id", "http://zotero.org/users/1/items/KEY0"),
    ],
    ids=["csv", "float", "zero", "workbook", "pubmed", "ris", "bibtex", "csl"],
)
def test_a_named_id_is_always_obeyed(tmp_path, content, column, expected):
    assert read(tmp_path, content)[0].id == ""
    assert read(tmp_path, content, id=column)[0].id == expected


@pytest.mark.parametrize("write", [json.dumps, as_table])
def test_unused_columns_are_named_only_where_a_field_is_lacking(tmp_path, write):
    content = write({"Heading": "Moss", "Abstract": MOSS.abstract, "By": "Ada Test", "Year": 2025})
    remarks = []
    read(tmp_path, content, remark=remarks.append, title="Heading", authors="By")
    assert remarks == []
    read(tmp_path, content, remark=remarks.append)
    assert remarks == [
        f"{tmp_path / 'input'}: no paper has a title or authors. "
        "Columns not used: 'Heading', 'By'. Name one with --column title=NAME."
    ]


def test_a_named_key_that_no_record_has_is_reported(tmp_path):
    remarks = []
    read(tmp_path, writing.as_json([MOSS]), remark=remarks.append, id="PMID")
    assert remarks == [f"{tmp_path / 'input'}: has no 'PMID', which --column names."]


@pytest.mark.parametrize("write", [writing.as_ris, writing.as_web_of_science, writing.as_refworks])
def test_a_column_that_is_meant_for_another_file_hides_no_abstract(tmp_path, write):
    assert read(tmp_path, write([MOSS]), abstract="Blurb") == [MOSS]
