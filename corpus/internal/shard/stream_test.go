package shard

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/discocat-go/discocat/internal/testenv"
)

func TestStreamRoundTrip(t *testing.T) {
	testenv.Check(t, func(t *rapid.T) {
		symbols := append(rapid.SliceOf(rapid.Uint32()).Draw(t, "symbols"), 0)
		var want []byte
		var numbers []uint32
		for i, symbol := range symbols {
			want, numbers = binary.AppendUvarint(want, uint64(symbol)), append(numbers, uint32(i))
		}
		stream := appendSymbols(nil, numbers, symbols)
		if got, ok := ReadSymbols(nil, stream, 1, math.MaxUint32); !bytes.Equal(stream, want) || !ok || !slices.Equal(got, symbols) {
			t.Fatalf("%v became %x and then %v", symbols, stream, got)
		}
	})
}
