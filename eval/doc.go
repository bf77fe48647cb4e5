// Package eval scores composition models against human judgements.
//
// [Load] gives a [Dataset] by name or path, and [Score] gives a [Table] with a
// [Result] for each composer:
//
//	d, err := eval.Load("gs2011")
//	table, err := eval.Score(m, d, discocat.CopyObject, mine)
//	fmt.Print(table)
//
// [Table.Summary] sets many results out as one table for a paper.
//
// # Two scales
//
// Where several people rated each item, Spearman's ρ can be taken against each
// judgement ([Result.Score], the papers' scale) or against each item's mean
// ([Result.ScoreMean], most later work's). The second is larger, and the two
// must not be compared.
//
// # Uncertainty
//
// Intervals and paired tests come from 10,000 resamples of the items, drawn from
// a fixed seed. All results on one dataset share their resamples, so [Compare]
// can test any two, even from different models.
//
// # Coverage
//
// An item that a model cannot compose, for an unknown word or a zero vector,
// has similarity 0, stays in, and is counted as not covered. In free text an
// unknown word leaves its item covered, so a [Result] counts and names those too.
//
// Nothing here downloads: that is the job of package fetch.
package eval
