import bibtexparser
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.export.bibtex import bibtex_entry, citation_keys

NOTES = {"name": "The Notes on É & 5%", "authors": ["Ada Lövelace", "Al King Jr."], "year": 1843}


def test_an_entry():
    paper = NOTES | {"venue": "ICLR", "arxiv": "2501.00001", "url": "https://example.org/a_b}"}
    assert bibtex_entry("key", paper).splitlines() == [
        "@inproceedings{key,",
        r"  title = {{The Notes on {\'E} \& 5\%}},",
        r"  author = {Ada L{\"o}velace and King, Jr., Al},",
        "  booktitle = {ICLR},",
        "  year = {1843},",
        "  eprint = {2501.00001},",
        "  archiveprefix = {arXiv},",
        "  url = {https://example.org/a_b%7D},",
        "}",
    ]


@pytest.mark.parametrize(
    ("venue", "kind"),
    [
        ("NeurIPS", "inproceedings"),
        ("Proceedings of the ACL", "inproceedings"),
        ("TMLR", "article"),
        ("Nature", "article"),
        ("arXiv preprint", "misc"),
        ("", "misc"),
    ],
)
def test_the_venue_gives_the_type(venue, kind):
    assert bibtex_entry("key", NOTES | {"venue": venue}).startswith(f"@{kind}{{")


def test_a_key_never_passes_to_another_paper():
    assert citation_keys({"b": NOTES}) == {"b": "lovelace1843notes"}
    both = citation_keys({"a": NOTES, "b": NOTES})
    assert len({*both.values(), "lovelace1843notes"}) == 3
    mine = citation_keys({"a": NOTES | {"citekey": "Lovelace1843notes"}, "b": NOTES})
    assert mine == {"a": "Lovelace1843notes", "b": both["b"]}


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.text(st.characters(codec="utf-8") | st.sampled_from('{}\\@,%#"\n'), min_size=1))
def test_any_text_stays_within_its_field(text):
    fields = dict.fromkeys(("name", "venue", "url", "citekey"), text) | {"authors": [text]}
    key = citation_keys({"p": fields})["p"]
    library = bibtexparser.parse_string(bibtex_entry(key, fields))
    assert ([entry.key for entry in library.entries], len(library.blocks)) == ([key], 1)
    assert len(library.entries[0].fields) == 4
