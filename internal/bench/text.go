package main

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/corpus/english"
	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/eval"
	"github.com/discocat-go/discocat/internal/files"
	"github.com/discocat-go/discocat/internal/parallel"
)

const spaCy = "spaCy `en_core_web_sm`, no NER"

// readBlocks reads a file or folder of text, in blocks of whole paragraphs.
func readBlocks(root string) (blocks []string) {
	const size = 32 << 10
	check(files.Walk(root, func(path string, _ fs.FileInfo) error {
		file := must(corpus.Open(path))
		defer file.Close()
		for text := string(must(io.ReadAll(file))); text != ""; {
			end := len(text)
			if i := strings.IndexByte(text[min(end, size):], '\n'); i >= 0 {
				end = size + i + 1
			}
			blocks, text = append(blocks, text[:end]), text[end:]
		}
		return nil
	}))
	return blocks
}

// timeParsing parses text that is in memory, on all cores, and keeps nothing.
func timeParsing(blocks []string) (seconds float64, tokens int64) {
	var total atomic.Int64
	seconds = timedAfter(func() { total.Store(0) }, func() {
		parallel.For(len(blocks), func(i int) {
			for sentence := range english.Default().Sentences(blocks[i]) {
				total.Add(int64(len(sentence)))
			}
		})
	})
	return seconds, total.Load()
}

func (b *bench) parse() {
	const work = "raw text to parsed sentences"
	file := data("corpus/oanc-nonfiction.txt.zst")
	blocks := readBlocks(file)
	seconds, tokens := timeParsing(blocks)
	theirs := b.peer("parse.py", task{"blocks": blocks, "tokens": tokens})["spacy"]
	input := fmt.Sprintf("%d tokens", tokens)
	row{work, input, api, seconds}.faster(spaCy, theirs, 25)
	row{work, input, command, b.timedProcess(b.program(""), "parse", file)}.faster(spaCy, theirs, 25)
	row{work, input, "command, portable kernels", b.timedProcess(b.program("purego"), "parse", file)}.faster(spaCy, theirs, noTarget)
}

func (b *bench) conllu() {
	const work, zstd = "CoNLL-U to `paper` model", "`zstd -dc`"
	file, model := data(sample), b.path("conllu.model")
	theirs := b.timedProcess("zstd", "-dc", file)
	var input string
	seconds := timed(func() {
		counts := must(corpus.Count(b.ctx, []string{file}, corpus.Options{}))
		defer counts.Close()
		check(discocat.BuildFile(b.ctx, model, counts, discocat.Paper()))
		input = corpusOf(counts.Summary().Words)
	})
	row{work, input, api, seconds}.within(zstd, theirs, 5)
	seconds, peak := b.watchedProcess(b.program(""), "build", file, "--preset", "paper", "-o", model)
	r := row{work, input, command, seconds}
	r.within(zstd, theirs, 5)
	r.memory(peak, 1)
}

func (b *bench) text() {
	parsing, _ := timeParsing(readBlocks(b.corpus))
	path := b.path("text.model")
	seconds, peak := b.watchedProcess(b.program(""), "build", b.corpus, "--preset", "paper", "-o", path)
	m := must(discocat.Open(path))
	r := row{"raw text to `paper` model", corpusOf(m.Info().Words), command, seconds}
	r.within("our parser alone, in memory", parsing, 1.5)
	r.memory(peak, 4)
	check(m.Close())
	check(os.Remove(path))
}

func (b *bench) sentence() {
	const work, count = "a typed sentence to its vector", 300
	var sentences []string
	for _, item := range must(eval.Load("sick")).Items {
		if len(sentences) < count && !slices.Contains(sentences, item.A.Text) {
			sentences = append(sentences, item.A.Text)
		}
	}
	theirs := b.peer("sentence.py", task{"sentences": sentences})["spacy"]
	for _, preset := range []string{"paper", "best"} {
		m := b.model(b.largest(), preset)
		defer m.Close()
		compose := func() {
			for _, sentence := range sentences {
				if _, err := m.Compose(sentence); !discocat.NotCovered(err) {
					check(err)
				}
			}
		}
		compose()
		row{work + ", `" + preset + "`", "SICK; " + spaceOf(m), api, timed(compose) / count}.faster("spaCy's parse alone", theirs/count, 1)
	}
}

// length compares the time for each word, which is constant if time is linear.
func (b *bench) length() {
	m := b.model(b.largest(), "paper")
	defer m.Close()
	perWord := func(clauses int, typed bool) float64 {
		text, phrase := "people", grammar.Phrase(grammar.NewWord("people"))
		for range clauses {
			text += " who love people"
			phrase = grammar.Clause{Subject: grammar.NewWord("people"), Verb: grammar.NewWord("love"), Object: phrase, Copied: grammar.Subject}
		}
		repeats := 10_000 / clauses // a run is as long for either length, and collects as much garbage
		return timed(func() {
			for range repeats {
				if typed {
					must(m.Compose(text))
				} else {
					must(m.Evaluate(nil, phrase))
				}
			}
		}) / float64(repeats*(1+3*clauses))
	}
	row{"each word of a typed phrase", "481 words", api, perWord(160, true)}.within("the same, of 31 words", perWord(10, true), 1.5)
	row{"each word of a nested tree", "3001 words", api, perWord(1000, false)}.within("the same, of 31 words", perWord(10, false), 1.5)
}
