"""No claim is turned around. These sentences are not among those that the model is trained on."""

import pytest

import kg
from kg.files.shipped import shipped
from kg.train.labels import read_records

OPENINGS = {
    "Zephra": "We propose Zephra, a method for text classification. ",
    "our method": "We propose a new method for text classification. ",
}
LOSSES = [
    "{} underperforms PPO by 3.2 points.",
    "{} lags behind Llama-3 by 5%.",
    "{} lowers accuracy by only 0.5% compared with ResNet-50.",
    "On ARC, {} trails Gemma-2 by a modest 1.9 points.",
    "{} ends up 4.7% below XGBoost on average.",
    "Compared with DenseNet, {} loses 0.25% of accuracy.",
    "{} is still 2.1x slower than FlashAttention.",
    "{} remains 3 points short of DeBERTa on SuperGLUE.",
    "{} performs 6.5% worse than SetFit on long documents.",
    "{} increases the error rate of ELECTRA by 0.4 points.",
    "{} has an accuracy 1.3 points under that of XLNet.",
    "Even at its best, {} is not better than Adam, and stays 2% behind it.",
]
# The number, whose it is ("" for the paper's own), its kind, and whether it is a reduction.
CLAIMS = {
    "{} raises accuracy from 41% to 63%.": [(63, "", "score", False)],
    "Thanks to {}, F1 on BoolQ improves from 58.1 to 74.6.": [(74.6, "", "score", False)],
    "{} achieves 85,3% accuracy on SST-2.": [(85.3, "", "score", False)],
    "{} reaches 72% accuracy on ARC, while PaLM reaches just 55%.": [
        (72, "", "score", False),
        (55, "PaLM", "score", False),
    ],
    "{} outperforms XLNet, which obtains 80.4% on RACE.": [(80.4, "XLNet", "score", False)],
    "{} uses 40% less memory than Adam.": [(40, "", "gain", True)],
    "{} lowers latency by 25% compared with DenseNet.": [(25, "", "gain", True)],
    "{} beats PPO by 3.2 points and lags behind PaLM by 1.1.": [(3.2, "", "gain", False)],
}


@pytest.fixture(scope="module")
def nlp():
    return kg.pipeline()


@pytest.fixture(params=OPENINGS)
def extract(nlp, request):
    def read(sentence):
        filled = sentence.format(request.param)
        return nlp(OPENINGS[request.param] + filled[0].upper() + filled[1:])._.extraction

    return read


@pytest.mark.parametrize("sentence", LOSSES)
def test_a_loss_is_no_win_and_no_gain(extract, sentence):
    found = extract(sentence)
    own = {at for at, entity in enumerate(found.entities) if entity.role == "proposes"}
    assert own
    assert [r for r in found.relations if r.type == "OUTPERFORMS" and r.head in own] == []
    assert [result for result in found.results if result.system in own] == []


@pytest.mark.parametrize("sentence", CLAIMS)
def test_a_number_goes_to_the_system_that_reached_it(extract, sentence):
    found = extract(sentence)
    owners = ["" if one.role == "proposes" else one.forms[0] for one in found.entities]
    claims = [(r.value, owners[r.system], r.kind, r.reduction) for r in found.results]
    assert claims == CLAIMS[sentence]


def test_training_never_saw_these():
    trained = [one["text"] for one in read_records(shipped("data/labels/train-claims.jsonl"))]
    endings = [sentence.split("{}")[1] for sentence in (*LOSSES, *CLAIMS)]
    assert [text for text in trained if text.endswith(tuple(endings))] == []
