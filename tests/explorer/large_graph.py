"""An invented graph that is too large to draw whole."""

import random
from collections import Counter

from kg.records import Edge, GraphData, Node
from kg.schema import TOPICS

FIELDS = ["protein folding", "speech recognition", "robot grasping", "theorem proving"]
HUB = "large language model"


def large_graph():
    """Four fields of 100 papers with methods of their own, and one model that half of all use."""
    chance = random.Random(0)
    papers, edges, types = [], [], {HUB: "Model"}
    for number in range(400):
        field, id = FIELDS[number % 4], f"paper-{number}"
        methods = [f"{field.split()[0]} method {n}" for n in chance.sample(range(12), 4)]
        coined = f"Coinage{number}"
        types |= dict.fromkeys([coined, *methods], "Method") | {field: "Task"}
        roles = {coined: "PROPOSES", field: "ADDRESSES"} | dict.fromkeys(methods, "USES")
        found = {"evidence": f"{coined} works.", "confidence": 0.9}
        about = {"name": f"A study of {field}, number {number}", "year": 2022 + number // 100}
        papers.append(Node(id, "Paper", about | {"abstract": found["evidence"]}))
        if number % 8 < 4:
            roles[HUB] = "USES"
            edges.append(Edge(coined, "APPLIED_TO", HUB, found | {"paper": id}))
        edges += [Edge(id, role, name, found | {"forms": [name]}) for name, role in roles.items()]
    uses = Counter(edge.target for edge in edges if "forms" in edge.properties)
    entities = [
        Node(name, type, {"name": name, "aliases": [name], "named": True, "papers": uses[name]})
        for name, type in types.items()
    ]
    return GraphData(papers + entities, edges)


def with_topics(data):
    """With every topic and area of the schema, some thirty times as large as others."""
    chance = random.Random(0)
    papers = [node.id for node in data.nodes if node.type == "Paper"]
    nodes, edges = list(data.nodes), list(data.edges)
    for topic in TOPICS.values():
        own = f"topic:{topic.id}"
        nodes.append(Node(own, "Topic", {"name": topic.name}))
        if topic.area:
            edges.append(Edge(own, "PART_OF", f"topic:{topic.area}", {}))
            members = chance.sample(papers, chance.choice([1, 2, 4, 8, 30]))
            edges += [Edge(paper, "IN_TOPIC", own, {"confidence": 0.8}) for paper in members]
    return GraphData(nodes, edges)
