package stats

// MacroF1 is the [Statistic] whose figure s is the mean of F1 = 2·hits / (true + predicted) over
// the classes that are in Truth or in Predicted[s]. Classes are numbered from 0, and −1 is no prediction.
type MacroF1 struct {
	Classes   int
	Truth     []int
	Predicted [][]int
}

// Len implements [Statistic].
func (m MacroF1) Len() int { return len(m.Predicted) }

// Evaluator implements [Statistic].
func (m MacroF1) Evaluator() func(weights, f1 []float64) {
	hits, mentions := make([]float64, m.Classes), make([]float64, m.Classes)
	return func(weights, f1 []float64) {
		for s, predicted := range m.Predicted {
			clear(hits)
			clear(mentions)
			for i, class := range predicted {
				mentions[m.Truth[i]] += weights[i]
				if class >= 0 {
					mentions[class] += weights[i]
				}
				if class == m.Truth[i] {
					hits[class] += weights[i]
				}
			}
			var sum, classes float64
			for class, n := range mentions {
				if n > 0 {
					sum += 2 * hits[class] / n
					classes++
				}
			}
			f1[s] = sum / classes
		}
	}
}

// A Precision is the average precision of several systems' scores: the mean, over the relevant
// items, of the share of the items scored at least as high that are relevant. So the order
// of tied items is immaterial.
type Precision struct {
	relevant []bool
	systems  []ranking
}

// NewPrecision prepares the average precision of each scores[system][item].
func NewPrecision(relevant []bool, scores [][]float64) *Precision {
	p := &Precision{relevant: relevant}
	for _, s := range scores {
		p.systems = append(p.systems, newRanking(s))
	}
	return p
}

// Len implements [Statistic].
func (p *Precision) Len() int { return len(p.systems) }

// Evaluator implements [Statistic]. With no relevant item, the figure is 0.
func (p *Precision) Evaluator() func(weights, precisions []float64) {
	all, hits := make([]float64, len(p.relevant)), make([]float64, len(p.relevant))
	return func(weights, precisions []float64) {
		for s, system := range p.systems {
			clear(all)
			clear(hits)
			for i, level := range system.level {
				if all[level] += weights[i]; p.relevant[i] {
					hits[level] += weights[i]
				}
			}
			var sum, seen, found float64
			for level := system.levels - 1; level >= 0; level-- {
				if seen, found = seen+all[level], found+hits[level]; hits[level] > 0 {
					sum += hits[level] * found / seen
				}
			}
			precisions[s] = sum / max(found, 1)
		}
	}
}

// AveragePrecision returns the [Precision] of one system's scores.
func AveragePrecision(relevant []bool, scores []float64) float64 {
	return values(len(scores), NewPrecision(relevant, [][]float64{scores}))[0]
}
