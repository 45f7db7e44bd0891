"""One input's bytes as text: unpacked, decoded, with \\n for every kind of line end."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator
from pathlib import PurePath
from typing import IO, Any

from kg.errors import KGError, UsageError
from kg.read import limits

_HEAD_BYTES = 1 << 16
_UNDECODED = re.compile("[\udc80-\udcff]")


def check_encoding(name: str) -> None:
    try:
        "a".encode(name, "surrogateescape")
    except (LookupError, ValueError) as error:
        raise UsageError(
            f"--encoding {name}: is no encoding. Give one such as cp1252, mac-roman or gbk."
        ) from error


class _Peekable(io.RawIOBase):
    """A stream whose `head` can be looked at and is still read afterwards, even from a pipe."""

    def __init__(self, stream: IO[bytes] | io.BufferedIOBase) -> None:
        self._stream = stream
        self.head = self._fetch(_HEAD_BYTES)
        self._unread = io.BytesIO(self.head)
        self.given = 0

    def _fetch(self, size: int) -> bytes:
        return self._stream.read(size)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._unread.read(len(buffer)) or self._fetch(len(buffer))
        buffer[: len(data)] = data
        self.given += len(data)
        return len(data)


class _Decompressed(_Peekable):
    def __init__(self, packed: _Peekable, name: str) -> None:
        self._packed = packed
        self._name = name
        super().__init__(gzip.GzipFile(fileobj=io.BufferedReader(packed)))

    def _fetch(self, size: int) -> bytes:
        try:
            data = self._stream.read(size)
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            cause = "cut short" if isinstance(error, EOFError) else "damaged"
            raise KGError(f"{self._name}: the gzip file is {cause}. Get it again.") from error
        check_packing(self._name, self._packed.given, self._stream.tell())
        return data


def check_packing(name: str, packed: int, unpacked: int) -> None:
    if unpacked > max(limits.ANY_RATIO_BYTES, packed * limits.PACKING_RATIO):
        raise KGError(
            f"{name}: unpacks to over {limits.PACKING_RATIO} times its size, "
            "which no list of papers does."
        )


class Source:
    """`head` and `start` show the beginning. Only one of the three ways to read may be used."""

    def __init__(self, name: str, stream: IO[bytes], encoding: str | None = None) -> None:
        """`encoding` counts only if the input is not Unicode."""
        self.name = name
        self.ending = PurePath(name.lower().removesuffix(".gz")).suffix
        raw = _Peekable(stream)
        if raw.head.startswith(b"\x1f\x8b"):
            raw = _Decompressed(raw, name)
        self._bytes: IO[bytes] = io.BufferedReader(raw, _HEAD_BYTES)
        self.head = raw.head
        self._encoding: str = json.detect_encoding(self.head)
        if encoding and self._encoding == "utf-8":
            content = self.content()
            self._bytes = io.BytesIO(content)
            if _UNDECODED.search(content.decode(errors="surrogateescape")):
                self._encoding = encoding
        start = self.head.decode(self._encoding, "replace").lstrip("\ufeff")
        self.start = start.replace("\r\n", "\n").replace("\r", "\n")

    def place(self, line: int) -> str:
        return f"{self.name}, line {line}"

    def lines(self) -> Iterator[str]:
        number = 0
        with io.TextIOWrapper(self._bytes, self._encoding, "surrogateescape") as text:
            try:
                while line := text.readline(limits.HELD_CHARACTERS + 1):
                    number += 1
                    self.check_size(len(line))
                    if not line.isascii() and _UNDECODED.search(line):
                        raise self._misencoded(number)
                    yield line.lstrip("\ufeff")  # files joined by `cat` have a BOM each
            except UnicodeError as error:  # UTF-16 has faults that cannot be escaped
                raise KGError(
                    f"{self.name}: is cut short, or is not valid {self._encoding}."
                ) from error

    def _misencoded(self, line: int) -> KGError:
        if not self._encoding.startswith("utf"):
            return KGError(
                f"{self.place(line)}: is neither UTF-8 nor {self._encoding}. "
                "Give another --encoding, or save the file as UTF-8."
            )
        return KGError(
            f"{self.place(line)}: is not UTF-8, and the encoding cannot be guessed. Give it, as in "
            "--encoding cp1252 for a file from Excel on Western Windows, or save the file as UTF-8."
        )

    def text(self) -> str:
        return self.joined(self.lines())

    def joined(self, lines: Iterator[str]) -> str:
        whole = io.StringIO()
        for line in lines:
            whole.write(line)
            self.check_size(whole.tell())
        return whole.getvalue()

    def content(self) -> bytes:
        whole = io.BytesIO()
        while block := self._bytes.read(_HEAD_BYTES):
            whole.write(block)
            self.check_size(whole.tell())
        return whole.getvalue()

    def check_size(self, size: int) -> None:
        if size > limits.HELD_CHARACTERS:
            raise KGError(
                f"{self.name}: is over the limit of {limits.HELD_CHARACTERS:,} characters. "
                "Split it, or give it as JSON Lines, which has no limit."
            )
