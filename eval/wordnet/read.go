package wordnet

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"
)

// The layouts are those of the manual pages wndb(5), cntlist(5) and senseidx(5).

var errMalformed = errors.New("not a line of a WordNet database")

func read(dir fs.FS) (*WordNet, error) {
	w := new(WordNet)
	var group errgroup.Group
	for pos := range Adverb + 1 {
		group.Go(func() error {
			byOffset, err := w.readSynsets(dir, pos)
			if err != nil {
				return err
			}
			return w.readIndex(dir, pos, byOffset)
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	// Distributions have one or the other. Both end a line with a sense's count.
	_, err := eachLine(dir, "index.sense", w.addCount)
	if errors.Is(err, fs.ErrNotExist) {
		_, err = eachLine(dir, "cntlist.rev", w.addCount)
	}
	return w, err
}

// eachLine passes each record of a file to add, and returns the licence above them.
func eachLine(dir fs.FS, name string, add func(line string) error) (licence string, err error) {
	data, err := fs.ReadFile(dir, name)
	if err != nil {
		return "", err
	}
	number := 0
	for line := range strings.Lines(string(data)) {
		number++
		if strings.HasPrefix(line, "  ") && number <= maxLicenceLines {
			licence += line
		} else if err := add(line); err != nil {
			return "", fmt.Errorf("%s:%d: %w", name, number, err)
		}
	}
	return licence, nil
}

const maxLicenceLines = 100

// readSynsets reads lines of the form
// "offset file type count (word id)... count (pointer offset pos words)... | gloss".
func (w *WordNet) readSynsets(dir fs.FS, pos POS) (map[string]*Synset, error) {
	byOffset := map[string]*Synset{}
	at := func(offset string) *Synset { // a pointer may come before its target
		if byOffset[offset] == nil {
			byOffset[offset] = &Synset{POS: pos}
		}
		return byOffset[offset]
	}
	name := "data." + pos.String()
	var fields []string
	licence, err := eachLine(dir, name, func(line string) error {
		head, gloss, ok := strings.Cut(line, "|")
		fields = slices.AppendSeq(fields[:0], strings.FieldsSeq(head))
		if !ok || len(fields) < 4 {
			return errMalformed
		}
		words, err := strconv.ParseUint(fields[3], 16, 8)
		if err != nil || words == 0 || len(fields) < 5+2*int(words) {
			return errMalformed
		}
		s := at(fields[0])
		for i := range int(words) {
			word, _, _ := strings.Cut(fields[4+2*i], "(") // adjectives may carry a marker, as in "galore(ip)"
			s.Words = append(s.Words, word)
		}
		for pointer := range slices.Chunk(fields[5+2*words:], 4) {
			var list *[]*Synset
			switch pointer[0] {
			case "@":
				list = &s.Hypernyms
			case "!":
				list = &s.Antonyms
			case "&":
				list = &s.Similar
			}
			if list != nil && len(pointer) == 4 && !slices.Contains(*list, at(pointer[1])) {
				*list = append(*list, at(pointer[1]))
			}
		}
		s.Definition, s.Examples = splitGloss(gloss)
		w.synsets[pos] = append(w.synsets[pos], s)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(byOffset) != len(w.synsets[pos]) {
		return nil, fmt.Errorf("%s is incomplete: it points to synsets that it lacks", name)
	}
	if before, _, ok := strings.Cut(licence, " Copyright"); ok && pos == Noun {
		w.Version = before[strings.LastIndexByte(before, ' ')+1:]
	}
	return byOffset, nil
}

// splitGloss separates a definition from the quoted examples that follow it.
func splitGloss(gloss string) (definition string, examples []string) {
	parts := strings.Split(gloss, `"`)
	for i := 1; i < len(parts); i += 2 {
		if example := strings.TrimSpace(parts[i]); example != "" {
			examples = append(examples, example)
		}
	}
	return strings.Trim(parts[0], " ;:,\r\n"), examples
}

// readIndex reads lines of the form "lemma pos count ... attested offset...".
func (w *WordNet) readIndex(dir fs.FS, pos POS, byOffset map[string]*Synset) error {
	w.senses[pos] = make(map[string][]*Synset, len(byOffset))
	w.counts[pos], w.attested[pos] = map[string]int{}, map[string]int{}
	var fields []string
	_, err := eachLine(dir, "index."+pos.String(), func(line string) error {
		fields = slices.AppendSeq(fields[:0], strings.FieldsSeq(line))
		if len(fields) < 3 {
			return errMalformed
		}
		count, err := strconv.Atoi(fields[2])
		if err != nil || count < 1 || count > len(fields)-3 {
			return errMalformed
		}
		senses := make([]*Synset, count)
		for i, offset := range fields[len(fields)-count:] {
			if senses[i] = byOffset[offset]; senses[i] == nil {
				return fmt.Errorf("data.%s has no synset %s", pos, offset)
			}
		}
		w.senses[pos][fields[0]] = senses
		if w.attested[pos][fields[0]], err = strconv.Atoi(fields[len(fields)-count-1]); err != nil {
			return errMalformed
		}
		return nil
	})
	return err
}

// addCount reads a line of the form "lemma%type:... count".
func (w *WordNet) addCount(line string) error {
	lemma, rest, _ := strings.Cut(strings.TrimSpace(line), "%")
	count, err := strconv.Atoi(rest[strings.LastIndexByte(rest, ' ')+1:])
	if err != nil || rest[0] < '1' || rest[0] > '5' {
		return errMalformed
	}
	if count > 0 {
		pos := [...]POS{Noun, Verb, Adjective, Adverb, Adjective}[rest[0]-'1']
		w.counts[pos][lemma] += count
	}
	return nil
}
