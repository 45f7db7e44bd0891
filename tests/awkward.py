"""A graph whose ids, names and addresses are as hard to write as can be."""

from kg.records import Edge, GraphData, Node

SENTENCE = " \"Quoted\" 'text', <b>&amp;</b> ]]> \\n \\u0041\n\t\x00\x1b\r\x7f\x85\u2028\uffff 😀 "
SENTENCE_IN_XML = SENTENCE.translate({0: "␀", 0x1B: "␛", 0x0D: "␍", 0xFFFF: "\ufffd"})
PAPER_IDS = [
    "a/b#c?d",
    "a%2Fb%23c%3Fd",
    "two words",
    "ends.",
    "..",
    "-x~",
    "论文",
    "fact:1",
    'a"\n<',
]


def _entity(entity_id, name, *aliases, **more):
    properties = {"name": name, "aliases": [name, *aliases], "named": True, "papers": 1}
    return Node(entity_id, "Method", properties | more)


def _result(number, value):
    properties = {"text": "some", "value": value, "kind": "score", "evidence": "Some."}
    return Node(f"result-{number}", "Result", properties | {"confidence": 1.0})


_SAID = {"evidence": SENTENCE, "confidence": 0.123456789012}
_FIRST = {
    "name": 'The "first"',
    "title": 'The "first"',
    "abstract": SENTENCE,
    "authors": ["Zoë, Z.", "Al", "Al"],
    "year": 2025,
    "url": "https://example.org/a b/100%/[x]%20?q=é#one#two",
    "doi": "10.1000/(a)<b>#c;d",
    "arxiv": "2501.00001",
    "code": ["https://example.org/{code}"],
}
_RESULTS = [_result(number, value) for number, value in enumerate([1e-7, -3.0, 1e22, 88.5])]

AWKWARD = GraphData(
    nodes=[
        Node(PAPER_IDS[0], "Paper", _FIRST),
        *(Node(each, "Paper", {"name": "Other", "abstract": "Text."}) for each in PAPER_IDS[1:]),
        _entity("min-k%++", "Min-K%++", "MinK++"),
        _entity("∇-gflownet", "∇-GFlowNet", links=["urn:example:∇", "https://example.org/?a&b"]),
        *_RESULTS,
    ],
    edges=[
        *(Edge(each, "USES", "min-k%++", {"forms": ["Min-K%++"], **_SAID}) for each in PAPER_IDS),
        Edge("∇-gflownet", "BASED_ON", "min-k%++", {"paper": PAPER_IDS[0], **_SAID}),
        Edge("∇-gflownet", "BASED_ON", "min-k%++", {"paper": "ends.", **_SAID}),
        Edge("∇-gflownet", "VERSION_OF", "min-k%++", {}),
        *(Edge(PAPER_IDS[0], "CLAIMS", result.id, {}) for result in _RESULTS),
        *(Edge(result.id, "OF_SYSTEM", "min-k%++", {}) for result in _RESULTS),
    ],
)
