"""NumPy's product of a query with a mapped file. It takes no norms, and finds no texts."""

import numpy as np

from harness import Array, report, require, task, timed


def search() -> Array:
    products = np.load(task["vectors"], mmap_mode="r") @ task["query"]
    np.argpartition(products, -10)[-10:]
    return np.asarray(products)


seconds, products = timed(search)
row = np.load(task["vectors"], mmap_mode="r")[task["row"]]
require(abs(products[task["row"]] / np.linalg.norm(row) - task["cosine"]) < 1e-4, "the best cosine")
report({"numpy": seconds})
