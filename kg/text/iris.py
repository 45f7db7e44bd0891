"""Which texts are IRIs, and web addresses as IRIs."""

import re
from urllib.parse import quote

from pyoxigraph import NamedNode

_WEB_ADDRESS = re.compile(r"(https?://[^/?#]+)(.*)", re.IGNORECASE | re.DOTALL)
_STRAY_PERCENT = re.compile(r"%(?![0-9A-Fa-f]{2})")


def is_iri(text: str) -> bool:
    try:
        NamedNode(text)
    except ValueError:
        return False
    return True


def web_iri(text: str) -> str | None:
    """An http or https address, with what is escaped already left as it is; None of other text."""
    if not (address := _WEB_ADDRESS.match(text)):
        return None
    parts = _STRAY_PERCENT.sub("%25", address[2]).split("#", 1)
    iri = address[1] + "#".join(quote(part, safe="%/?:@!$&'()*+,;=") for part in parts)
    return iri if is_iri(iri) else None
