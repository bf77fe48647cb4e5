package corpus

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/discocat-go/discocat/corpus/internal/format"
	"github.com/discocat-go/discocat/corpus/internal/shard"
)

// inGerman returns n sentences, the first of which is numbered from.
func inGerman(from, n int) (text string) {
	for i := range n {
		s := sentence(fmt.Sprintf("der/DET/2/det haus/NOUN/3/nsubj stehen/VERB/0/root nicht/PART/3/advmod ort%d/NOUN/3/obl", from+i))
		s[0].Form, s[1].Form, s[2].Form, s[3].Feats = "Die", "Häuser", "stehen", "Polarity=Neg"
		text += conllu(s)
	}
	return text
}

func inEnglish(n int) string {
	return strings.Repeat(conllu(sentence("the/DET/2/det owl/NOUN/3/nsubj hoot/VERB/0/root")), n)
}

func formsOf(t *testing.T, c *Counts) (all []string) {
	t.Helper()
	for f, err := range c.Forms() {
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, fmt.Sprint(f))
	}
	return all
}

func TestLanguageIsToldOrNamed(t *testing.T) {
	untagged := conllu(sentence("katz/NOUN/0/root und/X/1/dep maus/NOUN/1/conj"))
	for _, c := range []struct{ text, named, want string }{
		{inEnglish(1), "", "en"}, {inGerman(0, 1), "", "und"}, {untagged, "", "und"}, {"Owls hoot.", "", "en"}, {"roi\taimer\tor\n", "", "en"},
		{inGerman(0, 30), "deu", "de"}, {inGerman(0, 30), "EN-gb", "en"}, {inEnglish(30), "und", "und"}, {"roi\taimer\tor\n", "fr", "fr"},
	} {
		o := toy
		o.Language = c.named
		for _, counts := range []*Counts{countText(t, o, c.text), mustCount(t, o, writeFile(t, t.TempDir(), "text", c.text))} {
			// Programs that know only version 1 may go on reading English.
			if got, version := counts.Summary().Language, counts.shard.File.Version(); got != c.want || (version == 1) != (got == English) {
				t.Errorf("%.30q named %q is in %q, in version %d; want %q", c.text, c.named, got, version, c.want)
			}
		}
	}
	_, err := Count(t.Context(), []string{"-"}, Options{Language: "German"})
	wantError(t, err, `unknown language "German"`)
	_, err = Count(t.Context(), []string{"-"}, Options{Language: "de", Parser: toy.Parser, Stdin: strings.NewReader("Owls hoot.")})
	wantError(t, err, "raw text is read as English")
}

func TestFormsAddUp(t *testing.T) {
	dir := t.TempDir()
	a, b := writeFile(t, dir, "a.conllu", inGerman(0, 40)), writeFile(t, dir, "b.conllu", inGerman(20, 40))
	want := formsOf(t, mustCount(t, Options{}, a, b))
	if start := strings.Join(want[:4], " "); start != "{die der DET false 80} {häuser haus NOUN false 80} {nicht nicht PART true 80} {ort0 ort0 NOUN false 1}" || len(want) != 64 {
		t.Fatalf("%d forms start %s", len(want), start)
	}
	merged, err := Merge(t.Context(), []*Counts{mustCount(t, Options{}, b), mustCount(t, Options{Language: "de"}, a)}, Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer merged.Close()
	set(t, &format.ParsedBlock, 300)
	set(t, &shard.MaxPile, 1)
	for _, c := range []*Counts{merged, mustCount(t, Options{}, a, b), mustCount(t, Options{}, saved(t, merged, filepath.Join(dir, "all.counts")))} {
		if got := formsOf(t, c); strings.Join(got, " ") != strings.Join(want, " ") {
			t.Errorf("got the forms %v", got)
		}
	}
	if got := merged.Summary().Language; got != "de" {
		t.Errorf("the merge is in %q", got)
	}
}

func TestLanguagesAreNotMixed(t *testing.T) {
	dir, out := t.TempDir(), t.TempDir()
	en, de := writeFile(t, dir, "a.conllu", inEnglish(30)), writeFile(t, dir, "b.conllu", inGerman(0, 40))
	writeFile(t, dir, "c.conllu", inEnglish(1)) // too short to be sure of
	writeFile(t, dir, "notes.txt", "Owls hoot.")
	if c := mustCount(t, toy, dir); c.Summary().Language != Undetermined || c.Summary().Sentences != 41 || len(c.LeftOut()) != 2 {
		t.Errorf("a folder gives %+v without %v", c.Summary(), c.LeftOut())
	}
	if c := mustCount(t, Options{Language: "de"}, en, de); c.Summary().Sentences != 70 {
		t.Errorf("under one name: %+v", c.Summary())
	}
	_, err := Count(t.Context(), []string{de, en}, Options{})
	wantError(t, err, "a.conllu: it is in English", "Options.Language")
	_, err = Count(t.Context(), []string{en, "-"}, Options{Stdin: strings.NewReader(inGerman(0, 40))})
	wantError(t, err, "standard input: it is in a language other than English")

	counts := func(language, input string) string {
		return saved(t, mustCount(t, Options{Language: language}, input), filepath.Join(out, language+".counts"))
	}
	_, err = MergeFiles(t.Context(), []string{counts("en", en), counts("", de)}, Options{})
	wantError(t, err, "en.counts is in English", "counts have one language")
	_, err = MergeFiles(t.Context(), []string{counts("fr", en), counts("de", de)}, Options{})
	wantError(t, err, `"fr"`, `"de"`)
	_, err = Count(t.Context(), []string{counts("en", en)}, Options{Language: "de"})
	wantError(t, err, "was counted as English")
}

func TestRelativePronounsOfOtherLanguages(t *testing.T) {
	s := sentence("eule/NOUN/0/root der/PRON/5/nsubj der/DET/4/det maus/NOUN/5/obj jagen/VERB/1/acl:relcl")
	s[1].Feats = "Case=Nom|PronType=Dem,Rel"
	if got := describe(t, countText(t, Options{}, conllu(s))); !strings.Contains(got, "implied") {
		t.Errorf("the owl does not hunt in\n%s", got)
	}
	s = sentence("haus/NOUN/0/root in/ADP/3/case der/PRON/5/obl/PRELS mann/NOUN/5/nsubj wohnen/VERB/1/acl:relcl")
	if s.HasObjectGap(4) {
		t.Error("a clause whose pronoun follows a preposition has no gap")
	}
}
