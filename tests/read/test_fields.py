"""One field at a time, in the ways that files write it."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.read.paper import make_paper
from kg.records import Skipped
from tests.read.writing import TIDE

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=60)


def paper(**fields):
    return make_paper({"abstract": TIDE.abstract} | fields, "here")


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ("Ada Test, Kofi Sample and Li Dummy", "Ada Test|Kofi Sample|Li Dummy"),
        ("Test, Ada and Sample, Jr., Kofi", "Ada Test|Kofi Sample Jr."),
        ("Test, A., Sample, K. O.", "A. Test|K. O. Sample"),
        ("Lee, Ann, Kim, Bo", "Ann Lee|Bo Kim"),
        ("van der Test, Ann Marie, Kim, Bo", "Ann Marie van der Test|Bo Kim"),
        ("Lee, Ann\nKim, Bo", "Ann Lee|Bo Kim"),
        ("Ann Lee, Bo\n  Kim, Cy Wu", "Ann Lee|Bo Kim|Cy Wu"),
        ("Ann Lee, Bo Kim, Cy, Di Wu", "Ann Lee|Bo Kim|Cy|Di Wu"),
        ("Ann Lee; Bo Kim; and Cy Wu et al.", "Ann Lee|Bo Kim|Cy Wu"),
        ("[Ann Lee](https://a.org/ann), [Bo Kim](https://a.org/bo)", "Ann Lee|Bo Kim"),
        ("张三, 李四", "张三|李四"),
        ("Test, Ada (57190394669); Ex&auml;mple, Z.", "Ada Test|Z. Exämple"),
        ("['Ada Test', \"Pat O'Neil\"]", "Ada Test|Pat O'Neil"),
        ("[{'authorId': None, 'name': 'Ada Test'}]", "Ada Test"),
        ([{"name": "Ada Test"}, None], "Ada Test"),
        (
            [
                {"given": "Ada", "dropping-particle": "von", "family": "Test", "suffix": "III"},
                {"given": "Bo", "non-dropping-particle": "d'", "family": "Essai"},
            ],
            "Ada von Test III|Bo d'Essai",
        ),
    ],
)
def test_author_lists(written, names):
    assert paper(authors=written).authors == tuple(names.split("|"))


def test_a_large_collaboration_is_under_the_limit_of_authors():
    assert len(paper(authors="Ada Placeholder; " * 5000).authors) == 5000
    assert isinstance(paper(authors="Ada Placeholder; " * 7000), Skipped)


@SEEDED
@given(
    st.dates(date(2002, 1, 1), date(2032, 12, 31)),
    st.sampled_from(
        "%Y %Y.0 %Y%m%d %Y%m%d%H%M%S %Y-%m-%dT00:00Z %m/%d/%y %d.%m.%y %d-%b-%y %b-%y".split()
    ),
)
def test_the_year_of_any_date(day, form):
    assert paper(year=day.strftime(form)).year == day.year


@pytest.mark.parametrize(
    ("written", "year"),
    [("3/12/25", 2025), ("3/12/98", 1998), (1741737600000, 2025), (45728, 2025), ("2,025", 2025)]
    + [(text, None) for text in ("in press", "12", "JUL 15", "15-Jul")],
)
def test_other_years(written, year):
    assert paper(year=written).year == year


@pytest.mark.parametrize(
    "notice",
    [
        "© 2024 Fern B.V. All rights reserved.",
        "©2024 IEEE.",
        "© The Author(s), under exclusive licence to Fern Ltd. 2024.",
        "(C) 2019 Fern Ltd. All rights reserved.",
        "(c) 2021 The Authors. Published by Fern. This is open access (https://a.org/by/4.0/).",
        "Copyright © 2024, Moss Society (www.a.org).",
        "Copyright 2024 by the author(s)",
        "Crown Copyright (C) 2020 Published by Fern.",
        "2023 Copyright held by the owner/author(s).",
        "&copy; 2024 Fern Press",
        "& COPY; 2023 Fern Press.",
        "Published by Fern Inc.",
        "This article is protected by copyright. All rights reserved.",
        "(PsycInfo Database Record (c) 2024 APA, all rights reserved)",
        "[ABSTRACT FROM PUBLISHER]",
    ],
)
@pytest.mark.parametrize("gap", [" ", ""])
def test_a_notice_after_the_abstract_goes(notice, gap):
    assert paper(abstract=TIDE.abstract + gap + notice).abstract == TIDE.abstract


@pytest.mark.parametrize(
    "notice",
    [
        "© 2019 Fern B.V.",
        "© 2018 IEEE.",
        "© 2020 Fern Ltd",
        "© 2017 Fern Inc. All rights reserved.",
    ],
)
def test_a_notice_before_the_abstract_goes(notice):
    assert paper(abstract=f"{notice} {TIDE.abstract}").abstract == TIDE.abstract


@pytest.mark.parametrize(
    "abstract",
    [
        "Models copy books. Copyright law is unclear. Copyright holders have few tools.",
        "The set has (a) text, (b) sound. (c) 2000 images come last.",
        "The code runs in MossLab© 2020 and is fast.",
        "A mark matters. © is the one that we detect best.",
    ],
)
def test_an_abstract_about_copyright_is_whole(abstract):
    assert paper(abstract=abstract).abstract == abstract


@pytest.mark.parametrize(
    ("written", "title"),
    [
        ("[Moss](https://a.org/m_(1))", "Moss"),
        ('**[[Re] Moss](https://a.org/m_(1) "a tip")**', "[Re] Moss"),
        ("Moss [[paper]](https://a.org/m_(1)) | [code](https://a.org/c)", "Moss"),
        ('<a href="https://a.org/m_(1)"><b>Moss</b></a>', "Moss"),
        ("Moss (https://a.org/m_(1))", "Moss"),
    ],
)
def test_a_link_in_a_title_is_the_papers_address(written, title):
    linked = paper(title=written)
    assert (linked.title, linked.url) == (title, "https://a.org/m_(1)")


@SEEDED
@given(st.text("aB 1.,;[]()<>{}'\":/©\n-") | st.just("[" * 20_000) | st.just("{'a': " * 2000))
def test_any_text_in_every_field_gives_a_paper(text):
    fields = dict.fromkeys(["title", "authors", "year", "url", "doi", "arxiv", "id"], text)
    assert paper(**fields).abstract == TIDE.abstract
