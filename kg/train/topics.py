"""Fits `kg.extract.topics`: a linear support vector machine for each topic, over TF-IDF."""

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.svm import LinearSVC

from kg.extract.features.words import candidates, split_words
from kg.extract.topics import TOPIC_IDS, TopicTerms, count_terms, tf_idf
from kg.train.labels import Labelled

_FEWEST_PAPERS = 3
_TERMS_A_TOPIC = 3000
_NEVER = -1.0  # the score of a topic that no label has


def fit_topic_terms(examples: list[Labelled], seed: int) -> TopicTerms:
    labelled = [(split_words(one.paper.text), one.whole.topics) for one in examples if one.whole]
    counted = [count_terms(words, candidates(words)) for words, _ in labelled]
    padding = np.zeros(_FEWEST_PAPERS, dtype=np.uint32)  # so that there is a term without labels
    keys, papers = np.unique(
        np.concatenate([padding, *(k for k, _ in counted)]), return_counts=True
    )
    keys, papers = keys[papers >= _FEWEST_PAPERS], papers[papers >= _FEWEST_PAPERS]
    idf = (1 + np.log((len(labelled) + 1) / (papers + 1))).astype(np.float32)
    weights = np.zeros((len(keys), len(TOPIC_IDS)), dtype=np.float32)
    bias = np.full(len(TOPIC_IDS), _NEVER, dtype=np.float32)
    if labelled:
        places, values = zip(*(tf_idf(keys, idf, *one) for one in counted), strict=True)
        bounds = np.cumsum([0, *map(len, places)])
        cells = np.concatenate(values, dtype=np.float64), np.concatenate(places), bounds
        matrix = csr_matrix(cells, shape=(len(labelled), len(keys)))
        for column, topic in enumerate(TOPIC_IDS):
            has = [topic in topics for _, topics in labelled]
            if any(has) and not all(has):
                fitted = LinearSVC(tol=1e-2, random_state=seed).fit(matrix, has)
                strongest = np.argsort(-np.abs(fitted.coef_[0]))[:_TERMS_A_TOPIC]
                weights[strongest, column] = fitted.coef_[0, strongest]
                bias[column] = fitted.intercept_[0]
    scale = np.abs(weights).max(axis=0).clip(min=1e-6) / 127
    return TopicTerms(keys, idf, np.rint(weights / scale).astype(np.int8), scale, bias)
