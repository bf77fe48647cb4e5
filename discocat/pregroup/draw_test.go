package pregroup_test

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/discocat-go/discocat/discocat/pregroup"
	"github.com/discocat-go/discocat/internal/testenv"
)

// svgText checks that svg is well formed and has only drawing elements, and returns its texts.
func svgText(t rapid.TB, svg string) (texts []string) {
	elements := strings.Fields("svg title style g rect path polygon circle text tspan")
	for decoder := xml.NewDecoder(strings.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return texts
		} else if err != nil {
			t.Fatalf("%v in\n%s", err, svg)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if !slices.Contains(elements, token.Name.Local) {
				t.Fatalf("element %s in\n%s", token.Name.Local, svg)
			}
		case xml.CharData:
			texts = append(texts, string(token))
		}
	}
}

func TestMarkupStaysText(t *testing.T) {
	const word, atom = `</text><script>&"\input{x}%$`, `<b>}`
	d, err := pregroup.NewDiagram([]pregroup.Word{
		{Text: word, Type: pregroup.Type{{Atom: atom}}},
		{Text: "a\x00\n\x1b[2J\xff", Type: pregroup.MustType("n")},
	}, nil)
	if err != nil {
		t.Fatal(err)
	}
	if texts := svgText(t, d.SVG()); !slices.Contains(texts, word) || !slices.Contains(texts, atom) {
		t.Errorf("SVG has the texts %q", texts)
	}
	if tikz := d.TikZ(); !strings.Contains(tikz, `\&"\textbackslash{}input\{x\}\%\$`) || !strings.Contains(tikz, `\textless{}b\textgreater{}\}`) {
		t.Errorf("TikZ is not escaped:\n%s", tikz)
	}
	if text := d.Text(); strings.ContainsAny(text, "\x00\x1b") {
		t.Errorf("control characters in %q", text)
	}
}

func TestACopyIsDrawnThroughADot(t *testing.T) {
	n := pregroup.MustType("n")
	d, err := pregroup.NewDiagram([]pregroup.Word{{Text: "tea", Type: n}, {Text: "tea", Type: n, Original: 1}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	const want = ` tea    [tea]
  │
  ●───────╮
  │       │
 ━┯━     ━┯━
  n       n
  │       │
`
	if d.Text() != want || strings.Count(d.SVG(), "<circle") != 1 || strings.Count(d.TikZ(), "circle[") != 1 {
		t.Errorf("got\n%v\n%s\n%s", d, d.SVG(), d.TikZ())
	}
	if _, err := pregroup.NewDiagram([]pregroup.Word{{Text: "tea", Type: n, Original: 1}}, nil); err == nil {
		t.Error("a word is its own copy")
	}
}

func TestAnyWiringIsDrawn(t *testing.T) {
	word := rapid.Custom(func(t *rapid.T) pregroup.Word {
		w := pregroup.Word{Text: rapid.StringN(0, 6, -1).Draw(t, "text"), Type: types(0, 5).Draw(t, "type")}
		if n := len(w.Type); n > 0 && rapid.Bool().Draw(t, "inside") {
			w.Inside = &pregroup.Inside{Ports: rapid.SliceOfN(rapid.IntRange(0, n-1), n, n).Draw(t, "ports")}
			if rapid.Bool().Draw(t, "box") {
				w.Inside.Box = &pregroup.Box{Legs: rapid.SliceOfN(rapid.SampledFrom(w.Inside.Ports), 0, 3).Draw(t, "legs")}
			}
		}
		return w
	})
	testenv.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(word, 0, 4).Draw(t, "words")
		for i := range words {
			words[i].Original = rapid.IntRange(0, i).Draw(t, "original")
		}
		chart, err := pregroup.Reduce(words, nil)
		if failure, ok := errors.AsType[*pregroup.ReductionError](err); ok {
			chart, err = pregroup.Reduce(words, failure.Left)
		}
		if err != nil {
			t.Fatal(err)
		}
		d := chart.First()
		n := d.Simplify()
		for _, forms := range [][3]string{{d.SVG(), d.TikZ(), d.Text()}, {n.SVG(), n.TikZ(), n.Text()}} {
			svgText(t, forms[0])
			if a, b := strings.Count(forms[0], "<polygon"), strings.Count(forms[1], "-- cycle;"); a != len(n.Boxes) || b != a {
				t.Fatalf("%d triangles in SVG and %d in TikZ for %d tensors:\n%s", a, b, len(n.Boxes), forms[2])
			}
		}
	})
}
