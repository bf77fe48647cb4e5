package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/grammar"
)

const (
	batchSize = 10_000
	singles   = 100 // the first of the batch, composed one at a time
)

// A batch is triples of a corpus, with their meanings under a composer.
type batch struct {
	composer discocat.Composer
	triples  [][3]string
	phrases  []grammar.Phrase
	answers  []float32
}

// drawBatch draws occurrences at random, among those that the model has a meaning for.
func drawBatch(counts *corpus.Counts, m *discocat.Model) batch {
	b := batch{composer: m.Default(discocat.General)}
	var occurrences [][3]string
	for tuple, err := range counts.Tuples(corpus.Transitive) {
		w := must(tuple, err).Words
		for range tuple.Count {
			occurrences = append(occurrences, [3]string{counts.Word(w[1]), counts.Word(w[0]), counts.Word(w[2])})
		}
	}
	rand.New(rand.NewPCG(1, 0)).Shuffle(len(occurrences), func(i, j int) { occurrences[i], occurrences[j] = occurrences[j], occurrences[i] })
	for some := range slices.Chunk(occurrences, batchSize) {
		var phrases []grammar.Phrase
		for _, t := range some {
			phrases = append(phrases, grammar.Triple(t[0], t[1], t[2]))
		}
		meanings, errs := m.EvaluateAll(b.composer, phrases)
		for i, err := range errs {
			if discocat.NotCovered(err) {
				continue
			}
			check(err)
			b.triples, b.phrases = append(b.triples, some[i]), append(b.phrases, phrases[i])
			if b.answers = append(b.answers, meanings[i].Vector()...); len(b.triples) == batchSize {
				return b
			}
		}
	}
	panic(failure{errors.New("the corpus has too few triples")})
}

func (b batch) verbs() []string {
	var verbs []string
	for _, t := range b.triples {
		verbs = append(verbs, t[1])
	}
	return slices.Compact(slices.Sorted(slices.Values(verbs)))
}

func (b batch) composeAll(m *discocat.Model) {
	_, errs := m.EvaluateAll(b.composer, b.phrases)
	check(errors.Join(errs...))
}

// timeOne returns the mean time of a composition whose verb has been used before.
func (b batch) timeOne(m *discocat.Model) float64 {
	compose := func() {
		for _, phrase := range b.phrases[:singles] {
			must(m.Evaluate(b.composer, phrase))
		}
	}
	compose()
	return timed(compose) / singles
}

// A nounTable is the vectors that a peer needs.
type nounTable struct {
	model   *discocat.Model
	rows    map[string]uint32
	vectors []float32
}

func newNounTable(m *discocat.Model, b batch) *nounTable {
	t := &nounTable{model: m, rows: map[string]uint32{}}
	for _, triple := range b.triples {
		t.row(triple[0])
		t.row(triple[2])
	}
	return t
}

func (t *nounTable) row(word string) uint32 {
	if _, ok := t.rows[word]; !ok {
		t.rows[word], t.vectors = uint32(len(t.rows)), append(t.vectors, must(t.model.Vector(word))...)
	}
	return t.rows[word]
}

// composePaper starts both sides with the nouns' vectors in memory and no verb built.
func (b *bench) composePaper(s *scale) {
	m := b.model(s, "paper")
	defer func() { m.Close() }()
	batch := drawBatch(s.counts(), m)
	nouns, verbs, offsets := newNounTable(m, batch), batch.verbs(), []uint32{0}
	var pairs []uint32 // subject, object, count
	for _, verb := range verbs {
		for _, a := range must(m.Arguments(corpus.Transitive, verb)) {
			pairs = append(pairs, nouns.row(a.Words[0]), nouns.row(a.Words[1]), uint32(a.Count))
		}
		offsets = append(offsets, uint32(len(pairs)/3))
	}
	theirs := b.peer("compose.py", task{
		"nouns": nouns.rows, "vectors": nouns.vectors, "verbs": verbs, "offsets": offsets, "pairs": pairs,
		"triples": batch.triples, "singles": singles, "answers": batch.answers,
	})

	reopen := func() {
		m.Close()
		m = b.model(s, "paper")
		for noun := range nouns.rows {
			must(m.Vector(noun))
		}
	}
	timeAll := func() float64 { return timedAfter(reopen, func() { batch.composeAll(m) }) }
	timeOne := func() float64 { return batch.timeOne(m) }
	const dense, factored = "NumPy, dense verb matrices", "NumPy, factored form"
	one := row{"one composition", spaceOf(m), api, timeOne()}
	one.faster(dense, theirs["dense one"], 3)
	one.faster(factored, theirs["factored one"], 2)
	row{one.work, one.input, portable, portably(timeOne)}.faster(factored, theirs["factored one"], noTarget)
	all := row{"10,000 compositions, building the verbs", one.input, api, timeAll()}
	all.faster(dense, theirs["dense all"], 3)
	all.faster(factored, theirs["factored all"], 1)
	row{all.work, all.input, portable, portably(timeAll)}.faster(factored, theirs["factored all"], noTarget)
	row{"10,000 typed phrases to npy, whole process", all.input, command, b.timeExport(s, "paper", batch)}.faster(dense, theirs["dense all"], noTarget)
}

func (b *bench) timeExport(s *scale, preset string, batch batch) float64 {
	var text strings.Builder
	for _, t := range batch.triples {
		fmt.Fprintln(&text, t[0], t[1], t[2])
	}
	check(os.WriteFile(b.path("phrases.txt"), []byte(text.String()), 0o666))
	seconds, _ := b.watchedProcess(b.program(""), "export", "-m", b.modelPath(s, preset), "--phrases", b.path("phrases.txt"), "-o", b.path("phrases.npy"))
	return seconds
}

// composeBest starts both sides with every vector and matrix in memory.
func (b *bench) composeBest(s *scale) {
	m := b.model(s, "best")
	defer m.Close()
	batch, side := drawBatch(s.counts(), m), m.Info().Settings.Learning.Dimensions
	words, verbs := newNounTable(m, batch), batch.verbs()
	var (
		own      []string
		matrices []float32 // the corners, outside which they are zero
	)
	for _, verb := range verbs {
		if matrix, err := m.Verb(verb); err == nil && !matrix.Borrowed() {
			own = append(own, verb)
		}
	}
	for cells, err := range must(m.ExportVerbs(own...)).Rows {
		check(err)
		for end := (m.Dim() - side + 1) * m.Dim(); end <= len(cells); end += m.Dim() {
			matrices = append(matrices, cells[end-side:end]...)
		}
	}
	for _, word := range append(verbs, "person") {
		words.row(word)
	}
	probabilities, parameters := make([]float32, len(words.rows)), map[string]discocat.Vector{}
	for word, row := range words.rows {
		usage, _ := m.Usage(word)
		if stem, _, particle := strings.Cut(word, "_"); particle { // its vector is its verb's
			usage, _ = m.Usage(stem)
		}
		probabilities[row] = float32(usage.Total) / float32(m.Info().Words)
	}
	for _, p := range discocat.BlendParameters() {
		parameters[p.Name] = must(m.Shared(p))
	}
	theirs := b.peer("blend.py", task{
		"nouns": words.rows, "vectors": words.vectors, "verbs": own, "matrices": matrices, "side": side, "probabilities": probabilities,
		"parameters": parameters, "triples": batch.triples, "singles": singles, "answers": batch.answers,
	})

	const peer = "NumPy, the same formula"
	timeAll := func() float64 { return timed(func() { batch.composeAll(m) }) }
	timeOne := func() float64 { return batch.timeOne(m) }
	one := row{"one composition, `blend`", spaceOf(m), api, timeOne()}
	one.faster(peer, theirs["one"], 2)
	row{one.work, one.input, portable, portably(timeOne)}.faster(peer, theirs["one"], noTarget)
	all := row{"10,000 compositions, `blend`", one.input, api, timeAll()}
	all.faster(peer, theirs["all"], 2)
	row{all.work, all.input, portable, portably(timeAll)}.faster(peer, theirs["all"], noTarget)
}
