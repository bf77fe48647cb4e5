package eval

import (
	"fmt"
	"os"
	"strings"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/eval/internal/catalogue"
	"github.com/discocat-go/discocat/eval/internal/derive"
	"github.com/discocat-go/discocat/eval/wordnet"
)

// derivedNames are the datasets that are made on demand, by the rules of package derive.
var derivedNames = strings.Fields(`definitions definitions-dev verbs-dev verbs-nouns-dev sentences-dev word-order word-order-dev
	glosses-train antonyms-train contrasts-train`)

// definitionsSHA256 freezes the test set of the definition task. WordNet 3.0 and 3.1 both give it.
const definitionsSHA256 = "64a157068208c867c82b002e8a110526ecb4732efff983fa6a8aec782d61441d"

func loadDerived(name string) (*Dataset, error) {
	w, err := wordnet.Find()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	table, err := deriveTable(name, w)
	if err != nil {
		return nil, err
	}
	d, err := Read(strings.NewReader(table), name)
	if err != nil {
		return nil, err
	}
	d.FromWordNet = name != "sentences-dev" // which uses WordNet only to lemmatise
	return d, nil
}

func deriveTable(name string, w *wordnet.WordNet) (string, error) {
	var test, dev string
	switch strings.TrimSuffix(name, "-dev") {
	case "glosses-train":
		return derive.Glosses(w), nil
	case "antonyms-train":
		return derive.Antonyms(w), nil
	case "contrasts-train":
		return derive.Contrasts(w), nil
	case "verbs":
		dev, _ = derive.Verbs(w)
	case "verbs-nouns":
		_, dev = derive.Verbs(w)
	case "sentences":
		sick, err := Load("sick-train")
		if err != nil {
			return "", err
		}
		var pairs []derive.RatedPair
		for _, item := range sick.Items {
			pairs = append(pairs, derive.RatedPair{A: item.A.Text, B: item.B.Text, Rating: item.Mean()})
		}
		dev = derive.Sentences(w, pairs)
	case "word-order":
		treebank, err := readTreebank()
		if err != nil {
			return "", err
		}
		test, dev = derive.WordOrder(w, treebank)
	case "definitions":
		if test, dev = derive.Definitions(w); checksum([]byte(test)) != definitionsSHA256 {
			return "", fmt.Errorf("WordNet %s in %s does not give the frozen definition task: set WNSEARCHDIR to an unchanged WordNet 3.0 or 3.1", w.Version, w.Dir)
		}
	}
	if strings.HasSuffix(name, "-dev") {
		return dev, nil
	}
	return test, nil
}

// readTreebank reads the English Web Treebank from the data folder, compressed or not.
func readTreebank() (treebank []corpus.Sentence, err error) {
	for _, part := range []string{"train", "dev", "test"} {
		file := "ud/en_ewt-ud-" + part + ".conllu"
		path := catalogue.Path(file + ".zst")
		if _, err := os.Stat(path); err != nil {
			path = catalogue.Path(file)
		}
		if _, err := os.Stat(path); err != nil {
			return nil, &MissingError{"ud-ewt", path}
		}
		sentences, err := corpus.ReadFile(path)
		if err != nil {
			return nil, err
		}
		treebank = append(treebank, sentences...)
	}
	return treebank, nil
}
