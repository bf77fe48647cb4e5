// Package lexicon holds what the parser knows about words out of context: their
// frequencies, capitalisation, vectors and lemmas.
package lexicon

import (
	"bytes"
	"math"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/discocat-go/discocat/corpus/internal/cheap"
)

const (
	// MaxWords bounds the vocabulary, so that an ID fits 16 bits.
	MaxWords = 1 << 16
	// VectorSize is the number of components of a word's vector.
	VectorSize = 64
	// CapitalLevels is the number of values of Entry.Capitals.
	CapitalLevels = 8

	slots = 2 * MaxWords
)

// An ID numbers a word of a Lexicon.
type ID uint16

// Unknown is the ID of every word that a Lexicon lacks.
const Unknown ID = 0

// An Entry describes one word.
type Entry struct {
	End       uint32 // of its key in Lexicon.Keys
	Frequency uint8  // 8 log₂(1 + occurrences in raw text)
	Capitals  uint8  // how often it is capitalised inside a sentence, from 0 to CapitalLevels-1
	Irregular uint16 // 1 + the index of its first Exception, or 0
}

// A Lexicon is made of flat arrays, so that it is used straight from a file's bytes.
type Lexicon struct {
	Keys       []byte // end to end
	Entries    []Entry
	Slots      []ID // hash table with linear probing
	Vectors    [][VectorSize]int8
	Exceptions []Exception // sorted by word
	Lemmas     []byte      // of the exceptions
}

// Add appends a word. The first that is added stands for the unknown ones.
func (l *Lexicon) Add(key string, occurrences int, capitalShare float64) {
	id := ID(len(l.Entries))
	l.Keys = append(l.Keys, key...)
	l.Entries = append(l.Entries, Entry{
		End:       uint32(len(l.Keys)),
		Frequency: uint8(8 * math.Log2(float64(1+occurrences))),
		Capitals:  uint8(min(capitalShare*CapitalLevels, CapitalLevels-1)),
	})
	if id == Unknown {
		l.Slots = make([]ID, slots)
		return
	}
	l.Slots[l.slot([]byte(key))] = id
}

// Find returns the ID of a key made by AppendKey.
func (l *Lexicon) Find(key []byte) ID { return l.Slots[l.slot(key)] }

// Lookup returns the ID of a word as written.
func (l *Lexicon) Lookup(form string) ID {
	var buffer [32]byte
	return l.Find(AppendKey(buffer[:0], form))
}

func (l *Lexicon) slot(key []byte) uint32 {
	i := Hash(0, key) % slots
	for l.Slots[i] != Unknown && l.Key(l.Slots[i]) != string(key) {
		i = (i + 1) % slots
	}
	return i
}

// Key returns the key of a known word.
func (l *Lexicon) Key(id ID) string {
	return cheap.String(l.Keys[l.Entries[id-1].End:l.Entries[id].End])
}

// IsName reports whether a word is nearly always capitalised.
func (l *Lexicon) IsName(id ID) bool { return l.Entries[id].Capitals >= CapitalLevels-1 }

// IsCommon reports whether a word is known, and seldom capitalised inside a sentence.
func (l *Lexicon) IsCommon(id ID) bool { return id != Unknown && l.Entries[id].Capitals <= 1 }

// IsFrequent reports whether a word is among the commonest few thousand.
func (l *Lexicon) IsFrequent(id ID) bool { return id != Unknown && id < MaxWords/8 }

// Hash is FNV-1a with its high bits folded in.
func Hash(seed uint32, key []byte) uint32 {
	h := 2166136261 + seed*0x9e3779b9
	for _, c := range key {
		h = (h ^ uint32(c)) * 16777619
	}
	return h ^ h>>15
}

// AppendKey appends the spelling under which a word is filed: in lower case,
// with composed accents, plain quotes and dashes, and 0 for every digit.
func AppendKey(dst []byte, form string) []byte {
	start := len(dst)
	for i := range len(form) {
		c := form[i]
		switch {
		case c-'a' < 26:
		case c-'A' < 26:
			c += 'a' - 'A'
		case c-'0' < 10:
			c = '0'
		case c >= utf8.RuneSelf:
			return append(dst[:start], bytes.Map(zeroDigit, []byte(strings.ToLower(Plain(form))))...)
		}
		dst = append(dst, c)
	}
	return dst
}

func zeroDigit(r rune) rune {
	if '0' <= r && r <= '9' {
		return '0'
	}
	return r
}

// Plain undoes typography: curly quotes, long dashes, ligatures, soft hyphens and decomposed accents.
func Plain(form string) string {
	switch form {
	case "“", "”", "„", "«", "»":
		return `"`
	case "—":
		return "--"
	case "–", "‐", "‑", "−":
		return "-"
	}
	return norm.NFKC.String(strings.Map(func(r rune) rune {
		switch r {
		case '‘', '’', '´':
			return '\''
		case '\u00ad':
			if len(form) > len("\u00ad") {
				return -1
			}
		}
		return r
	}, form))
}
