package main

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tphakala/simd/f32"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/corpus/english/internal/network"
	"github.com/discocat-go/discocat/corpus/english/internal/score"
	"github.com/discocat-go/discocat/internal/kernel"
)

// toyInputs writes a treebank and raw text of sentences such as "The dog chased a cat."
func toyInputs(t *testing.T) options {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 1))
	pick := func(words ...string) string { return words[random.IntN(len(words))] }
	var treebank, text strings.Builder
	for range 300 {
		subject, verb, object := pick("dog", "cat", "owl"), pick("chase", "like"), pick("rat", "cat", "hen")
		fmt.Fprintf(&text, "The %s %sd a %s.\n", subject, verb, object)
		for i, columns := range []string{"The the DET DT _ 2 det", subject + " " + subject + " NOUN NN _ 3 nsubj", verb + "d " + verb + " VERB VBD _ 0 root",
			"a a DET DT _ 5 det", object + " " + object + " NOUN NN _ 3 obj", ". . PUNCT . _ 3 punct"} {
			fmt.Fprintf(&treebank, "%d\t%s\t_\t_\n", i+1, strings.ReplaceAll(columns, " ", "\t"))
		}
		treebank.WriteString("\n")
	}
	write := func(name, content string) string {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	return options{treebank: write("toy.conllu", treebank.String()), text: []string{write("toy.txt", text.String())}, output: write("weights.bin", ""), epochs: 2}
}

func TestTrainingLearnsTheSameOnAnyNumberOfCores(t *testing.T) {
	o := toyInputs(t)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var files [2][]byte
	for i, cores := range [...]int{1, 4} {
		runtime.GOMAXPROCS(cores)
		err := run(o)
		if err == nil {
			files[i], err = os.ReadFile(o.output)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(files[0], files[1]) {
		t.Error("the weights differ")
	}
	gold, err := corpus.ReadFile(o.treebank)
	if err != nil {
		t.Fatal(err)
	}
	report, err := score.FromWords(gold, (&network.Run{Weights: network.Decode(files[0])}).Annotate)
	if err != nil || report.LAS < 99 || report.Lemmas < 99 {
		t.Errorf("got %v, %v", report, err)
	}
}

func TestOutputMustNotBeAnInput(t *testing.T) {
	o := toyInputs(t)
	if o.output = o.treebank; run(o) == nil {
		t.Error("no error")
	}
}

func TestCycleIsRefused(t *testing.T) {
	o := toyInputs(t)
	cycle := strings.ReplaceAll("1 a a X X _ 2 dep _ _\n2 b b X X _ 1 dep _ _\n", " ", "\t")
	if err := os.WriteFile(o.treebank, []byte(cycle), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := run(o); err == nil || !strings.Contains(err.Error(), "not a tree") {
		t.Errorf("got %v", err)
	}
}

func TestLSTMGradient(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	l := learner{model: newModel(random)}
	x, direction := randomMatrix(random, 5, network.Width, 1), randomMatrix(random, 5, network.Width, 1)
	loss := func() (sum float64) {
		y, _ := l.bidirectional(l.layers[0], x)
		for i, row := range y {
			sum += float64(f32.DotProduct(row, direction[i]))
		}
		return sum
	}
	_, backward := l.bidirectional(l.layers[0], x)
	dx := backward(kernel.Rows(slices.Concat(direction...), network.Width))
	input, recurrent := l.layers[0][0].input.weights, l.layers[0][1].recurrent.weights
	for name, pair := range map[string][2]matrix{
		"x": {x, dx}, "input weights": {input.matrix, input.gradients[0]}, "recurrent weights": {recurrent.matrix, recurrent.gradients[0]},
	} {
		width, gradient := len(pair[0][0]), slices.Concat(pair[1]...)
		for i := 0; i < len(gradient); i += len(gradient)/20 + 1 {
			const step = 0.01
			value := &pair[0][i/width][i%width]
			original := *value
			*value = original + step
			above := loss()
			*value = original - step
			below := loss()
			*value = original
			if want := (above - below) / (2 * step); math.Abs(float64(gradient[i])-want) > 0.002+0.02*math.Abs(want) {
				t.Errorf("%s[%d] has gradient %v, want %v", name, i, gradient[i], want)
			}
		}
	}
}

// TestFreeMovesBuildTheTree follows random moves of no cost on random projective trees.
func TestFreeMovesBuildTheTree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		n := 1 + random.IntN(12)
		var gold, s network.State
		for gold.Reset(make([]int, n)); !gold.Done(); {
			if m := network.Move(random.IntN(int(network.Moves))); gold.Allows(m) {
				gold.Apply(m, 0)
			}
		}
		heads := make([]int, n)
		for i, node := range gold.Nodes {
			heads[i] = (node.Head + n + 1) % (n + 1)
		}
		for s.Reset(make([]int, n)); !s.Done(); {
			move := network.Shift
			if len(s.Stack) > 0 {
				costs := moveCosts(&s, heads)
				if !slices.Contains(costs[:], 0) {
					t.Fatalf("%v: no free move in %+v", heads, s)
				}
				for move = network.Move(random.IntN(len(costs))); costs[move] > 0; {
					move = (move + 1) % network.Moves
				}
			}
			s.Apply(move, 0)
		}
		if !slices.Equal(s.Nodes, gold.Nodes) {
			t.Fatalf("got %v, want %v", s.Nodes, gold.Nodes)
		}
	}
}
