import pytest

from kg.errors import KGError
from kg.resolve.correction_files import read_corrections
from kg.resolve.lexicon import Lexicon
from tests.full_graph import PAPERS
from tests.resolve.joining import Joined, resolve

FACTS = (
    "Method*|proposes|CalmD; Method*|uses|DPO; Benchmark*|uses|HarmBench; "
    "R|CalmD|OUTPERFORMS|DPO; N|CalmD|HarmBench|-|12%|gain|DPO",
    "Method*|uses|Calm Decoder",
    "Method*|uses|DPO",
    "Method*|uses|dpo",
)
MERGE = 'merge = [{names = ["CalmD", "Calm Decoder"]}]\n'
BEATS = 'head = "CalmD", relation = "OUTPERFORMS", tail = "DPO"'


def corrected(text):
    return Joined(*FACTS, corrections=text)


def test_merge():
    joined = corrected(MERGE)
    assert joined.of(0) == joined.of(1)
    assert joined.of(0).id == corrected("").of(0).id
    assert "Calm Decoder: correction: merged" in joined.of(0).properties["joined"]


@pytest.mark.parametrize("other", ['"dpo"', '{name = "DPO", paper = "p3"}'])
def test_apart(other):
    joined = corrected(f'apart = [{{names = ["DPO", {other}]}}]')
    assert (joined.of(2).properties["papers"], joined.of(3).properties["papers"]) == (2, 1)


def test_rename_and_retype_keep_the_id():
    node = corrected(
        'rename = [{name = "dpo", to = "D.P.O."}]\nretype = [{name = "DPO", type = "Model"}]'
    ).of(2)
    assert (node.id, node.type, node.properties["name"]) == ("dpo", "Model", "D.P.O.")


def test_links_follow_a_merge_and_change_nothing_else():
    hub, urn = "https://example.org/calm?v=é", "urn:example:calm"
    links = [("CalmD", urn), ("Calm Decoder", hub), ("Calm Decoder", urn)]
    entries = "".join(f'[[link]]\nname = "{name}"\niri = "{iri}"\n' for name, iri in links)
    linked = corrected(MERGE + entries)
    assert linked.of(0).properties.pop("links") == [hub, urn]
    assert linked.resolution == corrected(MERGE).resolution


def test_drop_takes_the_entitys_facts_along():
    joined = corrected('drop = [{name = "CalmD"}, {name = "DPO", paper = "p2"}]')
    assert {node.type for node in joined.nodes.values()} == {"Paper", "Method", "Benchmark"}
    assert not joined.links("relation")
    assert joined.nodes["dpo"].properties["papers"] == 2


def test_facts_and_results_are_dropped_and_added():
    joined = corrected(
        f"drop_fact = [{{{BEATS}}}]\n"
        'add_fact = [{head = "CalmD", relation = "BASED_ON", tail = "DPO", paper = "p0"}]\n'
        'drop_result = [{text = "12%", paper = "p0"}]'
    )
    assert joined.links("relation") == {("CalmD", "BASED_ON", "DPO")}
    [edge] = [edge for edge in joined.edges if edge.type == "BASED_ON"]
    assert edge.properties["evidence"].startswith("It has CalmD")
    assert not joined.resolution.unmatched
    assert "Result" not in {node.type for node in joined.nodes.values()}


def test_add_gives_a_missed_entity_or_the_right_role():
    joined = corrected(
        'add = [{name = "DPO", paper = "p0", type = "Method", role = "baseline"},'
        '{name = "gain", paper = "p0", type = "Metric"}]'
    )
    assert {link[1:] for link in joined.links("role")} >= {
        ("COMPARES_WITH", "DPO"),
        ("REPORTS", "gain"),
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('drop = [{name = "HarmBnch"}]', "The nearest names: HarmBench"),
        ('link = [{name = "HarmBnch", iri = "urn:x:y"}]', "[[link]] is not applied"),
        ('drop = [{name = "DPO", paper = "p9"}]', "no paper has the id p9"),
        ('merge = [{names = ["DPO", "Calm Decodr"]}]', "Calm Decoder"),
        ('add = [{name = "PPO", paper = "p0", type = "Method"}]', 'does not say "PPO"'),
        ('add = [{name = "Harm", paper = "p0", type = "Task"}]', 'does not say "Harm"'),
        ('drop_fact = [{head = "DPO", relation = "IS_A", tail = "CalmD"}]', "no paper says"),
        (
            'add_fact = [{head = "DPO", relation = "USED_FOR", tail = "CalmD", paper = "p0"}]',
            "cannot go",
        ),
        ('apart = [{names = ["CalmD", "DPO"]}]', "are apart already"),
        ('drop_limitation = [{name = "DPO"}]', "has no limitation"),
        ('drop_topic = [{paper = "p0", topic = "rag"}]', "is not in the topic"),
        ('drop_result = [{text = "13%", paper = "p0"}]', 'claims no "13%"'),
    ],
)
def test_an_entry_that_matches_nothing_is_reported_and_changes_nothing(text, message):
    resolution = corrected(text).resolution
    [line] = resolution.unmatched
    assert message in line
    assert resolution.data == corrected("").resolution.data


@pytest.mark.parametrize(
    "text",
    [
        MERGE + 'apart = [{names = ["Calm Decoder", "CalmD"]}]',
        MERGE + 'drop = [{name = "CalmD"}]',
        MERGE + 'rename = [{name = "CalmD", to = "A"}, {name = "Calm Decoder", to = "B"}]',
        'merge = [{names = ["X", "Y"]}, {names = ["Y", "Z"]}]\napart = [{names = ["X", "Z"]}]',
        'merge = [{names = ["DPO", "dpo"]}]\napart = [{names = ["DPO", "dpo"]}]',
        'retype = [{name = "DPO", type = "Model"}, {name = "dpo", type = "Task"}]',
        'drop = [{name = "DPO"}]\nrename = [{name = "DPO", to = "A"}]',
        'drop = [{name = "DPO"}]\nlink = [{name = "DPO", iri = "urn:x:y"}]',
        f'drop_fact = [{{{BEATS}}}]\nadd_fact = [{{{BEATS}, paper = "p0"}}]',
    ],
)
def test_contradictions_are_found(text):
    assert "contradict each other" in corrected(text).resolution.contradictions[0]


@pytest.mark.parametrize("table", ["retype", "add"])
def test_a_type_with_a_paper_is_that_papers_alone(table):
    entries = [f'{{name = "DPO", paper = "p{number}", type = "Task"}}' for number in (2, 3)]
    one = corrected(f"{table} = [{entries[0]}]")
    assert [(one.of(n).type, one.of(n).properties["papers"]) for n in (2, 3)] == [
        ("Task", 1),
        ("Method", 2),
    ]
    assert [edge.target for edge in one.edges if edge.type == "OUTPERFORMS"] == [one.of(3).id]
    both = corrected(f"{table} = [{', '.join(entries)}]")
    assert (both.of(2), both.of(2).type) == (both.of(3), "Task")
    assert one.resolution.unmatched == both.resolution.unmatched == []


def test_a_thing_that_one_paper_names_is_retyped_in_place():
    node = corrected('retype = [{name = "CalmD", paper = "p0", type = "Model"}]').of(0)
    assert (node.id, node.type) == (corrected("").of(0).id, "Model")


@pytest.mark.parametrize(
    ("facts", "name"),
    [
        ("Method*|baseline|DPO", "DPO"),
        ("Method*|proposes|DPO", "DPO"),
        ("Method*|mentions|DPO; Method*|baseline|dpo", "DPO"),
        ("Method*|baseline|Direct Preference Optimization; Method*|mentions|DPO", "DPO"),
        ("Task|mentions|Optimization", "Optimization"),
    ],
)
def test_add_makes_a_paper_use_a_thing_whatever_it_did(facts, name):
    text = f'add = [{{name = "{name}", paper = "p0", type = "Method", role = "uses"}}]'
    joined = Joined(facts, "Method*|uses|Direct Preference Optimization|DPO", corrections=text)
    assert [edge.type for edge in joined.edges if edge.source == "p0"] == ["USES"]
    assert joined.resolution.unmatched == []


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (', role = "trains"}]', 'cannot have the role "trains"'),
        ('}]\ndrop = [{name = "DPO"}]', "is dropped by another entry"),
        (
            '}, {name = "DPO", paper = "p2", type = "Method", role = "mentions"}]',
            "another type or role",
        ),
    ],
)
def test_an_add_that_cannot_have_its_way_says_so(more, message):
    [line] = corrected(
        'add = [{name = "DPO", paper = "p2", type = "Method"' + more
    ).resolution.unmatched
    assert message in line


def test_apart_moves_the_few_papers_that_share_a_node_with_the_other_name():
    segmenter, optimiser = "Model*|uses|Segment Anything Model|SAM", "Sharpness-Aware Minimization"
    subject = "Metric|uses|flat minima; Task|uses|loss landscape analysis"
    facts = [*[segmenter] * 4, *[f"Method*|uses|{optimiser}|SAM; {subject}"] * 2]
    facts.append(f"Method*|uses|SAM; {subject}")
    assert Joined(*facts).of(6) == Joined(*facts).of(5)
    parted = Joined(*facts, corrections=f'apart = [{{names = ["{optimiser}", "SAM"]}}]')
    assert parted.of(6) != parted.of(5)


def test_apart_takes_a_version_out_of_its_family():
    facts = "Model*|uses|Llama", "Model*|uses|Llama 3"
    parted = Joined(*facts, corrections='apart = [{names = ["Llama", "Llama 3"]}]')
    assert (len(Joined(*facts).links("family")), parted.links("family")) == (1, set())
    assert parted.resolution.unmatched == []


def corrected_in_full(text):
    resolution = resolve(PAPERS, text, Lexicon())
    return {node.id: node.properties for node in resolution.data.nodes}, resolution


def test_limitations_topics_and_results_are_corrected_and_the_other_ids_stay():
    nodes, resolution = corrected_in_full(
        'drop_limitation = [{name = "SCRUB", paper = "f2"}]\n'
        'drop_result = [{text = "90%", paper = "f1"}]\n'
        'drop_topic = [{paper = "f3", topic = "safety-alignment"}, '
        '{paper = "f1", topic = "jailbreaks"}]\n'
        'add_topic = [{paper = "f3", topic = "Machine unlearning"}]'
    )
    gone = corrected_in_full("")[0].keys() - nodes.keys()
    assert gone == {"f2-limitation-1", "f1-result-1", "topic:safety-alignment"}
    assert nodes["topic:unlearning"]["papers"] == 3
    assert {one.confidence for its in resolution.data.possible_topics.values() for one in its} == {
        0
    }
    assert resolution.unmatched == []


def test_an_unnamed_method_is_renamed_and_dropped_but_never_merged():
    nodes, resolution = corrected_in_full(
        'rename = [{name = "method of Forgetting Without Hessians", to = "Forgetter"}]\n'
        'drop = [{name = "@", paper = "f3"}]\n'
        'merge = [{names = ["Zap", {name = "@", paper = "f1"}]}]'
    )
    assert (nodes["f1-method"]["name"], "f3-method" in nodes) == ("Forgetter", False)
    [line] = resolution.unmatched
    assert "is an unnamed method" in line


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[merge]\n", "not valid TOML.*line 1"),
        ("[[marge]]\n", "unknown field `marge`"),
        ('[[add_topic]]\npaper = "p"\ntopic = "unlerning"', "nearest names: unlearning"),
        ('[[merge]]\nnames = ["A"]', "length >= 2"),
        ('[[retype]]\nname = "A"\ntype = "Dataset"', "not one of Method, Model"),
        ('[[add_fact]]\nhead = "A"\nrelation = "IS_A"\ntail = "B"', "needs the `paper`"),
        *(
            (f'[[link]]\nname = "A"\niri = "{iri}"', "is no whole IRI")
            for iri in ("", "Q42", "wd:Q42", "huggingface.co/a", "https://a/b c", "https://a/<b>")
        ),
    ],
)
def test_a_malformed_file_is_named(tmp_path, text, message):
    file = tmp_path / "mine.toml"
    file.write_text(text, encoding="utf-8-sig")
    with pytest.raises(KGError, match=f"mine.toml: .*{message}"):
        read_corrections(file)
