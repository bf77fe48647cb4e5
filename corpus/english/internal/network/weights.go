// Package network is the tagger and parser proper: a bidirectional LSTM in
// fixed-point arithmetic, with a greedy transition parser on top.
package network

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strings"
	"unsafe"

	"github.com/discocat-go/discocat/corpus/english/internal/fixed"
	"github.com/discocat-go/discocat/corpus/english/internal/lexicon"
)

// The shape of the network.
const (
	Depth   = 2               // layers of LSTMs
	Units   = fixed.Block     // of one LSTM
	Width   = 2 * Units       // of a word between layers
	Hidden  = 2 * fixed.Block // units behind a parsing decision
	Classes = fixed.Block     // bound on the tags, and on the moves and labels together
)

// What 1.0 is in each kind of 8-bit activation.
const (
	InputScale   = 32
	ContextScale = fixed.OutputScale
	HiddenScale  = fixed.SumScale
)

// An LSTM reads a sentence in one direction.
type LSTM struct{ Input, Recurrent fixed.Layer }

// Weights is all that training produces.
type Weights struct {
	Checksum [sha256.Size]byte // of the rest of the file
	Lexicon  lexicon.Lexicon
	Tags     []lexicon.Tag
	Labels   []string

	Embeddings []int16 // EmbeddingRows × Units
	Layers     [Depth][2]LSTM
	Tagger     fixed.Layer // context → tags
	Projection fixed.Layer // context → its share of the hidden units, in each slot
	States     []int16     // StateRows × Hidden
	Decision   fixed.Layer // hidden units → moves and labels
}

// The file is the checksum and then arrays as they lie in (little-endian)
// memory, each after its length and aligned to a cache line.
const alignment = 64

// A codec either appends arrays to a file, or points them into one.
type codec struct {
	file    []byte
	offset  int
	writing bool
}

func array[T any](c *codec, values *[]T) {
	var zero T
	start := (c.offset + 8 + alignment - 1) &^ (alignment - 1)
	if c.writing {
		c.file = binary.LittleEndian.AppendUint64(c.file, uint64(len(*values)))
		c.file = append(c.file, make([]byte, start-len(c.file))...)
		c.file = append(c.file, unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(*values))), len(*values)*int(unsafe.Sizeof(zero)))...)
	} else if n := binary.LittleEndian.Uint64(c.file[c.offset:]); n > 0 {
		*values = unsafe.Slice((*T)(unsafe.Pointer(&c.file[start])), n)
	}
	c.offset = start + len(*values)*int(unsafe.Sizeof(zero))
}

func (w *Weights) transfer(c *codec, tags, labels *[]byte) {
	array(c, tags)
	array(c, labels)
	array(c, &w.Lexicon.Keys)
	array(c, &w.Lexicon.Entries)
	array(c, &w.Lexicon.Slots)
	array(c, &w.Lexicon.Vectors)
	array(c, &w.Lexicon.Exceptions)
	array(c, &w.Lexicon.Lemmas)
	array(c, &w.Embeddings)
	array(c, &w.States)
	for _, l := range w.layers() {
		array(c, &l.Weights)
		array(c, &l.Blocks)
	}
}

func (w *Weights) layers() []*fixed.Layer {
	layers := []*fixed.Layer{&w.Tagger, &w.Projection, &w.Decision}
	for i := range w.Layers {
		for j := range w.Layers[i] {
			layers = append(layers, &w.Layers[i][j].Input, &w.Layers[i][j].Recurrent)
		}
	}
	return layers
}

// Aligned returns the weights with copies of their layers, which the allocator aligns. The linker may
// put the file across cache lines, and that slows parsing by an eighth.
func (w *Weights) Aligned() *Weights {
	aligned := *w
	for _, l := range aligned.layers() {
		l.Weights, l.Blocks = slices.Clone(l.Weights), slices.Clone(l.Blocks)
	}
	return &aligned
}

// Encode returns the weights as a file.
func (w *Weights) Encode() []byte {
	var tags []byte
	for _, t := range w.Tags {
		tags = append(tags, t.UPOS+"/"+t.XPOS+" "...)
	}
	labels := []byte(strings.Join(w.Labels, " "))
	c := codec{file: make([]byte, sha256.Size), offset: sha256.Size, writing: true}
	w.transfer(&c, &tags, &labels)
	sum := sha256.Sum256(c.file[sha256.Size:])
	copy(c.file, sum[:])
	return c.file
}

// Decode returns weights whose tables point into file. It trusts that Encode made it.
func Decode(file []byte) *Weights {
	w := &Weights{Checksum: [sha256.Size]byte(file)}
	var tags, labels []byte
	w.transfer(&codec{file: file, offset: sha256.Size}, &tags, &labels)
	for tag := range strings.FieldsSeq(string(tags)) {
		upos, xpos, _ := strings.Cut(tag, "/")
		w.Tags = append(w.Tags, lexicon.Tag{UPOS: upos, XPOS: xpos})
	}
	w.Labels = strings.Fields(string(labels))
	return w
}
