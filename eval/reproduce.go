package eval

import (
	"fmt"
	"math"
	"slices"

	"github.com/discocat-go/discocat/discocat"
)

// A Comparison sets a published table beside our figures for it.
type Comparison struct {
	Title string `json:"title"`
	Note  string `json:"note"`  // how the two experiments differ
	Scale string `json:"scale"` // of Published and Ours
	Rows  []Row  `json:"rows"`
}

// A Row is one published figure and ours.
type Row struct {
	Label     string      `json:"label"`
	Published float64     `json:"published"`
	Ours      float64     `json:"ours"`
	CI        *[2]float64 `json:"ci"` // the 95% interval of Ours; nil for people

	// Covered is how many of the Items our composer could compose; both are 0 for people.
	Covered int `json:"covered,omitempty"`
	Items   int `json:"items,omitempty"`

	// The mean similarities of the High and the Low items, where they were published.
	PublishedHighLow *[2]float64 `json:"published_high_low,omitempty"`
	HighLow          *[2]float64 `json:"high_low,omitempty"`
}

// people labels the row of the judges' own agreement.
const people = "people"

// A claim is a published figure for a composer, or for people.
type claim struct {
	composer, printedAs string
	value               float64
	highLow             *[2]float64
}

// Reproduce compares a model with the published results: those of
// [ReproduceDisambiguation], then those of [ReproduceDefinitions].
func Reproduce(m *discocat.Model) ([]Comparison, error) {
	first, err := ReproduceDisambiguation(m)
	if err != nil {
		return nil, err
	}
	second, err := ReproduceDefinitions(m)
	return append(first, second...), err
}

// ReproduceDisambiguation compares a model's scores on GS2011 with Table 1 and
// footnote 1 of Kartsaklis, Sadrzadeh and Pulman (2012), and with the table in
// Phong Le's slides on Grefenstette and Sadrzadeh (2011).
func ReproduceDisambiguation(m *discocat.Model) ([]Comparison, error) {
	return Scorer{}.ReproduceDisambiguation(m)
}

// ReproduceDisambiguation is the function of that name with options.
func (s Scorer) ReproduceDisambiguation(m *discocat.Model) ([]Comparison, error) {
	table, err := s.scoreByName(m, "gs2011", discocat.CopyObject, discocat.CopySubject, discocat.VerbOnly,
		discocat.Add, discocat.Multiply, discocat.Relational, discocat.Kronecker)
	if err != nil {
		return nil, err
	}
	note := "The dataset is the same. " + corpusNote(m)
	relational := table[slices.IndexFunc(table, func(r Result) bool { return r.Composer == discocat.Relational.Name() })]
	footnote := note + " The paper finds relational and copy-object not significantly different"
	if test := relational.Versus; test != nil {
		footnote += fmt.Sprintf("; for us the difference is %.3f, p = %.3f", test.Difference, test.P)
	}
	return []Comparison{
		table.compare("Table 1: verb disambiguation", note+" Our figure for people is the mean ρ between two judges.",
			claim{people, "Upper-bound", 0.620, nil},
			claim{"add", "ADDTV", 0.050, nil},
			claim{"multiply", "MULTP", 0.163, nil},
			claim{"copy-subject", "CPSBJ", 0.143, nil},
			claim{"copy-object", "CPOBJ", 0.172, nil}),
		table.compare("Footnote 1: models in N ⊗ N", footnote+".",
			claim{"relational", "2011a", 0.21, nil},
			claim{"relational", "their own run", 0.195, nil},
			claim{"kronecker", "2011b", 0.28, nil}),
		table.compare("The slides: Grefenstette and Sadrzadeh (2011)", note,
			claim{"verb", "Baseline", 0.16, &[2]float64{0.47, 0.44}},
			claim{"add", "Add", 0.05, &[2]float64{0.90, 0.90}},
			claim{"multiply", "Multiply", 0.17, &[2]float64{0.67, 0.59}},
			claim{"relational", "Categorical", 0.21, &[2]float64{0.73, 0.72}},
			claim{people, "UpperBound", 0.62, &[2]float64{4.80, 2.49}}),
	}, nil
}

// ReproduceDefinitions compares a model's accuracy on the definition task with
// Table 3 of Kartsaklis, Sadrzadeh and Pulman (2012). It needs WordNet.
func ReproduceDefinitions(m *discocat.Model) ([]Comparison, error) {
	return Scorer{}.ReproduceDefinitions(m)
}

// ReproduceDefinitions is the function of that name with options.
func (s Scorer) ReproduceDefinitions(m *discocat.Model) ([]Comparison, error) {
	table, err := s.scoreByName(m, "definitions", discocat.CopyObject, discocat.Multiply, discocat.Add, HeadWord)
	if err != nil {
		return nil, err
	}
	note := "The data differ: the paper's definitions, from two Oxford dictionaries, are not available, " +
		"and ours are a set of the same size made from WordNet. " + corpusNote(m)
	part := func(name string, copyObject, multiply, add, cont float64) Comparison {
		results := slices.DeleteFunc(slices.Clone(table), func(r Result) bool { return r.Dataset != "definitions-"+name || r.Metric != Accuracy })
		return results.compare("Table 3: definitions of "+name, note,
			claim{"copy-object", "CpObj", copyObject, nil},
			claim{"multiply", "MULTP", multiply, nil},
			claim{"add", "ADDT", add, nil},
			claim{"head-word", "CONT", cont, nil})
	}
	return []Comparison{part("nouns", 0.24, 0.22, 0.17, 0.09), part("verbs", 0.28, 0.30, 0.25, 0.07)}, nil
}

func (s Scorer) scoreByName(m *discocat.Model, name string, composers ...discocat.Composer) (Table, error) {
	d, err := Load(name)
	if err != nil {
		return nil, err
	}
	return s.Score(m, d, composers...)
}

// PrunedPaper returns the paper preset with the pruning of the built-in paper model, in proportion
// to a corpus of so many words. Unpruned, a triple of two rare names can outweigh the rest of a verb.
func PrunedPaper(words int64) discocat.Settings {
	const builtinWords, minCount, minPairCount = 80.6e6, 200, 2
	share, s := float64(words)/builtinWords, discocat.Paper()
	s.MinCount, s.MinPairCount = int(math.Round(minCount*share)), int(math.Round(minPairCount*share))
	return s
}

func corpusNote(m *discocat.Model) string {
	info := m.Info()
	model := "the preset " + info.Settings.Preset
	if info.Pruned && info.Settings.MinCount > 1 {
		model += fmt.Sprintf(", pruned of the words seen fewer than %d times", info.Settings.MinCount)
	} else if info.Pruned {
		model += ", pruned"
	}
	return fmt.Sprintf("The corpus differs: theirs is the British National Corpus (100M words), and ours has %.1fM words (%s).",
		float64(info.Words)/1e6, model)
}

func (t Table) compare(title, note string, claims ...claim) Comparison {
	c := Comparison{Title: title, Note: note, Scale: t[0].Scale()}
	for _, claim := range claims {
		row := Row{Label: claim.composer + " (" + claim.printedAs + ")", Published: claim.value, PublishedHighLow: claim.highLow}
		var high, low *float64
		if claim.composer == people {
			human := t[0].Human
			row.Ours, high, low = *human.Pairwise, human.High, human.Low
		} else {
			r := t[slices.IndexFunc(t, func(r Result) bool { return r.Composer == claim.composer })]
			row.Ours, row.CI, high, low = r.Score, r.CI, r.High, r.Low
			row.Covered, row.Items = r.Covered, r.Items
		}
		if claim.highLow != nil {
			row.HighLow = &[2]float64{*high, *low}
		}
		c.Rows = append(c.Rows, row)
	}
	if slices.ContainsFunc(c.Rows, func(row Row) bool { return row.Covered < row.Items }) {
		c.Note += " Our model does not cover every item, and one that it cannot compose scores 0."
	}
	return c
}

// Sheet lays the comparison out for reading.
func (c Comparison) Sheet() Sheet {
	s := Sheet{Title: c.Title + " (" + c.Scale + ")", Header: []string{"model", "published", "ours", "95% CI", "covered"}, Notes: []string{c.Note}}
	for i, row := range c.Rows {
		cells := []string{row.Label, decimal(&row.Published), decimal(&row.Ours), interval(row.CI), ""}
		if row.Items > 0 {
			cells[4] = fmt.Sprintf("%d of %d", row.Covered, row.Items)
		}
		if row.HighLow != nil && row.PublishedHighLow != nil {
			if i == 0 {
				s.Header = append(s.Header, "published High / Low", "our High / Low")
			}
			for _, pair := range []*[2]float64{row.PublishedHighLow, row.HighLow} {
				cells = append(cells, fmt.Sprintf("%.2f / %.2f", pair[0], pair[1]))
			}
		}
		s.Rows = append(s.Rows, cells)
	}
	return s
}

// String returns the comparison as aligned text.
func (c Comparison) String() string { return c.Sheet().String() }
