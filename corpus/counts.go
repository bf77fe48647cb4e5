package corpus

import (
	"context"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/corpus/internal/extract"
	"github.com/discocat-go/discocat/corpus/internal/shard"
	"github.com/discocat-go/discocat/corpus/internal/source"
	"github.com/discocat-go/discocat/corpus/internal/window"
	"github.com/discocat-go/discocat/internal/store"
)

// Counts are what models are built from: words, relations, and the text as a
// stream of IDs. A word's ID is its rank: by falling frequency, then in byte
// order. Words that occur only in relations, such as "give_up", have frequency 0.
//
// The vocabulary is in memory and the rest on disk. Counts are safe for
// concurrent use, and must be closed.
type Counts struct {
	shard   *shard.Shard
	work    *shard.Workspace // nil if opened from a file
	leftOut []Omission
	entries []byte
	offsets []uint32 // of each ID's entry
	ids     []uint32 // in byte order
}

// OpenCounts opens a file that [Counts.Save] wrote.
func OpenCounts(path string) (*Counts, error) {
	s, err := shard.Open(path)
	if err != nil {
		return nil, err
	}
	c, err := load(s)
	if err != nil {
		s.Close()
	}
	return c, err
}

func load(s *shard.Shard) (_ *Counts, err error) {
	if s.Vocabulary.Len() > math.MaxUint32 {
		return nil, fmt.Errorf("%s: the vocabulary is larger than the limit of 4 GB", s.File.Name())
	}
	c := &Counts{shard: s, entries: make([]byte, s.Vocabulary.Len()), offsets: make([]uint32, s.IDs.Len())}
	if c.ids, err = s.ReadIDs(); err != nil {
		return nil, err
	}
	if err := s.Vocabulary.Read(c.entries, 0); err != nil {
		return nil, err
	}
	offset := 0
	for _, id := range c.ids {
		_, size := shard.EntryAt(c.entries[offset:])
		if size == 0 {
			return nil, s.Malformed(shard.VocabularyArray)
		}
		c.offsets[id], offset = uint32(offset), offset+size
	}
	return c, nil
}

// Save writes the counts to path, atomically.
func (c *Counts) Save(path string) error {
	return store.WriteFile(path, func(w io.Writer) error {
		_, err := c.shard.File.WriteTo(w)
		return err
	})
}

// Close releases the counts and removes their work files.
func (c *Counts) Close() error {
	if c.work != nil {
		return c.work.Close()
	}
	return c.shard.Close()
}

// KeepWork makes Close leave the finished inputs in [Options.WorkDir]. Call it
// when the job that needs the counts fails, so that the next try resumes.
func (c *Counts) KeepWork() {
	if c.work != nil {
		c.work.Keep = true
	}
}

// A Summary says what was counted, and from what.
type Summary struct {
	Sentences int64 `json:"sentences"`
	Words     int64 `json:"words"`   // tokens whose lemma has a letter
	Lemmas    int   `json:"lemmas"`  // distinct words
	Triples   int64 `json:"triples"` // occurrences of [Transitive]

	Skipped      int64 `json:"skipped"`                // bad lines, with [Options.SkipBadLines]
	Unlemmatised int64 `json:"unlemmatised,omitempty"` // words counted by their form, for want of a lemma

	Sources []Source `json:"sources"`          // by name, then by sum
	Parser  string   `json:"parser,omitempty"` // its fingerprint, if any input needed it

	// Language is [English], [Undetermined], or the code that [Options.Language] gave.
	Language string `json:"language,omitempty"`
}

// A Source is an input file: its Name without the folder, and its Bytes and SHA256 as stored.
type Source = shard.Source

// Summary says what was counted.
func (c *Counts) Summary() Summary {
	s := Summary(c.shard.Meta.Summary)
	s.Sources = slices.Clone(s.Sources)
	return s
}

// LeftOut lists what [Count] found in its inputs and did not count. It is not saved.
func (c *Counts) LeftOut() []Omission { return slices.Clone(c.leftOut) }

// Len is the number of words; IDs are below it.
func (c *Counts) Len() int { return len(c.ids) }

// Word returns the word with an ID.
func (c *Counts) Word(id uint32) string {
	word, _ := shard.WordAt(c.entries[c.offsets[id]:])
	return word
}

// ID returns the ID of a word, which is in the form that [Normalise] gives.
func (c *Counts) ID(word string) (id uint32, ok bool) {
	i, ok := slices.BinarySearchFunc(c.ids, word, func(id uint32, word string) int {
		return strings.Compare(c.Word(id), word)
	})
	if !ok {
		return 0, false
	}
	return c.ids[i], true
}

// Frequency returns how often a word occurred.
func (c *Counts) Frequency(id uint32) uint64 {
	e, _ := shard.EntryAt(c.entries[c.offsets[id]:])
	return e.Frequency
}

// Uses returns how often a word was a noun, a verb, an adjective and an adverb.
func (c *Counts) Uses(id uint32) [4]uint32 {
	e, _ := shard.EntryAt(c.entries[c.offsets[id]:])
	return e.Uses
}

// A Tuple is a relation's words, by ID, and how often they occurred together.
type Tuple struct {
	Words [extract.MaxArity]uint32 // the first [Relation.Arity] are set
	Count uint32
}

// Tuples yields the distinct tuples of a relation in the byte order of their
// words, so those with the same first word are adjacent. An error comes last.
func (c *Counts) Tuples(r Relation) iter.Seq2[Tuple, error] {
	return func(yield func(Tuple, error) bool) {
		cursor := shard.RowCursor{Shard: c.shard, Relation: extract.Relation(r), Mapping: c.ids}
		for cursor.Next() {
			if !yield(Tuple{cursor.Words, cursor.Count}, nil) {
				return
			}
		}
		if cursor.Err != nil {
			yield(Tuple{}, cursor.Err)
		}
	}
}

// A Form is a word as it is written, in lower case, with one reading of it: its Lemma, its
// UPOS, whether it is Negative (see [Token.IsNegative]), and the Count of that reading.
type Form = extract.Form

// Forms yields the forms of a language other than English, those of the same Text
// together. An error comes last.
func (c *Counts) Forms() iter.Seq2[Form, error] { return c.shard.Forms }

// Sentences yields the IDs of each sentence's words, valid until the next are
// yielded. Their order depends on how the corpus was sharded, and triples from
// tables are not among them. An error comes last.
func (c *Counts) Sentences() iter.Seq2[[]uint32, error] {
	return func(yield func([]uint32, error) bool) {
		for symbols, err := range c.shard.Symbols {
			if err != nil {
				yield(nil, err)
				return
			}
			start := 0
			for i, symbol := range symbols {
				if symbols[i]--; symbol == 0 {
					if !yield(symbols[start:i], nil) {
						return
					}
					start = i + 1
				}
			}
		}
	}
}

// MaxWindow is the largest [Window.Size].
const MaxWindow = window.MaxWindow // 1000

// A Window says which co-occurrences to count: n(t, c) is how often context c
// stands within Size words of target t, in one sentence. Column j counts the word
// with ID Contexts[j], and the rows are the IDs below Targets, or all if that is 0.
type Window = window.Window

// Rows are Len consecutive rows of a sparse matrix. Row First+i has Counts[k] in
// Columns[k] for Offsets[i] ≤ k < Offsets[i+1], and its columns ascend.
type Rows = window.Rows

// Cooccurrences counts on all cores, and yields all rows in order. Rows are
// valid until the next are yielded. An error comes last.
func (c *Counts) Cooccurrences(ctx context.Context, w Window) iter.Seq2[Rows, error] {
	return func(yield func(Rows, error) bool) {
		var dir string
		if c.work != nil {
			dir = c.work.Dir
		}
		err := window.Count(ctx, c.shard, c.Frequency, w, dir, func(rows Rows) bool { return yield(rows, nil) })
		if err != nil {
			yield(Rows{}, err)
		}
	}
}

// FormatVersion returns the newest version of the counts file. All earlier ones open.
func FormatVersion() int { return source.CountsFormat.Version }
