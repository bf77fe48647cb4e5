package embedding

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// parseNumber reads a field as any C library prints a float, in any locale.
func parseNumber(field []byte) (float32, bool) {
	if x, size := scanDecimal(field); size > 0 && size == len(field) {
		return x, true
	}
	text := strings.Replace(strings.ReplaceAll(strings.ToLower(string(field)), "−", "-"), ",", ".", 1)
	if unsigned := strings.TrimLeft(text, "+-"); unsigned == "nan" || strings.HasPrefix(unsigned, "nan(") || strings.HasPrefix(unsigned, "1.#") {
		return float32(math.NaN()), true
	}
	x, err := strconv.ParseFloat(text, 32)
	return float32(x), (err == nil || errors.Is(err, strconv.ErrRange)) && !strings.ContainsAny(text, "_x")
}

// scanDecimal reads the number at the start of b, such as -0.25 or 1.5e-05, and returns
// it with its length, or a length of 0. It rounds exactly as [strconv.ParseFloat] does.
func scanDecimal(b []byte) (x float32, size int) {
	i, sign := 0, uint32(0)
	if len(b) > 0 && b[0] == '-' {
		i, sign = 1, 1<<31
	}
	var mantissa uint64
	start, places := i, 0
	for ; i < len(b) && b[i]-'0' <= 9; i++ {
		mantissa = 10*mantissa + uint64(b[i]-'0')
	}
	digits := i - start
	if i < len(b) && b[i] == '.' {
		for i++; i < len(b) && b[i]-'0' <= 9; i++ {
			mantissa, places = 10*mantissa+uint64(b[i]-'0'), places+1
		}
	}
	if digits += places; digits == 0 {
		return 0, 0
	}
	if digits <= 15 && (i == len(b) || b[i]|0x20 != 'e') {
		// Both operands are exact, so the quotient is the nearest float64. Rounding that
		// again can go wrong only if it lies midway between two float32s.
		const dropped, midway = 1<<29 - 1, 1 << 28
		if quotient := float64(mantissa) / powersOfTen[places]; math.Float64bits(quotient)&dropped != midway {
			return math.Float32frombits(math.Float32bits(float32(quotient)) | sign), i
		}
	}
	for i < len(b) && (b[i]-'0' <= 9 || b[i]|0x20 == 'e' || b[i] == '-' || b[i] == '+') {
		i++
	}
	exact, err := strconv.ParseFloat(string(b[:i]), 32)
	if err != nil {
		return 0, 0
	}
	return float32(exact), i
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

func isNoNumber(word string) bool {
	_, ok := parseNumber([]byte(word))
	return !ok
}
