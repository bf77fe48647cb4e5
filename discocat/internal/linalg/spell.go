package linalg

import (
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/tphakala/simd/f32"
)

// noiseLength is the number of places at which a run of noise can start.
const noiseLength = 1 << 13

// noise is signs from a fixed seed. Models depend on it, so it must never change.
var noise = sync.OnceValue(func() []float32 {
	signs, random := make([]float32, 2*noiseLength), rand.NewPCG(2012, 0)
	for i := range signs {
		signs[i] = float32(random.Uint64()>>63)*2 - 1
	}
	return signs
})

// Spell writes into zeros a unit vector for a word: the sum of a random one for each run of three of
// its bytes, and three for the whole. So two spellings are as near as the runs that they share.
func Spell(zeros []float32, word string) []float32 {
	add := func(text string, salt uint32) {
		hash := (crc32.ChecksumIEEE([]byte(text)) + salt) * 0x9E3779B1
		for part := range slices.Chunk(zeros, noiseLength) {
			hash = hash*0x9E3779B1 + 1
			f32.AddScaled(part, float32(hash>>18&1)*2-1, noise()[hash>>19:][:len(part)])
		}
	}
	marked := "<" + word + ">"
	for i := range len(marked) - 2 {
		add(marked[i:i+3], 0)
	}
	for salt := range uint32(3) {
		add(word, salt+1)
	}
	return Normalise(zeros)
}
