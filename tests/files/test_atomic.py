import os
import subprocess
import sys

import pytest

from kg.errors import KGError
from kg.files.atomic import replacing

posix = pytest.mark.skipif(os.name == "nt", reason="Windows has no modes, and few may make links")

_KILLED = """
import os, pathlib, sys
from kg.files.atomic import replacing
with replacing(pathlib.Path(sys.argv[1])) as scratch:
    scratch.write_bytes(b"half")
    os._exit(1)
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "out.json").write_bytes(b"old")
    return tmp_path / "out.json"


def write(path):
    with replacing(path) as scratch:
        scratch.write_bytes(b"new")
        return scratch.stat().st_mode & 0o777


@posix
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666])
def test_a_file_keeps_its_mode_and_is_never_more_open_meanwhile(file, mode):
    file.chmod(mode)
    assert write(file) & ~mode == 0
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (b"new", mode)


@posix
def test_a_new_file_has_the_usual_mode(file):
    write(file.with_name("new.json"))
    assert file.with_name("new.json").stat().st_mode == file.stat().st_mode


def test_a_read_only_file_is_kept(file):
    file.chmod(0o444)
    with pytest.raises(KGError, match="read-only"):
        write(file)
    assert file.read_bytes() == b"old"


@posix
def test_a_link_stays_a_link(file, tmp_path):
    link = tmp_path / "link.json"
    link.symlink_to(file.name)
    write(link)
    assert (link.is_symlink(), file.read_bytes()) == (True, b"new")


@posix
def test_what_is_no_ordinary_file_is_kept(tmp_path):
    os.mkfifo(tmp_path / "pipe.json")
    with pytest.raises(KGError, match="not an ordinary file"):
        write(tmp_path / "pipe.json")


def test_a_missing_folder_is_not_made(tmp_path):
    with pytest.raises(KGError, match="cannot be written"):
        write(tmp_path / "missing" / "out.json")
    assert list(tmp_path.iterdir()) == []


def test_the_next_writer_clears_what_a_kill_left_and_spares_a_running_one(file, tmp_path):
    subprocess.run([sys.executable, "-c", _KILLED, file], check=False)
    assert (file.read_bytes(), len(list(tmp_path.glob(".*part*")))) == (b"old", 1)
    with replacing(tmp_path / "slow.json") as scratch:
        write(tmp_path / "other.json")
        assert scratch.exists()
    assert {one.name for one in tmp_path.iterdir()} == {"out.json", "slow.json", "other.json"}
