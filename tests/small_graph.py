"""Six invented papers whose every fact is known, so that answers can be worked out by hand."""

from dataclasses import replace

from tests.support import graph_of, stated

_DPO = stated(
    "We propose Direct Preference Optimization (DPO), which simplifies RLHF. "
    "DPO serves safety alignment. DPO beats PPO.",
    """
    Method*|proposes|Direct Preference Optimization|DPO
    Method*|uses|RLHF
    Task|uses|safety alignment
    Method*|baseline|PPO
    R|DPO|BASED_ON|RLHF
    R|DPO|USED_FOR|safety alignment
    R|DPO|OUTPERFORMS|PPO
    """,
    id="p1",
    title="Preferences Without Rewards",
    venue="ICLR",
    year=2024,
    doi="10.1000/Prefs",
)
_BENCHMARK = stated(
    "We release HarmBench for safety alignment. We test Llama 3 on HarmBench. "
    "Llama 3 reaches 71% accuracy on HarmBench. We tune it with PPO.",
    """
    Benchmark*|proposes|HarmBench
    Task|uses|safety alignment
    Model*|uses|Llama 3
    Metric|uses|accuracy
    Method*|uses|PPO
    R|HarmBench|USED_FOR|safety alignment
    R|Llama 3|EVALUATED_ON|HarmBench
    N|Llama 3|HarmBench|accuracy|71%|score|-
    """,
    id="p2",
    title="Measuring Harm",
    venue="ICLR",
    year=2024,
)
_CALM = stated(
    "CalmD extends Direct Preference Optimization (DPO). It is meant for safety alignment. "
    "We run CalmD on Llama-3-8B. CalmD reaches 88.5% accuracy on HarmBench. "
    "CalmD beats LlamaGuard by 12 points. It keeps its skill on GSM8K. "
    "Code: https://example.org/calm",
    """
    Method*|proposes|CalmD
    Method*|uses|Direct Preference Optimization|DPO
    Task|uses|safety alignment
    Model*|uses|Llama-3-8B
    Benchmark*|uses|HarmBench
    Benchmark*|uses|GSM8K
    Metric|uses|accuracy
    Model*|baseline|LlamaGuard
    R|CalmD|BASED_ON|DPO
    R|CalmD|APPLIED_TO|Llama-3-8B
    R|CalmD|EVALUATED_ON|HarmBench
    R|CalmD|OUTPERFORMS|LlamaGuard
    N|CalmD|HarmBench|accuracy|88.5%|score|-
    N|CalmD|HarmBench|accuracy|12 points|gain|LlamaGuard
    """,
    id="p3",
    title="Calm Decoding",
    authors=("Ada Example", "Bo Sample"),
    venue="ICLR",
    year=2025,
    url="https://example.org/p3",
)
_GUARD = stated(
    "R²-Guard builds on CalmD. It adds knowledge distillation for safety alignment. "
    "R²-Guard beats LlamaGuard. R²-Guard also beats DPO. "
    "R²-Guard reaches 80% accuracy on HarmBench.",
    """
    Method*|proposes|R²-Guard
    Method*|uses|CalmD
    Method|uses|knowledge distillation
    Task|uses|safety alignment
    Model*|baseline|LlamaGuard
    Method*|baseline|DPO
    Benchmark*|uses|HarmBench
    Metric|uses|accuracy
    R|R²-Guard|BASED_ON|CalmD
    R|R²-Guard|OUTPERFORMS|LlamaGuard
    R|R²-Guard|OUTPERFORMS|DPO
    R|R²-Guard|EVALUATED_ON|HarmBench
    N|R²-Guard|HarmBench|accuracy|80%|score|-
    """,
    id="p4",
    title="Guards & Rules: 100% of $5_000",
    venue="ICLR",
    year=2025,
)
_UNTITLED = stated(
    "∇-GFlowNet tackles mathematical reasoning. ∇-GFlowNet extends DPO. "
    "We run ∇-GFlowNet on Llama-3-8B. We test ∇-GFlowNet on GSM8K. CalmD extends DPO too.",
    """
    Method*|proposes|∇-GFlowNet
    Task|uses|mathematical reasoning
    Method*|uses|DPO
    Model*|uses|Llama-3-8B
    Benchmark*|uses|GSM8K
    Method*|mentions|CalmD
    R|∇-GFlowNet|BASED_ON|DPO
    R|∇-GFlowNet|APPLIED_TO|Llama-3-8B
    R|∇-GFlowNet|EVALUATED_ON|GSM8K
    R|CalmD|BASED_ON|DPO @0.6
    """,
    id="p5",
    year=2025,
)
_UNDATED = stated(
    "Min-K%++ finds what a large language model has read. We train on The Pile. "
    "Others have used DPO.",
    """
    Method*|proposes|Min-K%++
    Model|uses|large language model
    Benchmark*|trains|The Pile
    Method*|mentions|DPO
    R|Min-K%++|APPLIED_TO|large language model
    """,
    id="p6",
    title="Finding Training Data",
)

PAPERS = [
    _DPO,
    _BENCHMARK,
    (_CALM[0], replace(_CALM[1], code=("https://example.org/calm",))),
    _GUARD,
    _UNTITLED,
    _UNDATED,
]

# For the questions whose defaults name something that these papers lack.
PARAMETERS = {
    "benchmarks-together": {"name": "HarmBench"},
    "claims": {"name": "HarmBench"},
    "evaluated-on": {"name": "HarmBench"},
    "similar-papers": {"paper": "p3"},
    "survey": {"name": "safety alignment"},
    "task-baselines": {"name": "safety alignment"},
}


def small_graph(path):
    return graph_of(path, PAPERS)
