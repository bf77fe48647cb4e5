package eval_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/discocat-go/discocat/eval"
	"github.com/discocat-go/discocat/internal/testenv"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func read(text string) (*eval.Dataset, error) { return eval.Read(strings.NewReader(text), "test") }

// describe prints each item on a line: its phrases, its part and its ratings.
func describe(d *eval.Dataset) string {
	var lines []string
	for _, item := range d.Items {
		var cells []string
		for _, p := range append([]eval.Phrase{item.A, item.B}, item.Foils...) {
			if p.Tree != nil {
				cells = append(cells, fmt.Sprint(p.Tree))
			} else if p.Text != "" {
				cells = append(cells, "<"+p.Text+">")
			}
		}
		if item.Label != "" {
			cells = append(cells, "="+item.Label)
		}
		if item.Part != "" {
			cells = append(cells, item.Part)
		}
		for _, r := range item.Ratings {
			cells = append(cells, fmt.Sprint(r.Value)+[]string{"", "H", "L"}[r.Class])
		}
		lines = append(lines, strings.Join(cells, " "))
	}
	return strings.Join(lines, "; ")
}

var layouts = map[string]struct {
	file string
	task eval.Task
	want string
}{
	"GS2011": {
		"participant verb subject object landmark input hilo\np1 fire cook pot bake 7 HIGH\np1 fire cook pot sack 1 LOW\np2 fire cook pot bake 0 LOW",
		eval.Disambiguation, "fire(cook, pot) bake(cook, pot) 7H 0L; fire(cook, pot) sack(cook, pot) 1L",
	},
	"GS2012": {
		"sentence_id annotator_id adj_subj subj landmark verb adj_obj obj annotator_score\n1 1 old cook fire bake red pot 6\n2 1 old cook fire sack red pot 2\n",
		eval.Disambiguation, "fire(old(cook), red(pot)) bake(old(cook), red(pot)) 6; fire(old(cook), red(pot)) sack(old(cook), red(pot)) 2",
	},
	"KS2014": {
		"annotator subject1 verb1 object1 subject2 verb2 object2 score\n01 cook fire pot chef bake pan 5\n01 cook fire pot owl see moth 1\n",
		eval.Similarity, "fire(cook, pot) bake(chef, pan) 5; fire(cook, pot) see(owl, moth) 1",
	},
	"ML2008": {
		"participant verb noun landmark input hilo\np1 fly flag wave 6 high\np1 fly flag travel 2 low\n",
		eval.Disambiguation, "fly(flag) wave(flag) 6H; fly(flag) travel(flag) 2L",
	},
	"ML2010": {
		"participant type ver s1lemma1 s1lemma2 s2lemma1 s2lemma2 rating\np1 verbobjects 1 pot fire pan bake 5\np1 adjectivenouns 1 red pot hot pan 3\np1 compoundnouns 2 tea pot owl nest 1\n",
		eval.Similarity, "fire(_, pot) bake(_, pan) vo 5; red(pot) hot(pan) an 3; tea(pot) owl(nest) nn 1",
	},
	"RELPRON": {
		"SBJ owl_N: bird_N that hunt_V moth_N \nOBJ pot_N: vessel_N that cook_N stir_V\n",
		eval.Retrieval, "owl hunt(*bird, moth) bird; pot stir(cook, *vessel) vessel",
	},
	"SimLex": {
		"word1\tword2\tPOS\tSimLex999\tconc(w1)\r\npot\tpan\tN\t7.5\t4.8\r\npot\towl\tN\t0.2\t4.8\r\n",
		eval.Similarity, "pot pan 7.5; pot owl 0.2",
	},
	"WordSim": {
		"Word 1,Word 2,Human (mean)\nPot,pan,7.50\npot,owl,1.00\n",
		eval.Similarity, "pot pan 7.5; pot owl 1",
	},
	"MEN":     {"pot-n pan-n 44.000000\nred-j fly-v 3.000000\n", eval.Similarity, "pot pan 44; red fly 3"},
	"SimVerb": {"fire\tsack\tV\t8.1\tSYNONYMS\nfire\tsee\tV\t0.5\n", eval.Similarity, "fire sack 8.1; fire see 0.5"},
	"SICK": {
		"pair_ID\tsentence_A\tsentence_B\tentailment_label\trelatedness_score\tSemEval_set\n1\tAn owl flies\tA bird flies\tENTAILMENT\t4.5\tTRAIN\n2\tAn owl flies\tA pot boils\tNEUTRAL\t1\tTEST\n",
		eval.Similarity, "<An owl flies> <A bird flies> train 4.5; <An owl flies> <A pot boils> test 1",
	},
	"STS": {
		"main-news\twire\t2015\t0001\t4.2\t\"Owls fly, he said.\tHe said \"owls fly\"\nmain-news\twire\t2015\t0002\t0\tOwls fly.\tPots boil.\ta source\tanother\n",
		eval.Similarity, `<"Owls fly, he said.> <He said "owls fly"> 4.2; <Owls fly.> <Pots boil.> 0`,
	},
	"a column for each judge": {
		"a,b,rater 1,rater 2\nred pot,hot pan,5,6\nred pot,owl,,1\n",
		eval.Similarity, "<red pot> <hot pan> 5 6; <red pot> <owl> 1",
	},
	"definitions": {
		"Term,Part of speech,Definition\nowl,n,a bird of the night\nboil,Verb,\"heat, and bubble\"\n",
		eval.Definition, "owl <a bird of the night> nouns; boil <heat, and bubble> verbs",
	},
	"definitions side by side": {
		"Term\tMain definition\tDef. 2\tDef. 3\nowl\tnight bird\thooting hunter\npot\tdeep pan\t\tclay vessel\n",
		eval.Definition, "owl <night bird>; owl <hooting hunter>; pot <deep pan>; pot <clay vessel>",
	},
	"definitions with no header": {"owl\tnight bird\npot\tdeep pan\n", eval.Definition, "owl <night bird>; pot <deep pan>"},
	"word order": {
		"subject verb object paraphrase_subject paraphrase_verb paraphrase_object\nowl see moth bird spot bug\ncook fire pot chef bake pan\n",
		eval.WordOrder, "see(owl, moth) spot(bird, bug) see(moth, owl); fire(cook, pot) bake(chef, pan) fire(pot, cook)",
	},
	"foils": {
		"text,paraphrase,foil,foil 2\nowls see moths,birds spot bugs,moths see owls,owls see nothing\nred pot,crimson pan,blue pot\n",
		eval.WordOrder, "<owls see moths> <birds spot bugs> <moths see owls> <owls see nothing>; <red pot> <crimson pan> <blue pot>",
	},
	"SemAntoNeg": {
		`{"idx": 0, "label": 2, "input": "It is not dry.", "sentences": ["It is not wet.", "It is dry.", "It is wet."]}
		{"idx": 1, "label": 0, "input": "It is dry.", "sentences": ["It is not wet.", "It is wet."]}`,
		eval.WordOrder, "<It is not dry.> <It is wet.> <It is not wet.> <It is dry.>; <It is dry.> <It is not wet.> <It is wet.>",
	},
	"TREC": {
		"LOC:city Where is the first or second kiln ?\nHUM:ind Who wrote `` Pots '' ?\n",
		eval.Classification, `<Where is the first or second kiln ?> =LOC; <Who wrote " Pots " ?> =HUM`,
	},
	"SST-2": {
		"1 a warm -lrb- and wise -rrb- tale , told well .\n0 dull stew\\/soup .\n",
		eval.Classification, "<a warm ( and wise ) tale , told well .> =1; <dull stew/soup .> =0",
	},
	"MC and RP": {
		"1  old_ADJ cook_N stirs_TV pot_N\n0 bird_N that_RPRON hunt_V moth_N",
		eval.Classification, "<old/adj cook/n stirs/v pot/n> =1; <bird/n that hunt/v moth/n> =0",
	},
	"premises": {
		"premise,hypothesis,label\nan owl flies,a bird flies,yes\nan owl flies,a bird flies,no\n",
		eval.Entailment, "<an owl flies> <a bird flies> =yes; <an owl flies> <a bird flies> =no",
	},
	"graded premises": {
		"premise,hypothesis,score\nowl,bird,6\nbird,owl,2\nowl,bird,5\n",
		eval.Entailment, "<owl> <bird> 6 5; <bird> <owl> 2",
	},
	"HyperLex": {
		"word1\tword2\tpos\tlabel\tscore\tfold\nowl\tbird\tN\thyp-1\t5.5\ttrain\nboil\tsee\tV\tno-rel\t0.25\tval\n",
		eval.Entailment, "owl bird train 5.5; boil see val 0.25",
	},
	"WBLESS": {
		"word1\tword2\tlabel\trelation\tfold\nowl\tbird\tTrue\thyper\tval\nowl\tbeak\tFalse\tother\ttest\n",
		eval.Entailment, "owl bird =True val; owl beak =False test",
	},
	"ELLSIM": {
		"participant\tsent1\tsent2\tscore\np1\towl fly and moth does too\tbird soar and bug does too\t5\np2\towl fly and moth does too\tbird soar and bug does too\t6\np1\towl fly\tpot boil\t1\n",
		eval.Similarity, "<owl fly and moth does too> <bird soar and bug does too> 5 6; <owl fly> <pot boil> 1",
	},
}

func TestLayouts(t *testing.T) {
	for name, layout := range layouts {
		d, err := read(layout.file)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := describe(d); got != layout.want || d.Task != layout.task {
			t.Errorf("%s: task %d and\n%s, want task %d and\n%s", name, d.Task, got, layout.task, layout.want)
		}
	}
}

func utf16LE(s string) string {
	return string(must(binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\ufeff"+s)))))
}

func TestSpreadsheetFormsGiveTheCleanResult(t *testing.T) {
	const rows = "red pot,hot pan,5.5\nold café,owl,1\n"
	const clean = "phrase1,phrase2,rating\n" + rows
	tabs := strings.ReplaceAll(clean, ",", "\t")
	for name, file := range map[string]string{
		"clean":                    clean,
		"tabs":                     tabs,
		"semicolons":               "phrase1;phrase2;rating\nred pot;hot pan;5,5\nold café;owl;1\n",
		"quoted decimal commas":    "phrase1,phrase2,rating\nred pot,hot pan,\"5,5\"\nold café,owl,1\n",
		"separator line":           "sep=;\n" + strings.ReplaceAll(clean, ",", ";"),
		"byte-order mark":          "\ufeff" + clean,
		"UTF-16":                   utf16LE(strings.ReplaceAll(tabs, "\n", "\r\n")),
		"CR CR LF":                 strings.ReplaceAll(clean, "\n", "\r\r\n"),
		"CR":                       strings.ReplaceAll(clean, "\n", "\r"),
		"decomposed accent":        strings.ReplaceAll(clean, "é", "e\u0301"),
		"title":                    "First and second phrase rating,,\nSpring, 2024\n,,\n" + clean,
		"reordered and capitals":   "Notes,SCORE,Phrase 2,Phrase 1\nx,5.5,hot pan,red pot\n,1,owl,old café",
		"empty rows and columns":   ",phrase1,phrase2,rating,,\n,,,,,\n,red pot,hot pan,5.5,,\n\n,old café,owl,1,,\n,,,,,\n",
		"padding and quotes":       "phrase1 , phrase2 , rating\n\"red  pot\" , \"hot\npan\" , 5.5 \nold\u00a0café,owl,1\n",
		"quoted tabs":              "\"a\"\t\"b\"\t\"rating\"\n\"red pot\"\t\"hot pan\"\t5.5\n\"old café\"\t\"owl\"\t1\n",
		"joined files and comment": "phrase1,phrase2,rating\nred pot,hot pan,5.5\n# second batch\nphrase1,phrase2,rating\nold café,owl,1\n",
		"no header":                rows,
		"no header, and two lines": "\"red\npot\",hot pan,5.5\nold café,owl,1\n",
		"no header, but a title":   "Ratings, spring\n\n" + rows,
		"a header of other words":  "Satz 1,Satz 2,Bewertung\n" + rows,
	} {
		d, err := read(file)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := describe(d); got != "<red pot> <hot pan> 5.5; <old café> <owl> 1" {
			t.Errorf("%s: read as %s", name, got)
		}
	}
}

func TestBadFilesNameTheCause(t *testing.T) {
	const header, rows = "phrase1,phrase2,rating\n", "pot,pan,5\npot,owl,1\n"
	for file, want := range map[string]string{
		"":                                      "test: the file is empty",
		header:                                  "at least 2 items",
		header + "pot,pan,5\npot,owl,5\n":       "all the ratings are equal",
		header + rows + "pot,urn,\n":            "line 4: the rating is missing",
		header + rows + "pot,,3\n":              "line 4: the phrase2 is missing",
		header + rows + "pot,urn,NaN\n":         `line 4: the rating "NaN" is not a number`,
		header + rows + "pot,urn,4,5\n":         "line 4: 4 cells where 3 are expected",
		header + "\"pot,urn,4\n" + rows:         "line 2: a quoted cell does not end",
		header + "caf\xe9,urn,4\n" + rows:       "line 2: not UTF-8",
		"pot,urn,n/a\n" + rows:                  `line 1: the rating "n/a" is not a number`,
		"pot,urn\n" + rows:                      "line 1: the rating is missing",
		"a;b;rating\npot;pan;1.5\nx;y;1,200":    "line 3: the rating \"1.5\" and \"1,200\" disagree",
		"a,b,score,rating\npot,pan,1,2\n":       `line 1: both "score" and "rating"`,
		"a,b,b,rating\npot,pan,urn,2\n":         `line 1: two columns are called "b"`,
		"phrase1,phrase2\npot,pan\n":            "line 1: the header has no column of ratings",
		"term,definition\nowl,bird\nowl,fowl":   "only one term",
		header + strings.Repeat("pot ", 20_000): "line 2: longer than the limit",
		"PK\x03\x04 and so on":                  "save the sheet as CSV",
		"Some prose about owls.\nMore of it.":   "not a known layout",
	} {
		if _, err := read(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: got %v, want %q", file, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, layout := range layouts {
		f.Add(layout.file)
	}
	f.Add("title\n\n\"a\";\"b\"\"\";1,5\nc;\"d\ne\";2\n")
	f.Fuzz(func(t *testing.T, file string) {
		d, err := read(file)
		if err != nil {
			return
		}
		for _, item := range d.Items {
			if len(item.Fields) != len(d.Columns) || len(item.Ratings) > 0 && math.IsNaN(item.Mean()) {
				t.Errorf("accepted the item %+v", item)
			}
		}
	})
}

func TestPublishedDatasets(t *testing.T) {
	testenv.Data(t, "eval/GS2011data.txt")
	for name, want := range map[string][2]int{ // items and ratings
		"gs2011": {199, 2500}, "gs2012": {194, 9700}, "gs2013": {199, 9950}, "ks2013-emnlp": {108, 1944}, "ks2014": {108, 2603},
		"ml2008": {120, 3600}, "ml2010": {324, 5832}, "ml2010-vo": {108, 1944}, "relpron-dev": {518, 0},
		"simlex999": {999, 999}, "wordsim353": {353, 353}, "men-dev": {2000, 2000}, "simverb-dev": {500, 500},
		"sick-train": {4439, 4439}, "sick-test": {4906, 4906}, "sts-dev": {1500, 1500}, "sts-train": {5749, 5749},
		"sts3k": {2800, 2800}, "sts3k-dev": {700, 700}, "sts3k-test": {2100, 2100}, "sts3k-adversarial": {1664, 1664},
		"semantoneg": {3152, 0}, "elldis": {398, 9167}, "trec-train": {5452, 0}, "trec-test": {500, 0},
		"sst2-train": {6920, 0}, "sst2-dev": {872, 0}, "sst2-test": {1821, 0},
		"mc-train": {70, 0}, "mc-dev": {30, 0}, "mc-test": {30, 0}, "rp-train": {74, 0}, "rp-test": {31, 0},
		"sick-entailment-train": {4439, 0}, "sick-entailment-trial": {495, 0}, "sick-entailment-test": {4906, 0},
		"hyperlex": {2616, 2616}, "hyperlex-train": {1831, 1831}, "hyperlex-val": {130, 130}, "hyperlex-test": {655, 655},
		"wbless": {1668, 0}, "wbless-val": {167, 0}, "wbless-test": {1501, 0},
	} {
		d := must(eval.Load(name))
		got := [2]int{len(d.Items), 0}
		for _, item := range d.Items {
			got[1] += len(item.Ratings)
		}
		if got != want || d.Name != name {
			t.Errorf("%s: %s has %v items and ratings, want %v", name, d.Name, got, want)
		}
	}
	asFound := must(eval.Load(testenv.Data(t, "eval/as-found/ML2008.crcrlf.txt")))
	if !reflect.DeepEqual(asFound.Items, must(eval.Load("ml2008")).Items) {
		t.Error("ML2008 with CR CR LF differs from the clean file")
	}
	if heads := must(eval.Load("relpron-dev")).Parts(); len(heads) != 7 || !slices.Contains(heads, "device") {
		t.Errorf("RELPRON's head nouns are %v", heads)
	}
}

// emptyDataFolder hides the user's data and cache.
func emptyDataFolder(t *testing.T) string {
	dir := t.TempDir()
	for _, name := range []string{"DISCOCAT_DATA", "XDG_CACHE_HOME", "HOME", "LocalAppData", "WNSEARCHDIR"} {
		t.Setenv(name, dir)
	}
	return dir
}

func TestLoadSaysWhatIsMissing(t *testing.T) {
	dir := emptyDataFolder(t)
	for name, want := range map[string]string{"sick-test": "discocat fetch sick", "definitions": "discocat fetch wordnet"} {
		if _, err := eval.Load(name); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
	if _, err := eval.Load("gs2101"); err == nil || !strings.Contains(err.Error(), "gs2011") {
		t.Errorf("got %v, want a suggestion", err)
	}

	path := filepath.Join(dir, "eval", "GS2011data.txt")
	if err := errors.Join(os.Mkdir(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(layouts["GS2011"].file), 0o666)); err != nil {
		t.Fatal(err)
	}
	if _, err := eval.Load("gs2011"); err == nil || !strings.Contains(err.Error(), "SHA-256") {
		t.Errorf("another file passed for GS2011: %v", err)
	}
	if _, err := eval.Load(path); err != nil {
		t.Error(err)
	}
}
