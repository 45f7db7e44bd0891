"""The three sources that need no login, each as a stand-in that serves only its real paths."""

import gzip

import pytest

import kg
from kg.errors import KGError, UsageError
from kg.read import read_input
from tests.read.writing import MOSS, TIDE

PROGRAMME = "/site/static/virtual/data/{}-orals-posters.json"
ABSTRACTS = "/site/static/virtual/data/{}-abstracts.json"
VOLUME = "/pmlr/v{}/assets/bib/bibliography.bib"
ANTHOLOGY = "/acl/anthology+abstracts.bib.gz"
FORUM = "https://openreview.net/forum?id="


def serve(site, files):
    site.answer = lambda request: (200, files[request.path]) if request.path in files else (404, "")


def event(number, paper, forum, kind="Poster", **changes):
    return {
        "id": number,
        "name": paper.title,
        "abstract": paper.abstract,
        "authors": [{"id": 1, "fullname": name} for name in paper.authors],
        "decision": "Accept (poster)",
        "eventtype": kind,
        "virtualsite_url": f"/virtual/2025/{kind.lower()}/{number}",
        "paper_url": forum and FORUM + forum,
        "sourceurl": "https://openreview.net/group?id=NeurIPS.cc/2025/Conference",
    } | changes


def programme(*events, count=None):
    return {"count": len(events) if count is None else count, "results": events}


def entry(key, paper, url, abstract=None):
    abstract = paper.abstract.replace("%", r"\%") if abstract is None else abstract
    return (
        f"@InProceedings{{{key},\n  title = \t {{{paper.title}}},\n"
        f"  author = {{{' and '.join(paper.authors)}}},\n  booktitle = {{Proceedings}},\n"
        f'  year = {{2026}},\n  url = "{url}",\n  abstract = \t {{{abstract}}}\n}}\n'
    )


def in_pmlr(name, paper, abstract=None):
    return entry(f"pmlr-{name}", paper, f"https://proceedings.mlr.press/{name}.html", abstract)


def in_anthology(name, paper, abstract=None):
    return entry("key", paper, f"https://aclanthology.org/{name}/", abstract)


FRONT_MATTER = '@proceedings{all,\n  url = "https://aclanthology.org/2025.acl-long.0/"\n}\n'
EVENTS = [
    event(1, MOSS, "2025-Oral--7-4f", "Oral"),
    event(2, MOSS, "moss"),
    event(3, TIDE, "", sourceurl="NeurIPS.cc/2025/Datasets_and_Benchmarks_Track"),
]
PMLR = FRONT_MATTER + in_pmlr("moss", MOSS) * 2 + in_pmlr("tide", TIDE)
ACL = "".join(
    [
        FRONT_MATTER,
        in_anthology("2025.acl-long.1", MOSS),
        in_anthology("2025.acl-short.12", TIDE),
        in_anthology("2024.acl-long.1", TIDE, "Last year's."),
        in_anthology("2025.naacl-long.1", TIDE, "Another conference's."),
        in_anthology("2025.acl-srw.1", TIDE, ""),
    ]
)


@pytest.mark.parametrize(
    ("venue", "files", "links"),
    [
        (
            "NeurIPS",
            {PROGRAMME.format("neurips-2025"): programme(*EVENTS)},
            [f"{FORUM}moss", "https://neurips.cc/virtual/2025/poster/3"],
        ),
        (
            "CoRL",
            {VOLUME.format(305): PMLR},
            [f"https://proceedings.mlr.press/{name}.html" for name in ("moss", "tide")],
        ),
        (
            "ACL",
            {ANTHOLOGY: gzip.compress(ACL.encode())},
            [f"https://aclanthology.org/2025.acl-{name}/" for name in ("long.1", "short.12")],
        ),
    ],
    ids=["site", "pmlr", "anthology"],
)
def test_fetch_then_build(site, command, venue, files, links):
    serve(site, files)
    file = f"{venue.lower()}2025.jsonl"
    status, printed, _ = command("fetch", "conference", venue.lower(), 2025)
    assert (status, printed.splitlines()[0]) == (0, f"Saved 2 papers in {file}.")
    assert command("build", file)[0] == 0
    rows = kg.open().query("MATCH (p:Paper) RETURN p ORDER BY p.title DESC")
    fields = ("title", "abstract", "authors", "venue", "year", "url")
    assert [[row["p"][field] for field in fields] for row in rows] == [
        [paper.title, paper.abstract, list(paper.authors), venue, 2025, link]
        for paper, link in zip([MOSS, TIDE], links, strict=True)
    ]


def fetched(venue, year):
    kg.fetch_conference(venue, year, "out.jsonl")
    return list(read_input("out.jsonl"))


def test_abstracts_in_a_file_of_their_own(site):
    events = [one | {"abstract": None} for one in EVENTS]
    abstracts = {"1": MOSS.abstract, "3": TIDE.abstract}
    serve(
        site,
        {
            PROGRAMME.format("iclr-2026"): programme(*events),
            ABSTRACTS.format("iclr-2026"): abstracts,
        },
    )
    assert [(paper.id, paper.abstract) for paper in fetched("ICLR", 2026)] == [
        ("moss", MOSS.abstract),
        ("iclr-2026-3", TIDE.abstract),
    ]


def test_each_paper_comes_once_and_nothing_else_does(site):
    events = [
        event(1, MOSS, "moss"),
        event(2, MOSS, "moss", abstract="Its poster in another city."),
        event(3, MOSS, "", "Oral", name="Its talk", abstract="", related_events_ids=[1]),
        event(4, MOSS, "namesake", abstract="Another paper of the same title."),
        event(5, TIDE, "tide", "Oral"),
        event(6, TIDE, "gone", name="Withdrawn", decision="Reject"),
        event(7, TIDE, "", "Oral", name="Session 1", sourceurl=None, children_ids=[3, 5]),
    ]
    serve(site, {PROGRAMME.format("cvpr-2025"): programme(*events)})
    assert [paper.id for paper in fetched("CVPR", 2025)] == ["moss", "namesake", "tide"]


def test_icml_comes_from_its_site_until_its_volume_is_out(site):
    serve(site, {PROGRAMME.format("icml-2026"): programme(*EVENTS)})
    assert [(paper.venue, paper.year) for paper in fetched("ICML", 2026)] == [("ICML", 2026)] * 2
    assert site.requests[0].path == VOLUME.format(306)


def test_a_stray_brace_loses_no_paper(site):
    serve(
        site,
        {VOLUME.format(258): in_pmlr("moss", MOSS, 'It {grows 5" a day.') + in_pmlr("tide", TIDE)},
    )
    assert [paper.abstract for paper in fetched("AISTATS", 2025)] == [
        'It grows 5" a day.',
        TIDE.abstract,
    ]


@pytest.mark.parametrize(
    "fault", [(503, ""), (None, ""), (200, PMLR[:-40]), (200, PMLR[:70], ("Content-Length", "999"))]
)
def test_a_passing_fault_is_tried_again(site, fault):
    serve(site, {VOLUME.format(258): PMLR})
    site.faults = {1: fault}
    assert len(fetched("AISTATS", 2025)) == 2


FAILURES = {
    "gives only 3 of its 4,090 rows": ("CVPR", programme(*EVENTS, count=4090)),
    "gives only 1 of its 2 rows": ("CVPR", programme(EVENTS[1], EVENTS[1])),
    "no abstract for 1 of 2 papers .Do tides": (
        "CVPR",
        programme(EVENTS[1], EVENTS[2] | {"abstract": " "}),
    ),
    "lists no papers. Check the year": ("CVPR", programme()),
    "its answer is not whole JSON": ("CVPR", "<html>Sign in</html>"),
    "not a counted list": ("CVPR", {"results": 5}),
    "PMLR gives no abstract for 1 of 3 papers": ("CoRL", PMLR + in_pmlr("bare", TIDE, "")),
    "not a whole BibTeX file": ("CoRL", "<html>Sign in</html>"),
    "entry pmlr-cut.*cut short": ("CoRL", "@InProceedings{pmlr-cut,\n title = {Mo\n" + PMLR),
    "Anthology gives no abstract for 1 of 3": (
        "ACL",
        ACL + in_anthology("2025.acl-long.2", TIDE, ""),
    ),
    "Anthology lists no papers": ("EMNLP", ACL),
    "gzip file is cut short": ("ACL", gzip.compress(ACL.encode())[:-30]),
    "does not exist": ("ECCV", None),
}


@pytest.mark.parametrize("cause", FAILURES)
def test_a_short_list_is_a_failure_and_leaves_no_file(site, tmp_path, cause):
    venue, content = FAILURES[cause]
    serve(
        site, dict.fromkeys([PROGRAMME.format("cvpr-2025"), VOLUME.format(305), ANTHOLOGY], content)
    )
    with pytest.raises(KGError, match=f"{venue} 2025: .*{cause}.*Nothing was saved"):
        fetched(venue, 2025)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("venue", "year", "mend"),
    [
        ("MOSSCON", 2025, "ICLR, ICML"),
        ("CoRL", 2019, "2023, 2024"),
        ("ACL", 2019, "2020 and later"),
    ],
)
def test_an_unknown_conference_or_year_asks_nothing(site, venue, year, mend):
    with pytest.raises(UsageError, match=mend):
        fetched(venue, year)
    assert not site.requests
