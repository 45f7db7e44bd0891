"""The relations between the entities that were kept."""

import numpy as np

from kg.extract.decode.calibration import Features, logit
from kg.extract.decode.comparisons import says_outright, stance
from kg.extract.decode.evidence import relation_evidence
from kg.extract.decode.prediction import WORTH_WEIGHING, AcceptedEntity, Prediction
from kg.extract.features.words import Floats
from kg.extract.model import Logits, sigmoid, softmax
from kg.records import FoundRelation
from kg.schema import ENTITY_TYPES, RELATIONS, ROLES, fits

_RELATION_FITS = np.array(
    [[[fits(r, head, tail) for r in RELATIONS] for tail in ENTITY_TYPES] for head in ENTITY_TYPES]
)


def relation_predictions(
    logits: Logits, kept: list[AcceptedEntity]
) -> list[Prediction[FoundRelation]]:
    """Of every relation but OUTPERFORMS, which has features of its own."""
    chances, predictions = _relation_chances(logits, kept), []
    for source, target, index in np.argwhere(chances > WORTH_WEIGHING).tolist():
        head, relation, tail = kept[source], RELATIONS[index], kept[target]
        if relation == "OUTPERFORMS":
            continue
        chance = float(chances[source, target, index])
        with_head, with_tail = logits.sentences_of(head.item), logits.sentences_of(tail.item)
        is_own = head.entity.role == "proposes"
        evidence = relation_evidence(logits.text.words, relation, with_head, with_tail, is_own)
        as_ours = float(logits.heads["relation"][logits.own_work, tail.item, index])
        features = [
            *_pair_features(chance, head, tail),
            chance - float(chances[source, target].max()),
            float(not with_head.isdisjoint(with_tail)),
            head.is_own_system * min(max(as_ours - logit(chance), -3), 3),
            *(float(relation == other) for other in RELATIONS),
        ]
        fact = FoundRelation(source, relation, target, evidence, chance)
        predictions.append(Prediction(fact, features))
    return predictions


def win_predictions(logits: Logits, kept: list[AcceptedEntity]) -> list[Prediction[FoundRelation]]:
    """OUTPERFORMS, for which the wording and the loser's role add to what the linker says."""
    chances = _relation_chances(logits, kept)[:, :, RELATIONS.index("OUTPERFORMS")]
    as_baseline = softmax(logits.heads["role"])[:, ROLES.index("baseline")]
    words, predictions = logits.text.words, []
    for source, target in np.argwhere(chances > WORTH_WEIGHING / 10).tolist():
        head, tail, chance = kept[source], kept[target], float(chances[source, target])
        beaten, denied = _comparisons(logits, tail.item)
        if not beaten and (denied or chance < WORTH_WEIGHING):
            continue
        with_head, with_tail = logits.sentences_of(head.item), logits.sentences_of(tail.item)
        is_own = head.entity.role == "proposes"
        evidence = relation_evidence(words, "OUTPERFORMS", with_head, beaten or with_tail, is_own)
        features = [
            *_pair_features(chance, head, tail),
            float(bool(beaten)),
            float(not with_head.isdisjoint(beaten)),
            float(bool(beaten) and says_outright(words.text[slice(*evidence)])),
            chance / float(chances[:, target].max()),
            float(as_baseline[tail.item]),
            float(tail.entity.named),
        ]
        fact = FoundRelation(source, "OUTPERFORMS", target, evidence, chance)
        predictions.append(Prediction(fact, features))
    return predictions


def _comparisons(logits: Logits, item: int) -> tuple[set[int], bool]:
    """The sentences that say that the item is beaten, and whether any denies it."""
    words = logits.text.words
    stances = [(int(words.sentence[word]), stance(words, word)) for word in logits.words_of(item)]
    return {sentence for sentence, own in stances if own > 0}, any(own < 0 for _, own in stances)


def _relation_chances(logits: Logits, kept: list[AcceptedEntity]) -> Floats:
    """By head, tail and relation; 0 where the schema forbids it, or its reverse is likelier."""
    items, types = [one.item for one in kept], [ENTITY_TYPES.index(one.entity.type) for one in kept]
    chances = sigmoid(logits.heads["relation"][items][:, items]) * _RELATION_FITS[types][:, types]
    chances[:, [one.entity.anonymous for one in kept]] = 0  # it is trained as a head alone
    return np.where(chances > chances.transpose(1, 0, 2), chances, 0)


def _pair_features(chance: float, head: AcceptedEntity, tail: AcceptedEntity) -> Features:
    alone = map(logit, (chance, chance * head.chance * tail.chance, head.chance, tail.chance))
    return [*alone, float(head.entity.role == "proposes"), float(head.entity.anonymous)]
