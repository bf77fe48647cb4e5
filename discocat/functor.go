package discocat

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/discocat/internal/linalg"
	"github.com/discocat-go/discocat/discocat/tape"
)

// A Rule gives the meaning of a word with its arguments, in one construction. It must be safe
// for concurrent use, and keep neither the step nor its values.
type Rule func(s *Step) (Value, error)

// Rules holds a rule for each of some constructions.
type Rules map[grammar.Construction]Rule

// A functor is a composer that has a rule for every construction.
type functor struct {
	name  string
	rules [grammar.Constructions]rule
	own   constructions // those whose rule is the user's
	whole bool          // every word counts, even an unknown one

	// arrange, if set, gives the phrase that the rules fold, in place of the grammar's.
	arrange   func(m *Model, p grammar.Phrase) (grammar.Phrase, error)
	unordered bool // the rules give the same for the phrase itself, but for rounding
}

// A rule is how a word is computed, and how it is drawn.
type rule struct {
	apply  Rule
	wiring func(grammar.Step) grammar.Wiring
}

// constructions is a set.
type constructions uint64

func (set constructions) has(c grammar.Construction) bool { return set>>c&1 == 1 }

// uniform returns the functor that has one rule for all constructions.
func uniform(name string, r rule) *functor {
	f := &functor{name: name}
	for c := range f.rules {
		f.rules[c] = r
	}
	return f
}

// opaque is the wiring of a rule that has no simpler picture than a box.
func opaque(mark string, rescaled bool) func(grammar.Step) grammar.Wiring {
	return func(grammar.Step) grammar.Wiring {
		return grammar.Wiring{Shape: grammar.Opaque, Mark: mark, Rescaled: rescaled}
	}
}

// WithRules returns a composer that follows base, but for the given rules. The base is a built-in
// composer, or another result of WithRules.
func WithRules(name string, base Composer, rules Rules) (Composer, error) {
	f, ok := base.(*functor)
	if !ok {
		return nil, fmt.Errorf("%s needs a base that is made of rules, such as CopyObject", name)
	}
	changed := *f
	if changed.name = name; f.unordered {
		changed.arrange, changed.unordered = nil, false
	}
	for c, apply := range rules {
		if c >= grammar.Constructions || apply == nil {
			return nil, fmt.Errorf("%s has no rule for %v, or there is no such construction", name, c)
		}
		changed.rules[c], changed.own = rule{apply, opaque("", false)}, changed.own|1<<c
	}
	return &changed, nil
}

func (f *functor) Name() string { return f.name }

func (f *functor) Compose(m *Model, p grammar.Phrase) (Meaning, error) { return f.compose(m, p, nil) }

// ignores reports whether a word leaves the meaning as it is.
func (f *functor) ignores(s grammar.Step) bool {
	return s.Word.Class != grammar.Content && !f.whole && !f.own.has(s.Construction) || f.drops(s)
}

// drops reports whether a word is taken out before the rules see the phrase.
func (f *functor) drops(s grammar.Step) bool {
	return s.Word.Class == grammar.Unknown && !f.whole && (s.Construction != grammar.Number || !f.own.has(grammar.Number))
}

// read returns the phrase that the rules fold.
func (f *functor) read(m *Model, p grammar.Phrase, arrange bool) (read grammar.Phrase, err error) {
	if read = p; !f.whole && grammar.Has(p, grammar.Unknown) {
		read, err = prune(p, f.drops)
	}
	if err != nil || f.arrange == nil || !arrange {
		return read, err
	}
	return f.arrange(m, read)
}

func prune(p grammar.Phrase, drop func(grammar.Step) bool) (grammar.Phrase, error) {
	pruned, err := grammar.Prune(p, drop)
	if pruned == nil {
		return nil, cmp.Or[error](err, &grammar.NoContentError{})
	}
	return pruned, nil
}

var steps = sync.Pool{New: func() any { return &Step{tape: &tape.Tape{}} }}

// compose folds a phrase. A job of a batch may wait long, so it borrows no memory.
func (f *functor) compose(m *Model, p grammar.Phrase, job *linalg.Job) (Meaning, error) {
	var s *Step
	if job == nil {
		s = steps.Get().(*Step)
		defer steps.Put(s)
		s.tape.Reset()
		*s = Step{Model: m, tape: s.tape}
	} else {
		s = &Step{Model: m, job: job}
	}
	result, err := f.fold(s, p)
	if err != nil {
		return Meaning{}, err
	}
	s.meaning.right = result.Keep()
	return s.meaning, nil
}

func (f *functor) fold(s *Step, p grammar.Phrase) (result Value, err error) {
	if p, err = f.read(s.Model, p, true); err != nil {
		return result, err
	}
	defer CatchDimensions(&err)
	result, err = grammar.Fold(p, func(at grammar.Step, args [3]Value) Value { return s.run(f.rules[at.Construction].apply, at, args) })
	return result, cmp.Or(err, s.err)
}
