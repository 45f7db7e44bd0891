"""How far a text is from the machine-learning English that the model knows.

The model saw nothing else, and would take any capitalised term of biology for a method.
"""

from kg.extract.features.terms import USAGE_COLUMNS
from kg.extract.features.tokens import TextFeatures
from kg.extract.features.words import Shape

# Of the pairs of words in an abstract, the share that the literature knows: about 0.65 in
# machine learning, 0.25 in physics or medicine, and near 0 in another language.
_FAMILIAR_SHARE = 0.4
_BENEFIT_OF_DOUBT = 8  # familiar pairs granted to every text, so that a short one is not judged
_DOUBT_A_SHARE = 30.0  # in log odds
_WELL_KNOWN = 0.6  # of the feature for how many labelled papers have a term: six or more


def strangeness(text: TextFeatures) -> float:
    """The log odds to take from each entity's chance; 0 for nearly all papers of the field."""
    first, last = text.spans.first, text.spans.last
    plain = ~text.words.has(Shape.MARK | Shape.DIGITS | Shape.UPPER | Shape.MIXED)
    pairs = (last - first == 1) & plain[first] & plain[last]
    known = int((text.span_features[pairs, 0] > 0).sum())
    share = (known + _BENEFIT_OF_DOUBT) / (int(pairs.sum()) + _BENEFIT_OF_DOUBT)
    return _DOUBT_A_SHARE * max(_FAMILIAR_SHARE - share, 0)


def is_well_known(text: TextFeatures, rows: list[int]) -> bool:
    """A paper of any field that says "convolutional neural network" means it."""
    spelt_out = [row for row in rows if text.spans.last[row] > text.spans.first[row]]
    return bool((text.span_features[spelt_out, USAGE_COLUMNS] > _WELL_KNOWN).any())
