package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/discocat/grammar"
	"github.com/discocat-go/discocat/internal/sheet"
)

// A layout is a kind of file: the columns that it has and the items that they make.
type layout struct {
	task Task

	// columns names the cells that make an item, separated by spaces. Other
	// names for a column follow a slash, and a column marked ? may be absent.
	columns string
	item    func(cells []string) (Item, error)

	graded bool // an [Entailment] with ratings in place of labels

	// rowIsItem is set where a row may be repeated as a separate item. Elsewhere
	// the rows of a pair are its judgements.
	rowIsItem bool
}

func (l layout) rated() bool { return l.task == Similarity || l.task == Disambiguation || l.graded }

// Names of the columns that any rated layout may have, as [sheet.Key] gives them.
const (
	ratingNames = "rating/score/input/similarity/sim/gold/judgement/judgment/human/mean/meanrating/meanscore/goldscore/" +
		"similarityscore/humanscore/humanrating/annotatorscore/relatedness/relatednessscore/simlex999/humanmean"
	judgeNames = "participant/annotator/annotatorid/participantid/judge/rater/raterid/worker/workerid"
	classNames = "hilo"

	identifierNames = "item/row/line/index/idx/no/nr/num/n/pair/trial/subject/user/group/fold/split/batch/year"
)

// pairColumns are the usual names of two columns of phrases.
const pairColumns = "phrase1/phrasea/sentence1/sentencea/sent1/text1/texta/s1/w1/a/first/left " +
	"phrase2/phraseb/sentence2/sentenceb/sent2/text2/textb/s2/w2/b/second/right"

// The names of the columns of a labelled file.
const (
	textColumn     = "text/sentence/phrase/review/question/utterance/message/tweet/document"
	labelColumn    = "label/labels/goldlabel/class/category/sentiment/intent"
	premiseColumns = "premise hypothesis"
)

// layouts are the files that a header identifies, the most specific first.
var layouts = []layout{
	{task: Disambiguation, columns: "adj_subj subj landmark verb adj_obj obj", item: adjectiveLandmarkItem},
	{task: Disambiguation, columns: "verb subject object landmark", item: landmarkItem},
	{task: Disambiguation, columns: "verb noun landmark", item: intransitiveLandmarkItem},
	{task: Similarity, columns: "subject1 verb1 object1 subject2 verb2 object2", item: triplesItem},
	{task: Similarity, columns: "type s1lemma1 s1lemma2 s2lemma1 s2lemma2", item: twoWordItem},
	{task: WordOrder, columns: "subject verb object paraphrase_subject paraphrase_verb paraphrase_object", item: wordOrderItem},
	{task: Similarity, columns: "pair_ID sentence_A sentence_B SemEval_set?", item: sickItem},
	{task: Entailment, columns: "word1 word2 label relation fold", item: wblessItem, rowIsItem: true},
	{task: Entailment, columns: "word1 word2 pos label fold", item: hyperLexItem, graded: true},
	{task: Entailment, columns: premiseColumns + " " + labelColumn, item: labelledPairItem, rowIsItem: true},
	{task: Entailment, columns: premiseColumns, item: textItem, graded: true},
	{task: WordOrder, columns: textColumn + " paraphrase foil/foil1", item: foilItem, rowIsItem: true},
	{task: Similarity, columns: "word1/worda word2/wordb", item: wordsItem},
	pairLayout,
	definitionLayout,
	{task: Classification, columns: textColumn + " " + labelColumn, item: labelledItem, rowIsItem: true},
}

var (
	pairLayout       = layout{task: Similarity, columns: pairColumns, item: textItem}
	definitionLayout = layout{task: Definition, columns: "term/word/headword pos/partofspeech? definition/maindefinition/definition1/def1/gloss", item: definitionItem}

	// sickEntailmentLayout is SICK's other reading, which only a name asks for.
	sickEntailmentLayout = layout{task: Entailment, columns: "pair_ID sentence_A sentence_B SemEval_set entailment_label", item: sickEntailmentItem, rowIsItem: true}
)

// isOurColumn reports whether a cell is the name of a column in some layout.
func isOurColumn(cell string) bool {
	return slices.ContainsFunc(layouts, func(l layout) bool {
		return slices.Contains(strings.Fields(strings.NewReplacer("/", " ", "?", "").Replace(l.columns)), sheet.Key(cell))
	})
}

func word(lemma string) grammar.Word { return grammar.NewWord(strings.ToLower(lemma)) }

func triple(subject, verb, object string) Phrase {
	return NewPhrase(grammar.Clause{Subject: word(subject), Verb: word(verb), Object: word(object)})
}

func modified(kind grammar.Construction, modifier, head string) grammar.Phrase {
	return grammar.Modified{Kind: kind, Modifier: word(modifier), Head: word(head)}
}

// landmarkItem reads GS2011 and GS2013.
func landmarkItem(c []string) (Item, error) {
	return Item{A: triple(c[1], c[0], c[2]), B: triple(c[1], c[3], c[2])}, nil
}

// adjectiveLandmarkItem reads GS2012 and KS2013-CoNLL, whose column "landmark"
// is the ambiguous verb and "verb" its paraphrase.
func adjectiveLandmarkItem(c []string) (Item, error) {
	clause := func(verb string) Phrase {
		return NewPhrase(grammar.Clause{
			Subject: modified(grammar.Adjective, c[0], c[1]), Verb: word(verb), Object: modified(grammar.Adjective, c[4], c[5]),
		})
	}
	return Item{A: clause(c[2]), B: clause(c[3])}, nil
}

// intransitiveLandmarkItem reads ML2008.
func intransitiveLandmarkItem(c []string) (Item, error) {
	clause := func(verb string) Phrase { return NewPhrase(grammar.Clause{Subject: word(c[1]), Verb: word(verb)}) }
	return Item{A: clause(c[0]), B: clause(c[2])}, nil
}

// triplesItem reads KS2013-EMNLP and KS2014.
func triplesItem(c []string) (Item, error) {
	return Item{A: triple(c[0], c[1], c[2]), B: triple(c[3], c[4], c[5])}, nil
}

func wordOrderItem(c []string) (Item, error) {
	return Item{A: triple(c[0], c[1], c[2]), B: triple(c[3], c[4], c[5]), Foils: []Phrase{triple(c[2], c[1], c[0])}}, nil
}

// foilItem reads a text, its paraphrase and its foils.
func foilItem(c []string) (Item, error) {
	item := Item{A: Phrase{Text: c[0]}, B: Phrase{Text: c[1]}}
	for _, foil := range c[2:] {
		if foil != "" {
			item.Foils = append(item.Foils, Phrase{Text: foil})
		}
	}
	return item, nil
}

func labelledItem(c []string) (Item, error) { return Item{A: Phrase{Text: c[0]}, Label: c[1]}, nil }

func labelledPairItem(c []string) (Item, error) {
	return Item{A: Phrase{Text: c[0]}, B: Phrase{Text: c[1]}, Label: c[2]}, nil
}

// hyperLexItem leaves out the column "label", which is the words' relation in WordNet.
func hyperLexItem(c []string) (Item, error) {
	return Item{A: wordOrText(c[0]), B: wordOrText(c[1]), Part: strings.ToLower(c[4])}, nil
}

func wblessItem(c []string) (Item, error) {
	return Item{A: wordOrText(c[0]), B: wordOrText(c[1]), Label: c[2], Part: strings.ToLower(c[4])}, nil
}

// twoWordItem reads ML2010, whose verb phrases have the object first.
func twoWordItem(c []string) (Item, error) {
	pair := func(part string, a, b grammar.Phrase) (Item, error) {
		return Item{A: NewPhrase(a), B: NewPhrase(b), Part: part}, nil
	}
	switch sheet.Key(c[0]) {
	case "adjectivenouns":
		return pair("an", modified(grammar.Adjective, c[1], c[2]), modified(grammar.Adjective, c[3], c[4]))
	case "compoundnouns":
		return pair("nn", modified(grammar.Compound, c[1], c[2]), modified(grammar.Compound, c[3], c[4]))
	case "verbobjects":
		return pair("vo", grammar.Clause{Verb: word(c[2]), Object: word(c[1])}, grammar.Clause{Verb: word(c[4]), Object: word(c[3])})
	}
	return Item{}, fmt.Errorf("the type %q is not adjectivenouns, compoundnouns or verbobjects", c[0])
}

func sickItem(c []string) (Item, error) {
	return Item{A: Phrase{Text: c[1]}, B: Phrase{Text: c[2]}, Part: strings.ToLower(c[3])}, nil
}

func sickEntailmentItem(c []string) (Item, error) {
	item, err := sickItem(c)
	item.Label = c[4]
	return item, err
}

// textItem reads two phrases, which are the last two cells.
func textItem(c []string) (Item, error) {
	return Item{A: Phrase{Text: c[len(c)-2]}, B: Phrase{Text: c[len(c)-1]}}, nil
}

// wordOrText takes a cell with one word as a lemma, and parses anything longer.
func wordOrText(cell string) Phrase {
	if strings.ContainsAny(cell, " /") {
		return Phrase{Text: cell}
	}
	return NewPhrase(word(cell))
}

func wordsItem(c []string) (Item, error) {
	return Item{A: wordOrText(c[0]), B: wordOrText(c[1])}, nil
}

// menItem reads MEN, whose words end in their part of speech: sun-n.
func menItem(c []string) (Item, error) {
	if !hasMENSuffix(c[0]) || !hasMENSuffix(c[1]) {
		return Item{}, fmt.Errorf("%q and %q should both end in -n, -v or -j", c[0], c[1])
	}
	return wordsItem([]string{c[0][:len(c[0])-2], c[1][:len(c[1])-2]})
}

func hasMENSuffix(cell string) bool {
	return len(cell) > 2 && cell[len(cell)-2] == '-' && strings.ContainsAny(cell[len(cell)-1:], "nvjNVJ")
}

// relpronItem reads "SBJ term_N: head_N that verb_V object_N" and
// "OBJ term_N: head_N that subject_N verb_V".
func relpronItem(c []string) (Item, error) {
	lemma := func(cell string) grammar.Word {
		cell = strings.TrimSuffix(strings.ToLower(cell), ":")
		return word(strings.TrimSuffix(strings.TrimSuffix(cell, "_n"), "_v"))
	}
	head := lemma(c[2])
	var clause grammar.Clause
	switch strings.ToUpper(c[0]) {
	case "SBJ":
		clause = grammar.Clause{Subject: head, Verb: lemma(c[4]), Object: lemma(c[5]), Copied: grammar.Subject}
	case "OBJ":
		clause = grammar.Clause{Subject: lemma(c[4]), Verb: lemma(c[5]), Object: head, Copied: grammar.Object}
	default:
		return Item{}, fmt.Errorf("the role %q is not SBJ or OBJ", c[0])
	}
	text := strings.Join([]string{head.Text, "that", lemma(c[4]).Text, lemma(c[5]).Text}, " ")
	return Item{A: NewPhrase(lemma(c[1])), B: Phrase{Text: text, Tree: clause}, Part: head.Lemma}, nil
}

// definitionItem reads a term, its part of speech if known, and a definition.
func definitionItem(c []string) (Item, error) {
	item := Item{A: wordOrText(c[0]), B: Phrase{Text: c[2]}}
	switch pos := sheet.Key(c[1]); pos {
	case "n", "noun":
		item.Part = "nouns"
	case "v", "verb":
		item.Part = "verbs"
	default:
		item.Part = pos
	}
	return item, nil
}
