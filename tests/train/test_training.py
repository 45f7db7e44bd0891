"""Training from end to end, on a tiny random encoder. It runs where torch is installed."""

import json
import subprocess
import sys

import pytest

import kg
from kg.extract.weights import FEATURE_VERSION, FILES, SHIPPED, read_meta
from kg.files.shipped import shipped
from kg.train.labels import read_records
from tests.support import write_records

torch = pytest.importorskip("torch", reason='training needs `pip install ".[train]"`')
transformers = pytest.importorskip("transformers")

SIZES = {"vocab_size": 30522, "num_hidden_layers": 2, "num_attention_heads": 2, "hidden_size": 16}


@pytest.fixture(scope="module")
def train(tmp_path_factory):
    """Runs the documented command on sixty short texts with full labels."""
    folder = tmp_path_factory.mktemp("training")
    labels = list(read_records(shipped("data/labels/train-claims.jsonl")))[::10][:60]
    texts = [{"id": one["id"], "abstract": one.pop("text")} for one in labels]
    for number, one in enumerate(labels):
        one.update(kind="method", topics=[("pruning", "unlearning")[number % 2]], limitations=[])
        one.update(problem=[], contribution=[[0, 10]], finding=[])
    inputs = write_records(folder / "texts.jsonl", texts), write_records(folder / "labels", labels)

    def run(name, *options):
        words = [inputs[0], "--labels", inputs[1], "--out", folder / name, "--steps", 3, *options]
        words += ["--workers", 2, "--checkpoint", folder / "checkpoint.pt"]
        subprocess.run([sys.executable, "-m", "kg.train", *map(str, words)], check=True)
        return folder / name

    return run


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny-bert")
    config = transformers.BertConfig(**SIZES, intermediate_size=32)
    transformers.BertModel(config).save_pretrained(folder)
    file = str(SHIPPED / "tokenizer.json")
    transformers.PreTrainedTokenizerFast(tokenizer_file=file).save_pretrained(folder)
    return folder


def test_a_seed_fixes_the_weights_and_a_model_trains_on_and_builds(train, encoder, tmp_path):
    first, again = (train(name, "--encoder", encoder) for name in ("first", "again"))
    assert [
        name for name in FILES if (first / name).read_bytes() != (again / name).read_bytes()
    ] == []
    further = train("further", "--from", first, "--seed", 1, "--prune", 0.1)
    assert (further / "encoder.onnx").read_bytes() != (first / "encoder.onnx").read_bytes()
    meta = read_meta(further)
    assert (meta.steps, meta.seed, meta.labels) == (6, 1, {"labels": 60})
    assert sum(meta.encoder_shape.heads) == 3
    graph = kg.build(shipped("data/sample.txt"), tmp_path / "graph.kg", model=further)
    assert graph.summary.extracted == 38

    fields = json.loads((further / "meta.json").read_bytes())
    (further / "meta.json").write_text(
        json.dumps(fields | {"feature_version": FEATURE_VERSION - 1})
    )
    with pytest.raises(kg.KGError, match="Train it again"):
        kg.pipeline(further)


def test_the_shipped_int8_model_comes_back_as_it_was_written(tmp_path):
    from kg.extract.model import Model
    from kg.train.export import export_networks, import_networks

    model = Model(SHIPPED)
    export_networks(import_networks(SHIPPED), model.featurizer, model.terms, tmp_path)
    written, read = import_networks(SHIPPED).state_dict(), tmp_path
    (read / "meta.json").write_bytes((SHIPPED / "meta.json").read_bytes())
    torch.testing.assert_close(import_networks(read).state_dict(), written)


@pytest.mark.parametrize("family", ["Bert", "Roberta", "DistilBert", "Electra"])
def test_encoders_of_the_bert_family_are_copied_exactly(family):
    from kg.train.encoder import from_pretrained

    config = getattr(transformers, f"{family}Config")(
        **SIZES, max_position_embeddings=514, embedding_size=16
    )
    assert from_pretrained(transformers.AutoModel.from_config(config)).shape.heads == (2, 2)


def test_another_architecture_is_refused():
    from kg.train.encoder import from_pretrained

    config = transformers.MPNetConfig(**SIZES, max_position_embeddings=514)
    with pytest.raises(kg.KGError, match="is not built like BERT"):
        from_pretrained(transformers.AutoModel.from_config(config))
