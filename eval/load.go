package eval

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/discocat-go/discocat/eval/internal/catalogue"
	"github.com/discocat-go/discocat/internal/suggest"
)

// DataDir returns the data folder: DISCOCAT_DATA, or else a folder in the
// user's cache. Datasets are in its eval folder.
func DataDir() string { return catalogue.DataDir() }

// parts are the names that stand for a part of a dataset: the whole's name, a hyphen and the part.
var parts = strings.Fields(`ml2010-an ml2010-nn ml2010-vo sick-train sick-trial sick-test
	sick-entailment-train sick-entailment-trial sick-entailment-test sts3k-dev sts3k-test
	hyperlex-train hyperlex-val hyperlex-test wbless-val wbless-test`)

const (
	sickEntailment = "sick-entailment"   // SICK's file, read for its labels
	adversarial    = "sts3k-adversarial" // whose file lists lines of STS3k, from 0
)

// Names returns the names that [Load] knows.
func Names() []string {
	var names []string
	for _, d := range catalogue.Datasets {
		names = append(names, d.Name)
	}
	return slices.Concat(names, []string{sickEntailment}, parts, derivedNames)
}

// A MissingError says that a dataset needs a download. It is an [fs.ErrNotExist].
type MissingError struct {
	Name string // to give to "discocat fetch"
	Path string // where the file was expected
}

func (e *MissingError) Error() string {
	return fmt.Sprintf(`%s is not at %s: run "discocat fetch %[1]s"`, e.Name, e.Path)
}

func (e *MissingError) Unwrap() error { return fs.ErrNotExist }

// Load returns a dataset by one of the [Names], or by the path of a file for
// [Read]. It never downloads: if a named set or WordNet is absent, the error
// is an [fs.ErrNotExist] that says how to get it.
func Load(nameOrPath string) (*Dataset, error) {
	name := strings.ToLower(nameOrPath)
	_, published := catalogue.Find(name)
	switch {
	case name == adversarial:
		return loadAdversarial()
	case name == sickEntailment:
		data, err := publishedFile("sick")
		if err != nil {
			return nil, err
		}
		return reader{layouts: []layout{sickEntailmentLayout}}.read(bytes.NewReader(data), name)
	case published:
		data, err := publishedFile(name)
		if err != nil {
			return nil, err
		}
		return readPublished(data, name)
	case slices.Contains(derivedNames, name):
		d, err := loadDerived(name)
		if err == nil {
			d.RatingColumns = nil // of a file that no user sees
		}
		return d, err
	case slices.Contains(parts, name):
		hyphen := strings.LastIndexByte(name, '-')
		d, err := Load(name[:hyphen])
		if err != nil {
			return nil, err
		}
		return d.Select(name[hyphen+1:]), nil
	}
	return loadFile(nameOrPath)
}

// loadFile reads a file, and an exact copy of a published one as if by its name.
func loadFile(path string) (*Dataset, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%q is neither a file nor the name of a dataset%s", path, suggest.Hint(suggest.Closest(strings.ToLower(path), slices.Values(Names()), 3)))
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	const largestPublished = 8 << 20
	start, err := io.ReadAll(io.LimitReader(file, largestPublished))
	if err != nil {
		return nil, err
	}
	sum := checksum(start)
	i := slices.IndexFunc(catalogue.Datasets, func(d catalogue.Dataset) bool { return d.SHA256 == sum && d.Name != adversarial })
	if i < 0 {
		return Read(io.MultiReader(bytes.NewReader(start), file), path)
	}
	d, err := readPublished(start, catalogue.Datasets[i].Name)
	if err == nil {
		d.Name = path
	}
	return d, err
}

func publishedFile(name string) ([]byte, error) {
	published, _ := catalogue.Find(name)
	path := catalogue.Path(published.File)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, &MissingError{name, path}
	}
	if err == nil && checksum(data) != published.SHA256 {
		return nil, fmt.Errorf(`%s is not the published %s (its SHA-256 differs): run "discocat fetch %[2]s", or give the path to score it as it is`, path, name)
	}
	return data, err
}

// readPublished reads a published file, and adds what the file does not say of itself.
func readPublished(data []byte, name string) (*Dataset, error) {
	data = bytes.ToValidUTF8(data, []byte(" ")) // TREC has a stray byte between two words
	d, err := reader{layouts: layouts, published: true}.read(bytes.NewReader(data), name)
	if err != nil {
		return nil, err
	}
	switch name {
	case "elldis":
		d.Task = Disambiguation
	case "semantoneg", "hyperlex", "simverb-dev", "simverb-test":
		d.Note = madeFromWordNet
	case "sts3k":
		for i := range d.Items {
			if d.Items[i].Part = "test"; d.Items[i].Line%4 == 0 {
				d.Items[i].Part = "dev"
			}
		}
	}
	return d, nil
}

func loadAdversarial() (*Dataset, error) {
	d, err := Load("sts3k")
	if err != nil {
		return nil, err
	}
	data, err := publishedFile(adversarial)
	if err != nil {
		return nil, err
	}
	listed := map[string]bool{}
	for number := range strings.FieldsSeq(string(data)) {
		listed[number] = true
	}
	d.Name, d.Items = adversarial, slices.DeleteFunc(d.Items, func(item Item) bool { return !listed[strconv.Itoa(item.Line-1)] })
	return d, nil
}

func checksum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// Files returns the files that [Load] may read for these names and paths, so
// that a program can refuse to write over them.
func Files(namesOrPaths ...string) []string {
	files := slices.Clone(namesOrPaths)
	for _, published := range catalogue.Datasets {
		files = append(files, catalogue.Path(published.File))
	}
	return files
}
