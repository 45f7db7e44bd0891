"""What one name has to do with others: which of a paper's names leads, and what defines what."""

from collections import Counter, defaultdict
from collections.abc import Collection

from kg.resolve.disambiguation import LONGEST_ACRONYM
from kg.resolve.occurrences import Occurrence
from kg.resolve.synonyms import Synonyms
from kg.resolve.tallies import Tallies
from kg.text.names import singular
from kg.text.wording import is_cased


def count_uses(tallies: Tallies, synonyms: Synonyms) -> Counter[str]:
    """How many occurrences have each name as a full one."""
    uses: dict[str, int] = defaultdict(int)
    for form, count in tallies.alone.items():
        uses[synonyms.forms[form].name] += count
    for forms, count in tallies.together.items():
        for name in set(map(synonyms.name, forms)):
            uses[name] += count
    return Counter(uses)


def main_names(one: Occurrence, synonyms: Synonyms, uses: Counter[str]) -> tuple[str, ...]:
    """Of several full names: no bare acronym, the narrower before the wider, the best known.

    What a paper coins goes by all of them.
    """
    names = {synonyms.name(form): form for form in one.names}
    if len(names) == 1 or one.is_coined:
        return tuple(names)

    def merit(name: str) -> tuple[bool, bool, int, str]:
        is_short = is_cased(names[name]) and len(name) <= LONGEST_ACRONYM and not one.named
        is_family = any(_narrows(other, name, uses[other] > 1) for other in names)
        known = sum(entry.papers for entry in synonyms.entries(name))
        return not is_short, not is_family, uses[name] + known, name

    return (max(names, key=merit),)


def _narrows(name: str, wider: str, is_shared: bool) -> bool:
    """Llama 2 narrows Llama, and LC win rate, if other papers use it too, narrows win rate."""
    is_version = name.startswith(wider) and name.removeprefix(wider)[:1].isdigit()
    return is_version or (is_shared and name != wider and name.endswith(wider))


def expansions(names: Collection[str], synonyms: Synonyms) -> dict[str, set[str]]:
    """For each of the names that is the initials of others among them, those others."""
    among = [(text, form) for text, form in synonyms.forms.items() if form.name in names]
    initials = {short for _, form in among for short in form.initialisms}
    written = defaultdict(list)
    for text, form in among:
        if (short := singular(text).replace("-", " ")) in initials:
            written[short].append(form.name)
    found = defaultdict(set)
    for _, form in among:
        for short in form.initialisms:
            for name in written.get(short, ()):
                if name != form.name:
                    found[name].add(form.name)
    return found


def linked_names(tallies: Tallies, synonyms: Synonyms, uses: Counter[str]) -> set[str]:
    """The acronyms that stand bare somewhere, and all names that may be their long forms.

    Only these names' senses depend on each other's.
    """
    linked: set[str] = set()
    for short, long in tallies.shortened:
        if (acronym := synonyms.name(short)) in uses:
            linked.update((acronym, synonyms.name(long)))
    for acronym, long_names in expansions(uses, synonyms).items():
        linked.update((acronym, *long_names))
    return linked
