"""One input's bytes as text: unpacked, decoded, with \\n for every kind of line end."""

import codecs
import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator
from pathlib import PurePath
from typing import IO, Any

from kg.errors import KGError
from kg.read import limits

_HEAD_BYTES = 1 << 16
_WINDOWS_FALLBACK = "kg-windows-1252"
# Western text never has four accented letters in a row; GBK, Shift JIS and KOI8 always do.
_OTHER_ENCODING = re.compile("[\udc80-\udcff]{4}")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_WINDOWS_FALLBACK, _as_windows_1252)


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

    def __init__(self, name: str, stream: IO[bytes]) -> None:
        self.name = name
        self.ending = PurePath(name.lower().removesuffix(".gz")).suffix
        raw = _Peekable(stream)
        if raw.head.startswith(b"\x1f\x8b"):
            raw = _Decompressed(raw, name)
        self._bytes = io.BufferedReader(raw, _HEAD_BYTES)
        self.head = raw.head
        self._encoding = json.detect_encoding(self.head)
        self._errors = _WINDOWS_FALLBACK if self._encoding.startswith("utf-8") else "replace"
        start = self.head.decode(self._encoding, self._errors).lstrip("\ufeff")
        self.start = start.replace("\r\n", "\n").replace("\r", "\n")

    def place(self, line: int) -> str:
        return f"{self.name}, line {line}"

    def lines(self) -> Iterator[str]:
        if self._encoding == "utf-8" and _OTHER_ENCODING.search(
            self.head.decode(errors="surrogateescape")
        ):
            raise KGError(f"{self.name}: is not UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
        with io.TextIOWrapper(self._bytes, self._encoding, self._errors) as text:
            while line := text.readline(limits.HELD_CHARACTERS + 1):
                self.check_size(len(line))
                yield line.lstrip("\ufeff")  # files joined by `cat` have a BOM each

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
