package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/discocat/builtin"
	"github.com/discocat-go/discocat/discocat/pregroup"
	"github.com/discocat-go/discocat/discocat/train"
	"github.com/discocat-go/discocat/eval"
)

const vocabulary = 200 // of each part of speech

// topics draws four-word sentences as in the MC task. A word belongs to one of two topics, and a sentence
// has at least three words of its own.
func topics(count int) (t train.Task, words, labels, onSubject []uint32) {
	random := rand.New(rand.NewPCG(1, 0))
	t = train.Task{Name: "topics", Loss: train.Labels}
	for range count {
		label, stray, first := random.IntN(2), random.IntN(8), random.IntN(2)
		var typed []pregroup.Word
		for i, kind := range []string{"n n.l", "n", "n.r s n.l", "n"} {
			word := 2*random.IntN(vocabulary/2) + label
			if i == stray {
				word ^= 1
			}
			words, typed = append(words, uint32(word)), append(typed, pregroup.Word{Text: fmt.Sprint(word), Type: pregroup.MustType(kind)})
		}
		if first == 0 {
			typed = []pregroup.Word{typed[1], typed[2], typed[0], typed[3]}
		}
		diagram := must(pregroup.Reduce(typed, pregroup.MustType("s"))).First()
		t.Examples = append(t.Examples, train.Example{Texts: []train.Text{{Diagram: diagram}}, Label: fmt.Sprint(label)})
		labels, onSubject = append(labels, uint32(label)), append(onSubject, uint32(first))
	}
	return t, words, labels, onSubject
}

func (b *bench) tensors() {
	const count, epochs = 20_000, 3
	sentences, words, labels, onSubject := topics(count)
	for _, side := range []int{2, 16} {
		var trained *train.Ansatz
		seconds := timed(func() {
			trained = must(train.FromNothing(b.ctx, map[string]int{"n": side, "s": 2}, train.Schedule{Epochs: epochs}, sentences))
		})
		theirs := b.peer("tensors.py", task{
			"words": words, "labels": labels, "on_subject": onSubject, "vocabulary": vocabulary, "side": side, "loss": trained.Training.Curve[epochs-1].Loss,
		})
		input := fmt.Sprintf("%d of four words; n = %d, s = 2", count, side)
		row{"training from nothing, each sentence", input, api, seconds / count / epochs}.faster("PyTorch, one contraction a sentence", theirs["sentence"], 100)
		row{"training from nothing, to equal loss", input, api, seconds}.faster("PyTorch, at its best batch and rate", theirs["batched"], 2)
	}
}

func (b *bench) classifier() {
	for _, name := range []string{"trec-train", "sst2-train"} {
		d, lines := must(eval.Load(name)), new(strings.Builder)
		for _, item := range d.Items {
			fmt.Fprintf(lines, "__label__%s %s\n", item.Label, strings.ToLower(item.A.Text))
		}
		check(os.WriteFile(b.path("labelled.txt"), []byte(lines.String()), 0o666))
		seconds, _ := b.watchedProcess(b.program(""), "train", name, "-o", b.path("classifier.model"))
		theirs := b.peer("classifier.py", task{"lines": b.path("labelled.txt"), "output": b.path("classifier.bin")})["fasttext"]
		row{"text to a saved classifier, whole process", name, command, seconds}.faster("fastText, bigrams, 25 epochs", theirs, noTarget)
	}

	m, sst := must(builtin.Best()), must(must(eval.Load("sst2-train")).Training())
	defer m.Close()
	fit := func(copies int) float64 {
		t := sst
		t.Examples = slices.Repeat(sst.Examples, copies)
		return timed(func() { must(train.Fit(b.ctx, m, train.Options{Schedule: train.Schedule{Epochs: 3}}, t)) })
	}
	row{"three epochs", "sst2-train, ten times over", api, fit(10)}.within("the same, once", fit(1), 11)
}
