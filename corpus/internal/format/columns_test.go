package format

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/discocat-go/discocat/internal/testenv"
)

func TestColumnsAreThoseOfSplit(t *testing.T) {
	testenv.Check(t, func(t *rapid.T) {
		column := rapid.StringOfN(rapid.RuneFrom([]rune("a \b\v\u0089ĉ")), 0, 6, -1)
		rows := rapid.SliceOfN(rapid.SliceOfN(column, 8, 12), 1, 6).Draw(t, "rows")
		var in lines
		for _, row := range rows {
			in.rest += strings.Join(row, "\t") + rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "ending")
		}
		for _, row := range rows {
			var c columns
			line := in.next()
			n := c.split(line, len(in.rest))
			for i := 1; i < min(n, len(c)); i++ {
				if n != len(row) || c.at(line, i) != row[i] {
					t.Fatalf("%q has %d columns that end at %v", row, n, c)
				}
			}
		}
	})
}
