"""Train "adjective noun verb noun" and "noun verb adjective noun" by contraction, until a loss is reached."""

import math
import time
from collections.abc import Callable

import torch

from harness import cores, report, require, task

n, target = task["side"], task["loss"]
words = torch.tensor(task["words"].astype(int).reshape(-1, 4))  # adjective, subject, verb, object
labels, on_subject = torch.tensor(task["labels"].astype(int)), torch.tensor(task["on_subject"] > 0)
type Scores = Callable[[list[torch.Tensor], torch.Tensor], torch.Tensor]


def tables() -> list[torch.Tensor]:
    """Draw the nouns, adjectives and verbs as discocat does."""
    shapes = [(task["vocabulary"], *shape) for shape in ((n,), (n, n), (n, 2, n))]
    sizes = [math.prod(shape[1:]) for shape in shapes]
    return [
        (size**-0.5 + 0.2 * size**-0.25 * torch.randn(shape)).requires_grad_()
        for shape, size in zip(shapes, sizes, strict=True)
    ]


def batched(tensors: list[torch.Tensor], batch: torch.Tensor) -> torch.Tensor:
    nouns, adjectives, verbs = tensors
    a, s, v, o = words[batch].T
    first = on_subject[batch, None]
    changed = (adjectives[a] * nouns[torch.where(first[:, 0], s, o)][:, None]).sum(2)
    subject, object_ = torch.where(first, changed, nouns[s]), torch.where(first, nouns[o], changed)
    left = torch.bmm(subject[:, None], verbs[v].flatten(2)).view(-1, 2, n)
    return (left * object_[:, None]).sum(2)


def singly(tensors: list[torch.Tensor], batch: torch.Tensor) -> torch.Tensor:
    nouns, adjectives, verbs = tensors
    rows = zip(words[batch].tolist(), on_subject[batch].tolist(), strict=True)
    return torch.stack(
        [
            torch.einsum("ia,a,isj,j->s", adjectives[a], nouns[s], verbs[v], nouns[o])
            if first
            else torch.einsum("i,isj,ja,a->s", nouns[s], verbs[v], adjectives[a], nouns[o])
            for (a, s, v, o), first in rows
        ]
    )


def train(scores: Scores, size: int, rate: float, limit: float) -> tuple[float, int]:
    """Return the time to an epoch whose mean loss is the target, and the sentences seen within the limit."""
    torch.manual_seed(0)
    tensors, seen, start = tables(), 0, time.perf_counter()
    optimiser = torch.optim.Adagrad(tensors, rate, initial_accumulator_value=0.1)
    while True:
        total = 0.0
        for batch in torch.randperm(len(labels)).split(size):
            optimiser.zero_grad()
            loss = torch.nn.functional.cross_entropy(scores(tensors, batch), labels[batch], reduction="sum")
            loss.backward()
            optimiser.step()
            total, seen = total + loss.item(), seen + len(batch)
            if time.perf_counter() - start > limit:
                return math.inf, seen
        if total / len(labels) <= target:
            return time.perf_counter() - start, seen


train(batched, 256, 0.2, 0.5)  # warms up
best = 10.0
for threads in (1, cores):
    torch.set_num_threads(threads)
    for size in (128, 256, 512, 1024, 4096):
        for rate in (0.1, 0.2, 0.4):
            best = min(best, train(batched, size, rate, best)[0])
require(best < 10, "the loss that can be reached")
torch.set_num_threads(1)
report({"batched": best, "sentence": 3 / train(singly, 32, 0.2, 3)[1]})
