// Train makes the weights of package english from a Universal Dependencies
// treebank and raw text. The same input gives the same file on any number of cores.
//
//	go run ./corpus/english/train -treebank en_ewt-ud-train.conllu -dev en_ewt-ud-dev.conllu -o weights.bin TEXT...
//
// It learns word vectors from the text, trains two teachers on the treebank,
// and then the final network on the treebank and the text as the teachers parse it.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/corpus/english/internal/network"
	"github.com/discocat-go/discocat/internal/store"
)

type options struct {
	treebank, dev, output string
	text                  []string
	epochs                int
}

func main() {
	var o options
	flag.StringVar(&o.treebank, "treebank", "", "CoNLL-U `file` to learn from")
	flag.StringVar(&o.dev, "dev", "", "CoNLL-U `file` to report progress on")
	flag.StringVar(&o.output, "o", "", "weights `file` to write")
	flag.IntVar(&o.epochs, "epochs", 40, "passes over the treebank; the teachers make half as many")
	flag.Parse()
	o.text = flag.Args()
	if err := run(o); err != nil {
		log.Fatal(err)
	}
}

func run(o options) (err error) {
	if o.treebank == "" || o.output == "" || len(o.text) == 0 || o.epochs < 2 {
		return errors.New("give -treebank, -o, files of raw text, and at least 2 epochs")
	}
	if err := store.CheckOutput(o.output, append([]string{o.treebank, o.dev}, o.text...)...); err != nil {
		return err
	}
	var c course
	if c.treebank, err = corpus.ReadFile(o.treebank); err != nil {
		return err
	}
	if i := slices.IndexFunc(c.treebank, isNotTree); i >= 0 {
		return fmt.Errorf("%s: sentence %d is not a tree with one root", o.treebank, i+1)
	}
	if o.dev != "" {
		if c.dev, err = corpus.ReadFile(o.dev); err != nil {
			return err
		}
	}
	if c.blank.Tags, c.blank.Labels = inventory(c.treebank); len(c.blank.Tags) == 0 || len(c.blank.Labels) == 0 {
		return errors.New(o.treebank + " has too few trees to learn from")
	}
	perEpoch := rawShare * len(c.treebank)
	raw := sample{random: rand.New(rand.NewPCG(0, 0)), size: o.epochs * perEpoch}
	if c.blank.Lexicon, err = learnLexicon(o.text, c.treebank, &raw); err != nil {
		return err
	}
	learnExceptions(&c.blank.Lexicon, c.blank.Tags, c.treebank)
	if len(c.blank.Lexicon.Lemmas) > math.MaxUint16 {
		return errors.New(o.treebank + " has more than 64 KiB of irregular lemmas")
	}

	p := panel{sentences: raw.sentences}
	for i, name := range [...]string{"first teacher", "second teacher"} {
		if p.teachers[i].Weights, err = c.train(name, uint64(i), o.epochs/2, func() []corpus.Sentence { return nil }); err != nil {
			return err
		}
	}
	var w *network.Weights
	if w, err = c.train("parser", 2, o.epochs, func() []corpus.Sentence { return p.draw(perEpoch) }); err != nil {
		return err
	}
	return store.WriteBytes(o.output, w.Encode())
}

func isNotTree(s corpus.Sentence) bool {
	return root(s) < 0 || len(prune(s, root(s), func(int) bool { return true })) < len(s)
}
