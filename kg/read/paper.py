"""The fields of one record, of any format, to a Paper."""

import re
from collections.abc import Mapping
from typing import Any

from kg.read import limits
from kg.read.abstracts import bare_abstract
from kg.read.authors import author_names, written_names
from kg.read.identifiers import arxiv_in_cell, find_arxiv, find_doi, find_url, year_of_date
from kg.read.markup import one_line, plain_text
from kg.read.markup.links import without_links
from kg.read.values import as_text, has_value
from kg.records import Paper, Skipped

NO_ABSTRACT = "no abstract"
_WHOLE_NUMBER = re.compile(r"(\d+)(?:\.0)?")


def make_paper(fields: Mapping[str, Any], place: str, *, bibtex: bool = False) -> Paper | Skipped:
    """The paper with these fields, named as Paper's and valued as the file has them.

    A number in `id` is taken for the row's. `chosen_id` is an id whatever it looks like.
    """
    texts = {field: as_text(value) for field, value in fields.items() if field != "authors"}
    authors = written_names(fields["authors"]) if has_value(fields.get("authors")) else []
    sizes = [(field, len(text), limits.ABSTRACT_CHARACTERS) for field, text in texts.items()]
    sizes.append(("list of authors", sum(map(len, authors)), limits.AUTHORS_CHARACTERS))
    for field, size, limit in sizes:
        if size > limit:
            reason = f"the {field} has {size:,} characters, over the limit of {limit:,}"
            return Skipped(place, reason)

    def verbatim(field: str) -> str:
        return one_line(texts.get(field, ""))

    def plain(field: str) -> str | None:
        return plain_text(without_links(texts.get(field, "")), bibtex=bibtex) or None

    abstract = bare_abstract(plain_text(texts.get("abstract", ""), bibtex=bibtex))
    if not abstract:
        return Skipped(place, NO_ABSTRACT)
    addresses, venue = verbatim("url") or find_url(verbatim("title")), plain("venue")
    url = find_url(addresses) or addresses
    doi = find_doi(verbatim("doi")) or (find_doi(url) if "doi.org/" in url else None)
    given_id = verbatim("chosen_id") or verbatim("id")
    if number := _WHOLE_NUMBER.fullmatch(given_id):
        given_id = number[1] if "chosen_id" in fields else ""
    arxiv_as_id = arxiv_in_cell(given_id, is_sure=False)
    return Paper(
        abstract=abstract,
        id=arxiv_as_id or given_id,
        title=plain("title"),
        authors=author_names(authors),
        venue=venue,
        year=year_of_date(verbatim("year")),
        url=url or None,
        doi=doi,
        arxiv=arxiv_in_cell(verbatim("arxiv"), is_sure=True)
        or arxiv_as_id
        or find_arxiv(f"{venue} {addresses} {doi}"),
        citekey=verbatim("citekey") or None,
        area=plain("area"),
        decision=plain("decision"),
    )
