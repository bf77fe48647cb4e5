package eval

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/internal/sheet"
)

// Read reads a dataset in any of the layouts of docs/evaluation.md, which it
// recognises from the content. Errors begin with name and give the line.
func Read(r io.Reader, name string) (*Dataset, error) {
	d, err := read(r)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	d.Name = name
	return d, nil
}

func read(r io.Reader) (*Dataset, error) {
	lines, err := sheet.Lines(r)
	if err != nil {
		return nil, err
	}
	p, err := recognise(lines)
	if err != nil {
		return nil, err
	}
	b := builder{plan: p, dataset: &Dataset{Task: p.task, Columns: p.present(p.names)}, index: map[string]int{}}
	for row, err := range sheet.Rows(lines, p.first, p.separator) {
		if err != nil {
			return nil, err
		}
		// A comment, or the header again where two files were joined.
		if isComment(row.Cells) || slices.Equal(row.Cells, p.header) {
			continue
		}
		if err := b.add(row); err != nil {
			return nil, row.Errorf("%w", err)
		}
	}
	return b.dataset, b.dataset.check()
}

// present returns those of a layout's values whose column is in the file.
func (p *plan) present(values []string) (kept []string) {
	for i, value := range values {
		if p.cells[i] >= 0 {
			kept = append(kept, value)
		}
	}
	return kept
}

// A builder gathers rows into items.
type builder struct {
	*plan
	dataset *Dataset
	index   map[string]int // of each item, by its cells
	numbers sheet.Numbers
}

func (b *builder) add(row sheet.Row) error {
	if b.width > 0 && len(row.Cells) > b.width {
		return fmt.Errorf("%d cells where %d are expected: does a cell contain the separator %q?", len(row.Cells), b.width, b.separator)
	}
	cells := make([]string, len(b.cells))
	for i, column := range b.cells {
		cells[i] = row.Cell(column)
		if column >= 0 && cells[i] == "" && b.names[i] != "pos" {
			return fmt.Errorf("the %s is missing", b.names[i])
		}
	}
	item, err := b.itemOf(cells)
	if err != nil {
		return err
	}
	for _, column := range b.more {
		if cells[len(cells)-1] = row.Cell(column); row.Cell(column) != "" {
			if _, err := b.itemOf(cells); err != nil {
				return err
			}
		}
	}
	if !b.task.rated() {
		return nil
	}
	ratings, err := b.ratingsOf(row)
	item.Ratings = append(item.Ratings, ratings...)
	return err
}

// itemOf returns the item that has these cells, adding it if it is new.
func (b *builder) itemOf(cells []string) (*Item, error) {
	key := strings.ToLower(strings.Join(cells, "\t"))
	i, seen := b.index[key]
	if !seen || b.rowIsItem {
		item, err := b.item(cells)
		if err != nil {
			return nil, err
		}
		item.Fields = b.present(cells)
		i = len(b.dataset.Items)
		b.index[key] = i
		b.dataset.Items = append(b.dataset.Items, item)
	}
	return &b.dataset.Items[i], nil
}

func (b *builder) ratingsOf(row sheet.Row) (ratings []Rating, err error) {
	rating := Rating{Judge: strings.ToLower(row.Cell(b.judge))}
	switch class := row.Cell(b.class); strings.ToLower(class) {
	case "high":
		rating.Class = High
	case "low":
		rating.Class = Low
	default:
		if b.class >= 0 {
			return nil, fmt.Errorf("the class %q is not HIGH or LOW", class)
		}
	}
	for _, column := range b.ratings {
		if row.Cell(column) == "" {
			continue
		}
		if rating.Value, err = b.numbers.Parse(row.Cell(column)); err != nil {
			return nil, fmt.Errorf("the rating %w", err)
		}
		if len(b.ratings) > 1 {
			rating.Judge = b.header[column]
		}
		ratings = append(ratings, rating)
	}
	if ratings == nil {
		return nil, errors.New("the rating is missing")
	}
	return ratings, nil
}
