"""A small field that changes at random, with so few names that most bear on each other."""

import json
from dataclasses import replace

from kg.resolve.lexicon import Entry, Lexicon
from tests.support import stated

LEXICON = Lexicon(
    Entry.parse(row.replace("|", "\t"))
    for row in (
        "sam|SAM|Model|1|40|Segment Anything Model|segmentanythingmodel|SAM=30|mask image segmen",
        "sam-2|SAM|Method|1|20|Flat Minimizer|flatminimizer|SAM=9|minima flat genera",
        "grit|GRIT|Method|1|9||grit||reward policy robot",
        "math|MATH|Benchmark|1|30||math||proof reason",
        "tree-search|tree search|Method|0|9||treesearch||policy",
    )
)

_THINGS = [
    thing.strip()
    for thing in """Model*|SAM; Method*|SAM; Model*|Segment Anything Model|SAM;
    Method*|Flat Minimizer; Method*|Sharpness-Aware Minimization|SAM;
    Method*|Sharpness-Aware Minimizing|SAM; Method*|GRIT; Method*|GRIT 2;
    Method*|Guided Reward Imitation Training|GRIT; Method*|Guided Reward Imitation Training;
    Method*|PEARL; Benchmark*|PEARL; Method*|Pearl; Method*|PEARL-2;
    Method*|Prior Evidence And Ranked Lists|PEARL;
    Model*|Llama; Model*|Llama 2; Model*|LLaMA-2-7B; Model*|Llama|Llama 2; Method*|Llama;
    Benchmark*|MATH; Task|math; Benchmark*|DVS-CIFAR10; Benchmark*|CIFAR10-DVS;
    Method|active learning|AL; Method|active learning|AL; Method|active learning|AL;
    Method|deep AL; Method|deep active learning; Method|adversarial loss|AL;
    Task|machine unlearning|unlearning; Task|machine unlearning|unlearning; Task|unlearning;
    Method|unlearning; Task|machine unlearning; Task|forgetting|unlearning; Task|forgetting;
    Method|tree search|beam search; Method|beam search; Method|Beam Pruning;
    Method|Gaussian process; Method|gaussian noise; Method|Gaussian Splatting;
    Model*|SDXL; Model*|Stable Diffusion XL; Model*|Sparse Decoder XL;
    Metric|accuracy; Metric|win rate; Metric|LC win rate|win rate; Metric|LC win rate;
    Method|method; Method*|paper-1 result 1; Method*|paper-2 method; Method*|paper-3""".split(";")
]
_SUBJECTS = ["mask image segmentation", "flat minima", "reward policy robot", "proof"]
_IDS = [*(f"paper-{number}" for number in range(70)), "llama", "topic:jailbreaks", "math"]
_TYPES = ["Method", "Model", "Benchmark"]


class RandomField:
    def __init__(self, random):
        self._random, self.records, self._entries = random, {}, []
        self._things = random.sample(_THINGS, random.choice([20, len(_THINGS)]))
        self._add(random.choice([3, 30]))

    @property
    def corrections(self):
        return ["\n".join(self._entries)]

    def change(self, kinds=("add", "add", "add", "remove", "correct", "correct", "relent")):
        """An id that is added again is an edit."""
        pick, kind = self._random.choice, self._random.choice(kinds)
        if kind == "grow":
            self._add(2, [one for one in _IDS if one not in self.records])
        elif kind == "add" or len(self.records) < 3:
            self._add(pick([1, 1, 4]))
        elif kind == "remove":
            for paper in self._random.sample(sorted(self.records), pick([1, 1, 2])):
                del self.records[paper]
        elif kind == "correct":
            self._entries += [self._correction() for _ in range(2)]
        elif self._entries:
            self._entries.remove(pick(self._entries))

    def _add(self, count, ids=_IDS):
        for paper in self._random.sample(ids, count):
            self.records[paper] = self._paper(paper)

    def _paper(self, own_id):
        pick, lines, names = self._random.choice, [], []
        for thing in self._random.sample(self._things, pick([0, 2, 3, 4])):
            kind, _, forms = thing.partition("|")
            role = pick(["uses", "uses", "uses", "baseline", "proposes"])
            lines.append(f"{kind}|{role}|{forms} @{pick([0.6, 0.9])}")
            names.append(forms.split("|"))
        if names:
            one, other = names[0][0], names[1][0]
            lines += [f"R|{one}|{pick(['OUTPERFORMS', 'IS_A'])}|{other}", f"L|{other}|0"]
            lines.append(f"N|{one}|-|-|12%|gain|{other}")
        lines += pick([[], ["Method|proposes|@"]]) + pick([[], ["T|jailbreaks"], ["T|unlearning"]])
        said = ", ".join(" (".join(forms) + ")" * (len(forms) - 1) for forms in names)
        paper, found = stated(
            f"Of {own_id}, with {said}. It gains 12%.",
            "\n".join(lines),
            id=own_id,
            title=pick([None, *_SUBJECTS]),
            year=pick([2020, 2025]),
        )
        return paper, replace(found, capped=self._random.random() < 0.1)

    def _correction(self):
        pick = self._random.choice
        paper = pick(sorted(self.records))
        own = [one.forms[0] for one in self.records[paper][1].entities if one.forms] or ["@"] * 2
        name, other = pick([own[0], pick(own)]), pick(self._things).split("|")[1]
        where = pick([{}, {"paper": paper}])
        fact = {"head": own[0], "relation": pick(["OUTPERFORMS", "IS_A"]), "tail": own[1]}
        table, fields = pick(
            [
                ("merge", {"names": [name, other]}),
                ("apart", {"names": [name, other]}),
                ("apart", {"names": [{"name": name, "paper": paper}, name]}),
                ("rename", {"name": name, "to": pick([other, "Llama 2 13B"]), **where}),
                ("retype", {"name": name, "type": pick(_TYPES), **where}),
                ("drop", {"name": pick([name, "@"]), **where}),
                ("add", {"name": pick([name, "gains"]), "paper": paper, "type": pick(_TYPES)}),
                ("drop_fact", fact | where),
                ("add_fact", fact | {"relation": "BASED_ON", "paper": paper}),
                ("drop_result", {"text": "12%", "paper": paper}),
                ("drop_limitation", {"name": own[1], **where}),
                (pick(["add_topic", "drop_topic"]), {"paper": paper, "topic": "jailbreaks"}),
                ("link", {"name": name, "iri": "https://example.org/thing"}),
            ]
        )
        lines = (f'"{key}": {json.dumps(value)}' for key, value in fields.items())
        return "\n".join([f"[[{table}]]", *lines]).replace('": ', '" = ')
