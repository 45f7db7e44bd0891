"""Graphs with known facts, made without the model."""

import json
import shutil
from functools import partial
from pathlib import Path
from unittest.mock import patch

from kg.api.graph import Graph
from kg.extract.features.numbers import find_numbers
from kg.extract.weights import SHIPPED
from kg.files.shipped import shipped
from kg.read import read_input
from kg.records import (
    Extraction,
    FoundEntity,
    FoundLimitation,
    FoundRelation,
    FoundResult,
    FoundTopic,
    Paper,
)
from kg.resolve.lexicon import Lexicon
from kg.schema import KEY_SENTENCES
from kg.store.graph_file import open_store
from kg.store.identity import digest
from kg.store.merging import merge
from kg.text.sentences import sentence_with, split_sentences


def stated(abstract, facts, **metadata):
    """A paper and its extraction, from lines in the short form of docs/labelling.md.

    Method*|proposes|Calm Decoding|CalmD
    R|CalmD|BASED_ON|DPO
    N|CalmD|HarmBench|accuracy|12 points|gain|LlamaGuard
    N|@|-|latency|40%|cut|-     where Method|proposes|@ is the paper's unnamed method
    L|DPO|1                     sentences count from 0, which is the title if there is one
    S|method|1|2|-
    T|jailbreaks|safety-alignment
    A line may end in " @0.6", its confidence. Topics under 0.5 are only possible.
    """
    paper = Paper(abstract, **metadata)
    entities, relations, results, place = [], [], [], {"-": None}

    limitations, topics, summary = [], [], {}
    evidence, sentences = partial(sentence_with, paper.text), split_sentences(paper.text)

    for line in filter(None, map(str.strip, facts.splitlines())):
        fact, _, chance = line.partition(" @")
        kind, *rest = fact.split("|")
        confidence = float(chance or 0.95)
        if kind == "R":
            head, relation, tail = rest
            span = evidence(head, tail, tail)
            relations.append(FoundRelation(place[head], relation, place[tail], span, confidence))
        elif kind == "N":
            system, benchmark, metric, text, sort, baseline = rest
            number = find_numbers(text)[0]
            slots = [place[name] for name in (system, benchmark, metric, baseline)]
            value = (text, number.value, number.unit, "gain" if sort == "cut" else sort, None)
            results.append(FoundResult(*value, *slots, evidence(text), confidence, sort == "cut"))
        elif kind == "L":
            limitations.append(FoundLimitation(place[rest[0]], sentences[int(rest[1])], confidence))
        elif kind == "S":
            best = [None if one == "-" else sentences[int(one.split(",")[0])] for one in rest[1:]]
            summary = {"kind": rest[0], **dict(zip(KEY_SENTENCES, best, strict=True))}
        elif kind == "T":
            topics += [FoundTopic(topic, confidence) for topic in rest]
        else:
            role, *forms = rest
            place |= dict.fromkeys(forms, len(entities))
            entity = (
                kind.rstrip("*"),
                kind.endswith("*"),
                role,
                tuple(form for form in forms if form != "@"),
            )
            entities.append(FoundEntity(*entity, evidence(*forms), confidence))
    topics.sort(key=lambda topic: -topic.confidence)
    return paper, Extraction(
        tuple(entities),
        tuple(relations),
        tuple(results),
        limitations=tuple(limitations),
        topics=tuple(topic for topic in topics if topic.confidence >= 0.5),
        possible_topics=tuple(topic for topic in topics if topic.confidence < 0.5),
        **summary,
    )


def save(path, papers):
    """A paper takes the place of any other with its id."""
    with open_store(Path(path), create=True) as store:
        store.save_extractions("stated", [(digest(paper.text), found) for paper, found in papers])
        with store.changing():
            records = [(paper, "test") for paper, _ in papers]
            ids = {paper.id for paper, _ in papers}
            held = store.held()
            store.replace(held, merge([one for one in held if one.id not in ids], records)[0])
            store.use_model("stated")


def graph_of(path, papers):
    """Add (Paper, Extraction) pairs to the graph file at `path`.

    They are joined with no lexicon, so that a new harvest moves no expected answer.
    """
    save(path, papers)
    with patch("kg.resolve.shipped_lexicon", Lexicon):
        assert Graph(path)._snapshot().data
    return Graph(path)


def sample_records():
    """The shipped sample as JSON records with ids."""
    papers = read_input(shipped("data/sample.txt"))
    return [
        {"id": f"p{number:02}", "title": paper.title, "abstract": paper.abstract, "year": 2025}
        for number, paper in enumerate(papers)
    ]


def write_records(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path


def exported(graph):
    """The bytes of a graph's JSON."""
    return graph.export(graph.path.with_suffix(".json")).path.read_bytes()


def other_model(folder):
    """The shipped weights, made to count as another model."""
    shutil.copytree(SHIPPED, folder)
    with (folder / "calibration.json").open("a", encoding="utf-8") as file:
        file.write("\n")
    return folder
