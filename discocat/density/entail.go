package density

import (
	"cmp"
	"slices"

	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/floats"

	"github.com/discocat-go/discocat/discocat/grammar"
)

// Entails returns how far one text entails another, from 0 to 1. It is [KE] of what the second
// says and what the first implies. For two words it is the mean of that and KE of their [Space.Hyponyms].
func (s *Space) Entails(premise, hypothesis string) (float64, error) {
	a, errA := s.Model.Parse(premise)
	b, errB := s.Model.Parse(hypothesis)
	if err := cmp.Or(errA, errB); err != nil {
		return 0, err
	}
	v, err := s.Judge(a.Phrase, b.Phrase)
	return v.Score, err
}

// A Verdict is how a premise bears on a hypothesis.
type Verdict struct {
	Score         float64 `json:"score"`                   // that it entails it
	Contradiction float64 `json:"contradiction,omitempty"` // that one entails the other's negation
	Label         string  `json:"label,omitempty"`
}

// The labels.
const (
	Entailment    = "entailment"
	Contradiction = "contradiction"
	Neutral       = "neutral"
)

// The least scores for those labels, as fitted to SICK's training part.
const entailmentFrom, contradictionFrom = 0.7, 0.65

// Judge is [Space.Entails] for trees, with the rest of the verdict.
func (s *Space) Judge(premise, hypothesis grammar.Phrase) (v Verdict, err error) {
	a, errA := s.claimsOf(premise)
	b, errB := s.claimsOf(hypothesis)
	if err := cmp.Or(errA, errB); err != nil {
		return v, err
	} else if s.Model.Info().Hierarchy.Pairs == 0 {
		return v, ErrNoHyponyms
	}
	wordA, isWordA := premise.(grammar.Word)
	wordB, isWordB := hypothesis.(grammar.Word)
	if v.Score = s.follows(a, b); isWordA && isWordB {
		v.Score = (v.Score + KE(s.hyponyms(wordA.Lemma), s.hyponyms(wordB.Lemma))) / 2
	} else if isDenied(a) != isDenied(b) {
		v.Contradiction = max(s.follows(a, negated(b)), s.follows(b, negated(a)))
	}
	switch v.Label = Neutral; {
	case v.Contradiction >= contradictionFrom && v.Contradiction > v.Score:
		v.Label = Contradiction
	case v.Score >= entailmentFrom:
		v.Label = Entailment
	}
	return v, s.Model.Err()
}

// JudgeWith gives only the score: [KE] of the operators that a composer makes. With the zero composer
// it is [Space.Judge].
func (s *Space) JudgeWith(c Composer, premise, hypothesis grammar.Phrase) (Verdict, error) {
	if c.Update == nil {
		return s.Judge(premise, hypothesis)
	}
	a, errA := s.Evaluate(c, premise)
	b, errB := s.Evaluate(c, hypothesis)
	if err := cmp.Or(errA, errB); err != nil {
		return Verdict{}, err
	}
	return Verdict{Score: KE(a, b)}, nil
}

// A claim is a word that a phrase asserts in some role.
type claim struct {
	lemma    string
	role     int  // 0 until a clause gives it one
	downward bool // it stands under a negation, or after "all", where a hyponym follows from it
}

func isDownward(c claim) bool { return c.downward }

// denial is what a negated phrase asserts.
var denial = claim{lemma: "not"}

func isDenied(claims []claim) bool {
	return slices.ContainsFunc(claims, func(c claim) bool { return c.lemma == denial.lemma })
}

func negated(claims []claim) []claim {
	twice := len(claims) > 0 && claims[len(claims)-1] == denial
	claims = append(slices.Clone(claims), denial)
	for i := range claims[:len(claims)-1] {
		claims[i].downward = !claims[i].downward
	}
	if twice {
		return claims[:len(claims)-2]
	}
	return claims
}

// claimsOf lists a phrase's words, but for those that only serve the grammar.
func (s *Space) claimsOf(p grammar.Phrase) (_ []claim, err error) {
	claims, malformed := foldPolar(p, negated, func(grammar.Construction) bool { return false }, func(at grammar.Step, args [][]claim) []claim {
		c := at.Construction
		for i := 0; i < len(args) && c.IsVerb(); i++ {
			for j := range args[i] {
				args[i][j].role = cmp.Or(args[i][j].role, roleOf(c, i))
			}
		}
		claims := slices.Concat(args...)
		if last := len(claims) - 1; isUniversal(at) && last >= 0 && claims[last] == denial { // it reverses the order, but denies nothing
			claims = claims[:last]
		}
		tells := at.Word.Class != grammar.Function || c == grammar.Noun || c == grammar.Particle || c == grammar.Number || isUniversal(at)
		if err = cmp.Or(err, s.known(at.Word)); tells && !denies(at) {
			claims = append(claims, claim{lemma: at.Word.Lemma})
		}
		return claims
	})
	return claims, cmp.Or(malformed, err)
}

func roleOf(c grammar.Construction, argument int) int {
	if c == grammar.VerbPhrase || c == grammar.PastParticiple {
		argument++
	}
	return 1 + argument
}

// follows is KE(X, Y). X sums what must be shown: the hypothesis's upward words and the premise's downward
// ones. Y sums, for each, the nearest among the other words and their hypernyms. With all of
// them, a long premise would span the space, and entail anything.
func (s *Space) follows(premise, hypothesis []claim) float64 {
	var needed, given [][]float64
	placed := map[claim][]float64{}
	if !slices.ContainsFunc(hypothesis, isDownward) { // what the premise denies is then beside the point
		premise = slices.DeleteFunc(slices.Clone(premise), isDownward)
	}
	for i, c := range slices.Concat(premise, hypothesis) {
		if inPremise := i < len(premise); inPremise == c.downward {
			needed = append(needed, s.placed(c))
			continue
		}
		for _, c.lemma = range append(s.Model.Hypernyms(c.lemma), c.lemma) {
			if placed[c] == nil {
				placed[c] = s.placed(c)
				given = append(given, placed[c])
			}
		}
	}
	if len(needed) == 0 || len(given) == 0 {
		return 0
	}
	nearest, likeness := make([][]float64, len(needed)), make([]float64, len(given))
	for i, x := range needed {
		for j, y := range given {
			likeness[j] = f64.DotProduct(x, y)
		}
		nearest[i] = given[floats.MaxIdx(likeness)]
	}
	return KE(sumOf(s.dim, needed), sumOf(s.dim, nearest))
}

// placed returns a claim's vector: the word's, plus half a rotation of it for its role. A downward one is reversed.
func (s *Space) placed(c claim) []float64 {
	word := s.unit(c.lemma)
	v := slices.Clone(word)
	if cut := c.role * s.dim / 5; c.role > 0 {
		floats.AddScaled(v, 0.5, slices.Concat(word[cut:], word[:cut]))
	}
	if c.downward {
		slices.Reverse(v)
	}
	floats.Scale(1/floats.Norm(v, 2), v)
	return v
}
