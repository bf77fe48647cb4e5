"""The blend of a triple, for any number of them at once."""

import numpy as np

from harness import Array, in_threads, report, task, timed
from triples import check, nouns, time_one, triples, vectors, verbs

side, dim = task["side"], vectors.shape[1]
p = {name.removeprefix("blend."): np.array(values, np.float32) for name, values in task["parameters"].items()}
matrices = np.concatenate([task["matrices"].reshape(-1, side, side), np.zeros((1, side, side), np.float32)])
shifts = [dim * percent // 100 & ~3 for percent in (13, 29, 47, 61, 79, 89)]
gates = np.array([p["subject.gate"], p["object.gate"], p["verb.role"]])[:, :6]
mixes = np.array([p["subject.shifts"], p["object.shifts"], p["verb.shifts"]]).T


def sigmoid(x: Array) -> Array:
    result: Array = 1 / (1 + np.exp(-x))
    return result


def norm(x: Array) -> Array:
    result: Array = np.sqrt(np.vecdot(x, x)) + 1e-30
    return result


def size(x: Array) -> Array:
    result: Array = np.log(x + 0.01)
    return result


# What depends on one word alone is prepared, and not timed.
units = vectors / norm(vectors)[:, None]
rarities = np.log(1e-3 / task["probabilities"])
weights = sigmoid(p["rarity"][0] + p["rarity"][1] * rarities) * np.exp(p["word.noun"][0])
animacies = 3 * units @ units[nouns["person"]]


def compose(some: list[tuple[str, str, str]]) -> Array:
    rows = np.array([(nouns[s], nouns[o], nouns[v]) for s, v, o in some])
    matrix = np.array([verbs.get(v, -1) for _, v, _ in some])
    x, lengths, animate = units[rows], weights[rows], animacies[rows[:, :2]]
    whole = norm(lengths)

    actual, blocks = x[:, 1::-1, -side:], matrices[matrix]
    awaited = np.stack([np.vecmat(actual[:, 1], blocks), np.matvec(blocks, actual[:, 0])], 1)
    expected = 3 * np.vecdot(actual, awaited) / (norm(actual) * norm(awaited) + 1e-30)
    gate = sigmoid(p["verb.gate"][0] + expected @ p["verb.gate"][1:3] + p["verb.gate"][3] * size(whole))
    surprise = 1 + np.exp(p["verb.surprise"]) * gate * (matrix >= 0)
    forms = actual * awaited
    lengths[:, 2] *= surprise

    features = np.ones((len(some), 3, 6), np.float32)
    features[..., 1], features[..., 2] = size(lengths), size(whole)[:, None]
    features[..., 3] = 3 * np.vecdot(x[:, 0], x[:, 1])[:, None]
    features[..., 4], features[..., 5] = animate[:, [0, 1, 0]], animate[:, [1, 0, 1]]
    shares = sigmoid(np.vecdot(features, gates)) * whole[:, None]
    parts = np.concatenate([lengths[:, None], shares[:, None] * mixes], 1) @ x

    meaning: Array = parts[:, 0]
    for k, shift in enumerate(shifts[:4], 1):
        meaning[:, shift:] += parts[:, k, :-shift]
        meaning[:, :shift] += parts[:, k, -shift:]
    bound = x[:, 2] * np.roll(x[:, 0], shifts[5], 1)
    binding = np.exp(p["verb.binding"][0] + p["verb.binding"][2] * size(lengths[:, 2] * lengths[:, 0]))
    meaning += bound * (binding / norm(bound))[:, None]
    meaning[:, -side:] += np.vecmat(np.exp(p["verb.closed"]) * surprise[:, None] / norm(forms), forms)
    return meaning


def time_all(piece: int, threads: bool) -> float:
    pieces = [triples[i : i + piece] for i in range(0, len(triples), piece)]
    seconds, meanings = timed(
        lambda: np.concatenate(in_threads(compose, pieces) if threads else list(map(compose, pieces)))
    )
    check(meanings)
    return seconds


report(
    {
        "one": time_one(lambda s, v, o: compose([(s, v, o)])[0]),
        "all": min(time_all(piece, threads) for piece in (100, 400) for threads in (False, True)),
    }
)
