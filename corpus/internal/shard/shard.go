// Package shard stores counts, adds them up, and keeps the checkpoints from which
// a count resumes. A shard is a counts file, of a whole corpus or of a part.
package shard

import (
	"bufio"
	"cmp"
	"errors"
	"os"

	"github.com/discocat-go/discocat/corpus/internal/extract"
	"github.com/discocat-go/discocat/corpus/internal/format"
	"github.com/discocat-go/discocat/corpus/internal/source"
	"github.com/discocat-go/discocat/internal/store"
)

// RulesVersion changes whenever a relation comes to mean something else, so that
// older counts cannot be added to newer ones. Reading more labels or formats does not change it.
const RulesVersion = 1

// The arrays of a counts file, beside one table for each relation. A word's
// position is its place in byte order. Tables hold positions, which keep their
// order when vocabularies are merged; the stream holds IDs, which are short.
const (
	VocabularyArray = "vocabulary" // entries, by position
	idsArray        = "ids"        // by position
	StreamArray     = "stream"     // varints of ID + 1, with 0 after each sentence
	formsArray      = "forms"      // entries of [extract.Form], unless the language is English
)

type metadata struct {
	Summary
	Rules int `json:"rules"`
}

// A Shard is an open counts file, of which nothing is held in memory.
type Shard struct {
	File       *store.File
	Meta       metadata
	Vocabulary *store.Array[byte]
	IDs        *store.Array[uint32]
	Stream     *store.Array[byte]
	forms      *store.Array[byte] // nil for English
	Tables     [extract.NumRelations]*store.Array[uint32]
	temporary  bool // closing removes the file
}

// Open opens a counts file.
func Open(path string) (*Shard, error) {
	file, err := store.Open(path, source.CountsFormat)
	if err != nil {
		return nil, err
	}
	s := &Shard{File: file}
	if err := s.readIndex(); err != nil {
		file.Close()
		return nil, err
	}
	return s, nil
}

func (s *Shard) readIndex() (err error) {
	if err := s.File.Meta(&s.Meta); err != nil {
		return err
	}
	if s.Vocabulary, err = store.Get[byte](s.File, VocabularyArray); err != nil {
		return err
	}
	if s.IDs, err = store.Get[uint32](s.File, idsArray); err != nil {
		return err
	}
	if s.Stream, err = store.Get[byte](s.File, StreamArray); err != nil {
		return err
	}
	if s.Meta.Language = cmp.Or(s.Meta.Language, format.English); s.Meta.Language != format.English {
		if s.forms, err = store.Get[byte](s.File, formsArray); err != nil {
			return err
		}
	}
	for r := range extract.NumRelations {
		if s.Tables[r], err = store.Get[uint32](s.File, r.String()); err != nil {
			return err
		}
		if s.Tables[r].Len()%r.Width() != 0 {
			return s.Malformed(r.String())
		}
	}
	if s.Meta.Lemmas < 0 || s.Meta.Lemmas > s.IDs.Len() {
		return s.Malformed("summary")
	}
	return nil
}

// Malformed returns the error about a part that passes its checksum but makes no sense.
func (s *Shard) Malformed(part string) error {
	return s.File.Damaged("its %s is malformed", part)
}

// Close releases the file.
func (s *Shard) Close() error {
	err := s.File.Close()
	if s.temporary {
		os.Remove(s.File.Name())
	}
	return err
}

// writeShard writes a counts file; put adds its arrays and returns its summary.
func writeShard(file *os.File, put func(*store.Writer) (Summary, error)) error {
	buffered := bufio.NewWriterSize(file, 64<<10)
	w := store.NewWriter(buffered)
	summary, err := put(w)
	if err == nil {
		summary.sortSources()
		version := source.CountsFormat
		if !summary.isForeign() { // it needs nothing that version 1 lacks
			version.Version, summary.Language = 1, ""
		}
		err = w.Close(version, metadata{summary, RulesVersion})
	}
	if err == nil {
		err = buffered.Flush()
	}
	return errors.Join(err, file.Close())
}

// ReadIDs returns the ID of each position.
func (s *Shard) ReadIDs() ([]uint32, error) {
	ids := make([]uint32, s.IDs.Len())
	if err := s.IDs.Read(ids, 0); err != nil {
		return nil, err
	}
	seen := make([]uint64, len(ids)/64+1)
	for _, id := range ids {
		if int(id) >= len(ids) || seen[id/64]>>(id%64)&1 != 0 {
			return nil, s.Malformed("list of IDs")
		}
		seen[id/64] |= 1 << (id % 64)
	}
	return ids, nil
}

// Forms yields the forms in byte order, each with its count. An error comes last.
func (s *Shard) Forms(yield func(extract.Form, error) bool) {
	if s.forms == nil {
		return
	}
	c := s.formCursor()
	for c.Next() {
		if !yield(extract.FormOf(&c.Entry), nil) {
			return
		}
	}
	if c.err != nil {
		yield(extract.Form{}, c.err)
	}
}

// VocabularyBytes is the memory that loading takes.
func (s *Shard) VocabularyBytes() int64 { return int64(s.Vocabulary.Len() + 8*s.IDs.Len()) }
