// Package corpus turns text into the counts that models are built from. It knows
// nothing of vectors.
//
// [Count] reads files of any [Format], parses what is not parsed yet with a
// [Parser], and gives [Counts]:
//
//   - the vocabulary, in which a word is a lemma in lower case ([Normalise]);
//   - the tuples of each [Relation], such as a verb with its subject and object;
//   - the text as a stream of IDs, from which [Counts.Cooccurrences] counts any
//     window over any basis. Text is therefore parsed once.
//
// A text counts once: its copies, and files that are not prose, are left out and
// listed by [Counts.LeftOut].
//
// Counts add up: [Merge] of the counts of parts equals the count of the whole.
// That one property lets a count spill to disk, resume after an interruption and
// spread over machines.
//
// [MapSentences] streams the same inputs' sentences, with their files and lines.
// [Reader] and [Writer] handle CoNLL-U a sentence at a time, and [Extract] shows
// the relations of one sentence.
package corpus
