package corpus

import (
	"cmp"
	"context"
	"fmt"

	"github.com/discocat-go/discocat/corpus/internal/format"
	"github.com/discocat-go/discocat/corpus/internal/shard"
	"github.com/discocat-go/discocat/corpus/internal/source"
	"github.com/discocat-go/discocat/corpus/internal/survey"
)

// An Omission is a File that was left out, wholly or in part, and the Reason.
type Omission = source.Omission

// A plan is what a job is to read, and what it has left out so far.
type plan struct {
	*source.Set
	options  *Options
	memory   shard.Budget
	pass     source.Pass
	leftOut  []Omission
	survey   *survey.Survey
	language *format.Language // nil if the job takes any
}

func newPlan(ctx context.Context, paths []string, onlyCounts bool, o *Options) (p *plan, err error) {
	if len(paths) == 0 {
		return nil, fmt.Errorf("%w: there is no input", ErrEmpty)
	}
	p = &plan{options: o}
	if p.memory, err = shard.NewBudget(o.MemoryLimit); err != nil {
		return nil, err
	}
	if p.Set, err = source.Find(paths, onlyCounts); err != nil {
		return nil, err
	}
	p.leaveOut(p.LeftOut...)
	p.pass = source.Pass{Stdin: o.Stdin, Encoding: o.Encoding, MemoryLimit: p.memory.Limit}
	if p.survey, err = survey.Take(ctx, p.Texts, p.pass, o.forFormat()); err != nil {
		return nil, err
	}
	p.pass.Skip = p.survey.Skip
	return p, nil
}

// chooseLanguage settles the language of a count, beside the counts in a register, and leaves
// out the files in another. It stays open only if a pipe comes first, and no file tells.
func (p *plan) chooseLanguage(counts *shard.Register) error {
	named, err := ParseLanguage(p.options.Language)
	if err != nil {
		return err
	}
	if _, ok := format.Unite(named, counts.Language); !ok {
		return fmt.Errorf("%s was counted as %s, not as %s: count its text again", p.Counts[0], format.LanguageName(counts.Language), format.LanguageName(named))
	}
	p.language = &format.Language{Code: cmp.Or(named, counts.Language, p.survey.Language()), Named: named != ""}
	if p.language.Code == "" && len(p.Texts) > 0 && p.Texts[0].Regular {
		p.language.Code = English
	}
	return p.survey.Keep(*p.language)
}

// leaveOut records omissions, once for a file, and tells the user of the first few.
func (p *plan) leaveOut(omissions ...Omission) {
	for _, omission := range omissions {
		if n := len(p.leftOut); n > 0 && p.leftOut[n-1].File == omission.File {
			continue
		}
		if p.leftOut = append(p.leftOut, omission); len(p.leftOut) <= format.MaxNotices {
			p.options.notify("ignored %s: %s", omission.File, omission.Reason)
		}
	}
}

// close tells the user what leaveOut left unsaid.
func (p *plan) close() {
	if more := len(p.leftOut) - format.MaxNotices; more > 0 {
		p.options.notify("ignored %d more files", more)
	}
}

// empty returns the error for a corpus without words.
func (p *plan) empty(skipped int64) error {
	switch n := len(p.leftOut); {
	case skipped > 0:
		return fmt.Errorf("%w: %d bad lines were skipped, and the rest hold no words", ErrEmpty, skipped)
	case n > 0:
		return fmt.Errorf("%w: %s: %s", ErrEmpty, p.leftOut[n-1].File, p.leftOut[n-1].Reason)
	}
	return fmt.Errorf("%w: the input holds no words", ErrEmpty)
}
