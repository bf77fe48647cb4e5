package shard

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/discocat-go/discocat/corpus/internal/format"
)

// A Summary is the totals in a counts file. Package corpus has its twin, and
// says what they mean.
type Summary struct {
	Sentences    int64    `json:"sentences"`
	Words        int64    `json:"words"`
	Lemmas       int      `json:"lemmas"`
	Triples      int64    `json:"triples"`
	Skipped      int64    `json:"skipped"`
	Unlemmatised int64    `json:"unlemmatised,omitempty"`
	Sources      []Source `json:"sources"`
	Parser       string   `json:"parser,omitempty"`
	Language     string   `json:"language,omitempty"`
}

// A Source is an input file.
type Source struct {
	Name   string `json:"name"` // without its folder
	Bytes  int64  `json:"bytes"`
	SHA256 string `json:"sha256"` // of the file as stored
}

// Add adds other to s, except for Lemmas, which do not add up.
func (s *Summary) Add(other Summary) {
	s.Sentences += other.Sentences
	s.Words += other.Words
	s.Triples += other.Triples
	s.Skipped += other.Skipped
	s.Unlemmatised += other.Unlemmatised
	s.Sources = append(s.Sources, other.Sources...)
	s.Parser = cmp.Or(s.Parser, other.Parser)
	s.Language, _ = format.Unite(s.Language, other.Language)
}

func (s *Summary) isForeign() bool { return format.IsForeign(s.Language) }

func (s *Summary) sortSources() {
	slices.SortFunc(s.Sources, func(a, b Source) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.SHA256, b.SHA256))
	})
}

// smallFile is the size below which two documents in different counts may be alike
// by chance. Larger files with the same contents are one input given twice.
const smallFile = 64 << 10

// A Register refuses counts that must not be added up.
type Register struct {
	parser, parsed string // a fingerprint, and the first counts made with it
	Language       string // of all the counts, if any were admitted
	spoken         string // the counts that settled it
	sources        map[string][]origin
	admitted       int
}

// An origin is a source, and the counts that hold it.
type origin struct {
	Source
	holder string
	number int  // of the holder, in the order of admission
	only   bool // they hold no other
}

// Admit registers counts, under a name for messages.
func (r *Register) Admit(name string, s Summary) error {
	if r.parser == "" {
		r.parser, r.parsed = s.Parser, name
	}
	if s.Parser != "" && s.Parser != r.parser {
		return fmt.Errorf("%s and %s have different settings: their text was parsed by %s and by %s; count both with one version of discocat",
			r.parsed, name, r.parser, s.Parser)
	}
	language, ok := format.Unite(r.Language, s.Language)
	if !ok {
		return fmt.Errorf("%s is in %s and %s in %s, and counts have one language; if either is wrong, count its text again with Options.Language",
			r.spoken, format.LanguageName(r.Language), name, format.LanguageName(s.Language))
	} else if language != r.Language {
		r.Language, r.spoken = language, name
	}
	if r.sources == nil {
		r.sources = map[string][]origin{}
	}
	r.admitted++
	for _, file := range s.Sources {
		next := origin{file, name, r.admitted, len(s.Sources) == 1}
		earlier := r.sources[file.SHA256]
		for _, seen := range earlier {
			if seen.number == next.number && file.Bytes < smallFile {
				break
			}
			if file.Bytes >= smallFile || file.Name == seen.Name || seen.only && next.only {
				return fmt.Errorf("the same input would be counted twice: %s in %s has the contents of %s in %s", file.Name, name, seen.Name, seen.holder)
			}
		}
		r.sources[file.SHA256] = append(earlier, next)
	}
	return nil
}

// RegisterAll checks that shards may be added up.
func RegisterAll(shards []*Shard) (*Register, error) {
	var r Register
	for _, s := range shards {
		if s.Meta.Rules != RulesVersion {
			return nil, fmt.Errorf("%s has different settings: its relations follow version %d of the rules and this program's version %d; count its text again",
				s.File.Name(), s.Meta.Rules, RulesVersion)
		}
		if err := r.Admit(s.File.Name(), s.Meta.Summary); err != nil {
			return nil, err
		}
	}
	return &r, nil
}
