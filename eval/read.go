package eval

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/eval/internal/records"
	"github.com/discocat-go/discocat/internal/sheet"
)

// Read reads a dataset in any of the layouts of docs/evaluation.md, which it
// recognises from the content. Errors begin with name and give the line.
func Read(r io.Reader, name string) (*Dataset, error) { return reader{layouts: layouts}.read(r, name) }

// A reader reads files in some layouts.
type reader struct {
	layouts []layout

	// published keeps a repeated pair as two items if the file names no judges, so that a set
	// has the size that its authors give.
	published bool
}

func (rd reader) read(r io.Reader, name string) (*Dataset, error) {
	d, err := rd.dataset(r)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	d.Name = name
	return d, nil
}

func (rd reader) dataset(r io.Reader) (*Dataset, error) {
	p, rows, err := rd.table(r)
	if err != nil {
		return nil, err
	}
	p.rowIsItem = p.rowIsItem || rd.published && p.judge < 0
	b := builder{plan: p, dataset: &Dataset{Task: p.task, Columns: p.present(p.names)}, index: map[string]int{}}
	if !rd.published {
		b.dataset.RatingColumns = p.ratingNames
	}
	if p.task == WordOrder {
		for _, column := range p.more {
			b.dataset.Columns = append(b.dataset.Columns, p.header[column])
		}
	}
	if rows, err = p.data(rows); err != nil {
		return nil, err
	}
	for _, row := range rows {
		if err := b.add(row); err != nil {
			return nil, row.Errorf("%w", err)
		}
	}
	return b.dataset, cmp.Or(b.doubtRatings(), b.dataset.check(), b.doubtDefinitions())
}

// table returns a file's plan, and its rows below the header.
func (rd reader) table(r io.Reader) (*plan, []sheet.Row, error) {
	lines, err := sheet.Lines(r)
	if err != nil {
		return nil, nil, err
	}
	header, rows, err := records.Table(lines)
	if err != nil {
		return nil, nil, err
	}
	if header != nil {
		p, err := fromHeader(header, rd.layouts)
		if p == nil {
			return nil, nil, cmp.Or(err, errUnknownLayout)
		}
		return p, rows, nil
	}
	p, err := recognise(lines, rd.layouts)
	if err != nil {
		return nil, nil, err
	}
	for row, err := range sheet.Rows(lines, p.first, p.separator) {
		if err != nil {
			return nil, nil, err
		}
		rows = append(rows, row)
	}
	return p, rows, nil
}

// data drops the comments, and the header where it comes again because two files were joined.
// A labelled text may begin with # too: such a row is data if another row has its label.
func (p *plan) data(rows []sheet.Row) (data []sheet.Row, err error) {
	label, labels := -1, map[string]bool{}
	if i := slices.Index(p.names, "label"); i >= 0 && p.cells[i] > 0 {
		label = p.cells[i]
	}
	for _, row := range rows {
		if !isComment(row.Cells) {
			labels[labelKey(row.Cell(label))] = true
		}
	}
	for _, row := range rows {
		switch {
		case slices.Equal(row.Cells, p.header), isComment(row.Cells) && row.Cell(label) == "":
		case isComment(row.Cells) && !labels[labelKey(row.Cell(label))]:
			return nil, row.Errorf("this is a comment, or the only text labelled %q: remove the line, or its #", row.Cell(label))
		default:
			data = append(data, row)
		}
	}
	return data, nil
}

// present returns those of a layout's values whose column is in the file.
func (p *plan) present(values []string) (kept []string) {
	for i, value := range values {
		if i >= len(p.cells) || p.cells[i] >= 0 {
			kept = append(kept, value)
		}
	}
	return kept
}

// A builder gathers rows into items.
type builder struct {
	*plan
	dataset *Dataset
	index   map[string]int // of each item, by its phrases
	classes classes
	numbers sheet.Numbers
	values  []float64 // the ratings, in the order of the file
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
	if b.task == WordOrder {
		for _, column := range b.more {
			cells = append(cells, row.Cell(column))
		}
	}
	item, err := b.itemOf(cells, row.Line)
	if err != nil {
		return err
	}
	if b.rated() {
		ratings, err := b.ratingsOf(row)
		item.Ratings = append(item.Ratings, ratings...)
		return err
	}
	for _, column := range b.more {
		if b.task == Definition && row.Cell(column) != "" {
			cells[len(cells)-1] = row.Cell(column)
			if _, err := b.itemOf(cells, row.Line); err != nil {
				return err
			}
		}
	}
	return nil
}

// itemOf returns the item that these cells make, adding it if it is new.
func (b *builder) itemOf(cells []string, line int) (*Item, error) {
	item, err := b.item(cells)
	if err != nil {
		return nil, err
	}
	key := strings.ToLower(item.A.Text + "\t" + item.B.Text + "\t" + item.Part)
	i, seen := b.index[key]
	if !seen || b.rowIsItem {
		if item.Label != "" {
			class := b.classes.number(item.Label)
			item.Label = b.classes.names[class]
		}
		item.Fields, item.Line = b.present(cells), line
		i = len(b.dataset.Items)
		b.index[key] = i
		b.dataset.Items = append(b.dataset.Items, item)
	}
	return &b.dataset.Items[i], nil
}

// doubtRatings refuses a column that was only guessed to be the ratings, if it counts the rows or
// has only large whole numbers.
func (b *builder) doubtRatings() error {
	if !b.guessed || len(b.values) < 2 {
		return nil
	}
	counting, large := len(b.ratings) == 1 && len(b.values) > 2, true
	for i, value := range b.values {
		counting = counting && value == math.Trunc(b.values[0])+float64(i)
		large = large && value > 100 && value == math.Trunc(value)
	}
	if counting || large || len(b.ratings) == 1 && isIdentifier(sheet.Key(b.ratingNames[0])) {
		return fmt.Errorf(`the column %q looks like row numbers or IDs: call the ratings "rating", or "rating1", "rating2" and so on`, b.ratingNames[0])
	}
	return nil
}

// doubtDefinitions refuses two columns without a header that do not look like terms and definitions.
func (b *builder) doubtDefinitions() error {
	if b.task != Definition || b.header != nil {
		return nil
	}
	if items := b.dataset.Items; len(items) > 0 && isOurColumn(items[0].Fields[0]) && isOurColumn(items[0].Fields[1]) {
		return errUnknownLayout
	}
	distinct := map[string]bool{}
	for _, item := range b.dataset.Items {
		distinct[labelKey(item.B.Text)] = true
	}
	if 3*len(distinct) <= 2*len(b.dataset.Items) {
		return errors.New(`the second column repeats itself, as labels do: add the header "text" and "label", or "term" and "definition"`)
	}
	return nil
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
			if b.guessed {
				err = fmt.Errorf(`%w; pairs with labels need the header "premise,hypothesis,label"`, err)
			}
			return nil, fmt.Errorf("the rating %w", err)
		}
		if len(b.ratings) > 1 {
			rating.Judge = b.header[column]
		}
		ratings, b.values = append(ratings, rating), append(b.values, rating.Value)
	}
	if ratings == nil {
		return nil, errors.New("the rating is missing")
	}
	return ratings, nil
}
