"""Two invented papers, and ways to write papers as each kind of export does."""

import csv
import io
import json
import textwrap
from xml.sax.saxutils import escape

import xlwt
from openpyxl import Workbook

from kg.read import read_input
from kg.records import Paper, Skipped

MOSS = Paper(
    title="MossNet: Slow Growth for Sparse Models",
    abstract="Sparse models are hard to train from scratch, and harder to keep sparse. We propose "
    'MossNet, a "naïve" method that grows one weight at a time. It beats Lichen by 4.5% on '
    "FernBench; code follows.",
    authors=("Zoë Exämple", "Ada van Test"),
    venue="ICLR",
    year=2025,
    doi="10.1234/moss.1",
)
TIDE = Paper(
    title="Do tides help planning?",
    abstract="Planners often ignore periodic rewards, although many tasks have them. We introduce "
    "TidePlan, which waits for the right phase. TidePlan solves 12 of 15 harbour tasks.",
    authors=("Kofi Sample",),
    venue="ICML",
    year=2024,
    doi="10.1234/tide.2",
)


def read(folder, content, name="input", *, encoding=None, remark=None, **columns):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_input(path, columns, encoding=encoding, remark=remark))


def papers(items):
    return [item for item in items if isinstance(item, Paper)]


def skips(items):
    """The place within its file, and the reason, of each skipped record."""
    return [
        (item.place.rpartition(", ")[2], item.reason) for item in items if isinstance(item, Skipped)
    ]


def inverted(name):
    given, _, family = name.partition(" ")
    return f"{family}, {given}"


def plain_record(paper):
    fields = ("title", "abstract", "authors", "venue", "year", "doi")
    return {field: getattr(paper, field) for field in fields}


def as_json(these):
    return json.dumps([plain_record(paper) for paper in these], indent=1, ensure_ascii=False)


def as_json_lines(these):
    return "".join(json.dumps(plain_record(paper), ensure_ascii=False) + "\n" for paper in these)


def as_csl(these):
    def item(number, paper):
        names = [name.split(" ", 1) for name in paper.authors]
        return {
            "id": f"http://zotero.org/users/1/items/KEY{number}",
            "type": "paper-conference",
            "title": paper.title,
            "abstract": paper.abstract,
            "author": [{"family": family, "given": given} for given, family in names],
            "container-title": paper.venue,
            "issued": {"date-parts": [[str(paper.year), 5]]},
            "DOI": paper.doi,
        }

    return json.dumps([item(*each) for each in enumerate(these)])


def as_openalex(these):
    def work(paper):
        index = {}
        for position, word in enumerate(paper.abstract.split()):
            index.setdefault(word, []).append(position)
        return {
            "display_name": paper.title,
            "abstract_inverted_index": dict(sorted(index.items())),
            "authorships": [{"author": {"display_name": name}} for name in paper.authors],
            "primary_location": {"source": {"display_name": paper.venue}},
            "publication_year": paper.year,
            "doi": f"https://doi.org/{paper.doi}",
        }

    return json.dumps({"meta": {"count": len(these)}, "results": [work(each) for each in these]})


def table(these):
    yield [
        "Key",
        "Publication Year",
        "Author",
        "Title",
        "Publication Title",
        "DOI",
        "Abstract Note",
    ]
    for paper in these:
        authors = "; ".join(map(inverted, paper.authors))
        yield ["AB12CD34", paper.year, authors, paper.title, paper.venue, paper.doi, paper.abstract]


def as_csv(these, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(table(these))
    return text.getvalue()


def as_semicolons(these):
    return "My export;;\n;;\n\n" + as_csv(these, ";")


def as_tsv(these):
    return as_csv(these, "\t")


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def old_workbook(rows):
    book, content = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("savedrecs")
    for number, row in enumerate(rows):
        for column, value in enumerate(row):
            sheet.write(number, column, value)
    book.save(content)
    return content.getvalue()


def as_bibtex(these):
    return "\n".join(
        f"@inproceedings{{,\n  title = {{{{{paper.title}}}}},\n"
        f"  author = {{{' and '.join(map(inverted, paper.authors))}}},\n"
        f'  booktitle = "{paper.venue}", year = {paper.year}, doi = {{{paper.doi}}},\n'
        "  abstract = {" + paper.abstract.replace("%", r"\%") + "}\n}\n"
        for paper in these
    )


def as_ris(these):
    return "\n".join(
        f"TY  - CONF\nTI  - {paper.title}\n"
        + "".join(f"AU  - {inverted(name)}\n" for name in paper.authors)
        + f"T2  - {paper.venue}\nAB  - {paper.abstract}\nPY  - {paper.year}///\n"
        f"DO  - {paper.doi}\nER  - \n"
        for paper in these
    )


def as_web_of_science(these):
    more = "\n   "
    records = (
        f"PT C\nAF {more.join(map(inverted, paper.authors))}\nTI {paper.title}\nSO {paper.venue}\n"
        f"AB {more.join(textwrap.wrap(paper.abstract, break_long_words=False))}\n"
        f"PY {paper.year}\nDI {paper.doi}\nER\n\n"
        for paper in these
    )
    return "FN Clarivate Analytics Web of Science\nVR 1.0\n" + "".join(records) + "EF"


def as_pubmed(these):
    more = "\n      "
    return "\n".join(
        f"PMID- {number}\nOWN - NLM\nDP  - {paper.year} Dec\nTI  - {paper.title}\n"
        f"LID - S0000-1 [pii]\nLID - {paper.doi} [doi]\n"
        f"AB  - {more.join(textwrap.wrap(paper.abstract, break_long_words=False))}\n"
        "CI  - Copyright 2024 Moss Press.\n"
        + "".join(f"FAU - {inverted(name)}\nAU  - {name[:3]}\n" for name in paper.authors)
        + f"PT  - Journal Article\nJT  - {paper.venue}\nSO  - A citation.\n"
        for number, paper in enumerate(these, 901)
    )


def one_tag_a_line(these, opening, tags):
    """`tags` are those of the title, an author, the venue, the year, the DOI and the abstract."""

    def record(paper):
        values = [[paper.title], map(inverted, paper.authors), [paper.venue], [paper.year]]
        tagged = zip(tags.split(), [*values, [paper.doi], [paper.abstract]], strict=True)
        return opening + "".join(f"{tag} {value}\n" for tag, uses in tagged for value in uses)

    return "\n".join(map(record, these))


def as_endnote(these):
    return one_tag_a_line(these, "%0 Conference Paper\n", "%T %A %B %D %R %X")


def as_refworks(these):
    return one_tag_a_line(these, "RT Journal Article\nID doc:1\n", "T1 A1 JF YR DO AB")


def as_markdown_table(these):
    header, *rows = ("| " + " | ".join(map(str, row)) + " |\n" for row in table(these))
    return "# Reading\n\n" + header + "| --- " * 7 + "|\n" + "".join(rows)


def as_labelled_text(these):
    return "\n".join(
        f"Title: {paper.title}\nAuthors: {', '.join(paper.authors)}\nVenue: {paper.venue}\n"
        f"Year: {paper.year}\nDOI: {paper.doi}\nAbstract: {paper.abstract}\n"
        for paper in these
    )


def atom_feed(entries, total=0):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<feed xmlns="http://www.w3.org/2005/Atom" '
        'xmlns:arxiv="http://arxiv.org/schemas/atom" '
        'xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/"><title>arXiv Query</title>'
        f"<opensearch:totalResults>{total}</opensearch:totalResults>{''.join(entries)}</feed>"
    )


def atom_entry(arxiv, paper):
    authors = "".join(f"<author><name>{name}</name></author>" for name in paper.authors)
    return (
        f"<entry><id>http://arxiv.org/abs/{arxiv}v2</id><title>{paper.title}</title>"
        f"<published>{paper.year}-01-02T03:04:05Z</published>{authors}"
        f"<summary>  {escape(paper.abstract)}\n</summary><arxiv:doi>{paper.doi}</arxiv:doi></entry>"
    )


WRITERS = (
    as_json,
    as_json_lines,
    as_csl,
    as_openalex,
    as_csv,
    as_semicolons,
    as_tsv,
    as_bibtex,
    as_ris,
    as_web_of_science,
    as_pubmed,
    as_endnote,
    as_refworks,
    as_markdown_table,
    as_labelled_text,
)
