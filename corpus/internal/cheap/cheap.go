// Package cheap has two conversions that cost nothing in the loops that count.
package cheap

import "unsafe"

// String returns data as a string that shares its memory.
func String(data []byte) string {
	return unsafe.String(unsafe.SliceData(data), len(data))
}

// OneIf compiles to no branch.
func OneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
