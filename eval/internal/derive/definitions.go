package derive

import (
	"cmp"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/eval/wordnet"
)

const (
	testNouns, testVerbs = 72, 40 // as in the paper
	devNouns, devVerbs   = 720, 280

	commonCount        = 10 // tagged occurrences of a test term
	maxDefinitionWords = 10
	maxSenses          = 7 // of a word that is replaced: the more it has, the less likely it is that the first is meant
)

// unstableTerms would be test terms in only one of WordNet 3.0 and 3.1, or
// with other definitions. Without them both versions give the same test set.
const unstableTerms = " consult history inquire limit routine survive suspect warrant "

// An entry is a term and its three definitions.
type entry struct {
	term        string
	sense       *wordnet.Synset
	definitions [3]string
}

// Definitions returns the test set and the development set of the definition task.
func Definitions(w *wordnet.WordNet) (test, dev string) {
	testEntries, devEntries := splitEntries(w)
	return definitionTable(testEntries), definitionTable(devEntries)
}

func definitionTable(entries []entry) string {
	var t table
	t.add("term", "pos", "definition")
	for _, e := range entries {
		for _, definition := range e.definitions {
			t.add(e.term, e.sense.POS.String(), definition)
		}
	}
	return t.String()
}

// splitEntries draws the test terms by lot from the common words, and takes the
// commonest of the rest for development. No two terms share their sense.
func splitEntries(w *wordnet.WordNet) (test, dev []entry) {
	taken := map[*wordnet.Synset]bool{}
	take := func(pool []entry, n int, fits func(entry) bool) (chosen []entry) {
		for _, e := range pool {
			if len(chosen) < n && !taken[e.sense] && fits(e) {
				taken[e.sense] = true
				chosen = append(chosen, e)
			}
		}
		return chosen
	}
	count := func(e entry) int { return w.Count(e.term, e.sense.POS) }
	for pos, size := range [...][2]int{wordnet.Noun: {testNouns, devNouns}, wordnet.Verb: {testVerbs, devVerbs}} {
		pool := entries(w, wordnet.POS(pos))
		slices.SortFunc(pool, func(a, b entry) int { return byLot(a.term, b.term) })
		test = append(test, take(pool, size[0], func(e entry) bool {
			return count(e) >= commonCount && !in(unstableTerms, e.term)
		})...)
		slices.SortStableFunc(pool, func(a, b entry) int { return cmp.Compare(count(b), count(a)) })
		dev = append(dev, take(pool, size[1], func(e entry) bool { return !in(reportedVerbs, e.term) })...)
	}
	return test, dev
}

// entries defines each word that is usually a pos by its first sense, where
// that has a short definition which can be paraphrased in two ways.
func entries(w *wordnet.WordNet, pos wordnet.POS) []entry {
	var found []entry
	for _, s := range w.Synsets(pos) {
		for _, term := range s.Words {
			if w.Count(term, pos) == 0 || !plain(term) || slices.Index(w.Senses(term, pos), s) != 0 ||
				usualPOS(w, term) != pos || lemma(w, term, pos) != term {
				continue
			}
			words := shortDefinition(w, s)
			if words == nil || slices.ContainsFunc(words, func(word string) bool { return reveals(word, term) }) {
				continue
			}
			first, second := paraphrases(w, words, term, pos)
			e := entry{term, s, [3]string{phrase(words), phrase(first), phrase(second)}}
			if d := e.definitions; d[0] != d[1] && d[0] != d[2] && d[1] != d[2] {
				found = append(found, e)
			}
		}
	}
	return found
}

func reveals(word, term string) bool {
	return !in(functionWords, word) && (akin(word, term) || strings.Contains(word, term)) ||
		slices.Contains(bases(word, wordnet.Noun), term) || slices.Contains(bases(word, wordnet.Verb), term)
}

// shortDefinition returns the words of a definition up to its first semicolon
// and without its brackets, or nil unless they are a short and complete phrase.
func shortDefinition(w *wordnet.WordNet, s *wordnet.Synset) []string {
	text, _, _ := strings.Cut(withoutBrackets(s.Definition), ";")
	words := strings.Fields(text)
	if s.POS == wordnet.Verb && len(words) > 0 && words[0] == "to" {
		words = words[1:]
	}
	content := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !plain(word) })
	if len(content) < 2 || len(words) > maxDefinitionWords || !onlyOf(text, letters+" ") ||
		in(determiners+conjunctions, words[len(words)-1]) ||
		s.POS == wordnet.Verb && w.Count(words[0], wordnet.Verb) == 0 {
		return nil
	}
	return words
}

func withoutBrackets(text string) string {
	for {
		before, rest, opened := strings.Cut(text, "(")
		if !opened {
			return text
		}
		_, after, _ := strings.Cut(rest, ")")
		text = before + after
	}
}

// paraphrases rewrites a definition twice. The first puts a synonym in place of
// every uninflected word that has one in its first sense.
// The second uses each word's next synonym;
// if no word has two, it replaces only the last word that has one.
func paraphrases(w *wordnet.WordNet, words []string, term string, termPOS wordnet.POS) (first, second []string) {
	first, second = slices.Clone(words), slices.Clone(words)
	last := 0
	for i, word := range words {
		pos := posInDefinition(w, words, i, termPOS)
		if !plain(word) || lemma(w, word, pos) != word || len(w.Senses(word, pos)) > maxSenses {
			continue
		}
		synonyms := slices.DeleteFunc(names(w, w.Senses(word, pos)[0], word, 1, 2), func(synonym string) bool {
			return reveals(synonym, term) || slices.Contains(first, synonym) || slices.Contains(words, synonym) ||
				slices.Contains(second, synonym)
		})
		if len(synonyms) > 0 {
			first[i], last = synonyms[0], i
		}
		if len(synonyms) > 1 {
			second[i] = synonyms[1]
		}
	}
	if slices.Equal(second, words) {
		second[last] = first[last]
	}
	return first, second
}

// posInDefinition gives a word its usual part of speech, except that a verb's
// definition starts with a verb, and that no verb follows a determiner, "of" or
// an adjective.
func posInDefinition(w *wordnet.WordNet, words []string, i int, termPOS wordnet.POS) wordnet.POS {
	if termPOS == wordnet.Verb && (i == 0 || i == 2 && words[1] == "or" && w.Count(words[i], wordnet.Verb) > 0) {
		return wordnet.Verb
	}
	pos := usualPOS(w, words[i])
	if pos == wordnet.Verb && (i == 0 || words[i-1] == "of" || words[i-1] != "that" && in(determiners, words[i-1]) ||
		usualPOS(w, words[i-1]) == wordnet.Adjective) {
		return wordnet.Noun
	}
	return pos
}

// phrase joins words, making "a" and "an" agree with the letter that follows.
func phrase(words []string) string {
	words = slices.Clone(words)
	for i, word := range words[:len(words)-1] {
		if next := words[i+1]; word == "a" || word == "an" {
			words[i] = "a"
			if strings.ContainsAny(next[:1], "aeiou") && !strings.HasPrefix(next, "uni") {
				words[i] = "an"
			}
		}
	}
	return strings.Join(words, " ")
}
