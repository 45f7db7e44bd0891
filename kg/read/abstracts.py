"""What publishers and databases put before and after an abstract, or in its place."""

import re

_PLACEHOLDER = re.compile(
    r"\W*(?:no abstract(?: is)?(?: available| provided| found)?(?: for this \w+)?"
    r"|(?:abstract )?(?:not available|unavailable|missing)|abstract|tb[ad]|todo)\W*",
    re.IGNORECASE,
)
_LEADING_LABEL = re.compile(
    r"(?i:abstract|summary) ?[:.—–] ?(?=\w)|(?:ABSTRACT|Abstract) (?=(?:We|In|The|This) )"
)
_SIGN = r"(?:[©Ⓒⓒ]|&[ ]?COPY;)"
_YEAR = r"(?:19|20)\d\d"
# Words that open a notice, but only where a sentence has ended: a paper may be about copyright.
_NOTICE = re.compile(
    rf"""(?<=[.!?)\]"”])[ ]?[(\[]?(?:
        (?:Crown[ ])?(?:Copyright|COPYRIGHT):?[ ]?(?:{_SIGN}|\([Cc]\)|{_YEAR}\b)
        | (?:{_YEAR}[ ])?Copyright[ ](?:is[ ])?held[ ]by
        | Copyright[ ]of[ ].{{1,200}}?[ ]is[ ]the[ ]property[ ]of
        | {_SIGN}
        | \([Cc]\)[ ]?(?:{_YEAR}(?:[,.]?[ ][A-Z]|\.?$)|The[ ]Author)
        | (?:{_YEAR}[ ])?Published[ ]by[ ][A-Z]
        | This[ ]article[ ]is[ ]protected[ ]by[ ]copyright
        | All[ ]rights[ ]reserved
        | (?i:PsycInfo)[ ]Database[ ]Record
        | (?:Graphical[ ][Aa]bstract:?[ ]\[)?Figure[ ]not[ ]available
    )
    | [ ](?:Copyright[ ])?(?:{_SIGN}|\(C\))[ ]?(?:{_YEAR}\b|The[ ]Author)
    | [ ]?\[ABSTRACT[ ]FROM[ ]
    | [ ]△[ ]Less$""",
    re.VERBOSE,
)
_LEADING_NOTICE = re.compile(
    rf"(?:Copyright )?{_SIGN} ?(?:{_YEAR}|The Author).{{0,200}}?"
    r"(?:\b(?:B\.V|[\w)]{3,})(?<!\bInc)(?<!\bLtd)\.|\b(?:Inc|Ltd)\b\.?)"
    r"(?: All rights reserved\.)? ?(?=[A-Z]\w*[ ,-](?!rights|by ))"
)
_OWN_WORDS = re.compile(r"\b(?:[Ww]e|[Oo]ur)\b")
_LONGEST_NOTICE = 900
_LONGEST_PLACEHOLDER = 200


def bare_abstract(text: str) -> str:
    """Plain `text` without its label and copyright notice; empty if it is a placeholder."""
    for notice in _NOTICE.finditer(text, max(len(text) - _LONGEST_NOTICE, 0)):
        if not _OWN_WORDS.search(text, notice.start()):
            text = text[: notice.start()]
            break
    for opening in (_LEADING_NOTICE, _LEADING_LABEL):
        if found := opening.match(text):
            text = text[found.end() :]
    is_missing = _PLACEHOLDER.fullmatch(text[:_LONGEST_PLACEHOLDER])
    is_only_notice = text.startswith("©") and len(text) < _LONGEST_PLACEHOLDER
    return "" if is_missing or is_only_notice or not any(map(str.isalpha, text)) else text
