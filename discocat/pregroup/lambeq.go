package pregroup

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Lambeq returns the words and cups as one line of JSON, for lambeq's Diagram.from_json. Each
// word is a plain state of its type, whatever its inside. As each layer lists all the wires
// beside its box, the text grows with the square of the phrase's length.
func (d *Diagram) Lambeq() string {
	var text strings.Builder
	simples := lambeqSimples(d.ports())
	fmt.Fprintf(&text, `{"entity":"Diagram","dom":%s,"cod":%s,"layers":[`, lambeqType(nil), lambeqType(lambeqSimples(d.Type())))
	separator := ""
	layer := func(left, right []string, box string) {
		fmt.Fprintf(&text, `%s{"entity":"Layer","left":%s,"right":%s,"box":%s}`, separator, lambeqType(left), lambeqType(right), box)
		separator = ","
	}
	port := 0
	for _, w := range d.Words {
		layer(simples[:port], nil, fmt.Sprintf(`{"entity":"Word","name":%s,"cod":%s,"z":0}`, jsonString(w.Text), lambeqType(simples[port:port+len(w.Type)])))
		port += len(w.Type)
	}
	// In the order of their right ends, each cup joins neighbours among the wires that are left.
	for done, c := range slices.SortedFunc(slices.Values(d.Cups), func(a, b Cup) int { return a.Right - b.Right }) {
		right := c.Right - 2*done
		layer(simples[:right-1], simples[right+1:], fmt.Sprintf(`{"entity":"Cup","is_reversed":false,"left":%s,"right":%s}`, simples[right-1], simples[right]))
		simples = slices.Delete(simples, right-1, right+1)
	}
	text.WriteString(`],"category":"grammar"}` + "\n")
	return text.String()
}

func lambeqSimples(t Type) []string {
	simples := make([]string, len(t))
	for i, s := range t {
		simples[i] = fmt.Sprintf(`{"entity":"Ty","name":%s,"objects":[],"z":%d}`, jsonString(s.Atom), s.Adjoint)
	}
	return simples
}

// lambeqType returns a product, which lambeq never makes of one type alone.
func lambeqType(simples []string) string {
	if len(simples) == 1 {
		return simples[0]
	}
	return `{"entity":"Ty","name":null,"objects":[` + strings.Join(simples, ",") + `],"z":0}`
}

func jsonString(s string) []byte {
	quoted, _ := json.Marshal(s) // no string fails
	return quoted
}
