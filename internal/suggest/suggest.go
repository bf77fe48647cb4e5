// Package suggest finds the names that a user may have meant.
package suggest

import (
	"iter"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"
)

// Closest returns up to k candidates within a few edits of word, the nearest
// first and ties in the order given.
func Closest(word string, candidates iter.Seq[string], k int) []string {
	letters := []rune(word)
	length, own := len(letters), alphabet(word)
	byDistance := make([][]string, min(2+length/8, 4)+1)
	for candidate := range candidates {
		gap := utf8.RuneCountInString(candidate) - length
		if max(gap, -gap) >= len(byDistance) || candidate == word {
			continue
		}
		if other := alphabet(candidate); max(bits.OnesCount64(own&^other), bits.OnesCount64(other&^own)) >= len(byDistance) {
			continue // each letter that one of them lacks takes an edit
		}
		if d := edits(letters, []rune(candidate)); d < len(byDistance) && len(byDistance[d]) < k {
			byDistance[d] = append(byDistance[d], candidate)
		}
	}
	closest := slices.Concat(byDistance...)
	return closest[:min(k, len(closest))]
}

// alphabet returns the set of a word's letters, modulo 64.
func alphabet(word string) (set uint64) {
	for _, r := range word {
		set |= 1 << (r & 63)
	}
	return set
}

// edits counts the insertions, deletions, replacements and swaps of neighbouring letters
// that turn a into b, with no letter edited twice (optimal string alignment).
func edits(a, b []rune) int {
	n := len(b) + 1
	rows := make([]int, 3*n)
	before, last, row := rows[:n], rows[n:2*n], rows[2*n:]
	for j := range row {
		row[j] = j
	}
	for i := range a {
		before, last, row = last, row, before
		row[0] = i + 1
		for j := range b {
			row[j+1] = 1 + min(row[j], last[j], last[j+1])
			if a[i] == b[j] {
				row[j+1] = last[j]
			} else if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], before[j-1]+1)
			}
		}
	}
	return row[len(b)]
}

// Hint words suggestions as the end of a message; it is empty if there are none.
func Hint(suggestions []string) string {
	if len(suggestions) == 0 {
		return ""
	}
	return "; did you mean " + strings.Join(suggestions, ", ") + "?"
}
