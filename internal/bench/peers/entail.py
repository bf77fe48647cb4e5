"""k_E of pairs of operators that are built already."""

import numpy as np

from harness import Array, in_threads, report, require, task, timed

side = task["side"]
operators = task["operators"].reshape(-1, side, side)
norms = np.linalg.norm(operators, axis=(1, 2))
pairs = task["pairs"].reshape(-1, 2)


def entail(some: Array) -> Array:
    values = np.linalg.eigvalsh(operators[some[:, 1]] - operators[some[:, 0]])
    scores: Array = 1 - np.linalg.norm(np.minimum(values, 0), axis=1) / norms[some[:, 0]]
    return scores


runs = [
    timed(lambda: entail(pairs)),
    timed(lambda: np.concatenate(in_threads(entail, np.array_split(pairs, 32)))),
]
require(all(np.allclose(scores, task["answers"], atol=2e-3) for _, scores in runs), "a score")
report({"numpy": min(seconds for seconds, _ in runs)})
