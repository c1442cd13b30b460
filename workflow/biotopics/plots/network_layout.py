"""Places labelled nodes, in inches, so that edges keep their lengths and no labels overlap."""

import networkx as nx
import numpy as np

Positions = dict[str, np.ndarray]

SPRING_STEPS = 300
MAX_STEPS = 3000
GAP = 0.15  # between unconnected parts


def lay_out(graph: nx.Graph, width: float) -> Positions:
    """Positions for a graph whose nodes have a `size` (width, height) and edges a `length`.

    Its connected parts are set in rows no wider than `width`, tallest first.
    """
    parts = [_place_part(graph, members) for members in nx.connected_components(graph)]
    positions: Positions = {}
    left, top, row_height = 0.0, 0.0, 0.0
    for points, (part_width, part_height) in sorted(parts, key=lambda part: -part[1][1]):
        if left > 0 and left + part_width > width:
            left, top, row_height = 0.0, top - row_height - GAP, 0.0
        shift = np.array([left, top - part_height])
        positions |= {node: point + shift for node, point in points.items()}
        left, row_height = left + part_width + GAP, max(row_height, part_height)
    return positions


def _place_part(graph: nx.Graph, members: set[str]) -> tuple[Positions, np.ndarray]:
    """A connected part's positions from its lower left corner, and its width and height."""
    nodes = [node for node in graph if node in members]  # a set's order changes from run to run
    sizes = np.array([graph.nodes[node]["size"] for node in nodes])
    points = _relax(graph, nodes, sizes)
    points -= (points - sizes / 2).min(axis=0)
    return dict(zip(nodes, points, strict=True)), (points + sizes / 2).max(axis=0)


def _relax(graph: nx.Graph, nodes: list[str], sizes: np.ndarray) -> np.ndarray:
    """Springs and label collisions together at first, then collisions alone until none is left."""
    lengths = nx.to_numpy_array(graph, nodes, weight="length")
    is_edge = lengths > 0
    start = nx.kamada_kawai_layout(nx.from_numpy_array(lengths))
    points = _lying_flat(np.array(list(start.values())))
    points *= lengths.sum() / _distances(points)[is_edge].sum()
    for step in range(MAX_STEPS):
        offsets = points[:, None] - points
        directions = offsets / _distances(points)[..., None]
        clearances = (sizes[:, None] + sizes) / 2 - np.abs(offsets)
        overlaps = np.maximum(clearances.min(axis=2), 0) * (1 - np.eye(len(nodes)))
        if step >= SPRING_STEPS and not overlaps.any():
            break
        pushes = 0.5 * overlaps + 0.002 * (overlaps > 0)
        if step < SPRING_STEPS:
            pushes += 0.2 * is_edge * (lengths - _distances(points)) / is_edge.sum(axis=1)[:, None]
        points += (pushes[..., None] * directions).sum(axis=1)
    return points


def _lying_flat(points: np.ndarray) -> np.ndarray:
    """Turned and squashed so that the longest extent runs across the page, as labels do."""
    centred = points - points.mean(axis=0)
    return centred @ np.linalg.svd(centred)[2].T * (1, 0.55)


def _distances(points: np.ndarray) -> np.ndarray:
    return np.maximum(np.linalg.norm(points[:, None] - points, axis=2), 1e-9)
