package extract

import (
	"encoding/binary"
	"math"
	"math/bits"
	"math/rand/v2"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

// Normalise returns the word that a lemma counts as, or "".
func Normalise(lemma string) string {
	if !strings.ContainsFunc(lemma, unicode.IsLetter) {
		return ""
	}
	if utf8.RuneCountInString(lemma) == len(lemma) {
		return strings.ToLower(lemma)
	}
	// Unlike strings.ToLower, this follows Unicode in full: İ keeps its dot, and a last Σ is ς.
	return norm.NFC.String(cases.Lower(language.Und).String(lemma))
}

// An Entry is a word with its counts.
type Entry struct {
	Word      string
	Frequency uint64
	Uses      [4]uint32 // by class
}

// Add adds the counts of other. Uses stop at their limit.
func (e *Entry) Add(other *Entry) {
	e.Frequency += other.Frequency
	for i, n := range other.Uses {
		e.Uses[i] = uint32(min(uint64(e.Uses[i])+uint64(n), math.MaxUint32))
	}
}

// An interner numbers the words of lemmas from 1; 0 is for lemmas that are not
// words. It keys on lemmas as they are written, so each is normalised only once.
type interner struct {
	Entries []Entry
	slots   []slot // open addressing, for lemmas of up to 16 bytes
	used    int
	long    map[string]uint32
	seed    [2]uint64
	text    int // bytes held in strings
}

// A slot holds its whole key, so that a search touches one cache line.
type slot struct {
	a, b   uint64
	length uint32 // 0 if the slot is free
	id     uint32
}

func newInterner() interner {
	return interner{
		Entries: make([]Entry, 1),
		slots:   make([]slot, 64),
		long:    map[string]uint32{"": 0},
		seed:    [2]uint64{rand.Uint64(), rand.Uint64()},
	}
}

// id returns the number of the lemma's word. It keeps no reference to lemma.
func (in *interner) id(lemma string) uint32 {
	var key slot
	key.setKey(lemma)
	return in.lookUp(&key, lemma)
}

// setKey makes key that of a lemma.
func (key *slot) setKey(lemma string) {
	var a, b uint64
	p := unsafe.Slice(unsafe.StringData(lemma), len(lemma))
	if n := len(p); n >= 4 { // four overlapping pieces cover up to 16 bytes
		step := n >> 3 << 2
		a = uint64(binary.LittleEndian.Uint32(p))<<32 | uint64(binary.LittleEndian.Uint32(p[step:]))
		b = uint64(binary.LittleEndian.Uint32(p[n-4:]))<<32 | uint64(binary.LittleEndian.Uint32(p[n-4-step:]))
	} else if n > 0 {
		a = uint64(p[0]) | uint64(p[n/2])<<8 | uint64(p[n-1])<<16
	}
	key.a, key.b, key.length = a, b, uint32(len(p))
}

// fetch brings the slots of keys into the cache. In a loop of their own, the
// misses overlap.
func (in *interner) fetch(keys []slot) {
	for i := range keys {
		keys[i].id = in.slots[in.home(&keys[i])].id
	}
}

func (in *interner) home(key *slot) int {
	hi, lo := bits.Mul64(key.a^in.seed[0], key.b^in.seed[1])
	return int((hi^lo)*0x9E3779B97F4A7C15>>32) & (len(in.slots) - 1)
}

func (in *interner) lookUp(key *slot, lemma string) uint32 {
	if len(lemma) == 0 || len(lemma) > 16 {
		return in.longID(lemma)
	}
	if s := in.find(key); s.length != 0 {
		return s.id
	}
	key.id = in.resolve(lemma)
	in.insert(key)
	return key.id
}

func (in *interner) longID(lemma string) uint32 {
	id, ok := in.long[lemma]
	if !ok {
		id = in.resolve(lemma)
		in.long[strings.Clone(lemma)] = id
		in.text += len(lemma) + 48
	}
	return id
}

// find returns the key's slot, or the free one where it belongs.
func (in *interner) find(key *slot) *slot {
	for i := in.home(key); ; i = (i + 1) & (len(in.slots) - 1) {
		s := &in.slots[i]
		if (s.a^key.a)|(s.b^key.b)|uint64(s.length^key.length) == 0 || s.length == 0 {
			return s
		}
	}
}

func (in *interner) insert(key *slot) {
	*in.find(key) = *key
	if in.used++; 2*in.used < len(in.slots) {
		return
	}
	old := in.slots
	in.slots = make([]slot, 2*len(old))
	clear(in.slots) // a fresh page that is read before it is written faults twice
	for i := range old {
		if s := &old[i]; s.length != 0 {
			*in.find(s) = *s
		}
	}
}

// resolve numbers a lemma that is new.
func (in *interner) resolve(lemma string) uint32 {
	if word := Normalise(lemma); word != lemma {
		return in.id(word)
	}
	in.Entries = append(in.Entries, Entry{Word: strings.Clone(lemma)})
	in.text += len(lemma) + 8
	return uint32(len(in.Entries) - 1)
}

// Bytes estimates the memory held.
func (in *interner) Bytes() int {
	return cap(in.Entries)*int(unsafe.Sizeof(Entry{})) + len(in.slots)*int(unsafe.Sizeof(slot{})) + in.text
}
