"""Which records are one paper, and what that paper then says."""

import random
from dataclasses import replace

import pytest

from kg.errors import KGError
from kg.records import Paper
from kg.store.merging import merge, without
from tests.support import sample_records

PAPERS = [Paper(one["abstract"], title=one["title"]) for one in sample_records()]
A, B = PAPERS[:2]
EDITED = replace(A, abstract=A.abstract.replace(" the ", " this ", 2) + " We release our code.")
VOLUME = "10.1000/volume"


def built(*builds, source=None, may_replace=False):
    """Unless `source` names it, every record comes in a file of its own."""
    held = []
    for number, papers in enumerate(builds):
        records = [(paper, source or f"{number}-{at}") for at, paper in enumerate(papers)]
        held, _ = merge(held, records, may_replace)
    return held


def papers_of(*builds, **options):
    return [one.with_id for one in built(*builds, **options)]


def untitled(paper):
    return replace(paper, title=None)


ONE = {
    "an edited abstract": (A, EDITED),
    "a cut abstract": (A, replace(A, abstract=A.abstract[:200])),
    "an arXiv twin": (replace(A, id="forum"), replace(EDITED, id="2401.1", arxiv="2401.1")),
    "twins with ids": (replace(A, id="a"), replace(EDITED, id="b", title=A.title.upper())),
    "twins with DOIs": (replace(A, doi="10.1/a"), replace(EDITED, doi="10.48550/arXiv.2401.1")),
    "an untitled twin": (A, untitled(A)),
    "a title read as abstract": (A, Paper(f"{A.title} {A.abstract}")),
    "a new title under an id": (replace(A, id="a"), replace(EDITED, id="a", title="New")),
    "a new abstract under an id": (replace(A, id="a"), replace(A, id="a", abstract=B.abstract)),
    "a new title under a DOI": (
        replace(A, doi="10.1/A"),
        replace(EDITED, doi="10.1/a", title="New"),
    ),
}
TWO = {
    "one short title": (replace(A, title="Introduction"), replace(B, title="Introduction")),
    "one long title": (A, replace(B, title=A.title)),
    "a volume's DOI": (replace(A, doi=VOLUME), replace(B, doi=VOLUME)),
    "a volume's DOI and ids": (replace(A, id="a", doi=VOLUME), replace(B, id="b", doi=VOLUME)),
    "a placeholder": (Paper("To appear.", title="On Cats"), Paper("To appear.", title="On Dogs")),
    "boilerplate": (
        replace(A, title="Preface", doi="10.1/a"),
        replace(EDITED, title="Preface", doi="10.1/b"),
    ),
}


@pytest.mark.parametrize("case", [*ONE, *TWO])
def test_what_is_one_paper(case):
    first, second = (ONE | TWO)[case]
    for builds in ([[first, second]], [[first], [second]], [[second], [first]]):
        assert len({paper.id for paper in papers_of(*builds)}) == (1 if case in ONE else 2)
    assert papers_of([first, second]) == papers_of([second, first])
    assert case in ONE or len(papers_of([first], [second], source="same")) == 2


@pytest.mark.parametrize(
    ("before", "after"),
    [(untitled(A), untitled(EDITED)), (A, replace(A, title=f"{A.title}, revisited"))],
)
def test_an_edit_within_a_file_is_the_same_paper(before, after):
    assert papers_of([before, B], [after, B], source="notes.txt") == papers_of([after, B])
    assert len(papers_of([before], [before, after], source="notes.txt")) == 2


@pytest.mark.parametrize("marks", [{"id": "a"}, {"doi": "10.1/a"}, {}])
def test_a_later_filled_field_wins_and_an_empty_one_erases_nothing(marks):
    full = replace(A, venue="ICLR", year=2024, authors=("Ada",), **marks)
    poor = replace(EDITED, year=2025, **marks)
    [paper] = papers_of([full], [untitled(poor) if marks else poor])
    assert replace(paper, id=full.id) == replace(full, abstract=EDITED.abstract, year=2025)
    assert papers_of([full], [poor], [full])[0].year == 2024


def test_within_a_build_the_published_version_wins():
    preprint = replace(EDITED, arxiv="2401.1", venue="arXiv", year=2024, authors=("Ada",))
    [paper] = papers_of([preprint, replace(A, venue="ICLR", year=2025)])
    assert (paper.abstract, paper.venue, paper.year) == (A.abstract, "ICLR", 2025)
    assert (paper.arxiv, paper.authors) == ("2401.1", ("Ada",))


@pytest.mark.parametrize("years", [(2024, 2025), (2025, 2024)])
def test_an_edit_beats_a_stale_copy_beside_it_for_good(years):
    stale, edited = (replace(A, id="a", year=year) for year in years)
    held = built([stale], [stale, edited])
    assert held[0].paper.year == edited.year
    assert merge(held, [(stale, "1-0"), (edited, "1-1")])[0] == held
    assert papers_of([stale, edited], source="one file")[0].year == edited.year


def test_a_different_paper_takes_an_id_only_if_allowed_and_inherits_nothing():
    first, second = replace(A, id="P1", venue="ICLR"), replace(B, id="P1")
    for builds in ([[first, second]], [[first], [second]], [[untitled(first)], [untitled(second)]]):
        with pytest.raises(KGError, match="Two different papers have the id P1"):
            built(*builds)
        assert papers_of(*builds, may_replace=True) == builds[-1][-1:]


def test_taking_a_twins_id_leaves_its_paper():
    builds = [replace(A, id="a"), replace(A, id="b")], [replace(B, id="b")]
    assert papers_of(*builds, may_replace=True) == [replace(A, id="a"), replace(B, id="b")]


def test_a_shared_doi_is_no_id_and_removes_nothing():
    held = built([replace(A, doi=VOLUME)], [replace(B, doi=VOLUME)])
    assert [one.id[:5] for one in held] == ["text-"] * 2
    with pytest.raises(KGError, match=f"2 papers have {VOLUME}"):
        without(held, [VOLUME])
    assert [one.id for one in without(held, [held[0].id])] == [VOLUME]


@pytest.mark.parametrize("seed", range(30))
def test_records_that_agree_give_the_same_papers_in_any_order_and_any_builds(seed):
    chance, records = random.Random(seed), []
    for number, paper in enumerate(PAPERS[:12]):
        doi = chance.choice([VOLUME, f"10.1/{number}"])
        known = {"title": paper.title, "doi": doi, "arxiv": f"2401.{number}", "year": 2000 + number}
        for copy in range(chance.randint(1, 3)):
            given = {name: value for name, value in known.items() if chance.random() < 0.5}
            records.append(Paper(paper.abstract, chance.choice(["", f"{copy}-{number}"]), **given))
    together = papers_of(records)
    assert len({paper.id for paper in together}) == len(together) == 12
    chance.shuffle(records)
    held = built(records[::3], records[1::3], records[2::3])
    assert [one.with_id for one in held] == together
    again, changes = merge(held, [(paper, "all") for paper in records])
    assert ([one.with_id for one in again], changes.unchanged) == (together, 12)
