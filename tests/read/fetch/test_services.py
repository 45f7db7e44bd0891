"""OpenReview and arXiv, against stand-ins that refuse what the real services refuse."""

import pytest

from kg.cli import main
from kg.errors import KGError, UsageError
from kg.read import read_input
from kg.read.fetch import arxiv, fetch_arxiv, fetch_openreview
from tests.read.writing import MOSS, atom_entry, atom_feed

ICLR = "ICLR.cc/2025/Conference"
TOKEN = "moss-token"
ASKABLE = {"content.venueid", "invitation", "details", "sort", "limit", "after"}


def arxiv_with(total):
    def answer(request):
        start, size = int(request.query["start"]), int(request.query["max_results"])
        if start + size > 10_000:
            return 500, "Internal Server Error"
        numbers = range(total)[start : start + size]
        return 200, atom_feed([atom_entry(f"2501.{n:05}", MOSS) for n in numbers], total)

    return answer


def note(number, version, **content):
    content = {"title": f"Moss {number}", "abstract": MOSS.abstract, "venueid": ICLR} | content
    if version == 2:
        content = {key: {"value": value} for key, value in content.items()}
    return {"id": f"n{number}", "forum": f"n{number}", "content": content}


def openreview_with(path, notes, key="content.venueid", value=ICLR, others=None):
    """`others` has the notes of more values."""

    def answer(request):
        if request.path == "/v2/login":
            return 200, {"token": TOKEN, "user": {"id": request.body["id"]}}
        if request.token != f"Bearer {TOKEN}":
            return 403, {"name": "ChallengeRequiredError"}
        is_first_api = request.path == "/v1/notes"
        if set(request.query) - ASKABLE - (set() if is_first_api else {"count"}):
            return 400, {
                "name": "ValidationError",
                "message": "must NOT have additional properties",
            }
        by_value = {value: notes} | (others or {}) if request.path == path else {}
        held = by_value.get(request.query.get(key), [])
        later = [each for each in held if each["id"] > request.query.get("after", "")]
        count = {"count": len(held)} if is_first_api or "count" in request.query else {}
        return 200, {"notes": later[: int(request.query["limit"])]} | count

    return answer


@pytest.fixture(autouse=True)
def _account(site, monkeypatch):
    monkeypatch.setenv("OPENREVIEW_USERNAME", "ada@example.org")
    monkeypatch.setenv("OPENREVIEW_PASSWORD", "moss")


ACCEPTED = [note(n, 2, venue="ICLR 2025 Poster", primary_area="growth") for n in range(3)]


def ids(path):
    return [paper.id for paper in read_input(path)]


def test_the_command_fetches_a_venue(site, capsys):
    site.answer = openreview_with("/v2/notes", ACCEPTED)
    assert main(["fetch", "openreview", "iclr", "2025"]) == 0
    assert "kg build iclr2025.jsonl" in capsys.readouterr().out
    assert [(p.id, p.venue, p.year, p.decision, p.area) for p in read_input("iclr2025.jsonl")] == [
        (f"n{n}", "ICLR", 2025, "Poster", "growth") for n in range(3)
    ]
    assert [request.query.get("after") for request in site.requests] == [None, None, "n1", "n2"]


def test_api_1_without_its_rejected_papers(site):
    labels = ["ICLR 2025 Oral", "ICLR 2025 Submitted", "Submitted to ICLR 2025"]
    site.answer = openreview_with("/v1/notes", [note(n, 1, venue=v) for n, v in enumerate(labels)])
    assert fetch_openreview(ICLR, None, "out.jsonl.gz") == 1
    assert ids("out.jsonl.gz") == ["n0"]


def test_an_old_venue_by_its_decision_replies(site):
    def decided(number, verdict):
        reply = {"invitation": f"{ICLR}/Paper{number}/-/Decision", "content": {"decision": verdict}}
        return note(number, 1) | {"details": {"directReplies": [reply]}}

    notes = [decided(0, "Reject"), decided(1, "Accept (Talk)"), note(2, 1)]
    site.answer = openreview_with("/v1/notes", notes, "invitation", f"{ICLR}/-/Blind_Submission")
    fetch_openreview("ICLR", 2025, "out.jsonl")
    assert [(p.id, p.decision) for p in read_input("out.jsonl")] == [("n1", "Accept (Talk)")]


def test_one_login_serves_both_apis(site):
    site.answer = openreview_with("/v1/notes", [note(0, 1)])
    assert fetch_openreview("ICLR", 2025, "out.jsonl") == 1
    logins = [request.body for request in site.requests if request.path.endswith("/login")]
    assert logins == [{"id": "ada@example.org", "password": "moss"}]


def test_a_guest_is_told_both_ways_on(site, monkeypatch):
    monkeypatch.delenv("OPENREVIEW_USERNAME")
    monkeypatch.delenv("OPENREVIEW_PASSWORD")
    site.answer = openreview_with("/v2/notes", ACCEPTED)
    with pytest.raises(KGError, match=r"403.*OPENREVIEW_USERNAME.*kg fetch conference"):
        fetch_openreview("ICLR", 2025, "out.jsonl")


@pytest.mark.parametrize(
    ("year", "track"),
    [(2023, "Track/Datasets_and_Benchmarks"), (2024, "Datasets_and_Benchmarks_Track")],
)
def test_neurips_comes_with_its_datasets_track_or_says_so(site, caplog, year, track):
    main_track, track = f"NeurIPS.cc/{year}/Conference", f"NeurIPS.cc/{year}/{track}"
    site.answer = openreview_with(
        "/v2/notes", ACCEPTED[:2], value=main_track, others={track: ACCEPTED[2:]}
    )
    assert fetch_openreview("neurips", year, "all.jsonl") == 3
    assert not caplog.text
    site.answer = openreview_with("/v2/notes", ACCEPTED[:2], value=main_track)
    assert fetch_openreview("neurips", year, "main.jsonl") == 2
    assert track in caplog.text


@pytest.mark.parametrize(
    ("fault", "wait"),
    [
        ((429, {"name": "RateLimitError"}, ("Retry-After", "40")), 40),
        ((503, "Service Unavailable"), 2),
        ((200, '{"notes": [{"id'), 2),
        ((200, {"notes": []}), 2),
        ((None, ""), 2),
    ],
)
def test_openreview_is_asked_again(site, fault, wait):
    site.answer, site.faults = openreview_with("/v2/notes", ACCEPTED), {3: fault}
    assert fetch_openreview("ICLR", 2025, "out.jsonl") == 3
    assert site.waits == [0, 1, 1, wait, 1]


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((403, {"name": "ChallengeRequiredError"}), "403: ChallengeRequiredError. Set OPENREVIEW_"),
        ((429, {"details": {"resetTime": "2999-01-01T00:00:00.000Z"}}), r"in \d+ minutes"),
        ((500, "oops"), "failed 5 times: it answers 500"),
        ((200, {"notes": ACCEPTED[:2]}), "the same page again"),
    ],
)
def test_a_failed_fetch_leaves_the_old_file(site, tmp_path, reply, message):
    (tmp_path / "out.jsonl").write_text("old")
    site.faults = {1: (200, {"token": TOKEN}), 2: (200, {"notes": ACCEPTED[:2], "count": 3})}
    site.answer = lambda _: reply
    with pytest.raises(KGError, match=message):
        fetch_openreview("ICLR", 2025, "out.jsonl", force=True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_venue_without_papers(site, tmp_path):
    site.answer = openreview_with("/v2/notes", [])
    with pytest.raises(KGError, match=f"no accepted papers for {ICLR}"):
        fetch_openreview("ICLR", 2025, "out.jsonl")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("total", "limit"), [(9, 5), (5, 100)])
def test_arxiv_pages_three_seconds_apart(site, total, limit):
    site.answer = arxiv_with(total)
    assert main(["fetch", "arxiv", 'moss "slow growth"', "--limit", str(limit)]) == 0
    assert ids("arxiv-moss-slow-growth.jsonl") == [f"2501.0000{n}" for n in range(5)]
    assert site.requests[0].query["search_query"] == 'all:moss AND all:"slow growth"'
    assert site.waits == [0, 3, 3]


@pytest.mark.parametrize(
    "faults",
    [
        {1: (200, atom_feed([], 0))},
        {2: (200, atom_feed([], 4))},
        {2: (200, atom_feed([], 4)[:-9])},
        {1: (429, "Rate exceeded."), 2: (503, "")},
        {1: (406, "Not Acceptable")},
    ],
)
def test_arxiv_is_asked_again(site, faults):
    site.answer, site.faults = arxiv_with(4), faults
    assert fetch_arxiv("cat:cs.LG", "out.jsonl") == 4
    assert site.requests[0].query["search_query"] == "cat:cs.LG"
    assert min(site.waits[1:]) >= 3


def test_arxiv_gives_its_first_10_000_results(site, monkeypatch):
    monkeypatch.setattr(arxiv, "_PAGE", 3000)
    site.answer = arxiv_with(25_000)
    assert fetch_arxiv("moss", "out.jsonl", limit=10_000) == 10_000


def test_only_force_writes_over_a_file(site, command, tmp_path):
    site.answer = arxiv_with(1)
    (tmp_path / "arxiv-moss.jsonl").write_text("mine")
    status, _, errors = command("fetch", "arxiv", "moss")
    assert (status, site.requests, (tmp_path / "arxiv-moss.jsonl").read_text()) == (1, [], "mine")
    assert "--force" in errors
    assert command("fetch", "arxiv", "moss", "--force")[0] == 0
    assert ids("arxiv-moss.jsonl") == ["2501.00000"]


COMPLAINT = "<entry><id>http://arxiv.org/api/errors#q</id><summary>bad field</summary></entry>"


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((400, atom_feed([COMPLAINT], 1)), "the query was refused: bad field"),
        ((200, atom_feed([], 0)), "finds no paper for 'moss'"),
        ((200, atom_feed([], 7)), "failed 5 times: the page after result 0 is empty"),
        ((403, "<html>No</html>"), "answers 403"),
    ],
)
def test_arxiv_failures_leave_no_file(site, tmp_path, reply, message):
    site.answer = lambda _: reply
    with pytest.raises(KGError, match=message):
        fetch_arxiv("moss", "out.jsonl")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "call",
    [
        lambda: fetch_openreview("MOSSCON", 2025, "out.jsonl"),
        lambda: fetch_openreview("ICLR", None, "out.jsonl"),
        lambda: fetch_arxiv("moss", "out.jsonl", limit=0),
        lambda: fetch_arxiv("moss", "out.jsonl", limit=10_001),
        lambda: fetch_arxiv(" ", "out.jsonl"),
        lambda: fetch_arxiv("moss", "graph.kg"),
    ],
)
def test_a_wrong_call_asks_nothing(site, call):
    with pytest.raises(UsageError):
        call()
    assert not site.requests
