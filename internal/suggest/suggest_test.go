package suggest

import (
	"slices"
	"testing"
)

func TestEdits(t *testing.T) {
	for pair, want := range map[[2]string]int{
		{"traet", "treat"}: 1, {"ab", "ba"}: 1, {"éa", "aé"}: 1, {"abcd", "badc"}: 2,
		{"kitten", "sitting"}: 3, {"", "abc"}: 3, {"same", "same"}: 0, {"ca", "abc"}: 3,
	} {
		a, b := []rune(pair[0]), []rune(pair[1])
		if there, back := edits(a, b), edits(b, a); there != want || back != want {
			t.Errorf("%q: %d edits, and %d back; want %d", pair, there, back, want)
		}
	}
}

func TestASwapComesBeforeTwoEdits(t *testing.T) {
	got := Closest("traet", slices.Values([]string{"trade", "great", "tract", "treat", "window"}), 3)
	if want := []string{"tract", "treat", "trade"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
