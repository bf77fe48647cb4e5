package train

import (
	"os"
	"strconv"
	"strings"
)

var knobs = func() map[string]float64 {
	m := map[string]float64{}
	for _, f := range strings.Fields(os.Getenv("K")) {
		k, v, _ := strings.Cut(f, "=")
		m[k], _ = strconv.ParseFloat(v, 64)
	}
	return m
}()

func K(name string, d float64) float64 {
	if v, ok := knobs[name]; ok {
		return v
	}
	return d
}
