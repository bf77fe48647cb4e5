"""A batch of triples and the check of their meanings."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from harness import Array, cores, in_threads, require, task, timed

nouns: dict[str, int] = task["nouns"]
verbs: dict[str, int] = {verb: i for i, verb in enumerate(task["verbs"])}
triples: list[tuple[str, str, str]] = task["triples"]
singles = triples[: task["singles"]]
vectors: Array = task["vectors"].reshape(len(nouns), -1)


def check(meanings: Array) -> None:
    """Compare directions. Meanings may lack the first coordinates, where discocat's must be zero."""
    ours = task["answers"].reshape(len(triples), -1)[: len(meanings)].astype(np.float64)
    theirs = meanings.astype(np.float64)
    dots = np.vecdot(ours[:, -theirs.shape[1] :], theirs)
    require((dots / np.sqrt(np.vecdot(ours, ours) * np.vecdot(theirs, theirs)) > 0.9999).all(), "a meaning")


def time_one(compose: Callable[[str, str, str], Array]) -> float:
    """Time single compositions, with one BLAS thread or all if that is faster."""
    times = []
    for threads in (1, cores):
        with threadpool_limits(threads):
            seconds, meanings = timed(lambda: [compose(*triple) for triple in singles])
        check(np.array(meanings))
        times.append(seconds)
    return min(times) / len(singles)


def time_by_verb(table: Array, times_verb: Callable[[Array, str], Array]) -> float:
    """Time one product for each verb, with the cores shared among verbs or inside BLAS if that is faster."""

    def compose(threads: bool) -> Array:
        groups = defaultdict(list)
        for i, (subject, verb, object_) in enumerate(triples):
            groups[verb].append((i, nouns[subject], nouns[object_]))
        meanings = np.empty((len(triples), table.shape[1]), np.float32)

        def fill(verb: str) -> None:
            places, subjects, objects = np.array(groups[verb]).T
            distinct, which = (
                np.unique(subjects, return_inverse=True) if len(subjects) > 8 else (subjects, ...)
            )
            meanings[places] = times_verb(table[distinct], verb)[which] * table[objects]

        if threads:
            in_threads(fill, sorted(groups, key=lambda verb: -len(groups[verb])))
        else:
            for verb in groups:
                fill(verb)
        return meanings

    runs = [timed(partial(compose, threads)) for threads in (False, True)]
    for _, meanings in runs:
        check(meanings)
    return min(seconds for seconds, _ in runs)
