package format

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// columns holds where the first tab-separated columns of a line end.
type columns [10]int

// window returns the 64 bytes from the start of text, which must be readable.
func window(text string) *[64]byte { return (*[64]byte)(unsafe.Pointer(unsafe.StringData(text))) }

// split finds the columns of line and returns how many it has. Tabs are found
// 64 bytes at a time, as columns are too short for a search to pay off. The
// spare bytes after the line must be readable.
func (c *columns) split(line string, spare int) int {
	n := 0
	for base := 0; base < len(line); base += 64 {
		var tabs uint64
		left := len(line) - base
		if left+spare >= 64 {
			tabs = tabMask(window(line[base:]))
		} else {
			var padded [64]byte
			copy(padded[:], line[base:])
			tabs = tabMask(&padded)
		}
		if left < 64 {
			tabs &= 1<<left - 1
		}
		for ; tabs != 0; tabs &= tabs - 1 {
			if n < len(c) {
				c[n] = base + bits.TrailingZeros64(tabs)
			}
			n++
		}
	}
	if n < len(c) {
		c[n] = len(line)
	}
	return n + 1
}

// at returns column i > 0 of the line that was split.
func (c *columns) at(line string, i int) string {
	return line[c[i-1]+1 : c[i]]
}

// tabMask sets bit i if p[i] is a tab.
func tabMask(p *[64]byte) uint64 {
	return tabBits(p[0:]) | tabBits(p[8:])<<8 | tabBits(p[16:])<<16 | tabBits(p[24:])<<24 |
		tabBits(p[32:])<<32 | tabBits(p[40:])<<40 | tabBits(p[48:])<<48 | tabBits(p[56:])<<56
}

// tabBits is tabMask for eight bytes: a byte that is a tab becomes zero, then
// 0x80, and the product gathers those top bits.
func tabBits(p []byte) uint64 {
	const low7 = 0x7f7f7f7f7f7f7f7f
	x := binary.LittleEndian.Uint64(p) ^ 0x0909090909090909
	return ^(x&low7 + low7 | x | low7) * 0x0002040810204081 >> 56
}

// leadingNumber returns the number of up to nine digits that starts s, and the
// rest of s. The number is -1 if there is none.
func leadingNumber(s string) (n int, rest string) {
	i := 0
	for ; i < len(s) && i < 9 && s[i]-'0' <= 9; i++ {
		n = 10*n + int(s[i]-'0')
	}
	if i == 0 {
		return -1, s
	}
	return n, s[i:]
}
