"""An answer in pages that an assistant can take in. Nothing is left out without a word."""

from collections.abc import Sequence
from typing import Any

import msgspec

from kg.errors import UsageError
from kg.query.table.formats import check_finite

_MOST_BYTES = 40_000  # of a page's rows; clients cut or refuse results of about twice this

encode = msgspec.json.Encoder(enc_hook=str).encode


def page(
    rows: Sequence[dict[str, Any]], notes: Sequence[str], offset: int, limit: int
) -> dict[str, Any]:
    """Up to `limit` whole rows from `offset` on. `next_offset` is None on the last page."""
    if offset > len(rows):
        raise UsageError(f"The offset {offset} is past the end: the total is {len(rows)}.")
    end, size = offset, 0
    for row in rows[offset : offset + limit]:
        check_finite(row)
        size += len(encode(row))
        if size > _MOST_BYTES:
            break
        end += 1
    if end == offset and size:
        raise UsageError(
            f"The row at offset {offset} has {size:,} bytes, and a page holds {_MOST_BYTES:,}. "
            "Return fewer properties, or rows in the place of a collect()."
        )
    return {
        "total": len(rows),
        "offset": offset,
        "next_offset": end if end < len(rows) else None,
        "notes": list(notes),
        "rows": rows[offset:end],
    }
