package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/corpus/english"
	"github.com/discocat-go/discocat/discocat/builtin"
	"github.com/discocat-go/discocat/discocat/density"
	"github.com/discocat-go/discocat/discocat/sentences"
	"github.com/discocat-go/discocat/eval"
	"github.com/discocat-go/discocat/internal/parallel"
)

// lines writes the first sentences of -corpus to a file, one to a line, and starts again if it has too few.
func (b *bench) lines(count int) (path string) {
	var text strings.Builder
	texts := func(batch []corpus.Excerpt) []corpus.Excerpt { return batch }
	for left := count; left > 0; {
		for batch, err := range corpus.MapSentences(b.ctx, []string{b.corpus}, corpus.Options{Parser: english.Default()}, texts) {
			for _, e := range must(batch, err)[:min(left, len(batch))] {
				text.WriteString(strings.Join(strings.Fields(e.Text), " ") + "\n")
			}
			if left -= len(batch); left <= 0 {
				break
			}
		}
	}
	path = b.path(fmt.Sprint(count, ".txt"))
	check(os.WriteFile(path, []byte(text.String()), 0o666))
	return path
}

func (b *bench) exportLines() {
	const count, peer = 100_000, "spaCy `en_core_web_lg`, `doc.vector` alone"
	lines := b.lines(count)
	seconds, _ := b.watchedProcess(b.program(""), "export", "--phrases", lines, "-o", b.path("lines.npy"))
	theirs := b.peer("average.py", task{"lines": lines, "count": count, "output": b.path("peer.npy")})
	r := row{"lines to vectors on disk, whole process", "100,000 lines; `builtin`", command, seconds}
	r.faster(peer, theirs["one"], 2)
	r.faster("the same, in a process for each core", theirs["all"], 2)
}

func (b *bench) search() {
	const query = "the army crossed the river"
	exported := b.path("lines.npy")
	defer os.Remove(exported)
	for _, count := range []int{100_000, 1_000_000} {
		lines, input := b.lines(count), fmt.Sprintf("%d lines; `builtin`", count)
		_, peak := b.watchedProcess(b.program(""), "export", "--phrases", lines, "-o", exported)
		row{work: "`export --phrases`", input: input, through: command}.memory(peak, noTarget)
		_, peak = b.watchedProcess(b.program(""), "search", query, lines)
		row{work: "`search`", input: input, through: command}.memory(peak, noTarget)
	}
	m := must(builtin.Best())
	defer m.Close()
	var hits []sentences.Hit
	ask := func() { hits = must(sentences.Search(b.ctx, m, query, []string{exported}, 10, sentences.Options{})) }
	ask() // brings the file into memory, for both sides
	seconds := timed(ask)
	line := must(strconv.Atoi(hits[0].Source[strings.LastIndexByte(hits[0].Source, ':')+1:]))
	theirs := b.peer("search.py", task{
		"vectors": exported, "query": []float32(must(m.Compose(query)).Vector().Unit()), "row": line - 1, "cosine": hits[0].Similarity,
	})["numpy"]
	r := row{"ten nearest sentences", "1,000,000 exported; `builtin`", api, seconds}
	r.faster("NumPy's product over the mapped file", theirs, 1)
	r.through, r.seconds = command, b.timedProcess(b.program(""), "search", query, exported)
	r.faster("NumPy's product over the mapped file", theirs, 1)
}

// entail starts both sides with the words' operators built.
func (b *bench) entail() {
	m := must(builtin.Best())
	defer m.Close()
	var (
		operators []*density.Operator
		cells     []float32
		pairs     []uint32
	)
	space, places := must(density.NewSpace(m, 0)), map[*density.Operator]int{}
	for _, item := range must(eval.Load("wbless")).Items {
		first, errFirst := space.Hyponyms(item.A.Text)
		second, errSecond := space.Hyponyms(item.B.Text)
		if errFirst != nil || errSecond != nil {
			continue
		}
		for _, o := range []*density.Operator{first, second} {
			if _, seen := places[o]; !seen {
				places[o], operators = len(operators), append(operators, o)
				for i := range o.Dim() * o.Dim() {
					cells = append(cells, float32(o.At(i/o.Dim(), i%o.Dim())))
				}
			}
			pairs = append(pairs, uint32(places[o]))
		}
	}
	answers := make([]float32, len(pairs)/2)
	entail := func() {
		parallel.For(len(answers), func(i int) { answers[i] = float32(density.KE(operators[pairs[2*i]], operators[pairs[2*i+1]])) })
	}
	entail()
	r := row{fmt.Sprintf("%d entailments, k_E", len(answers)), fmt.Sprintf("WBLESS; `builtin`, d = %d", space.Dim()), api, timed(entail)}
	r.faster("NumPy's `eigvalsh`", b.peer("entail.py", task{"operators": cells, "side": space.Dim(), "pairs": pairs, "answers": answers})["numpy"], 2)
}
