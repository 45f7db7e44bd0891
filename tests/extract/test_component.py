"""The extractor as spaCy's users handle a component: added, saved, loaded and sent elsewhere."""

import json
import shutil
import subprocess
import sys

import pytest
import spacy
from spacy.tokens import DocBin

import kg
from tests.support import other_model

TEXTS = [
    "We propose QuiPT, an LLM-based method that outperforms DPO by 4.1 points on HarmBench.",
    "VeloSeg: Fast Segmentation\nWe present VeloSeg.  It beats SegFormer on Cityscapes.",
]
# A program that never imports kg, so that spaCy must find it by its entry points.
PROGRAM = """
import json, multiprocessing, spacy, sys
from spacy.tokens import Doc

multiprocessing.set_start_method("spawn")  # as on macOS and Windows: the pipeline is pickled
{making}
docs = nlp.pipe(sys.argv[1:], n_process={processes}, batch_size=1)
print(json.dumps([[[[e.text, e.label_] for e in d.ents], repr(d._.extraction)] for d in docs]))
"""


@pytest.fixture(scope="module")
def nlp():
    return kg.pipeline()


def found(docs):
    return [[[[e.text, e.label_] for e in doc.ents], repr(doc._.extraction)] for doc in docs]


def found_in_a_new_process(making, processes=1):
    program = PROGRAM.format(making=making, processes=processes)
    done = subprocess.run(
        [sys.executable, "-c", program, *TEXTS], capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_a_saved_pipeline_holds_its_weights_and_runs_in_two_processes(nlp, tmp_path):
    kg.pipeline(other_model(tmp_path / "model")).to_disk(tmp_path / "saved")
    shutil.rmtree(tmp_path / "model")
    spacy.load(tmp_path / "saved").to_disk(tmp_path / "saved")
    loading = f"nlp = spacy.load({str(tmp_path / 'saved')!r})"
    assert found_in_a_new_process(loading, processes=2) == found(nlp.pipe(TEXTS))


def test_the_factory_is_found_and_until_then_claims_no_extension(nlp):
    adding = """nlp = spacy.blank("en")
assert not Doc.has_extension("extraction")
nlp.add_pipe("kg_extractor")"""
    extractions = [extraction for _, extraction in found_in_a_new_process(adding)]
    assert extractions == [extraction for _, extraction in found(nlp.pipe(TEXTS))]


def test_other_components_keep_the_entities_that_ours_do_not_overlap():
    own = spacy.blank("en")
    patterns = [{"label": "ORG", "pattern": words} for words in ("We", "outperforms DPO")]
    own.add_pipe("entity_ruler").add_patterns(patterns)
    own.add_pipe("kg_extractor")
    labels = {entity.text: entity.label_ for entity in own(TEXTS[0]).ents}
    assert (labels["We"], labels["DPO"]) == ("ORG", "Method")
    assert list(labels.values()).count("ORG") == 1


def test_docs_survive_a_docbin(nlp):
    docs = list(nlp.pipe(TEXTS))
    assert all(doc._.extraction.relations for doc in docs)
    saved = DocBin(docs=docs, store_user_data=True).to_bytes()
    assert found(DocBin().from_bytes(saved).get_docs(spacy.blank("en").vocab)) == found(docs)


def test_a_bad_model_folder_fails_before_any_text(tmp_path):
    with pytest.raises(kg.KGError, match="not a model folder"):
        kg.pipeline(tmp_path)
