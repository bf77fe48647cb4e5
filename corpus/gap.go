package corpus

import (
	"slices"
	"strings"
)

// HasObjectGap reports whether token i, from 0, is the verb of a relative clause that lacks its
// object. It tells "the book a man wrote" from "the town where a man lived", "the day a man died"
// and "the town a man lived in".
func (s Sentence) HasObjectGap(i int) bool {
	is := func(at int, words string) bool { return slices.Contains(strings.Fields(words), Normalise(s[at].Lemma)) }
	head, subject := s[i].Head-1, -1
	if s[i].Rel != "acl:relcl" || head < 0 || i-head > 16 || is(head, "time moment day night week month year century end place way means extent reason") {
		return false
	}
	for at, t := range s {
		switch l := t.Rel; {
		case at > head && at < i && is(at, "which who whom whose what where when why how whereby wherein"):
			return false
		case t.Head != i+1:
		case l == "obj" || l == "ccomp" || l == "xcomp" || t.UPOS == "ADP" && l != "compound:prt":
			return false
		case l == "nsubj":
			subject = at
		}
	}
	return subject > head && !is(subject, "that")
}
