package english

import (
	"math"

	"github.com/discocat-go/discocat/corpus/english/internal/fixed"
	"github.com/discocat-go/discocat/corpus/english/internal/network"
)

// Hints advise the tagger on the tokens of a sentence, in order. There may be fewer hints than tokens.
type Hints []Hint

// A Hint is advice on one token's universal part of speech. The zero Hint gives none.
type Hint struct {
	UPOS string // the tag to give it; ignored unless it is a universal tag
	Bias []Bias // or else, how to sway the choice
}

// A Bias is added to the tagger's log-odds for a universal tag.
type Bias struct {
	UPOS    string
	LogOdds float64
}

// tag reads and tags a sentence. A forced tag is an input of the network, so the
// other tags and the tree adapt to it. So is a tag that wins only by its bias.
func (h Hints) tag(r *network.Run) {
	h = h[:min(len(h), len(r.Words))]
	forced := make([]string, len(h))
	for i, hint := range h {
		forced[i] = hint.UPOS
		r.Words[i].Hint(hint.UPOS)
	}
	r.Read()
	scores := r.Tag()

	swayed := false
	for i, hint := range h {
		if hint.UPOS != "" || len(hint.Bias) == 0 {
			continue
		}
		best := bestTag(r, scores[i*network.Classes:], hint.Bias)
		if best != r.Tags[i] {
			forced[i], swayed = r.Weights.Tags[best].UPOS, true
			r.Words[i].Hint(forced[i])
		}
	}
	if swayed {
		r.Read()
		scores = r.Tag()
	}
	for i, upos := range forced {
		if upos != "" {
			const overwhelming = 1000
			r.Tags[i] = bestTag(r, scores[i*network.Classes:], []Bias{{upos, overwhelming}})
		}
	}
}

func bestTag(r *network.Run, scores []int16, bias []Bias) int {
	best, highest, most := 0, math.Inf(-1), 0.0
	for _, b := range bias {
		most = max(most, b.LogOdds)
	}
	for i, tag := range r.Weights.Tags {
		score := float64(scores[i]) / fixed.One
		if score+most <= highest { // which spares most lookups
			continue
		}
		for _, b := range bias {
			if b.UPOS == tag.UPOS {
				score += b.LogOdds
			}
		}
		if score > highest {
			best, highest = i, score
		}
	}
	return best
}
