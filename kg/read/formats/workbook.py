"""Excel workbooks: every sheet that has an abstract column."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice

from openpyxl import load_workbook  # type: ignore[import-untyped]
from openpyxl.utils.escape import unescape  # type: ignore[import-untyped]

from kg.errors import KGError
from kg.read import limits
from kg.read.columns import Columns
from kg.read.formats.rows import Row, read_rows
from kg.read.source import Source, check_packing
from kg.records import Paper, Skipped

_EXCEL_ROWS = 1 << 20


def read(source: Source, columns: Columns) -> Iterator[Paper | Skipped]:
    refusals = {}
    sheets = _sheets(source)
    for place, rows in sheets.items():
        try:
            yield from read_rows(iter(rows), place, columns)
        except KGError as error:
            refusals[place] = error
    if refusals and len(refusals) == len(sheets):
        raise next(iter(refusals.values()))
    for place, refusal in refusals.items():
        yield Skipped(place, str(refusal).removeprefix(f"{place}: ").rstrip("."))


def _sheets(source: Source) -> dict[str, list[Row]]:
    """The filled rows of each sheet that has any, under the sheet's place."""
    content = source.content()
    try:
        _check_archive(source.name, content)
        with warnings.catch_warnings(action="ignore"):  # of styles and charts that it drops
            return _filled_rows(source.name, content)
    except KGError:
        raise
    except Exception as error:  # zipfile, zlib, the XML parser and openpyxl share no error class
        raise KGError(
            f"{source.name}: the workbook is damaged or cut short. Save it again, or as CSV."
        ) from error


def _check_archive(name: str, content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = archive.infolist()
    if not any(member.filename.startswith("xl/") for member in members):
        raise KGError(
            f"{name}: is an archive or a document, but no Excel workbook. "
            "Unpack it, or save it as .xlsx, CSV or plain text."
        )
    # zipfile never gives more of a member than its declared size.
    unpacked = sum(member.file_size for member in members)
    check_packing(name, len(content), unpacked)
    if unpacked > limits.WORKBOOK_BYTES:
        raise KGError(f"{name}: unpacks to over {limits.WORKBOOK_BYTES:,} bytes. Save it as CSV.")


def _filled_rows(name: str, content: bytes) -> dict[str, list[Row]]:
    sheets: dict[str, list[Row]] = {}
    for sheet in load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()  # some programs declare every sheet to be one cell
        place = f"{name}, sheet {sheet.title!r}"
        for number, values in enumerate(islice(sheet.values, _EXCEL_ROWS), 1):
            cells = ["" if value is None else unescape(str(value)) for value in values]
            if any(map(str.strip, cells)):
                sheets.setdefault(place, []).append(Row(f"{place}, row {number}", cells))
    return sheets
