import sys

from kg.cli import progress
from kg.cli.progress import progress_bar


def test_a_long_run_gets_lines_and_a_short_one_none(capsys, monkeypatch):
    with progress_bar("Extracting", before="Building", after="Joining") as report:
        report(1, 2)
        report(2, 2)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(progress, "_SECONDS_A_LINE", 0)
    with progress_bar("Extracting", before="Building", after="Joining") as report:
        report(1000, 2000)
        report(2000, 2000)
    assert capsys.readouterr().err == "Extracting: 1,000 of 2,000\nJoining\n"


def test_a_terminal_is_shown_each_stage_and_nothing_if_there_is_none(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    with progress_bar("Indexing"):
        pass
    assert capsys.readouterr().err == ""
    with progress_bar("Extracting", before="Building", after="Joining") as report:
        report(1000, 2000)
        report(2000, 2000)
    shown = capsys.readouterr().err
    stages = ["Building", "Extracting", "1,000 of 2,000", "Joining"]
    assert sorted(stages, key=shown.index) == stages
