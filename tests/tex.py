"""Compiling LaTeX. It may be missing on a user's machine, but not in CI."""

import os
import shutil
import subprocess

import pytest

needs_tex = pytest.mark.skipif(
    not (os.environ.get("CI") or (shutil.which("pdflatex") and shutil.which("bibtex"))),
    reason="pdflatex and bibtex are not installed",
)


def _run(folder, *words):
    done = subprocess.run(words, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]
    return done.stdout


def pdflatex(file):
    """Gives what it printed."""
    words = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-draftmode", file.name]
    return _run(file.parent, *words)


def bibtex(file):
    return _run(file.parent, "bibtex", file.stem)
