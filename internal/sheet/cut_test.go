package sheet

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/discocat-go/discocat/internal/testenv"
)

func TestCutReadsWhatCSVWrites(t *testing.T) {
	testenv.Check(t, func(t *rapid.T) {
		rows := rapid.SliceOf(rapid.SliceOfN(rapid.StringMatching(`[a",;é]([a",; \n]*[a",;])?`), 1, 4)).Draw(t, "rows")
		var table strings.Builder
		w := csv.NewWriter(&table)
		w.Comma = rapid.SampledFrom([]rune("\t,;")).Draw(t, "separator")
		if err := w.WriteAll(rows); err != nil {
			t.Fatal(err)
		}
		text := table.String()
		for _, want := range rows {
			got, rest, err := Cut(text, w.Comma)
			if err != nil || !slices.Equal(got, want) {
				t.Fatalf("%q gave %q, %v", text, got, err)
			}
			text = rest
		}
	})
}

func TestQuotationsBetweenTabsAreText(t *testing.T) {
	got, rest, err := Cut("\"Go home.\tShe said \"no\"\t\"Why?\n1\tHe left.\"\n", '\t')
	if want := []string{`"Go home.`, `She said "no"`, `"Why?`}; err != nil || !slices.Equal(got, want) || rest != "1\tHe left.\"\n" {
		t.Errorf("got %q before %q, %v", got, rest, err)
	}
}

func TestWholeStopsBeforeAnOpenCell(t *testing.T) {
	for _, separator := range ",\t" {
		const whole = "1,\"a\nb\"\n"
		for _, open := range []string{"", "2,c", "2,\"c\nd\n", "2,\"c\"\"\nd\",e"} {
			if text := strings.ReplaceAll(whole+open, ",", string(separator)); Whole(text, separator) != len(whole) {
				t.Errorf("%q is cut at %d", text, Whole(text, separator))
			}
		}
	}
}
