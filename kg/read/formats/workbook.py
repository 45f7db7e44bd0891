"""Excel's and LibreOffice's workbooks: every sheet that has an abstract column."""

import io
import zipfile
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineWorkbook, PasswordError

from kg.errors import KGError
from kg.read import limits
from kg.read.formats.rows import Row, read_tables
from kg.read.records import Records
from kg.read.source import Source, check_packing
from kg.records import Paper, Skipped


def read(source: Source, records: Records) -> Iterator[Paper | Skipped]:
    yield from read_tables(_sheets(source), records)


def _sheets(source: Source) -> dict[str, list[Row]]:
    """The filled rows of each sheet that has any, under the sheet's place."""
    content = source.content()
    try:
        if content.startswith(b"PK"):
            _check_archive(source.name, content)
        return _filled_rows(source.name, content)
    except (KGError, KeyboardInterrupt):
        raise
    except BaseException as error:  # a panic in calamine's Rust is no Exception
        raise KGError(f"{source.name}: {_cause(error, content)}") from error


def _cause(error: BaseException, content: bytes) -> str:
    if isinstance(error, PasswordError) or "EncryptedPackage".encode("utf-16-le") in content:
        return "is encrypted. Save it without a password."
    if isinstance(error, CalamineError) and "limit exceeded" in str(error):
        return "has a stray cell far below or right of its table. Delete it, or save as CSV."
    if "WordDocument".encode("utf-16-le") in content:
        return "is a Word document. Save it as plain text."
    return "the workbook is damaged or cut short. Save it again, or as CSV."


def _check_archive(name: str, content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = archive.infolist()
    is_ods = b"opendocument.spreadsheet" in content[:200]
    if not is_ods and not any(member.filename.startswith("xl/") for member in members):
        raise KGError(
            f"{name}: is an archive or a document, but no Excel workbook. "
            "Unpack it, or save it as .xlsx, CSV or plain text."
        )
    unpacked = sum(member.file_size for member in members)
    check_packing(name, len(content), unpacked)
    if unpacked > limits.WORKBOOK_BYTES:
        raise KGError(f"{name}: unpacks to over {limits.WORKBOOK_BYTES:,} bytes. Save it as CSV.")


def _filled_rows(name: str, content: bytes) -> dict[str, list[Row]]:
    sheets: dict[str, list[Row]] = {}
    with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
        for title in book.sheet_names:
            sheet, place = book.get_sheet_by_name(title), f"{name}, sheet {title!r}"
            for number, values in enumerate(sheet.iter_rows() if sheet.start else (), 1):
                cells = list(map(_text, values))
                if any(map(str.strip, cells)):
                    sheets.setdefault(place, []).append(Row(f"{place}, row {number}", cells))
    return sheets


def _text(value: object) -> str:
    """A workbook holds every number as a float."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
