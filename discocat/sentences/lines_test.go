package sentences

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/discocat-go/discocat/internal/testenv"
)

func TestAnyLineIsFoundAcrossBlocks(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lines.txt")
	testenv.Check(t, func(t *rapid.T) {
		var want []string
		for i, length := range rapid.SliceOfN(rapid.SampledFrom([]int{1, 2, lineBlock - 3, lineBlock - 1, lineBlock, 2 * lineBlock}), 1, 6).Draw(t, "lengths") {
			want = append(want, strings.Repeat(string(rune('a'+i)), length))
		}
		end := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "end")
		if err := os.WriteFile(path, []byte(strings.Join(want, end)+rapid.SampledFrom([]string{"", end}).Draw(t, "last")), 0o666); err != nil {
			t.Fatal(err)
		}
		f, err := openLines(t.Context(), path)
		if err != nil || f.count() != len(want) {
			t.Fatalf("not %d lines, or %v", len(want), err)
		}
		defer f.Close()
		for i := range want {
			if got, err := f.at(i); got != want[i] || err != nil {
				t.Fatalf("line %d has %d bytes, %v", i, len(got), err)
			}
		}
	})
}
