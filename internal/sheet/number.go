package sheet

import (
	"fmt"
	"strconv"
	"strings"
)

// IsNumber reports whether cell is a number, with a decimal point or comma.
func IsNumber(cell string) bool {
	_, err := new(Numbers).Parse(cell)
	return err == nil
}

// Numbers parses the numbers of one table, which must agree on their decimal mark.
type Numbers struct {
	point, comma string // the first number with each
}

// Parse returns the value of a cell such as "4.5", "4,5" or "−1e2".
func (n *Numbers) Parse(cell string) (float64, error) {
	text := strings.Replace(strings.Replace(cell, "−", "-", 1), ",", ".", 1)
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || strings.Trim(text, "0123456789+-.eE") != "" {
		return 0, fmt.Errorf("%q is not a number", cell)
	}
	if n.comma == "" && strings.Contains(cell, ",") {
		n.comma = cell
	}
	if n.point == "" && strings.Contains(cell, ".") {
		n.point = cell
	}
	if n.point != "" && n.comma != "" {
		return 0, fmt.Errorf("%q and %q disagree on the decimal mark: use one, and no thousands separator", n.point, n.comma)
	}
	return value, nil
}
