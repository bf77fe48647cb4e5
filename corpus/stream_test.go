package corpus

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/discocat-go/discocat/corpus/internal/format"
)

func same(batch []Excerpt) []Excerpt { return batch }

func gather(t *testing.T, batches iter.Seq2[[]Excerpt, error]) (all []Excerpt) {
	t.Helper()
	for batch, err := range batches {
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, batch...)
	}
	return all
}

func places(excerpts []Excerpt) string {
	var all []string
	for _, e := range excerpts {
		all = append(all, fmt.Sprint(e.Line, " ", e.Text))
	}
	return strings.Join(all, "; ")
}

func TestSentencesKnowTheirLines(t *testing.T) {
	set(t, &format.RawBlock, 4<<10) // the first block decides whether a file is English
	bark := conllu(sentence("owls/NOUN/2/nsubj hoot/VERB/0/root"))
	english, german := strings.Repeat("a", 1100), strings.Repeat("Katz und Maus.\n", 100)
	for name, c := range map[string][2]string{
		"a.txt":     {"owls hoot. owls\nhoot.\n\ncafe\u0301 cafe\u0301 cafe\u0301.\nx.\nowls hoot", "1 owls hoot; 1 owls hoot; 4 café café café; 5 x; 6 owls hoot"},
		"mixed.txt": {strings.Repeat(" ", 4<<10-2) + "\n\n" + german + english + ".\nowls hoot.\n", "103 " + english + "; 104 owls hoot"},
		"a.jsonl":   {`{"text": "a b. c\nd"}` + "\n\n" + `{"text": "e"}`, "1 a b; 1 c d; 3 e"},
		"a.csv":     {"id,text\n1,\"a\nb\"\n2,c\n", "2 a b; 4 c"},
		"a.conllu":  {bark + "# text_en = no\n# text = Owls  hoot!\n" + bark + bark, "1 owls hoot; 6 Owls  hoot!; 9 owls hoot"},
		"a.vrt":     {"<s>\nowls\tNNS\towl\n</s>\n<s>\nmice\tNNS\tmouse\nrun\tVVP\trun\n</s>\n", "2 owls; 5 mice run"},
		"a.xml":     {"<bncDoc>\n<s><w c5=\"NN2\">owls</w></s>\n\n<s><w>mice </w>\n<w>run</w></s></bncDoc>", "2 owls; 4 mice run"},
	} {
		path := writeFile(t, t.TempDir(), name, c[0])
		all := gather(t, MapSentences(t.Context(), []string{path}, toy, same))
		if got := places(all); got != c[1] || all[0].File != path {
			t.Errorf("%s: got %q in %s, want %q", name, got, all[0].File, c[1])
		}
	}
}

func TestSentencesComeInOrderAndStayValid(t *testing.T) {
	set(t, &format.RawBlock, 300)
	set(t, &format.ParsedBlock, 300)
	var raw, parsed strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&raw, "w%d.\n", i)
		parsed.WriteString(conllu(sentence(fmt.Sprintf("w%d/NOUN/0/ROOT", i))))
	}
	for lines, text := range []string{1: raw.String(), 2: parsed.String()}[1:] {
		o := toy
		o.Stdin = strings.NewReader(text)
		all := gather(t, MapSentences(t.Context(), []string{"-"}, o, same))
		for i, e := range all {
			if word := fmt.Sprint("w", i); e.Text != word || e.Tree[0].Form != word || e.Line != 1+i*(lines+1) || e.Tree[0].Rel == "ROOT" {
				t.Fatalf("sentence %d is %+v", i, e)
			}
		}
		if len(all) != 2000 {
			t.Errorf("got %d sentences", len(all))
		}
	}
}

func TestMapSentencesEnds(t *testing.T) {
	set(t, &format.RawBlock, 300)
	dir := t.TempDir()
	text := writeFile(t, dir, "a.txt", strings.Repeat("owls hoot.\n", 5000))
	for range MapSentences(t.Context(), []string{text}, toy, same) {
		break
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var err error
	for _, err = range MapSentences(ctx, []string{text}, toy, same) {
		cancel()
	}
	if !errors.Is(err, context.Canceled) {
		t.Errorf("after a cancel: %v", err)
	}

	bad := writeFile(t, dir, "b.conllu", conllu(sentence("owl/NOUN/0/root"))+"1\tbroken\n")
	for _, err = range MapSentences(t.Context(), []string{bad}, Options{}, same) {
		wantError(t, err, "b.conllu:3")
	}
	var notices []string
	o := Options{SkipBadLines: true, Notify: func(s string) { notices = append(notices, s) }}
	if got := places(gather(t, MapSentences(t.Context(), []string{bad}, o, same))); got != "1 owl" || !slices.Contains(notices, "1 bad lines skipped") {
		t.Errorf("got %q and the notices %q", got, notices)
	}
}

func TestLinesOrCoNLLU(t *testing.T) {
	trees := conllu(sentence("owls/NOUN/2/nsubj hoot/VERB/0/root"))
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	if _, err := io.WriteString(zip, trees); err != nil || zip.Close() != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"owl,hunt,mouse\r\n\r\n  Owls hoot. Mice run. \r\n": "1 owl,hunt,mouse; 3 Owls hoot. Mice run.",
		trees: "1 owls hoot", packed.String(): "1 owls hoot",
	} {
		is, whole, err := IsCoNLLU("", strings.NewReader(text))
		all := gather(t, MapLines(t.Context(), []string{"-"}, Options{Stdin: whole}, same))
		if got := places(all); err != nil || got != want || is != (len(all) == 1) || is != (all[0].Tree != nil) {
			t.Errorf("%q: got %q; IsCoNLLU gives %v, %v", text, got, is, err)
		}
	}
}

func TestUD(t *testing.T) {
	for _, c := range [][2]string{
		{"owl/NOUN/2/nsubj hunt/VERB/0/ROOT mouse/NOUN/2/dobj in/ADP/2/prep wood/NOUN/4/pobj of/ADP/5/prep oak/NOUN/6/pobj", "2/nsubj 0/root 2/obj 5/case 2/obl 7/case 5/nmod"},
		{"mouse/NOUN/3/nsubjpass be/AUX/3/auxpass hunt/VERB/0/ROOT by/ADP/3/agent owl/NOUN/4/pobj", "3/nsubj:pass 3/aux:pass 0/root 5/case 3/obl:agent"},
		{"owl/NOUN/2/nsubj be/AUX/0/ROOT not/PART/2/neg old/ADJ/2/acomp and/CCONJ/4/cc slow/ADJ/4/conj", "4/nsubj 4/cop 4/advmod 0/root 6/cc 4/conj"},
		{"owl/NOUN/2/nsubj be/AUX/0/ROOT out/ADP/2/prep of/ADP/3/prep sight/NOUN/4/pobj", "5/nsubj 5/cop 5/case 5/case 0/root"},
		{"there/PRON/2/expl be/VERB/0/ROOT owl/NOUN/2/attr", "2/expl 0/root 2/nsubj"},
		{"owl/NOUN/2/nsubj seem/VERB/0/ROOT wise/ADJ/2/acomp", "2/nsubj 0/root 2/xcomp"},
		{"owl/NOUN/0/ROOT bat/NOUN/1/conj and/CCONJ/2/cc moth/NOUN/2/conj", "0/root 1/conj 4/cc 1/conj"},
		{"my/PRON/2/poss way/NOUN/0/ROOT of/ADP/2/prep try/VERB/3/pcomp to/PART/6/aux/TO fly/VERB/4/xcomp", "2/nmod:poss 0/root 4/mark 2/acl 6/mark 4/xcomp"},
		{"give/VERB/0/ROOT owl/NOUN/1/dative tree/NOUN/1/dobj it/PRON/5/nsubj nest/VERB/3/relcl in/ADP/5/prep", "0/root 1/iobj 1/obj 5/nsubj 3/acl:relcl 5/obl"},
		{"der/DET/3/nk alt/ADJ/3/nk eule/NOUN/4/sb haben/AUX/0/ROOT maus/NOUN/8/oa in/ADP/8/mo wald/NOUN/6/nk jagen/VERB/4/oc/VVPP", "3/det 3/amod 8/nsubj 8/aux 8/obj 7/case 8/obl 0/root"},
		{"maus/NOUN/2/sb sein/AUX/0/ROOT von/ADP/5/sbp eule/NOUN/3/nk jagen/VERB/6/oc/VVPP werden/AUX/2/oc", "5/nsubj:pass 5/aux 4/case 5/obl:agent 0/root 5/aux:pass"},
		{"eule/NOUN/4/sb und/CCONJ/1/cd maus/NOUN/2/cj sein/AUX/0/ROOT nicht/PART/4/ng alt/ADV/4/pd", "6/nsubj 3/cc 1/conj 6/cop 6/advmod 0/root"},
		{"roi/NOUN/0/ROOT et/CCONJ/3/cc reine/NOUN/1/conj de/ADP/5/case france/PROPN/3/nmod", "0/root 3/cc 1/conj 5/case 3/nmod"},
	} {
		given := sentence(c[0])
		ud := given.UD()
		var got []string
		for _, token := range ud {
			got = append(got, fmt.Sprint(token.Head, "/", token.Rel))
		}
		if strings.Join(got, " ") != c[1] || !reflect.DeepEqual(given, sentence(c[0])) || &ud.UD()[0] != &ud[0] {
			t.Errorf("%s\n got %s\nwant %s, a copy, and no further change", c[0], got, c[1])
		}
	}
	if got := sentence("owl//2/nsubj/NNS hoot//0/root/VBP").UD(); got[0].UPOS != "NOUN" || got[1].UPOS != "VERB" {
		t.Errorf("Penn's tags give %v", got)
	}
}

func TestUDKeepsATreeATree(t *testing.T) {
	isTree := func(s Sentence) bool {
		for i := range s {
			at := i + 1
			for steps := 0; at != 0 && steps <= len(s); steps++ {
				at = s[at-1].Head
			}
			if at != 0 {
				return false
			}
		}
		return true
	}
	toGerman := strings.NewReplacer("pobj", "nk", "acomp", "pd", "xcomp", "oc", "conj", "cj", "case", "cd", "nsubj", "sb")
	for i, s := range randomSentences(3, 20000) {
		for j := range s {
			if s[j].Rel = strings.Replace(s[j].Rel, "poss", "cc", 1); i%2 == 0 {
				s[j].Rel = toGerman.Replace(s[j].Rel)
			}
		}
		if ud := s.UD(); isTree(s) && !isTree(ud) {
			t.Fatalf("%v\nbecomes %v", s, ud)
		}
	}
}
