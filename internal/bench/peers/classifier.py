"""fastText on words and bigrams, from a file of labelled lines to a saved model."""

import fasttext

from harness import cores, report, task, timed


def train() -> None:
    model = fasttext.train_supervised(task["lines"], epoch=25, lr=0.5, wordNgrams=2, thread=cores, verbose=0)
    model.save_model(task["output"])


report({"fasttext": timed(train)[0]})
