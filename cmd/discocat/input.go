package main

import (
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/corpus/english"
	"github.com/discocat-go/discocat/internal/option"
	"github.com/discocat-go/discocat/internal/store"
)

const inputHelp = `An INPUT is a file, a folder, or - for standard input. It holds English text
(plain, JSON Lines, CSV or TSV, WikiExtractor's output, BNC XML or ukWaC's vertical
format), CoNLL-U in any language, WaCkypedia, a table of triples, or the counts that
"discocat count" wrote. It may be in gzip, bzip2, zstd, zip or tar.`

// inputFlags adds the flags that say how to read a corpus. The function that it
// returns gives the options for a job that writes output, beside which the work
// files go; "" is for a job with no output file.
func inputFlags(cmd *cobra.Command) func(output string) (corpus.Options, error) {
	flags := cmd.Flags()
	format := flags.String("format", "auto", "conllu, text, jsonl, wiki, bnc, vertical, triples or table; auto tells it from each file")
	field := flags.String("text-field", "text", "the field of JSON Lines, or the column of a table, that holds the text")
	encoding := flags.String("encoding", "utf-8", "the encoding of text without a byte-order mark, such as latin1")
	skip := flags.Bool("skip-bad-lines", false, "leave out malformed lines, and count them")
	memory := memoryFlag(cmd)
	return func(output string) (corpus.Options, error) {
		o, err := memory(output)
		if err != nil {
			return o, err
		}
		o.Parser, o.TextField, o.SkipBadLines, o.Stdin = english.Default(), *field, *skip, cmd.InOrStdin()
		if o.Encoding, err = htmlindex.Get(*encoding); err != nil {
			return o, fmt.Errorf("unknown encoding %q: try utf-8, latin1 or utf-16le", *encoding)
		}
		if name, _ := htmlindex.Name(o.Encoding); name == "utf-8" {
			o.Encoding = nil // its decoder would hide bad bytes
		}
		if language := flags.Lookup("language"); language != nil {
			if o.Language, err = corpus.ParseLanguage(language.Value.String()); err != nil {
				return o, err
			}
		}
		o.Format, err = corpus.ParseFormat(*format)
		return o, err
	}
}

// languageFlag adds to inputFlags the flag of a job that records a language.
func languageFlag(cmd *cobra.Command) {
	cmd.Flags().String("language", "", "the language of parsed input, such as de; by default English or not is told from its words")
}

// memoryFlag is the part of inputFlags that a job which reads only counts needs.
func memoryFlag(cmd *cobra.Command) func(output string) (corpus.Options, error) {
	memory := cmd.Flags().String("memory", "2GB", "the memory limit, such as 500MB; what does not fit goes to disk")
	return func(output string) (o corpus.Options, err error) {
		if o.MemoryLimit, err = parseSize(*memory); err != nil {
			return o, err
		}
		// The runtime does not count the program's own code and data.
		const program = 32 << 20
		debug.SetMemoryLimit(max(o.MemoryLimit, corpus.MinMemoryLimit)/10*9 - program)
		if output != "" && !store.IsStream(output) {
			o.WorkDir = corpus.WorkDirFor(output)
		}
		bar := &progress{to: cmd.ErrOrStderr()}
		if o.Notify = bar.notify; isTerminal(bar.to) {
			o.Progress = bar.update
		}
		return o, nil
	}
}

// parseSize reads a size such as 1.5GB. Each unit is 1024 of the one before.
func parseSize(text string) (int64, error) {
	number, unit := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(text), "B"), "I"), 1.0
	if i := strings.IndexAny(number, "KMGT"); i >= 0 && i == len(number)-1 {
		number, unit = number[:i], float64(int64(1)<<(10+10*strings.IndexByte("KMGT", number[i])))
	}
	size, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if size *= unit; err != nil || !(size >= 1 && size < 1<<60) {
		return 0, fmt.Errorf("--memory %q is not a size such as 500MB or 4GB", text)
	}
	return int64(size), nil
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// progress shows a bar with the time left, and notices above it.
type progress struct {
	to  io.Writer
	bar *progressbar.ProgressBar
}

func (p *progress) update(now corpus.Progress) {
	if now.Ended {
		p.clear()
		return
	}
	if p.bar == nil {
		total := now.Total - now.Resumed
		if total <= 0 {
			total = -1 // a spinner
		}
		p.bar = progressbar.NewOptions64(total,
			progressbar.OptionSetWriter(p.to), progressbar.OptionSetDescription("reading"),
			progressbar.OptionShowBytes(true), progressbar.OptionSetPredictTime(true), progressbar.OptionFullWidth(),
			progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionThrottle(200*time.Millisecond), progressbar.OptionClearOnFinish())
		p.bar.StartWithoutRender()
	}
	_ = p.bar.Set64(now.Done - now.Resumed) // a bar that cannot be drawn is no reason to stop
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

func (p *progress) notify(message string) {
	p.clear()
	fmt.Fprintln(p.to, "discocat:", option.AsFlags(message))
}
