package eval

import (
	"fmt"
	"slices"
	"strings"
)

// classes numbers labels in the order of their appearance. Those that differ only in case, in the space
// around them or in a final ".0" are one class: a spreadsheet saves True as TRUE, and pandas 1 as 1.0.
type classes struct {
	names   []string // each in its first spelling
	numbers map[string]int
}

func labelKey(label string) string {
	return strings.TrimSuffix(strings.ToLower(strings.TrimSpace(label)), ".0")
}

func (c *classes) number(label string) int {
	n, seen := c.numbers[labelKey(label)]
	if !seen {
		if c.numbers == nil {
			c.numbers = map[string]int{}
		}
		n = len(c.names)
		c.numbers[labelKey(label)], c.names = n, append(c.names, strings.TrimSpace(label))
	}
	return n
}

// Labels returns the classes that a classifier could learn from the dataset, in alphabetical
// order. It is an error if there are not at least two.
func (d *Dataset) Labels() ([]string, error) {
	if err := d.check(); err != nil {
		return nil, fmt.Errorf("%s: %w", d.Name, err)
	}
	if !d.Labelled() {
		return nil, fmt.Errorf("%s has no labels", d.Name)
	}
	var c classes
	for _, item := range d.Items {
		c.number(item.Label)
	}
	if len(c.names) == 1 {
		return nil, fmt.Errorf("%s: every label from %s to %s is %q, and training needs at least two classes",
			d.Name, d.place(0), d.place(len(d.Items)-1), c.names[0])
	}
	return slices.Sorted(slices.Values(c.names)), nil
}

// LabelIndexes returns the place of each item's label among a classifier's labels. One that is
// not among them is an error that gives its line.
func (d *Dataset) LabelIndexes(labels []string) ([]int, error) {
	places := map[string]int{}
	for i, label := range labels {
		places[labelKey(label)] = i
	}
	indexes := make([]int, len(d.Items))
	for i, item := range d.Items {
		var known bool
		if indexes[i], known = places[labelKey(item.Label)]; !known {
			return nil, fmt.Errorf("%s: %w", d.Name, fmt.Errorf("%s: the label %q is not one that training had: %s", d.place(i), item.Label, some(labels)))
		}
	}
	return indexes, nil
}

// Entailed reports for each item whether its label is true, entailment, yes or 1. It is an error
// if all are or none is, or if 1 is one of three classes, which datasets number in different ways.
func (d *Dataset) Entailed() ([]bool, error) {
	var c classes
	entailed, numbered := make([]bool, len(d.Items)), false
	for i, item := range d.Items {
		c.number(item.Label)
		switch labelKey(item.Label) {
		case "true", "entailment", "yes":
			entailed[i] = true
		case "1":
			entailed[i], numbered = true, true
		}
	}
	switch {
	case !slices.Contains(entailed, true) || !slices.Contains(entailed, false):
		return nil, fmt.Errorf("some labels, but not all, must be true, entailment, yes or 1, and these are %s", some(c.names))
	case numbered && len(c.names) > 2:
		return nil, fmt.Errorf(`of the labels %s, 1 need not be entailment: write them as words or, if they are grades, call their column "rating"`, some(c.names))
	}
	return entailed, nil
}

// some lists the first few words.
func some(words []string) string {
	const shown = 8
	if len(words) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(words[:shown], ", "), len(words)-shown)
	}
	return strings.Join(words, ", ")
}
