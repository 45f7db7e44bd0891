"""Positions that keep linked nodes close and fill a rectangle evenly, leaving room for labels."""

import networkx as nx
import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]

_PROBES_A_NODE = 16
_RELAXING_ROUNDS = 4
_ATTRACTION = 0.25


def even_layout(graph: "nx.Graph[int]", width: float) -> dict[int, tuple[float, float]]:
    """Each node's x and y, from 0 to 1. The gaps are even in a box `width` times its height.

    Takes under 500 nodes: for more, networkx would want scipy.
    """
    if len(graph) < 2:
        return dict.fromkeys(graph, (0.5, 0.5))
    # A weak pull to one more node keeps the loose parts from flying apart.
    anchored = graph.copy()
    anchored.add_weighted_edges_from((-1, node, 0.02) for node in graph)
    sprung = nx.spring_layout(anchored, iterations=300, seed=0)
    box = np.array([width, 1.0])
    points = _partition(np.array([sprung[node] for node in graph]), np.zeros(2), box)
    points = np.round(_attract(_relax(points, box), graph) / box, 3)
    return {node: (float(x), float(y)) for node, (x, y) in zip(graph, points, strict=True)}


def _attract(points: Points, graph: "nx.Graph[int]") -> Points:
    """A short step towards the neighbours opens lanes between the groups."""
    weights = nx.to_numpy_array(graph) + 0.05 * np.eye(len(graph))
    pull = weights @ points / weights.sum(axis=1, keepdims=True) - points
    gaps = np.linalg.norm(points[:, None] - points, axis=2) + np.diag([np.inf] * len(points))
    longest = _ATTRACTION * gaps.min(axis=1, keepdims=True)
    distance = np.linalg.norm(pull, axis=1, keepdims=True)
    return np.asarray(points + pull * longest / np.maximum(distance, longest))


def _partition(points: Points, corner: Points, size: Points) -> Points:
    """Halve the points and the box together until each point has a cell to itself."""
    if len(points) == 1:
        return np.array([corner + size / 2])
    axis = int(size.argmax())
    first, second = np.array_split(points[:, axis].argsort(kind="stable"), 2)
    along = np.eye(2)[axis] * size
    share = len(first) / len(points)
    placed = np.empty_like(points)
    placed[first] = _partition(points[first], corner, size - along * (1 - share))
    placed[second] = _partition(points[second], corner + along * share, size - along * share)
    return placed


def _relax(points: Points, box: Points) -> Points:
    """Lloyd's relaxation over random probes, which also breaks up the rows of the cells."""
    probes = np.random.default_rng(0).random((_PROBES_A_NODE * len(points), 2)) * box
    for _ in range(_RELAXING_ROUNDS):
        nearest = np.square(probes[:, None] - points).sum(axis=2).argmin(axis=1)
        totals = points.copy()
        np.add.at(totals, nearest, probes)
        points = totals / (1 + np.bincount(nearest, minlength=len(points)))[:, None]
    return points
