"""Queries that put patterns, conditions and projections together at random."""

import random

_LABELS = ["", "", "", ":Paper", ":Paper", ":Entity", ":Entity", ":Method|Model"]
_MAPS = [""] * 12 + [" {name: 'DPO'}", " {id: 'p3'}", " {named: true}"]
_TYPES = ["", "", "", ":USES", ":USES|PROPOSES|COMPARES_WITH", ":BASED_ON|OUTPERFORMS"]
_CONDITIONS = [
    "{a}.year = 2025",
    "{a}.papers > 1",
    "NOT {a}.named",
    "{a} <> {b} AND {a}.type = {b}.type",
    "{a}.id < {b}.id OR {a}:Method",
    "EXISTS {{ {path} }}",
    "NOT EXISTS {{ {path} }}",
    "COUNT {{ {path} }} > 1",
]
_ENDINGS = [
    "RETURN count(*), count(DISTINCT {a})",
    "RETURN {a}.id, count({b})",
    "RETURN DISTINCT {a}.id AS a, {b}.id AS b",
    "RETURN {a}.id AS a, count(*) AS n ORDER BY n DESC, a LIMIT 3",
    "WITH {a} LIMIT 3 RETURN count(*)",
    "RETURN 1 LIMIT 20",
]


def random_query(seed):
    pick = random.Random(seed).choice
    nodes = ["n0"]

    def path(names):
        text = f"({pick(names)})"
        for _ in range(pick([1, 1, 2])):
            edge = pick(_TYPES) + pick([""] * 8 + ["*1..2", "*0..1"])
            text += pick(["-[{}]->", "<-[{}]-", "-[{}]-", "-[{}]-"]).format(edge)
            names.append(f"n{len(names)}")
            text += f"({pick([names[-1]] * 7 + names[:1])}{pick(_LABELS)}{pick(_MAPS)})"
            if f"({names[-1]}" not in text:
                names.pop()
        return text

    def filled(templates):
        return pick(templates).format(a=pick(nodes), b=pick(nodes), path=path(list(nodes)))

    clauses = [f"MATCH {path(nodes)}"]
    if more := pick(["", "", ",", "MATCH", "OPTIONAL MATCH"]):
        clauses.append(f"{more} {path(nodes)}")
    if pick([True, False]):
        clauses.append(f"WHERE {filled(_CONDITIONS)}")
    return " ".join([*clauses, filled(_ENDINGS)])
