import re
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.files.shipped import shipped
from kg.read import read_input
from tests.read.writing import MOSS, TIDE, papers, read, skips

A, B = MOSS.abstract, TIDE.abstract
T, U = MOSS.title, TIDE.title
A1, A2 = A[: A.index(" We propose")], A[A.index("We propose") :]


def wrap(text, width=60):
    return textwrap.fill(text, width, break_long_words=False)


UNTITLED = {
    "blank lines": f"{A}\n\n\n{B}",
    "one a line": f"{A}\n{B}\n",
    "hard-wrapped": f"{wrap(A)}\n \n{wrap(B)}\n",
    "line breaks inside": f"{A1}\n{A2}\n\n{B}",
    "numbered": f"1. {A}\n2. {B}",
    "bullets": f"- {A}\n\n- {B}",
    "numbered and wrapped": f"1. {wrap(A)}\n2. {wrap(B)}",
    "indented paragraphs": f"    {wrap(A)}\n    {wrap(B)}",
    "rules": f"{A1}\n\n{A2}\n\n---\n\n{B}",
    "labels": f"Abstract: {A}\nAbstract: {B}",
    "numbered labels": f"Abstract 1:\n{A}\n\nAbstract 2:\n{B}",
    "numbered headings": f"Paper 1\n{A}\n\nPaper 2\n{B}",
    "a heading": f"Things to read\n\n{A}\n\n{B}",
    "topic headings": f"## Sparsity\n\n{A}\n\n{B}",
}
TITLED = {
    "title lines": f"{T}\n{A}\n\n{U}\n{B}",
    "titles apart": f"{T}\n\n{A}\n\n{U}\n\n{B}",
    "no blank line": f"{T}\n{A}\n{U}\n{B}",
    "hard-wrapped": f"{T}\n{wrap(A)}\n\n{U}\n{wrap(B)}",
    "a wrapped title": f"{wrap(T, 30)}\n\n{wrap(A, 30)}\n\n{U}\n\n{wrap(B, 30)}",
    "two paragraphs": f"{T}\n\n{A1}\n\n{A2}\n\n{U}\n\n{B}",
    "numbered": f"1. {T}\n{A}\n\n2. {U}\n{B}",
    "bold": f"**{T}**\n\n{A}\n\n**{U}**\n\n{B}",
    "bylines": f"{T}\nZoë Exämple, Ada van Test\n{A}\n\n{U}\nKofi Sample\n{B}",
    "labels": f"Title: {T}\nAbstract: {wrap(A)}\nKeywords: moss\nTITLE: {U}\nABSTRACT: {B}",
    "labels above": f"Title:\n{T}\nAbstract:\n{A}\n\ntitle: {U}\n\nAbstract\n\n{B}",
    "only abstract labels": f"{T}\nAbstract—{A}\n{U}\nAbstract: {B}",
    "bold labels": f"- **Title**: {T}\n- **Abstract:** {A}\n\n**Title**: {U}\n**Abstract**: {B}",
    "headings": f"# Notes on growth\n\n## {T}\n\n{A}\n\n---\n\n## {U}\n{B}",
    "abstract headings": f"# {T}\n## Abstract\n{A1}\n\n{A2}\n# {U}\n## Abstract\n{B}",
    "underlined": f"{T}\n=====\n\n{A}\n\n{U}\n-----\n{B}",
    "links": f"### [{T}](https://a.org/1)\n> {A}\n\n### {U}\nhttps://a.org/2\n\n{B}",
    "details": f"### {T}\n> In short, moss.\n\n<details>\n<summary>More</summary>\n\n"
    f"- **Abstract**: {A}\n</details>\n\n### {U}\n- **Abstract**: {B}",
    "summaries": f"## {T}\n**Summary**: {A}\n\n[PDF](https://a.org/1) | [Code](https://a.org/c)\n\n"
    f"## {U}\n**Summary**: {B}",
    "tabs after labels": f"Title:\t{T}\nAbstract:\t{A}\nTitle:\t{U}\nAbstract:\t{B}",
    "a recurring label": f"## {T}\n\nField: moss\n\n{A}\n\n## {U}\n\nField: sea\n\n{B}",
    "titles that unfold": f"<details><summary><b>{T}</b></summary>\n\n{A}\n</details>\n\n"
    f"<details><summary>{U}</summary>\n\n{B}\n</details>",
    "buttons": f"## {T} [[PDF]](https://a.org/1) ![new](new.svg)\n{A}\n\n"
    f'## <a href="https://a.org/2">{U}</a>\n{B}',
    "a table of contents": f"| Title | Year |\n| --- | --- |\n| {T} | 2025 |\n\n"
    f"## {T}\n{A}\n\n## {U}\n{B}",
    "citations": f"## {T}\n{A}\n\n```bibtex\n@misc{{moss,\n title = {{Moss}}}}\n```\n\n## {U}\n{B}",
    "a table": f"| Title | Abstract |\n| --- | :-- |\n| {T} | {A} |\n| {U} | {B} |\n",
}


@pytest.mark.parametrize("layout", UNTITLED)
def test_untitled_layouts(tmp_path, layout):
    found = read(tmp_path, UNTITLED[layout])
    assert skips(found) == []
    assert [(paper.title, paper.abstract) for paper in found] == [(None, A), (None, B)]


@pytest.mark.parametrize("heading", ["", "ICLR 2025 Papers\n\n"])
@pytest.mark.parametrize("layout", TITLED)
def test_titled_layouts(tmp_path, layout, heading):
    found = read(tmp_path, heading + TITLED[layout])
    assert skips(found) == []
    assert [(paper.title, paper.abstract) for paper in found] == [(T, A), (U, B)]


@pytest.mark.parametrize(
    ("heading", "venue", "year"),
    [
        ("ICLR 2025 论文列表\n\n", "ICLR", 2025),
        ("ICLR2025论文\n", "ICLR", 2025),
        ("# Liste des articles acceptés à neurips 2024\n\n", "NeurIPS", 2024),
        ("Статьи конференции ICML 2023\n=====\n", "ICML", 2023),
        ("CVPR'24 papers\n\n", "CVPR", 2024),
        ("MOSSCON 2022 accepted papers\n\n", "MOSSCON", 2022),
    ],
)
@pytest.mark.parametrize("abstracts", [[A], [A, B]])
def test_a_heading_gives_venue_and_year(tmp_path, heading, venue, year, abstracts):
    found = read(tmp_path, heading + "\n\n".join(abstracts))
    assert [(p.title, p.abstract, p.venue, p.year) for p in found] == [
        (None, abstract, venue, year) for abstract in abstracts
    ]


def test_files_joined_end_to_end_keep_their_headings(tmp_path):
    found = read(tmp_path, f"ICLR 2025\n\n{A}\n\n{B}\n\ufeffICML 2024 Papers\n\n{A}\n")
    assert [(p.abstract, p.venue) for p in found] == [(A, "ICLR"), (B, "ICLR"), (A, "ICML")]


@pytest.mark.parametrize(
    "title",
    [
        T,
        "NTIRE 2025 Challenge on Moss",
        "Text, Image, Moss",
        "Lessons from the ICLR 2024 Moss Growing Contest",
    ],
)
def test_one_paper_in_a_file(tmp_path, title):
    (paper,) = read(tmp_path, f"{title}\n\n{wrap(A)}\n")
    assert (paper.title, paper.abstract, paper.year) == (title, A, None)


@pytest.mark.parametrize(
    "title",
    [
        "MossNet: a slow and steady way of growing sparse models",
        "Growing Sparse Models Slowly, One Weight at a Time, for All Tasks and Every Size of Model",
        "Slow Growth",
    ],
)
def test_titles_of_any_length_above_wrapped_paragraphs(tmp_path, title):
    found = read(tmp_path, f"{U}\n{wrap(B)}\n\n{wrap(title)}\n{wrap(A1)}\n\n{wrap(A2)}")
    assert [(paper.title, paper.abstract) for paper in found] == [(U, B), (title, A)]


def test_a_compound_broken_at_its_hyphen_is_mended(tmp_path):
    (paper,) = read(tmp_path, "We propose a state-\nof-the-art tool for pre-\nand post-training.")
    assert paper.abstract == "We propose a state-of-the-art tool for pre- and post-training."


def test_what_is_no_paper_is_reported(tmp_path):
    found = read(tmp_path, f"# Papers\nThese are ones I liked.\n\n## {T}\n{A}\n\n## {U}\n")
    assert [paper.title for paper in papers(found)] == [T]
    assert skips(found) == [("line 2", "a preface, not an abstract"), ("line 7", "no abstract")]


def test_a_bare_abstract_after_a_labelled_one(tmp_path):
    found = read(tmp_path, f"Title: {T}\nAbstract: {A}\nURL: https://a.org/1\n\n{B}")
    assert [(paper.abstract, paper.url) for paper in found] == [(A, "https://a.org/1"), (B, None)]


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(st.integers(25, 190), st.booleans())
def test_wrapping_at_any_width_changes_nothing(tmp_path_factory, width, titled):
    title = "Moss: A Model" if titled else None
    text = "\n\n".join(f"{title or ''}\n{wrap(abstract, width)}" for abstract in (A, B, A))
    found = read(tmp_path_factory.getbasetemp(), text)
    assert [(p.title, p.abstract) for p in found] == [(title, A), (title, B), (title, A)]


def test_the_sample_is_38_titled_papers_of_iclr_2025():
    found = list(read_input(shipped("data/sample.txt")))
    assert len(found) == len({paper.title for paper in found}) == 38
    assert {(paper.venue, paper.year) for paper in found} == {("ICLR", 2025)}
    assert "R²-Guard outperforms LlamaGuard by 12.6%" in found[3].abstract


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        ("## Preprints", (None, None)),
        ("## 2023", (None, 2023)),
        ("## Moss Letters 2023", (None, 2023)),
        ("## ICML", ("ICML", None)),
        ("### Orals", ("ICLR", 2025)),
    ],
)
def test_a_section_inherits_only_from_the_headings_above_it(tmp_path, second, expected):
    text = f"# Reading list\n\n## ICLR 2025\n\n#### {T}\n{A}\n\n{second}\n\n#### {U}\n{B}\n"
    assert [(p.venue, p.year) for p in read(tmp_path, text)] == [("ICLR", 2025), expected]


def test_the_title_of_a_file_holds_for_topics_of_its_own_level(tmp_path):
    text = f"# ICLR 2025\n\n# Growth\n\n## {T}\n{A}\n\n# Planning\n\n## {U}\n{B}\n"
    assert [(p.venue, p.year) for p in read(tmp_path, text)] == [("ICLR", 2025)] * 2


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("label", ["Abstract: ", "\n**Abstract**\n\n"])
def test_a_digest_with_labels_of_its_own(tmp_path, count, label):
    entries = [
        f"### [{number}] [{paper.title}](https://arxiv.org/abs/2501.0000{number})\n"
        "*Ada Test,Kofi Sample*\n\nMain field: cs.LG\n\n<details>\n  <summary>Details</summary>\n"
        f"Verdict: Worth a look\n\n{label}{paper.abstract}\n\n</details>\n\n"
        for number, paper in enumerate([MOSS, TIDE][:count])
    ]
    found = read(tmp_path, "# Contents\n\n- [cs.LG](#cs.LG) [2]\n\n# cs.LG\n\n" + "".join(entries))
    assert [(p.title, p.abstract, p.authors, p.arxiv) for p in found] == [
        (T, A, ("Ada Test", "Kofi Sample"), "2501.00000"),
        (U, B, ("Ada Test", "Kofi Sample"), "2501.00001"),
    ][:count]


def test_markdown_with_every_mark_escaped(tmp_path):
    title, abstract = "Moss Anything (MA)", "We propose MA-2 (a pot-free model). It grows."
    escaped = [re.sub(r"[-.()]", r"\\\g<0>", text) for text in (title, abstract)]
    (paper,) = read(tmp_path, "## {}\n\n{}\n".format(*escaped))
    assert (paper.title, paper.abstract) == (title, abstract)


def test_words_between_commas_are_no_header(tmp_path):
    abstract = "We index the parts of a paper, namely\ntitle, abstract, authors, year\nand body."
    found = read(tmp_path, f"{abstract}\n\n{wrap(B)}")
    assert [paper.abstract for paper in found] == [abstract.replace("\n", " "), B]


@pytest.mark.parametrize(
    "title",
    [
        "Slow and steady growth of sparse models from a single weight",
        "Growing Sparse Models Slowly: A Study of Many Tasks and Sizes Without Any Tuning at all",
        "PDF: Potted Dense Ferns",
    ],
)
def test_a_wrapped_paper_does_not_join_its_neighbour(tmp_path, title):
    expected = [(U, B)] * 10 + [(title, A)]
    found = read(tmp_path, "\n\n".join(f"{wrap(t)}\n{wrap(a)}" for t, a in expected))
    assert [(paper.title, paper.abstract) for paper in found] == expected


def test_a_title_above_a_name_in_lower_case(tmp_path):
    (paper,) = read(tmp_path, f"{T}\nk-means is slow. {A}")
    assert paper.title == T


@pytest.mark.parametrize(
    "head",
    [
        f'---\nlayout: note\ntitle: "{T}"\nauthors: Ada Test, Bo Kim\n---\n\n',
        f"---\ntitle: My page\n---\n\n## {T}\nAuthors:\n- Ada Test\n- Bo Kim\n\n",
    ],
)
def test_a_note_with_front_matter(tmp_path, head):
    (paper,) = read(tmp_path, head + A)
    assert (paper.title, paper.authors, paper.abstract) == (T, ("Ada Test", "Bo Kim"), A)


def test_a_single_column_from_a_pipe(tmp_path):
    assert [paper.abstract for paper in read(tmp_path, f'abstract\n"{B}"\n"{B}"\n')] == [B, B]


def test_a_long_paragraph_that_joins_a_paper_is_reported(tmp_path):
    remarks = []
    (paper,) = read(tmp_path, f"{T}\n{A}\n\n{f'{B} ' * 4}", remark=remarks.append)
    assert paper.abstract.endswith(B)
    assert "part of the abstract above it (line 4)" in remarks[0]
