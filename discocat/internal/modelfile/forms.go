package modelfile

import (
	"math"
	"slices"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/internal/store"
)

// tags numbers the universal parts of speech in the file. Any other counts as X.
var tags = [...]string{"X", "NOUN", "PROPN", "VERB", "ADJ", "ADV", "ADP", "AUX", "CCONJ", "DET", "INTJ", "NUM", "PART", "PRON", "PUNCT", "SCONJ", "SYM"}

// readingColumns is the length of a reading's row: a word, a tag, 1 if it is negative, and a count.
const readingColumns = 4

// Forms is a model's table of words as they are written. A model of English has none.
type Forms struct {
	file     *File
	names    names
	starts   array[uint64]
	readings array[uint32]
}

// OpenForms finds the table, and reads none of it.
func (f *File) OpenForms() *Forms {
	t := &Forms{file: f}
	if f.Has("forms.readings") {
		t.names = openNames(f.archive, "forms")
		t.starts = openArray[uint64](f.archive, "forms.starts", t.names.len()+1)
		t.readings = openArray[uint32](f.archive, "forms.readings", anyLength, readingColumns)
	}
	return t
}

// Readings returns those of a form in lower case.
func (t *Forms) Readings(text string) (all []corpus.Form) {
	if t.names.len() == 0 {
		return nil
	}
	at, found := t.names.id(text)
	if !found {
		return nil
	}
	rows := t.readings.Rows(int(t.starts.Row(int(at))[0]), int(t.starts.Row(int(at) + 1)[0]))
	for row := range slices.Chunk(rows, readingColumns) {
		if t.readings.Require(int(row[1]) < len(tags)) {
			all = append(all, corpus.Form{Text: text, Lemma: t.file.Word(row[0]), UPOS: tags[row[1]], Negative: row[2] == 1, Count: uint64(row[3])})
		}
	}
	return all
}

// A FormWriter gathers a table of forms.
type FormWriter struct {
	texts    []string
	starts   []uint64
	readings []uint32
}

// Add takes a form whose lemma has the given ID. Those of the same text must come together.
func (t *FormWriter) Add(f corpus.Form, lemma uint32) {
	if n := len(t.texts); n == 0 || t.texts[n-1] != f.Text {
		t.texts, t.starts = append(t.texts, f.Text), append(t.starts, uint64(len(t.readings)/readingColumns))
	}
	var negative uint32
	if f.Negative {
		negative = 1
	}
	t.readings = append(t.readings, lemma, uint32(max(0, slices.Index(tags[:], f.UPOS))), negative, uint32(min(f.Count, math.MaxUint32)))
}

// Put writes the table.
func (t *FormWriter) Put(w *store.Writer) {
	rows := len(t.readings) / readingColumns
	store.PutStrings(w, "forms", len(t.texts), func(i int) string { return t.texts[i] })
	store.Put(w, "forms.starts", append(t.starts, uint64(rows)))
	store.Put(w, "forms.readings", t.readings, rows, readingColumns)
}
