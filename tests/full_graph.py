"""Invented papers with unnamed methods, key sentences, limitations, a reduction and topics."""

import kg
from tests.support import graph_of, stated

FORGETTING = stated(
    "Machine unlearning removes data from a model. Influence functions need a costly Hessian. "
    "We propose a certified method based on SCRUB. "
    "On CIFAR-10 it beats SCRUB and cuts the run time by 90%. It reaches 93% on CIFAR-10.",
    """
    Method|proposes|@ @0.8
    Task|uses|Machine unlearning
    Method|mentions|Influence functions
    Benchmark*|uses|CIFAR-10
    Method*|baseline|SCRUB
    Metric|uses|run time
    R|@|USED_FOR|Machine unlearning
    R|@|BASED_ON|SCRUB
    R|@|EVALUATED_ON|CIFAR-10
    R|@|OUTPERFORMS|SCRUB
    N|@|CIFAR-10|run time|90%|cut|SCRUB
    N|@|CIFAR-10|-|93%|score|-
    L|Influence functions|2 @0.6
    S|method|2|3|4
    T|unlearning
    T|jailbreaks @0.3
    """,
    id="f1",
    title="Forgetting Without Hessians",
    venue="ICLR",
    year=2025,
)
ZAPPING = stated(
    "SCRUB leaks what it should forget. We propose Zap, which extends SCRUB for "
    "machine unlearning. Zap beats SCRUB on CIFAR-10.",
    """
    Method*|proposes|Zap
    Method*|baseline|SCRUB
    Task|uses|machine unlearning
    Benchmark*|uses|CIFAR-10
    R|Zap|BASED_ON|SCRUB
    R|Zap|OUTPERFORMS|SCRUB
    R|Zap|EVALUATED_ON|CIFAR-10
    L|SCRUB|1
    S|method|1|2|3
    T|unlearning
    T|jailbreaks @0.7
    """,
    id="f2",
    title="Zapping Memories",
    venue="ICML",
    year=2024,
)
UNTITLED = stated(
    "We propose a filter against jailbreak attacks. Llama-3-8B is easy to fool.",
    """
    Method|proposes|@
    Method|mentions|jailbreak attacks
    Model*|uses|Llama-3-8B
    R|@|APPLIED_TO|Llama-3-8B
    L|Llama-3-8B|1
    S|method|-|0|-
    T|jailbreaks|safety-alignment
    """,
    id="f3",
    year=2025,
)
PAPERS = [FORGETTING, ZAPPING, UNTITLED]


def full_graph(path):
    return graph_of(path, PAPERS)


def linked_graph(folder, iris):
    """With SCRUB linked to each of the IRIs."""
    file = folder / "links.toml"
    entries = (f'[[link]]\nname = "SCRUB"\niri = "{iri}"\n' for iri in iris)
    file.write_text("".join(entries), encoding="utf-8")
    return kg.build([], full_graph(folder / "graph.kg").path, corrections=file)
