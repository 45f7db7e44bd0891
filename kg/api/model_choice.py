"""Which model a build extracts with: the one that it is given, or else the graph's own."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from kg.errors import KGError
from kg.extract.weights import SHIPPED, model_id, weights_folder
from kg.files.places import folder_of, path_from
from kg.store.graph_file import Store

SHIPPED_NAME = "shipped"
_SETTING = "model folder"


@dataclass(frozen=True)
class ChosenModel:
    id: str
    folder: str | None = None  # None for the shipped one

    def remember(self, store: Store, graph: Path) -> None:
        """Two ways to it, since the graph may be moved with the model or without."""
        store.use_model(self.id)
        ways = self.folder and [path_from(folder_of(graph), Path(self.folder)), self.folder]
        store.set(_SETTING, json.dumps(ways) if ways else "")


def named_model(name: str) -> ChosenModel:
    if name == SHIPPED_NAME or Path(name).resolve() == SHIPPED.resolve():
        return ChosenModel(model_id(weights_folder(None)))
    return ChosenModel(model_id(weights_folder(name)), str(Path(name).resolve()))


def remembered_model(store: Store, graph: Path) -> ChosenModel:
    if not (ways := store.setting(_SETTING)):
        return named_model(SHIPPED_NAME)
    folders = [folder_of(graph) / way for way in json.loads(ways)]
    found = []
    for folder in folders:
        with suppress(KGError):
            found.append(named_model(str(folder)))
    if not found:
        raise KGError(
            f"{graph} was built with the model in {folders[-1]}, which is gone or no longer loads. "
            f"Nothing was changed. Give its place with --model DIR, or --model {SHIPPED_NAME} "
            "to extract every paper again with the shipped one."
        )
    return min(found, key=lambda one: one.id != store.setting("model"))
