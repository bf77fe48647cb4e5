package discocat

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat/embedding"
	"github.com/discocat-go/discocat/discocat/internal/build"
	"github.com/discocat-go/discocat/discocat/internal/linalg"
	"github.com/discocat-go/discocat/discocat/internal/modelfile"
	"github.com/discocat-go/discocat/internal/store"
)

// Build makes a model, in memory, from the counts of a corpus. The same counts and
// settings give the same model, bit for bit, on any number of cores.
func Build(ctx context.Context, counts *corpus.Counts, s Settings) (*Model, error) {
	return inMemory(0, func(w io.Writer) error { return fromCounts(ctx, w, counts, s) })
}

// BuildFile is [Build] straight to a file, within [Settings.MemoryLimit]. If it fails
// or is interrupted, the file that was at path is left whole.
func BuildFile(ctx context.Context, path string, counts *corpus.Counts, s Settings) error {
	return store.WriteFile(path, func(w io.Writer) error { return fromCounts(ctx, w, counts, s) })
}

// inMemory opens what write writes. If that is a changed copy of a file of some size, it reserves room
// for it, which costs nothing until it is used.
func inMemory(copied int64, write func(io.Writer) error) (*Model, error) {
	file := bytes.NewBuffer(make([]byte, 0, copied+copied/2))
	if err := write(file); err != nil {
		return nil, err
	}
	return FromBytes("the model", file.Bytes())
}

func fromCounts(ctx context.Context, file io.Writer, counts *corpus.Counts, s Settings) error {
	if err := s.Check(); err != nil {
		return err
	} else if counts == nil {
		return errors.New("a model needs the counts of a corpus, and these are nil")
	}
	s, w := s.complete(), store.NewWriter(file)
	r, err := build.FromCounts(ctx, w, counts, s.options())
	return s.finish(w, r, err)
}

// finish ends a model's file with its header, unless its arrays failed.
func (s Settings) finish(w *store.Writer, r *build.Result, err error) error {
	if err != nil {
		return err
	}
	s.clearIdle()
	return w.Close(modelfile.Format, Info{Summary: r.Summary, Settings: s, Dim: r.Dim, Vocabulary: r.Vocabulary, Pruned: r.Pruned, Space: r.Space})
}

// Import makes a model, in memory, whose noun space is another tool's word vectors, under
// their [embedding.Vectors.Normalised] words. With counts, verbs and the other relational
// words are built over those vectors; with nil the model has words alone.
//
// The settings that describe a space are not used. The zero Settings leave the vectors as
// they are, and sum the tensors as in the paper. The vectors given are never changed.
func Import(ctx context.Context, v *embedding.Vectors, counts *corpus.Counts, s Settings) (*Model, error) {
	return inMemory(0, func(w io.Writer) error { return importVectors(ctx, w, v, counts, s) })
}

// ImportFile is [Import] straight to a file. If it fails or is interrupted, the file that
// was at path is left whole.
func ImportFile(ctx context.Context, path string, v *embedding.Vectors, counts *corpus.Counts, s Settings) error {
	return store.WriteFile(path, func(w io.Writer) error { return importVectors(ctx, w, v, counts, s) })
}

// CheckImport reports a setting that [Import] would refuse, with or without counts.
func (s Settings) CheckImport(withCounts bool) error {
	if s = s.complete(); !withCounts && s.Tensors != Summed {
		return fmt.Errorf("%s tensors need a corpus as well as the vectors", s.Tensors)
	}
	return s.checkTensors()
}

func importVectors(ctx context.Context, file io.Writer, v *embedding.Vectors, counts *corpus.Counts, s Settings) error {
	if err := cmp.Or(s.CheckImport(counts != nil), checkImport(v)); err != nil {
		return err
	}
	s, v = s.complete().withoutSpace(), v.Normalised()
	if dim := len(v.Rows[0]); s.Tensors != Summed && dim > maxFittedDimensions {
		return fmt.Errorf("%s tensors need vectors of at most %d dimensions, not %d", s.Tensors, maxFittedDimensions, dim)
	}
	language, err := corpus.ParseLanguage(s.Language)
	if err != nil {
		return err
	}
	n := min(len(v.Words), cmp.Or(s.MaxWords, len(v.Words)))
	if counts == nil {
		s.Preset = vectorsAlone
	}
	vectors := v.Rows[:n]
	if s.Normalise || s.Precision > 0 || s.Tensors != Summed { // these work in place
		for i, row := range vectors {
			vectors[i] = slices.Clone(row)
		}
	}
	w := store.NewWriter(file)
	r, err := build.FromVectors(ctx, w, v.Words[:n], vectors, counts, s.options())
	if err == nil {
		r.Language = cmp.Or(r.Language, language)
		if r.Pruned = n < len(v.Words); v.Source.Name != "" {
			r.Sources = slices.Insert(r.Sources, 0, v.Source)
		}
	}
	return s.finish(w, r, err)
}

// vectorsAlone is the preset that a model without relations records.
const vectorsAlone = "vectors"

// withoutSpace clears the settings that made no part of an imported model.
func (s Settings) withoutSpace() Settings {
	s.Preset, s.MinCount = "imported", 0
	s.Basis, s.StopWords, s.Window, s.Dependencies = 0, nil, 0, 0
	s.Weighting, s.Smoothing, s.Shift, s.Weigh = "", 0, 0, nil
	s.Reduction, s.Dimensions, s.Power = "", 0, 0
	return s
}

func checkImport(v *embedding.Vectors) error {
	if v == nil || len(v.Words) == 0 {
		return errors.New("there are no vectors to import")
	}
	if len(v.Words) != len(v.Rows) {
		return fmt.Errorf("there are %d words for %d vectors", len(v.Words), len(v.Rows))
	}
	return checkVectors(v.Words, v.Rows, len(v.Rows[0]))
}

func checkVectors(words []string, rows [][]float32, dim int) error {
	for i, row := range rows {
		if err := checkDim(dim, len(row)); err != nil {
			return fmt.Errorf("the vector of %q: %w", words[i], err)
		}
		if !linalg.Finite(row) {
			return fmt.Errorf("the vector of %q has a coordinate that is not finite", words[i])
		}
	}
	return inRange("dimension", dim, 1, MaxDimensions)
}

// A Definition is a model typed in by hand.
type Definition struct {
	Basis   []string          // the names of the dimensions; optional
	Words   map[string]Vector // a relational word needs one only for the baselines
	Triples [][3]string       // subject, verb, object; repeat one to count it again

	// Relations holds other occurrences, each with the relational word first, as in
	// corpus.Adjective: {{"old", "map"}}.
	Relations map[corpus.Relation][][]string
}

// Define makes a model of a space and occurrences typed in by hand. Its tensors are
// sums, as in the paper.
func Define(d Definition) (*Model, error) {
	if len(d.Words) == 0 {
		return nil, errors.New("the definition has no words")
	}
	words, occurrences := slices.Sorted(maps.Keys(d.Words)), map[corpus.Relation][][]string{}
	vectors := make([][]float32, len(words))
	for i, word := range words {
		vectors[i] = d.Words[word]
	}
	if err := checkVectors(words, vectors, cmp.Or(len(d.Basis), len(vectors[0]))); err != nil {
		return nil, err
	}
	for r, given := range d.Relations {
		occurrences[r] = slices.Clip(given)
	}
	for _, t := range d.Triples {
		occurrences[corpus.Transitive] = append(occurrences[corpus.Transitive], []string{t[1], t[0], t[2]})
	}
	return inMemory(0, func(file io.Writer) error {
		w := store.NewWriter(file)
		r, err := build.FromTyped(w, d.Basis, words, vectors, occurrences)
		return Settings{Preset: "defined"}.complete().finish(w, r, err)
	})
}
