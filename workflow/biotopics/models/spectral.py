"""A first guess at each row's topics, from which EM finds better optima than from noise.

The leading singular vectors of √(row frequencies) span the rows' main differences. They are then
rotated until each row lies along as few of them as it can (quartimax). k-means moves those axes
into the groups of rows, and a row's closeness to each is read as its proportions.
"""

import numpy as np

from biotopics.models.kernels.mixture import FLOOR, Scratch, multiply_roots
from biotopics.models.kernels.vector import padded_zeros
from biotopics.models.layout import Layout, Side
from biotopics.models.threads import Workers

_POWER_STEPS = 2
_SPARE_VECTORS = 5
_STEPS = 10  # of the rotation, and of k-means
_EVEN_SHARE = 0.1  # of each row, spread over all topics, so that none is ruled out


def first_proportions(data: Layout, random: np.random.Generator, workers: Workers) -> np.ndarray:
    """Rows × topics, in float32."""
    vectors = _singular_vectors(data, random, workers)
    size = min(len(vectors), 1000 + 20 * data.n_topics)  # a sample shows the groups as well
    sample = _unit(vectors[random.choice(len(vectors), size, replace=False)])
    centres = _k_means(sample, _quartimax(sample, random))

    def share(piece: tuple[int, int]) -> None:
        closeness = np.maximum(_unit(vectors[slice(*piece)]) @ centres, 0)
        shares = np.square(closeness * closeness)
        shares /= shares.sum(axis=1, keepdims=True) + FLOOR
        vectors[slice(*piece)] = (1 - _EVEN_SHARE) * shares + _EVEN_SHARE / data.n_topics

    workers.map(share, data.rows.pieces)
    return vectors


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / (np.linalg.norm(rows, axis=1, keepdims=True) + FLOOR)


def _singular_vectors(data: Layout, random: np.random.Generator, workers: Workers) -> np.ndarray:
    """Rows × topics, by subspace iteration. Vectors beyond the matrix's rank are zero."""
    relative = (data.lengths / data.lengths.max()).astype(np.float32)
    weights = 1 / np.sqrt(relative[:, None] + FLOOR)
    vectors = padded_zeros(data.rows.size, data.n_topics + _SPARE_VECTORS)
    random.random(out=vectors, dtype=np.float32)
    vectors -= 0.5
    for _ in range(_POWER_STEPS):
        vectors *= weights
        vectors = _multiply(data.rows, _multiply(data.columns, vectors, workers), workers)
        vectors *= weights
        _orthonormalise(vectors, data.rows, workers)
    return vectors[:, : data.n_topics]


def _multiply(side: Side, other: np.ndarray, workers: Workers) -> np.ndarray:
    product = padded_zeros(side.size, other.shape[1])

    def multiply(first: int, last: int, scratch: Scratch) -> None:
        multiply_roots(side.lines, first, last, other, product, scratch)

    side.map(multiply, workers)
    return product


def _orthonormalise(vectors: np.ndarray, rows: Side, workers: Workers) -> None:
    """In place, with the strongest direction first."""

    def gram(piece: tuple[int, int]) -> np.ndarray:
        part = vectors[slice(*piece)].astype(np.float64)
        return part.T @ part

    def turn(piece: tuple[int, int]) -> None:
        vectors[slice(*piece)] = vectors[slice(*piece)] @ change

    values, axes = np.linalg.eigh(np.sum(workers.map(gram, rows.pieces), axis=0))
    values[values < FLOOR * values[-1]] = np.inf
    change = (axes / np.sqrt(values))[:, ::-1].astype(np.float32)
    workers.map(turn, rows.pieces)


def _quartimax(directions: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """The rotation that raises the sum of the loadings' fourth powers, with the large ones > 0."""
    n_topics = directions.shape[1]
    gradient = random.standard_normal((n_topics, n_topics), np.float32)
    for _ in range(_STEPS):
        left, _, right = np.linalg.svd(gradient)
        rotation = left @ right
        loadings = directions @ rotation
        cubes = loadings * loadings * loadings
        gradient = directions.T @ cubes
    return rotation * np.copysign(1, cubes.sum(axis=0))


def _k_means(directions: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Spherical k-means, with a centre in each column. One that no row joins stays where it is."""
    one_hot = np.eye(len(centres), dtype=np.float32)
    for _ in range(_STEPS):
        members = one_hot[np.argmax(directions @ centres, axis=1)]
        centres = np.where(members.any(axis=0), _unit(members.T @ directions).T, centres)
    return centres
