"""The shipped model, on abstracts written for these tests with names that it never saw."""

import pytest
from spacy import displacy
from spacy.tokens import Doc

import kg
from kg.schema import SLOT_EDGES
from tests.support import sample_records

OPENING = (
    "Large language models (LLMs) are hard to align with human preferences. "
    "We propose Quiet Preference Tuning (QuiPT), a method that extends DPO with a margin. "
)


@pytest.fixture(scope="module")
def nlp():
    return kg.pipeline()


def facts(doc):
    """Roles, relations and results, each entity under its shortest form."""
    found = doc._.extraction
    name = {None: None} | {
        i: min(e.forms, key=len, default="@") for i, e in enumerate(found.entities)
    }
    return {
        *((name[i], entity.type, entity.role) for i, entity in enumerate(found.entities)),
        *((name[r.head], r.type, name[r.tail]) for r in found.relations),
        *(
            (r.text, r.kind, *(name[getattr(r, slot)] for slot in SLOT_EDGES))
            for r in found.results
        ),
    }


def test_entities_show_in_displacy_and_survive_saving(nlp):
    [doc] = nlp.pipe([OPENING])
    assert {("QuiPT", "Method"), ("LLMs", "Model")} <= {(e.text, e.label_) for e in doc.ents}
    assert "QuiPT" in displacy.render(doc, style="ent", jupyter=False)
    assert len(list(doc.sents)) == 2
    assert Doc(nlp.vocab).from_bytes(doc.to_bytes())._.extraction == doc._.extraction


def test_our_method_and_a_list_reach_the_proposed_thing(nlp):
    found = facts(nlp(f"{OPENING}Our method outperforms both SimPO and KTO on AlpacaEval 2."))
    assert found >= {
        ("QuiPT", "Method", "proposes"),
        ("QuiPT", "BASED_ON", "DPO"),
        ("QuiPT", "OUTPERFORMS", "SimPO"),
        ("QuiPT", "OUTPERFORMS", "KTO"),
        ("QuiPT", "EVALUATED_ON", "AlpacaEval 2"),
    }


def test_a_name_that_stands_only_in_the_title_gets_the_facts(nlp):
    doc = nlp(
        "VeloSeg: Fast Semantic Segmentation\nWe present a new method for semantic segmentation. "
        "It outperforms SegFormer on Cityscapes."
    )
    assert ("VeloSeg", "OUTPERFORMS", "SegFormer") in facts(doc)
    [beats] = [r for r in doc._.extraction.relations if r.type == "OUTPERFORMS"]
    assert doc.text[slice(*beats.evidence)] == "It outperforms SegFormer on Cityscapes."


@pytest.mark.parametrize("verb", ["matches", "does not outperform", "is comparable to"])
def test_a_match_or_a_denial_is_no_win(nlp, verb):
    found = facts(nlp(f"{OPENING}In our experiments QuiPT {verb} PPO at half the cost."))
    assert ("PPO", "Method", "baseline") in found
    assert ("QuiPT", "OUTPERFORMS", "PPO") not in found


def test_numbers_are_paired_by_order_and_a_share_of_data_is_no_result(nlp):
    doc = nlp(
        f"{OPENING}With only 3.3% of the labels, QuiPT outperforms DPO by 8.35% and 6.24% "
        "on AlpacaEval and MT-Bench, respectively."
    )
    assert {fact for fact in facts(doc) if len(fact) > 3} == {
        ("8.35%", "gain", "QuiPT", "AlpacaEval", None, "DPO"),
        ("6.24%", "gain", "QuiPT", "MT-Bench", None, "DPO"),
    }


def test_a_text_longer_than_the_window_is_read_to_its_end(nlp):
    filler = "We then study how the margin behaves as the amount of training data grows. " * 45
    found = facts(nlp(f"{OPENING}{filler}QuiPT achieves 71.2% accuracy on GSM8K."))
    assert ("71.2%", "score", "QuiPT", "GSM8K", "accuracy", None) in found


@pytest.mark.parametrize(
    "text",
    [
        "Wir untersuchen die Verbreitung der Rotbuche in den Wäldern Süddeutschlands und zeigen, "
        "dass trockene Sommer ihr Wachstum seit Jahrzehnten deutlich bremsen.",
        "本文研究了长江中下游湖泊的水位变化及其对候鸟栖息地的影响。",
        "Fossil teeth of Iguanodon from the Wealden clays preserve enamel ridges worn by ferns and "
        "horsetails. Oxygen isotopes in the enamel suggest seasonal migration along river valleys, "
        "while associated crocodile remains record brackish lagoons during the Barremian.",
        "",
        " \n ",
        "$" * 3000,
    ],
)
def test_another_field_or_language_gives_next_to_nothing(nlp, text):
    doc = nlp(text)
    assert doc.text == text
    assert len(doc._.extraction.entities) <= 1


def test_an_extraction_does_not_depend_on_its_batch(nlp):
    texts = [record["abstract"] for record in sample_records()[:6]]
    together = [doc._.extraction for doc in nlp.pipe(texts[::-1], batch_size=4)]
    assert together[::-1] == [nlp(text)._.extraction for text in texts]


def test_sizes_and_variants_in_one_abstract_stay_apart(nlp):
    doc = nlp(f"{OPENING}We run QuiPT on OPT-1.3B, OPT-13B, GPT-3.5, GPT-35, ViT-S and ViT.")
    assert {fact[0] for fact in facts(doc)} >= {"OPT-1.3B", "OPT-13B", "ViT-S", "ViT"} | {
        "GPT-3.5",
        "GPT-35",
    }


def test_an_unnamed_method_gets_its_wins_and_numbers(nlp):
    doc = nlp(
        "Forgetting Without Second Derivatives\nMachine unlearning removes data from a trained "
        "model. However, influence functions are too slow for large networks. We propose a "
        "certified unlearning method based on gradient ascent. On CIFAR-10 our method beats "
        "SCRUB and reduces the run time by 90%."
    )
    found, sentences = doc._.extraction, [sentence.text.strip() for sentence in doc.sents]
    assert facts(doc) >= {("@", "Method", "proposes"), ("@", "OUTPERFORMS", "SCRUB")}
    assert [(result.text, result.reduction) for result in found.results] == [("90%", True)]
    key_sentences = found.problem, found.contribution, found.finding
    assert [doc.text[slice(*span)] for span in key_sentences] == sentences[2:]
    [limitation] = found.limitations
    assert found.entities[limitation.entity].forms == ("influence functions",)
    assert limitation.evidence == found.problem
    assert (found.kind, found.topics[0].id) == ("method", "unlearning")


def test_no_name_comes_from_an_address_or_a_latex_macro(nlp):
    doc = nlp(
        r"We propose \sys, a method for model compression. \sys outperforms GPTQ on WikiText-2. "
        "Code is at https://github.com/some-lab/SqueezeKV."
    )
    assert {fact[0] for fact in facts(doc) if fact[2] == "proposes"} == {"@"}


def test_a_variant_keeps_its_suffix_and_stays_apart(nlp):
    doc = nlp(f"{OPENING}With dynamic margins, QuiPT-DM does better still.")
    forms = [set(entity.forms) for entity in doc._.extraction.entities]
    assert {"QuiPT-DM"} in forms
