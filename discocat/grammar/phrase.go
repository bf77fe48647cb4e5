package grammar

// A Phrase is a node of a derivation tree: a [Word], [Modified], [Clause],
// [Linked] or [Coordinated]. It says how words combine, not what they mean.
type Phrase interface{ phrase() }

// A Word is a word of any class. On its own it stands for its context vector.
type Word struct {
	Text  string // as typed
	Lemma string // the key in a model's vocabulary
	Class Class
	At    int32 // its place in the text, from 1; 0 in a tree built by hand

	// Original is set in a word that was not typed, but copied to fill an ellipsis. It is the At of the
	// word that was. The copies have places too, so later words move on.
	Original int32
}

// A Class says what a model has for a word.
type Class uint8

// The classes.
const (
	Content  Class = iota
	Function       // such as "the", "not" and "and", which the papers give no tensor
	Unknown        // in free text, a word that the model lacks, or a number in digits
)

// Modified is a head under a word of one argument, from [Adjective] to [RelativePronoun].
type Modified struct {
	Kind     Construction
	Modifier Word
	Head     Phrase
}

// A Clause is a verb with its arguments. An absent argument is nil: a verb
// phrase has no Subject, an intransitive clause no Object.
type Clause struct {
	Verb                      Word
	Subject, Object, Indirect Phrase

	// Copied is the argument whose wire the grammar copies, as a relative
	// pronoun copies its head. With [Free] the composer chooses.
	Copied Role
}

// Role is the place of an argument in a clause.
type Role uint8

// The roles.
const (
	Free Role = iota
	Subject
	Object
	Indirect
)

// Linked is a head joined to a dependent by a word of two arguments.
type Linked struct {
	Kind            Construction // [Preposition] unless set, up to [Equation]
	Relator         Word         // may be empty for a [Possessive]
	Head, Dependent Phrase
}

// Coordinated is two or more phrases side by side.
type Coordinated struct {
	Parts []Phrase

	// Joiners has the conjunction before each part but the first, or an empty word for
	// an [Apposition]. If it is nil, each is "and".
	Joiners []Word
}

func (Word) phrase()        {}
func (Modified) phrase()    {}
func (Clause) phrase()      {}
func (Linked) phrase()      {}
func (Coordinated) phrase() {}

// NewWord returns the content word with the given lemma.
func NewWord(lemma string) Word { return Word{Text: lemma, Lemma: lemma} }

func functionWord(lemma string) Word { return Word{Text: lemma, Lemma: lemma, Class: Function} }

// Triple returns the clause "subject verb object" of three lemmas.
func Triple(subject, verb, object string) Clause {
	return Clause{Subject: NewWord(subject), Verb: NewWord(verb), Object: NewWord(object)}
}

// join sets b beside a. Either may be nil.
func join(a Phrase, joiner Word, b Phrase) Phrase {
	list, isList := a.(Coordinated)
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	case isList:
		return Coordinated{append(list.Parts, b), append(list.Joiners, joiner)}
	}
	return Coordinated{[]Phrase{a, b}, []Word{joiner}}
}
