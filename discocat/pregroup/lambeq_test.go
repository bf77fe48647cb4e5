package pregroup_test

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/discocat-go/discocat/discocat/pregroup"
	"github.com/discocat-go/discocat/internal/testenv"
)

func TestLambeqAgreesWithItsOwnFiles(t *testing.T) {
	for name, c := range map[string]struct {
		types []string
		cups  []pregroup.Cup
	}{
		"dogs-chase-cats":     {[]string{"n", "n.r s n.l", "n"}, []pregroup.Cup{{0, 1}, {3, 4}}},
		"books-that-men-love": {[]string{"n", "n.r n n.ll s.l", "n", "n.r s n.l"}, []pregroup.Cup{{0, 1}, {3, 8}, {4, 7}, {5, 6}}},
	} {
		var words []pregroup.Word
		for i, text := range strings.Split(name, "-") {
			words = append(words, pregroup.Word{Text: text, Type: pregroup.MustType(c.types[i])})
		}
		d, errDiagram := pregroup.NewDiagram(words, c.cups)
		file, errFile := os.ReadFile(testenv.Data(t, "diagrams/"+name+".lambeq.json"))
		var want bytes.Buffer
		if errDiagram != nil || errFile != nil || json.Compact(&want, file) != nil {
			t.Fatal(errDiagram, errFile)
		}
		if got := d.Lambeq(); got != want.String()+"\n" {
			t.Errorf("%s:\n got %swant %s", name, got, &want)
		}
	}
}

func TestLambeqKeepsTextAsText(t *testing.T) {
	const text = "\"a\\\n\x00é"
	d, err := pregroup.NewDiagram([]pregroup.Word{{Text: text, Type: pregroup.MustType("n")}}, nil)
	var got struct {
		Layers []struct{ Box struct{ Name string } }
	}
	if err != nil || json.Unmarshal([]byte(d.Lambeq()), &got) != nil || got.Layers[0].Box.Name != text || strings.Count(d.Lambeq(), "\n") != 1 {
		t.Errorf("got %s, %v", d.Lambeq(), err)
	}
}
