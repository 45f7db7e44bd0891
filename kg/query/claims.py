"""A result in words."""

from collections.abc import Mapping
from typing import Any

OWN_METHOD = "its method"  # a paper's unnamed one, where the paper is named already
_PARTS = {"metric": "in {}", "benchmark": "on {}", "baseline": "against {}"}


def claim_text(claim: Mapping[str, Any]) -> str:
    """From its `kind` and `text`, and any `system`, `qualifier`, `metric` and so on."""
    system = f"{claim['system']}: " if claim.get("system") else ""
    qualifier = claim.get("qualifier")
    is_before = qualifier and qualifier != "on average"
    number = [qualifier, claim["text"]] if is_before else [claim["text"], qualifier]
    known = [wording.format(claim[key]) for key, wording in _PARTS.items() if claim.get(key)]
    return " ".join(filter(None, [f"{system}{claim['kind']} of", *number, *known]))
