"""`kg fetch`."""

import re
from argparse import SUPPRESS, ArgumentParser, Namespace

import kg
from kg.api.summary import counted
from kg.cli.progress import progress_bar
from kg.cli.words import try_next


def add_arguments(parser: ArgumentParser) -> None:
    services = parser.add_subparsers(dest="service", required=True, metavar="SERVICE")
    conference = services.add_parser("conference", help="a conference's papers, with no login")
    conference.add_argument("name", metavar="NAME", help="such as ICLR, NeurIPS, CVPR or ACL")
    conference.add_argument("year", type=int, metavar="YEAR")
    openreview = services.add_parser("openreview", help="a venue's accepted papers, with a login")
    openreview.add_argument("venue", metavar="VENUE", help="a name such as ICLR, or a venue's id")
    openreview.add_argument("year", type=int, nargs="?", metavar="YEAR")
    arxiv = services.add_parser("arxiv", help="the results of a search")
    arxiv.add_argument("query", metavar="QUERY", help="words, or a query such as cat:cs.CL")
    arxiv.add_argument("--limit", type=int, default=100, metavar="N", help="default: 100")
    arxiv.add_argument("--newest", action="store_true", help="the newest, not the most relevant")
    for service in (conference, openreview, arxiv):
        service.add_argument(
            "-o", "--output", metavar="FILE.jsonl", help="default: named after what is fetched"
        )
        service.add_argument("--force", action="store_true", help="write over a file that exists")
        # Every command takes -g, wherever it stands.
        service.add_argument("-g", "--graph", default=SUPPRESS, help=SUPPRESS)


def run(arguments: Namespace) -> None:
    with progress_bar("Fetching") as progress:
        options = {"force": arguments.force, "progress": progress}
        if arguments.service == "conference":
            path = arguments.output or _file_name(f"{arguments.name}{arguments.year}")
            count = kg.fetch_conference(arguments.name, arguments.year, path, **options)
        elif arguments.service == "openreview":
            path = arguments.output or _file_name(f"{arguments.venue}{arguments.year or ''}")
            count = kg.fetch_openreview(arguments.venue, arguments.year, path, **options)
        else:
            path = arguments.output or _file_name(f"arxiv {arguments.query}")
            options |= {"limit": arguments.limit, "newest": arguments.newest}
            count = kg.fetch_arxiv(arguments.query, path, **options)
    print(f"Saved {counted(count, 'paper')} in {path}.")
    print(try_next(arguments.graph, ["build", path]))


def _file_name(words: str) -> str:
    return "-".join(re.findall(r"\w+", words.lower()))[:60] + ".jsonl"
