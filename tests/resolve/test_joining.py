import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.records import Extraction, FoundEntity, Paper
from kg.resolve.caption import caption
from kg.resolve.harvest import harvest
from kg.resolve.lexicon import Entry, Lexicon
from kg.resolve.occurrences import sort_forms
from kg.schema import ENTITY_TYPES, ROLES, fits
from tests.resolve.joining import Joined, papers, resolve

SEGMENTER = "Model*|uses|Segment Anything Model|SAM; Task|uses|image segmentation"
OPTIMISER = "Method*|uses|Sharpness-Aware Minimization|SAM; Metric|uses|flat minima"


def pair(kind, one, other):
    return Joined(f"{kind}|uses|{one}", f"{kind}|uses|{other}")


@pytest.mark.parametrize(
    ("kind", "one", "other"),
    [
        ("Model*", "Llama-3-8B", "LLaMA3 8B"),
        ("Model*", "Llama2-7B-Chat", "Llama-2-Chat-7B"),
        ("Model*", "OPT (30B)", "OPT-30B"),
        ("Model*", "DINOv2", "DINO v2"),
        ("Benchmark*", "CIFAR10", "CIFAR-10"),
        ("Benchmark*", "AlpacaEval 2", "AlpacaEval 2.0"),
        ("Benchmark*", "KITTI dataset", "KITTI"),
        ("Method*", "R²-Guard", "R2-Guard"),
        ("Method*", "Rotary Position Embedding", "Rotary Positional Encodings"),
        ("Method*", "Polyak-Łojasiewicz", "Polyak-Lojasiewicz"),
        ("Method", "quantisation", "Quantization"),
        ("Method", "LayerNorm", "layer normalization"),
        ("Method", "LLM agents", "LLM-based agent"),
        ("Model", "Gaussian processes", "Gaussian process"),
        ("Task", "math reasoning", "mathematical reasoning"),
    ],
)
def test_one_thing(kind, one, other):
    joined = pair(kind, one, other)
    assert joined.of(0) == joined.of(1)
    assert joined.of(0).properties["aliases"] == sorted([one, other])
    assert joined.of(0).properties["joined"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("DPO", "Dr. DPO"),
        ("GPT-4", "GPT-4o"),
        ("Min-K%", "Min-K%++"),
        ("PixArt-α", "PixArt-Σ"),
        ("Llama-3-8B", "Llama-38B"),
        ("GPT-3.5", "GPT-35"),
        ("OPT-1.3B", "OPT-13B"),
        ("OPT", "OPT (30B)"),
        ("Qwen1.5", "Qwen15"),
        ("Qwen2.5-7B", "Qwen2-5.7B"),
        ("ViT", "ViT-S"),
        ("GEM", "A-GEM"),
        ("A", "A*"),
        ("ResNet", "ResNeXt"),
        ("BERT", "BERTS"),
    ],
)
def test_two_things(one, other):
    joined = pair("Model*", one, other)
    assert joined.of(0).id != joined.of(1).id


def test_letter_case_tells_a_benchmark_from_a_word():
    joined = Joined("Benchmark*|uses|MATH", "Task|uses|math", "Task|uses|Math")
    assert joined.of(0) != joined.of(1) == joined.of(2)


def test_an_acronym_means_what_its_paper_says_and_bare_what_the_subject_supports():
    bare = (
        "Model*|uses|SAM; Task|uses|image segmentation",
        "Method*|uses|SAM; Metric|uses|flat minima",
    )
    joined = Joined(SEGMENTER, OPTIMISER, *bare)
    assert joined.of(0) == joined.of(2) != joined.of(1) == joined.of(3)


def test_initials_that_their_long_form_holds_by_chance_are_still_an_acronym():
    assert sort_forms(("neural tangent kernel", "NTK")) == (("neural tangent kernel",), ("NTK",))
    assert sort_forms(("GPT-4 Turbo", "GPT-4")) == (("GPT-4 Turbo", "GPT-4"), ())


def test_another_type_and_other_capitals_together_make_another_thing():
    defined = ["Task|uses|multi-objective combinatorial optimization|MOCO"] * 3
    joined = Joined("Method*|uses|MoCo", *defined)
    assert joined.of(0) != joined.of(1)
    alike = Joined("Method|uses|MOCO", *defined)
    assert alike.of(0) == alike.of(1)


def test_an_acronym_is_read_inside_other_names():
    defined = ["Method|uses|reinforcement learning|RL"] * 3
    joined = Joined(
        "Method|uses|hierarchical RL", "Method|uses|hierarchical reinforcement learning", *defined
    )
    assert joined.of(0) == joined.of(1) != joined.of(2)


def test_an_acronym_in_brackets_defines_the_short_name():
    joined = Joined(
        "Task|uses|text-to-image (T2I) generation",
        "Task|uses|T2I generation",
        "Task|uses|text-to-image generation",
    )
    assert joined.of(0) == joined.of(1) == joined.of(2)


@pytest.mark.parametrize(
    ("kind", "short", "name"),
    [
        ("Method", "SFT", "supervised fine-tuning"),
        ("Method", "RLHF", "reinforcement learning from human feedback"),
        ("Model", "LLMs", "large language model"),
    ],
)
def test_the_lexicon_knows_what_a_few_papers_do_not_say(kind, short, name):
    joined = Joined(f"{kind}|uses|{short}", f"{kind}|uses|{name}", shipped_lexicon=True)
    assert joined.of(0) == joined.of(1)
    assert (joined.of(0).id, joined.of(0).properties["name"]) == (name.replace(" ", "-"), name)


def test_a_coined_name_is_linked_only_when_it_is_clear_which():
    first = "Method*|proposes|PEARL; Task|uses|protein structure folding"
    second = "Method*|proposes|PEARL; Task|uses|traffic signal control"
    alone = Joined(first, "Method*|baseline|PEARL")
    assert alone.of(0) == alone.of(1)
    both = Joined(first, second, "Method*|baseline|PEARL", second.replace("proposes", "baseline"))
    assert len({both.of(paper).id for paper in (0, 1, 2)}) == 3
    assert both.of(3) == both.of(1)
    assert both.of(0).id == alone.of(0).id  # it holds still as the graph grows


def test_one_papers_coinage_does_not_take_in_an_established_name():
    joined = Joined("Method*|proposes|OPT; Task|uses|pose tracking", *["Model*|uses|OPT"] * 4)
    assert joined.of(0) != joined.of(1) == joined.of(4)


def test_versions_lead_to_their_nearest_family():
    names = [
        "Llama",
        "Llama 3",
        "Llama-3-8B",
        "Llama-3-8B-Instruct",
        "Llama-3.1-8B",
        "Llama-7B",
        "Llama-2-7B",
        "LlamaGuard",
    ]
    links = Joined(*(f"Model*|uses|{name}" for name in names)).links("family")
    assert {member: family for member, _, family in links} == {
        "Llama-3-8B-Instruct": "Llama-3-8B",
        "Llama-3-8B": "Llama 3",
        **dict.fromkeys(["Llama 3", "Llama-3.1-8B", "Llama-7B", "Llama-2-7B"], "Llama"),
    }


def test_the_type_is_voted_and_what_no_longer_fits_is_counted():
    odd = "Task|uses|model merging; Method*|proposes|Melt; R|Melt|USED_FOR|model merging"
    joined = Joined(odd, *["Method|uses|model merging"] * 2)
    assert (joined.of(0).type, joined.resolution.unfit_relations) == ("Method", 1)
    assert ("USES", "model merging") in {link[1:] for link in joined.links("role")}


def test_a_name_is_the_usual_spelling_in_the_singular():
    joined = Joined(
        "Model|uses|Diffusion Models",
        "Model|uses|diffusion models",
        "Method*|uses|Direct Preference Optimization|DPO",
    )
    assert [joined.of(paper).properties["name"] for paper in (0, 2)] == ["diffusion model", "DPO"]


def test_a_name_is_not_shown_as_its_web_address_spells_it():
    assert Joined("Method*|proposes|CalmNet|calmnet").of(0).properties["name"] == "CalmNet"


def test_two_names_of_one_thing_in_a_paper_give_one_edge_and_no_loop():
    joined = Joined(
        "Benchmark*|mentions|CIFAR10; Benchmark*|uses|CIFAR-10; R|CIFAR10|IS_A|CIFAR-10"
    )
    assert [(e.type, e.properties["forms"]) for e in joined.edges] == [
        ("EVALUATES_ON", ["CIFAR10", "CIFAR-10"])
    ]


def test_an_id_never_collides_with_a_papers():
    assert Joined("Method*|uses|P0").of(0).id.startswith("p0-")


def test_an_untitled_paper_is_captioned_by_what_it_proposes():
    paper = Paper("Alignment methods need many labels, and those labels are costly to collect.")
    assert (
        caption(paper, "QuiPT")
        == "QuiPT: Alignment methods need many labels, and those labels are…"
    )


def test_a_harvested_lexicon_teaches_a_small_graph_and_keeps_its_ids():
    corpus = papers(*[SEGMENTER] * 4, *[OPTIMISER] * 3, "Method|uses|rare trick")
    lexicon = Lexicon(Entry.parse(entry.row()) for entry in harvest(corpus, Lexicon()))
    assert set(lexicon.entries) == {
        "sam",
        "sharpness-aware-minimization",
        "image-segmentation",
        "flat-minima",
    }
    data = resolve(papers("Method*|uses|SAM; Metric|uses|flat minima"), "", lexicon).data
    assert data.edges[0].target == "sharpness-aware-minimization"
    again = harvest(papers(*[SEGMENTER] * 3, *[OPTIMISER] * 9), lexicon)
    assert next(entry.type for entry in again if entry.id == "sam") == "Model"


def test_a_harvest_keeps_the_entries_that_its_papers_do_not_name():
    lexicon = Lexicon(harvest(papers(*[SEGMENTER] * 3), Lexicon()))
    again = harvest(papers(*[OPTIMISER] * 9), lexicon)
    by_id = {entry.id: entry for entry in again}
    assert len(by_id) == 4
    assert by_id["image-segmentation"] == lexicon.entries["image-segmentation"]
    assert (by_id["sam"].full_name, by_id["sam"].acronyms) == ("Segment Anything Model", ())


PIECES = [
    "SAM",
    "Segment",
    "Anything",
    "Model",
    "llama",
    "3",
    "8B",
    "v2",
    "+",
    "α",
    "(T2I)",
    "s",
    "the",
    "-",
    "中",
    ".",
]
FORMS = st.lists(
    st.sampled_from(PIECES) | st.text(min_size=1, max_size=3), min_size=1, max_size=4
).map(" ".join)
ENTITIES = st.builds(
    FoundEntity,
    st.sampled_from(ENTITY_TYPES),
    st.booleans(),
    st.sampled_from(ROLES),
    st.lists(FORMS.filter(str.strip), min_size=1, max_size=3).map(tuple),
    st.just((0, 4)),
    st.just(0.9),
)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(st.lists(ENTITIES, max_size=4), max_size=6))
def test_any_names_give_a_sound_graph_in_any_order(entities):
    records = [
        (Paper(f"Text {n}", f"p{n}"), Extraction(tuple(own))) for n, own in enumerate(entities)
    ]
    data = resolve(records, "", Lexicon()).data
    types = {node.id: node.type for node in data.nodes}
    assert len(types) == len(data.nodes)
    assert all(fits(edge.type, types[edge.source], types[edge.target]) for edge in data.edges)
    assert len({(edge.source, edge.target) for edge in data.edges}) == len(data.edges)
    assert resolve(random.Random(0).sample(records, len(records)), "", Lexicon()).data == data


def test_a_phrase_that_an_acronym_does_not_spell_is_no_sense_of_it():
    odd = ["Model*|uses|linear residual networks|ResNets"] * 3
    joined = Joined("Model*|uses|ResNet", "Model*|uses|Residual Network|ResNet", *odd)
    assert joined.of(0) == joined.of(1)
