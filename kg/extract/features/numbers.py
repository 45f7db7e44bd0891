"""The numbers in a text that could be results; the model decides which are."""

import re
from dataclasses import dataclass

# "85,3%" has a decimal comma, "85,300" has thousands, and "1,2,4" is a list.
_DECIMAL_COMMA = r"(?<!\d,)\d{1,3},\d{1,2}(?!,?\d|\.\d)"
_NUMBER = rf"{_DECIMAL_COMMA}|" + r"(?:\d{1,3}(?:,\d{3}){1,4}(?!\d)|\d{1,12})(?:\.\d{1,12})?"
_UNIT = r"""(?:
    \ ?%(?:\ points?\b|p\b)? | \ ?× | \ ?[xX]\b | ° |
    [ -]?(?:(?:absolute\ )?percent(?:age\ points?)? | points? | times | fold | pp | dB | [mμµ]s
        | seconds? | minutes? | hours? | FPS | fps | [kM]?Hz | [KMGT]B | [cm]m | tokens/s
        | orders\ of\ magnitude)\b |
    [smKk]\b
)"""
_AMOUNT = re.compile(
    rf"""(?<![\w.])(?<![^\W\d][-‑])
    (?P<sign>[+×x]|(?<!\S)[-−])?(?P<number>{_NUMBER})(?P<unit>{_UNIT})?(?!\w|\.\d)""",
    re.VERBOSE,
)
_RANGE_MARK = re.compile(r" ?(?:--?|[–−∼~]) ?| to ")
_CHANGE = re.compile(r"(?<!ranging )(?<!ranges )(?<!range )\bfrom (?:\w+ )?$")
_BEFORE = re.compile(
    r"""(?:\b(?P<words>up\ to | as\ (?:much|high)\ as | at\ least | more\ than | over | less\ than
        | under | nearly | almost | about | around | approximately | roughly)
        (?:\ an?)?\ | (?P<mark>[~∼≈><≥≤])\ ?)$""",
    re.VERBOSE | re.IGNORECASE,
)
_MARKS = {">": "more than", "<": "less than", "≥": "at least", "≤": "up to"}
_AVERAGE_BEFORE = re.compile(
    r"\baverage(?: [\w-]+){0,3} (?:of|by) $|\b(?:on|an) average,? (?:by )?$"
)
_AVERAGE_AFTER = re.compile(r"(?: [A-Za-z-]+){0,3} on average| average\b")
_UNIT_NAMES = {"x": "×", "times": "×", "fold": "×", "percent": "%", "fps": "FPS"}
_POINTS = re.compile(r"point|pp|%p")


@dataclass(frozen=True)
class Number:
    """A range is one number, whose `value` is its first end."""

    start: int
    end: int
    value: float
    unit: str | None
    qualifier: str | None


def find_numbers(text: str) -> list[Number]:
    numbers: list[Number] = []
    for amount in _AMOUNT.finditer(text):
        start, end = amount.span()
        unit = _unit(amount)
        comma = "." if re.fullmatch(_DECIMAL_COMMA, amount["number"]) else ""
        value = float(amount["number"].replace(",", comma))
        if amount["sign"] in ("-", "−"):
            value = -value
        if numbers and _continues_range(text, numbers[-1], start):
            opening = numbers.pop()
            start, value, unit = opening.start, opening.value, unit or opening.unit
        numbers.append(Number(start, end, value, unit, _qualifier(text, start, end)))
    return numbers


def _continues_range(text: str, opening: Number, start: int) -> bool:
    """ "6% to 30%" is a range, but "from 6% to 30%" is a change between two numbers."""
    mark = _RANGE_MARK.fullmatch(text, opening.end, start)
    before = text[max(opening.start - 30, 0) : opening.start]
    return mark is not None and not (mark[0] == " to " and _CHANGE.search(before))


def _unit(amount: re.Match[str]) -> str | None:
    if amount["sign"] in ("×", "x"):
        return "×"
    unit = (amount["unit"] or "").strip(" -")
    return "points" if _POINTS.search(unit) else _UNIT_NAMES.get(unit.lower(), unit) or None


def _qualifier(text: str, start: int, end: int) -> str | None:
    before = text[max(start - 60, 0) : start]
    if bound := _BEFORE.search(before):
        return (bound["words"] or _MARKS.get(bound["mark"], "about")).lower()
    if _AVERAGE_BEFORE.search(before) or _AVERAGE_AFTER.match(text, end):
        return "on average"
    return None
