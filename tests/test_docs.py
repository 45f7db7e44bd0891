"""The examples in the README and the docs run, on the sample."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import kg
from kg.cli import make_parser
from kg.schema import EDGES, NODES
from tests.promises.interface import command_lines
from tests.support import sample_records, write_records

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
NEEDS_NEO4J = re.compile(r"kg load|--neo4j|load_neo4j|db\.index")
# These would reach past loopback, so only their arguments are checked.
ONLY_PARSED = re.compile(r"kg fetch|--scheduler|--uri")


def examples():
    for page in PAGES:
        blocks = re.findall(
            r"^```(sh|python|cypher)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S
        )
        for number, (language, code) in enumerate(blocks, 1):
            if language != "sh" or re.search("^kg ", code, re.M):
                yield pytest.param(language, code, id=f"{page.stem}-{number}")


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    """A folder with the graph and the files that the examples name."""
    folder = tmp_path_factory.mktemp("docs")
    (folder / "data").mkdir()
    shutil.copy(ROOT / "data/sample.txt", folder / "data")
    for name in ("papers.jsonl", "iclr2025.jsonl"):
        write_records(folder / name, sample_records()[:5])
    (folder / "notes").mkdir()
    abstract = sample_records()[0]["abstract"]
    for name, text in {
        "library.bib": f"@article{{key, abstract = {{{abstract}}}}}",
        "search.csv": f'Title,Abstract\nOne,"{abstract}"',
        "export.csv": f'Title,Blurb\nOne,"{abstract}"',
        "notes/one.txt": abstract,
    }.items():
        (folder / name).write_text(text + "\n", encoding="utf-8")
    corrections = re.search(
        r"```toml\n(.*?)```", (ROOT / "docs/corrections.md").read_text(encoding="utf-8"), re.S
    )
    (folder / "corrections.toml").write_text(corrections[1], encoding="utf-8")
    kg.build(folder / "data/sample.txt", folder / "graph.kg")
    return folder


@pytest.mark.parametrize(("language", "code"), list(examples()))
def test_example(language, code, prepared, tmp_path, monkeypatch, command, request):
    monkeypatch.chdir(shutil.copytree(prepared, tmp_path / "work"))
    monkeypatch.setattr("webbrowser.open", lambda address: False)
    on_neo4j = bool(NEEDS_NEO4J.search(code))
    if on_neo4j:
        request.getfixturevalue("neo4j")
        kg.open().load_neo4j()
    if language == "python":
        exec(code, {})
    elif language == "cypher":
        Path("example.cypher").write_text(code, encoding="utf-8")
        assert kg.open().query("example.cypher", neo4j=on_neo4j).columns
    else:
        for line in re.findall("^kg .*", code.replace("\\\n", ""), re.M):
            words = shlex.split(line.partition(" > ")[0], comments=True)[1:]
            if ONLY_PARSED.search(line):
                assert make_parser().parse_args(words).run
            else:
                status, _, errors = command(*words)
                assert status == 0, f"{line}: {errors}"


def schema_tables():
    def names(properties):
        return ", ".join(
            f"`{one.name}`" if one.required else f"[`{one.name}`]" for one in properties
        )

    def ends(edge):
        if all(source == target for source, target in edge.ends):
            return "within one type"
        sides = zip(*edge.ends, strict=True)
        return " → ".join(", ".join(name for name in NODES if name in side) for side in sides)

    lines = ["| Node | Is | Properties |", "| --- | --- | --- |"]
    lines += [f"| `{n.name}` | {n.description} | {names(n.properties)} |" for n in NODES.values()]
    lines += ["", "| Edge | Says | From → to | Properties |", "| --- | --- | --- | --- |"]
    lines += [
        f"| `{e.name}` | {e.description} | {ends(e)} | {names(e.properties)} |"
        for e in EDGES.values()
    ]
    return "\n".join(lines)


def test_the_graphs_page_follows_the_schema():
    assert schema_tables() in (ROOT / "docs/graph.md").read_text(encoding="utf-8")


def test_every_command_and_flag_is_documented():
    page = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    words = {word for line in command_lines() for word in line.split()[1:]}
    assert [word for word in words if re.fullmatch("--.*|[a-z]+", word) and word not in page] == []


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    for page in PAGES:
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
