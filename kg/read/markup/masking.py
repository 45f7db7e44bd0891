"""Hides characters that one step has settled as literal from the steps after it.

The stand-ins are control characters, of which the text has none by then.
"""

_MARKS = "*_`{}$\\~^'&"
_STAND_INS = "\x01\x02\x03\x04\x05\x06\x07\x08\x0e\x0f\x10"
_SHIELD = str.maketrans(_MARKS, _STAND_INS)
_UNSHIELD = str.maketrans(_STAND_INS, _MARKS)


def mask(text: str) -> str:
    return text.translate(_SHIELD)


def unmask(text: str) -> str:
    return text.translate(_UNSHIELD)
