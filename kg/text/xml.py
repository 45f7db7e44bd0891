"""Text that survives being written as XML and read again."""

import re

# XML 1.0 cannot hold these, even escaped, but for the carriage return, which it reads as "\n".
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_CONTROL_PICTURES = 0x2400


def xml_safe(text: str) -> str:
    """A control character becomes Unicode's picture of it (␛), which tells which it was."""
    return _UNWRITABLE.sub(_stand_in, text)


def _stand_in(found: re.Match[str]) -> str:
    return chr(_CONTROL_PICTURES + ord(found[0])) if found[0] < " " else "\ufffd"
