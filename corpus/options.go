package corpus

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"

	"golang.org/x/text/encoding"
	"golang.org/x/text/language"

	"github.com/discocat-go/discocat/corpus/internal/format"
	"github.com/discocat-go/discocat/corpus/internal/shard"
	"github.com/discocat-go/discocat/internal/files"
)

// Options say how to read inputs. The zero value reads parsed input.
type Options struct {
	Parser    Parser            // needed for input that is not parsed yet
	Format    Format            // by default told from each file's contents
	TextField string            // of JSON Lines and tables; "text" by default
	Encoding  encoding.Encoding // of files without a byte-order mark; UTF-8 by default
	Stdin     io.Reader         // the input named "-"; os.Stdin by default

	// Language names that of all parsed input and triples, by a code such as "de". By default
	// they are told to be [English] or [Undetermined]. Raw text is English.
	Language string

	// SkipBadLines leaves out a line that would give a [*ParseError], and counts
	// it in [Summary.Skipped].
	SkipBadLines bool

	// MemoryLimit, in bytes, is kept by moving counts to disk. It leaves room for
	// garbage; pass it to [runtime/debug.SetMemoryLimit] too for a firm bound.
	// The default is [DefaultMemoryLimit].
	MemoryLimit int64

	// WorkDir is a folder for one job's work files. A count that failed or was
	// interrupted resumes from the inputs that it finished there. By default work
	// files go to the system's temporary folder, and nothing resumes.
	WorkDir string

	// Progress and Notify are called by one goroutine at a time. Notify is told
	// of the first files that are left out, the first skipped lines and resumed inputs.
	Progress func(Progress)
	Notify   func(message string)

	byLine bool // see [MapLines]
}

// A Format is a kind of corpus file.
type Format = format.Format

// The formats.
const (
	Auto      = format.Auto      // told from each file's contents
	CoNLLU    = format.CoNLLU    // parsed, in any language, with UD's labels or spaCy's
	Text      = format.Text      // plain text
	JSONLines = format.JSONLines // one JSON object a line, with a text field
	Wiki      = format.Wiki      // the output of WikiExtractor, as <doc> elements or JSON
	BNC       = format.BNC       // the XML edition of the British National Corpus
	Vertical  = format.Vertical  // one token a line, as in ukWaC and WaCkypedia
	Triples   = format.Triples   // subject, verb, object and an optional count
	Table     = format.Table     // CSV or TSV whose header names a column of texts
)

// ParseFormat returns the format with a name that its String method gives.
func ParseFormat(name string) (Format, error) { return format.Named(name) }

// The languages that are told without being named.
const (
	English      = format.English      // "en"
	Undetermined = format.Undetermined // "und": not English
)

// ParseLanguage returns the shortest ISO 639 code for one such as "deu" or "de-AT". It keeps "".
func ParseLanguage(code string) (string, error) {
	if code == "" {
		return "", nil
	}
	tag, err := language.Parse(code)
	if err != nil {
		return "", fmt.Errorf("unknown language %q: give an ISO 639 code such as en, de or grc, or und for any but English", code)
	}
	base, _, _ := tag.Raw()
	return base.String(), nil
}

// A ParseError reports a line that does not follow its format. It has the File,
// if that has a name, the Line, from 1, and the cause, Err.
type ParseError = format.ParseError

// Progress says how far reading is.
type Progress struct {
	File        string // the input in hand
	Done, Total int64  // bytes as stored; Total is 0 if an input's size is unknown
	Resumed     int64  // the part of Done that an earlier run did
	Ended       bool   // this is the last report, whether all was read or not
}

// Bounds of [Options.MemoryLimit].
const (
	DefaultMemoryLimit = shard.DefaultMemoryLimit // 2 GB
	MinMemoryLimit     = shard.MinMemoryLimit     // 128 MB
)

func (o *Options) notify(format string, args ...any) {
	if o.Notify != nil {
		o.Notify(fmt.Sprintf(format, args...))
	}
}

func (o *Options) forFormat() *format.Options {
	f := &format.Options{Format: o.Format, TextField: cmp.Or(o.TextField, "text"), SkipBadLines: o.SkipBadLines, ByLine: o.byLine}
	if o.Parser != nil {
		f.Parser = internalParser{o.Parser}
	}
	return f
}

// WorkDirFor returns a [Options.WorkDir] for the job that writes output: a folder
// beside it, which is never taken for part of a corpus.
func WorkDirFor(output string) string {
	return filepath.Join(filepath.Dir(output), files.WorkPrefix+filepath.Base(output))
}
