package derive

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/eval/wordnet"
)

// A teacher makes training data from WordNet, without any synset of a term of the definition tasks.
type teacher struct {
	*wordnet.WordNet
	withheld map[*wordnet.Synset]bool
}

func newTeacher(w *wordnet.WordNet) teacher {
	t := teacher{w, map[*wordnet.Synset]bool{}}
	test, dev := splitEntries(w)
	for _, e := range slices.Concat(test, dev) {
		for pos := range wordnet.Adverb + 1 {
			for _, s := range w.Senses(e.term, pos) {
				t.withheld[s] = true
			}
		}
	}
	return t
}

// words returns the plain words of a synset that have it among their first so many senses.
func (t teacher) words(s *wordnet.Synset, maxRank int) (found []string) {
	for _, word := range s.Words {
		if senses := t.Senses(word, s.POS); !t.withheld[s] && plain(word) && slices.Contains(senses[:min(maxRank, len(senses))], s) {
			found = append(found, word)
		}
	}
	return found
}

// Glosses returns each word with the definitions of its first senses, and with its synonyms in them.
func Glosses(w *wordnet.WordNet) string {
	t := newTeacher(w)
	var rows table
	rows.add("term", "definition")
	for pos := range wordnet.Adverb + 1 {
		for _, s := range w.Synsets(pos) {
			definition, _, _ := strings.Cut(withoutBrackets(s.Definition), ";")
			terms := t.words(s, 4)
			for i, term := range terms {
				if definition = strings.TrimSpace(strings.ReplaceAll(definition, `"`, "")); definition != "" {
					rows.add(term, definition)
				}
				if len(terms) > 1 {
					rows.add(term, terms[(i+1)%len(terms)])
				}
			}
		}
	}
	return rows.String()
}

// Antonyms returns texts whose paraphrase denies the opposite, and whose foils leave out one of the two.
func Antonyms(w *wordnet.WordNet) string {
	t := newTeacher(w)
	var rows table
	rows.add("text", "paraphrase", "foil1", "foil2")
	subjects := strings.Split("I am,you are,he is,she was,it is,it was,we are,they were,this is,that is", ",")
	frames := [...][]string{
		wordnet.Noun:      {"S %sa %s/n"},
		wordnet.Verb:      {"they do %s%s/v", "we do %s%s/v it"},
		wordnet.Adjective: {"S %s%s/adj", "%s%s/adj", "S %s%s/adj", "S %svery %s/adj", "S %s%s/adj", "S %sa %s/adj thing"},
		wordnet.Adverb:    {"%s%s/adv"},
	}
	for pos := range wordnet.Adverb + 1 {
		for _, s := range w.Synsets(pos) {
			for _, opposite := range s.Antonyms {
				own, others := t.cluster(s), t.cluster(opposite)
				for i := 0; i < len(own) && len(others) > 0; i++ {
					// Other tasks pull harder on a common word, so it gets more rows.
					for turn := range 1 + bits.Len(uint(w.Count(own[i], pos)))*(2+4/(i+1))/2 {
						word, other := own[i], others[0]
						if i == 0 && turn%3 == 2 {
							other = others[draw(len(others), word, turn)]
						}
						frame := strings.Replace(frames[pos][(i+turn)%len(frames[pos])], "S", subjects[draw(len(subjects), word, turn)], 1)
						say := func(not, word string) string { return fmt.Sprintf(frame, not, word) }
						rows.add(say("not ", word), say("", other), say("", word), say("not ", other))
					}
					if i > 0 {
						rows.add(own[i], own[0], others[0], others[draw(len(others), own[i])])
					}
				}
			}
		}
	}
	return rows.String()
}

// cluster returns the words of a synset and, for an adjective, the common ones of its satellites.
func (t teacher) cluster(s *wordnet.Synset) []string {
	words := t.words(s, 3)
	for i := 0; len(words) > 0 && i < len(s.Similar); i++ {
		for _, word := range t.words(s.Similar[i], 1) {
			if t.Count(word, s.POS) > 0 && !slices.Contains(words, word) {
				words = append(words, word)
			}
		}
	}
	return words
}

// draw returns a number below n by lot.
func draw(n int, key ...any) int {
	return int(binary.BigEndian.Uint32(lot(fmt.Sprintln(key...))) % uint32(n))
}

// contrasts are a text and a foil with the same words, or nearly. N, V and A are nouns, verbs and
// adjectives, and D digits.
var contrasts = [][2]string{
	{"the N1 will V1 the N2", "the N2 will V1 the N1"},
	{"the A1 N1 will V1 the A2 N2", "the A2 N1 will V1 the A1 N2"},
	{"N1 N2", "N2 N1"},
	{"the N1 's N2", "the N2 's N1"},
	{"the N1 will V1 . the N2 will V2", "the N2 will V1 . the N1 will V2"},
	{"the N1 will V1 and the N2 will V2", "the N2 will V1 and the N1 will V2"},
	{"N1 from the N2 to the N3", "N1 from the N3 to the N2"},
	{"they will V1 from N2 to N3", "they will V1 from N3 to N2"},
	{"the N1 on the N2", "the N2 on the N1"},
	{"I will V1 this N1", "I will not V1 this N1"},
	{"the N1 will V1 the N2", "the N1 will never V1 the N2"},
	{"no N1 will V1", "all N1 will V1"},
	{"every N1 will V1 N2", "no N1 will V1 N2"},
	{"some N1 are A1", "no N1 are A1"},
	{"V1 the N1 on", "V1 the N1 off"},
	{"V1 up the N1", "V1 down the N1"},
	{"they will V1 the N1 in", "they will V1 the N1 out"},
	{"the N1 will V1 in D1", "the N1 will V1 in D2"},
	{"D1 N1 will V1", "D2 N1 will V1"},
}

// Contrasts returns texts whose paraphrase has a synonym for one word, and whose foil differs in
// its grammar. The words are drawn by lot, so the texts are grammatical and seldom sensible.
func Contrasts(w *wordnet.WordNet) string {
	const each = 400
	t, synonyms := newTeacher(w), map[byte][][]string{}
	for pos, letter := range []byte("NVA") {
		for _, s := range w.Synsets(wordnet.POS(pos)) {
			words := slices.DeleteFunc(t.words(s, 1), func(word string) bool { return w.Count(word, s.POS) < 2 || usualPOS(w, word) != s.POS })
			if len(words) > 1 {
				synonyms[letter] = append(synonyms[letter], words)
			}
		}
	}
	var rows table
	rows.add("text", "paraphrase", "foil")
	for i := range each { // a reversal is still nearer than something else
		word := func(letter byte, key string) string { return synonyms[letter][draw(len(synonyms[letter]), i, key)][0] }
		people := [][4]string{{"he", "her", "she", "him"}, {"we", "them", "they", "us"}, {"I", "you", "you", "me"}}[i%3]
		verb := " will " + word('V', "first") + "/v "
		other := "they will " + word('V', "second") + "/v the " + word('N', "") + "/n"
		rows.add(people[0]+verb+people[1], people[2]+verb+people[3], people[0]+" will "+word('V', "second")+"/v "+people[1])
		a, b := "the "+word('N', "a")+"/n", "the "+word('N', "b")+"/n"
		rows.add(a+verb+b, b+verb+a, other)
	}
	for i := range each * len(contrasts) {
		frames := contrasts[i%len(contrasts)]
		fill := func(frame, changed string) string {
			words := strings.Fields(frame)
			for at, slot := range words {
				if pool := synonyms[slot[0]]; slot[0] == 'D' {
					words[at] = fmt.Sprint(2 + draw(2000, i, slot))
				} else if pool != nil {
					choices := pool[draw(len(pool), i, slot)]
					words[at] = choices[strings.Count(changed, slot)] + "/" + strings.ToLower(slot[:1])
				}
			}
			return strings.Join(words, " ")
		}
		slots := slices.DeleteFunc(strings.Fields(frames[0]), func(word string) bool { return synonyms[word[0]] == nil })
		rows.add(fill(frames[0], ""), fill(frames[0], slots[draw(len(slots), i)]), fill(frames[1], ""))
	}
	return rows.String()
}
