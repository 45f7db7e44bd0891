"""`data/lexicon.tsv`: the names and senses that the literature shares. See `harvest`."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from kg.files.shipped import shipped

COLUMNS = ("id", "name", "type", "named", "papers", "full_name", "keys", "acronyms", "keywords")


@dataclass(frozen=True, slots=True)
class Entry:
    id: str
    name: str
    type: str
    named: bool
    papers: int
    full_name: str  # empty where `name` is the full one
    keys: tuple[str, ...]  # of its full names
    acronyms: tuple[tuple[str, int], ...]  # each with how many papers use it in this sense
    keywords: tuple[str, ...]  # words that its papers use more than others do

    def row(self) -> str:
        acronyms = ";".join(f"{short}={papers}" for short, papers in self.acronyms)
        first = (self.id, self.name, self.type, int(self.named), self.papers, self.full_name)
        return "\t".join(map(str, (*first, " ".join(self.keys), acronyms, " ".join(self.keywords))))

    @classmethod
    def parse(cls, row: str) -> "Entry":
        own_id, name, kind, named, papers, full_name, keys, acronyms, keywords = row.split("\t")
        pairs = (pair.rpartition("=") for pair in acronyms.split(";") if pair)
        counted = tuple((short, int(count)) for short, _, count in pairs)
        first = (own_id, name, kind, named == "1", int(papers), full_name)
        return cls(*first, tuple(keys.split()), counted, tuple(keywords.split()))


class Lexicon:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries = {entry.id: entry for entry in entries}
        self.by_key: dict[str, list[Entry]] = defaultdict(list)
        self.by_acronym: dict[str, list[tuple[Entry, int]]] = defaultdict(list)
        self.word_papers: Counter[str] = Counter()
        self.term_words: Counter[str] = Counter()  # those of the general terms alone
        for entry in self.entries.values():
            for key in entry.keys:
                self.by_key[key].append(entry)
            for short, papers in entry.acronyms:
                self.by_acronym[short].append((entry, papers))
            for word in (entry.full_name or entry.name).replace("-", " ").split():
                self.word_papers[word] += entry.papers
                self.term_words[word] += entry.papers * (not entry.named)


@cache
def shipped_lexicon() -> Lexicon:
    _header, *rows = shipped("data/lexicon.tsv").read_text(encoding="utf-8").splitlines()
    return Lexicon(map(Entry.parse, rows))
