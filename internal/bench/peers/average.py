"""spaCy's mean of word vectors for each line of a file, with its pipeline off, to an npy file."""

import multiprocessing
import time
from pathlib import Path

import numpy as np
import spacy

from harness import Array, cores, report, require, task

nlp = spacy.load("en_core_web_lg", enable=[])
nlp.select_pipes(disable=nlp.pipe_names)


def average(lines: list[str]) -> Array:
    return np.array([doc.vector for doc in nlp.pipe(lines, batch_size=1000)])


def export(processes: int) -> float:
    """Time one run in new processes, since the tokeniser remembers the words that it has seen."""
    with multiprocessing.get_context("fork").Pool(processes) as pool:
        start = time.perf_counter()
        lines = Path(task["lines"]).read_text().splitlines()
        vectors = np.concatenate(pool.map(average, [lines[i : i + 2000] for i in range(0, len(lines), 2000)]))
        np.save(task["output"], vectors)
        seconds = time.perf_counter() - start
    require(len(vectors) == task["count"], "the number of lines")
    return seconds


report({"one": export(1), "all": export(cores)})
