package typed

import (
	"slices"

	"github.com/discocat-go/discocat/corpus"
)

// A gap is a clause that has auxiliaries but no verb phrase: "women do too", "so do women".
// Its fields index the words of the text.
type gap struct {
	start, end  int
	first, last int // its auxiliaries, between which "not" may stand
	after       int // where the verb phrase belongs

	inverted bool // it is "so", "neither" or "nor", the auxiliaries, and then the subject
	explicit bool // it is inverted or ends in "too" or the like, so it can be nothing else
	negative bool
	contrast bool // it follows "but" or the like
}

// maxSubject is the most words that a gap's subject may have.
const maxSubject = 12

// findGap looks for a gap that begins at from or later, and whose first auxiliary is at first.
func (r *reading) findGap(words []typed, from, first int) (g gap, found bool) {
	is := func(i int, forms ...string) bool {
		return i >= from && i < len(words) && slices.Contains(forms, words[i].form)
	}
	g.first, g.last, g.after = first, first, first+1
	if g.negative = is(g.after, "not", "n't", "never"); g.negative {
		g.after++
	}
	for ; is(g.after, "have", "'ve", "be", "been") && g.after-first < 4 && words[first].auxiliary != "do"; g.after++ {
		g.last = g.after
	}
	if words[first].form[0] == '\'' && !g.negative {
		return g, false
	}
	if !g.negative && is(first-1, "so", "neither", "nor") && (first < 2 || is(first-1, "nor") || isBoundary(words[first-2])) {
		g.start, g.inverted, g.explicit, g.negative = first-1, true, true, !is(first-1, "so")
		g.end = r.subjectAfter(words, g.after)
		found, g.after = g.end > g.after, g.end
		return g, found
	}

	if g.end = g.after; is(g.end, "so") && words[first].auxiliary == "do" || is(g.end, ",") {
		g.end++
	}
	switch {
	case is(g.end, "too", "either", "also"):
		g.end, g.explicit = g.end+1, true
	case is(g.end, "as") && is(g.end+1, "well"):
		g.end, g.explicit = g.end+2, true
	default:
		g.end = g.after
	}
	if g.end < len(words) && !endsSentence(words[g.end]) && !is(g.end, ";") && (!g.explicit || !isBoundary(words[g.end])) {
		return g, false
	}
	g.start = r.subjectBefore(words, from, first)
	g.contrast = g.start > 0 && contrasts(words[g.start-1].form)
	return g, g.start >= 0
}

// subjectBefore returns where the subject that ends at end begins, or −1. It takes in an "and" only if a
// firmer boundary comes before: "men drink beer, and women and children do too".
func (r *reading) subjectBefore(words []typed, from, end int) int {
	nearest := -1
	for start := end; start >= max(from, end-maxSubject); start-- {
		if start > 0 && !isBoundary(words[start-1]) {
			continue
		}
		firm := start == 0 || isFirm(words, start-1)
		if span := words[start:end]; (nearest < 0 || firm && start > 0 && !isClause(r.readApart(span))) && r.isSubject(span) {
			nearest = start
		}
		if firm {
			break
		}
	}
	return nearest
}

// subjectAfter returns the end of the longest subject that begins at start and ends its clause; or start.
func (r *reading) subjectAfter(words []typed, start int) int {
	longest := start
	for end := start + 1; end <= min(len(words), start+maxSubject); end++ {
		if end < len(words) && !isBoundary(words[end]) {
			continue
		}
		if r.isSubject(words[start:end]) {
			longest = end
		}
		if end == len(words) || isFirm(words, end) || end+1 < len(words) && slices.Contains([]string{"so", "neither", "nor"}, words[end+1].form) {
			break
		}
	}
	return longest
}

// isSubject asks the parser whether words can come before "will go" as its subject. No words
// can, as in "men can swim but do not".
func (r *reading) isSubject(words []typed) bool {
	if len(words) < 2 {
		return len(words) == 0 || !words[0].punctuation && words[0].auxiliary == "" && !isBoundary(words[0]) && !isQuestionWord(words[0].form) && words[0].form != "to"
	}
	s := make(corpus.Sentence, len(words)+2)
	r.parse(s, slices.Concat(words, []typed{r.token("will"), r.token("go")}), nil)
	if s[0].XPOS == "PRP" && s[1].UPOS != "CCONJ" && s[1].UPOS != "DET" && s[1].UPOS != "ADV" { // "nor is it peace"
		return false
	}
	return s[len(s)-1].Head == 0 && !slices.ContainsFunc(s[:len(words)], func(t corpus.Token) bool {
		return t.Head == len(s) && baseOf(t.Rel) != "nsubj" && t.Rel != "advmod" && t.Rel != "punct"
	})
}

// isBoundary reports whether a word may stand between two clauses.
func isBoundary(w typed) bool {
	return endsSentence(w) || w.form == "," || w.form == ";" || joinsClauses(w.form)
}

// isFirm reports whether a boundary is unlikely to lie inside a noun phrase.
func isFirm(words []typed, i int) bool {
	form := words[i].form
	return form != "," && (form != "and" && form != "or" || i > 0 && words[i-1].punctuation)
}

func joinsClauses(word string) bool {
	return word == "and" || word == "or" || word == "because" || contrasts(word)
}

func contrasts(word string) bool {
	switch word {
	case "but", "yet", "while", "whereas", "although", "though":
		return true
	}
	return false
}

func isNegator(word string) bool { return word == "not" || word == "n't" || word == "never" }

// auxiliaryOf returns the lemma of a finite auxiliary or a form of "be", and otherwise "".
func auxiliaryOf(form string) string {
	switch form {
	case "am", "is", "are", "was", "were", "been", "'m", "'s", "'re":
		return "be"
	case "has", "had", "'ve":
		return "have"
	case "does", "did":
		return "do"
	case "ca":
		return "can"
	case "wo", "'ll":
		return "will"
	case "sha":
		return "shall"
	case "'d":
		return "would"
	}
	if isAuxiliary(form) {
		return form
	}
	return ""
}
