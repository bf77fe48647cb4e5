package embedding

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"pgregory.net/rapid"

	"github.com/discocat-go/discocat/internal/testenv"
)

func ExampleRead() {
	const file = "Paris 0.5 1\nnew york 2 -1\nParis 0 0\nbroken nan nan\n"
	v, err := Read(context.Background(), strings.NewReader(file), Options{})
	if err != nil {
		log.Fatal(err)
	}
	v = v.Normalised()
	for _, note := range v.Notes {
		fmt.Println(note)
	}
	if _, err := v.Stream().Write(context.Background(), os.Stdout, Word2Vec); err != nil {
		log.Fatal(err)
	}
	// Output:
	// left out as a repeated word: "Paris" at line 3
	// left out for a NaN or an infinity: "broken" at line 4
	// put in lower case: "Paris"
	// 2 2
	// paris 0.5 1
	// new_york 2 -1
}

func packed(order binary.ByteOrder, values any) string {
	b, _ := binary.Append(nil, order, values)
	return string(b)
}

func floats(values ...float32) string { return packed(binary.LittleEndian, values) }

func npy(descr, fortran, shape, data string) string {
	head := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }\n", descr, fortran, shape)
	return npyMagic + "\x02\x00" + packed(binary.LittleEndian, uint32(len(head))) + head + data
}

func zipped(namesAndFiles ...string) string {
	var b bytes.Buffer
	archive := zip.NewWriter(&b)
	for member := range slices.Chunk(namesAndFiles, 2) {
		w, _ := archive.Create(member[0])
		fmt.Fprint(w, member[1])
	}
	archive.Close()
	return b.String()
}

// open reads a file that has "dog" and "cat" in the list of words beside it.
func open(t *testing.T, file string, o Options) (*Vectors, error) {
	name := filepath.Join(t.TempDir(), "vectors")
	for name, text := range map[string]string{name: file, WordListFor(name): "\ufeffdog 12\r\ncat 7\r\n\r\n"} {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return Open(t.Context(), name, o)
}

const clean = "dog 0.5 -1.0\ncat 2.0 0.25\n"

// untidy files all hold the clean file's vectors.
func untidy() map[string]string {
	dog, cat := floats(0.5, -1), floats(2, 0.25)
	return map[string]string{
		"header":            "2 2\n" + clean,
		"header too small":  "1 1\n" + clean,
		"trailing blanks":   "\n2 2 \r\ndog 0.5 -1 \r\n\r\ncat 2 0.25 ",
		"CR":                strings.ReplaceAll("2 2\n"+clean, "\n", "\r"),
		"tabs and padding":  "dog\t+.5\t-1.\n  cat   2E0   25e-2\n",
		"decimal commas":    strings.ReplaceAll(clean, ".", ","),
		"byte-order mark":   "\ufeff2 2\n" + clean,
		"UTF-16":            "\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00",
		"repeat":            "3 2\n" + clean + "dog 9 9\n",
		"not finite":        clean + "a -nan(ind) 1\nb 1 1e99\nc -1.#IND00 inf\n",
		"bad word":          clean + "caf\xc3 1 2\n",
		"no word":           clean + " 1 2\n",
		"binary":            "2 2\ndog " + dog + "\ncat " + cat + "\n",
		"binary by gensim":  "2 2\ndog " + dog + "cat " + cat,
		"binary, bad word":  "3 2\ndog " + dog + "\xe2\x80 " + dog + "cat " + cat,
		"npy":               npy("<f4", "False", "2, 2", dog+cat),
		"npy by columns":    npy(">f8", "True", "2L, 2L", packed(binary.BigEndian, []float64{0.5, 2, -1, 0.25})),
		"npy of halves":     npy("<f2", "False", "2, 2", packed(binary.LittleEndian, []uint16{0x3800, 0xbc00, 0x4000, 0x3400})),
		"zip":               zipped("README", "hello", "__MACOSX/._v.txt", "x", "d/", "", "d/v.txt", clean),
		"npz with its list": zipped("vectors.npy", npy("<f4", "False", "2, 2", dog+cat), "words.npy", npy("<U4", "False", "2,", packed(binary.LittleEndian, []rune("dog\x00cat\x00")))),
	}
}

func TestUntidyFilesGiveTheCleanResult(t *testing.T) {
	for name, file := range untidy() {
		v, err := open(t, file, Options{})
		if err != nil || fmt.Sprint(v.Words, v.Rows) != "[dog cat] [[0.5 -1] [2 0.25]]" {
			t.Errorf("%s: got %v: %v", name, v, err)
		}
	}
}

func TestWordsThatHoldOrAreSpaces(t *testing.T) {
	words := []string{"dog", ". . .", " ", "\u00a0", "\u0085", "at name@host", "ice tea", "windows 7", "1984", "nan", "#"}
	for _, record := range []string{"%s 0.3 -1.7\n", "%s " + floats(0.3, -1.7), "%s " + floats(0.3, -1.7) + "\n"} {
		file := fmt.Sprintln(len(words), 2)
		for _, word := range words {
			file += fmt.Sprintf(record, word)
		}
		v, err := open(t, file, Options{})
		if err != nil || !slices.Equal(v.Words, words) || !reflect.DeepEqual(v.Rows, slices.Repeat([][]float32{{0.3, -1.7}}, len(words))) {
			t.Errorf("as %q: got %+v: %v", record, v, err)
		}
	}
}

func faulty() map[string]string {
	row := floats(0.5, -1, 3)
	return map[string]string{
		"holds no vectors":                   "",
		"no usable vector":                   "dog nan nan\n",
		"promises 9000000000000 words":       "9000000000000 2\n" + clean,
		"promises 300 dimensions":            "2 300\n" + clean,
		`line 3 ("owl 1.5") ends in 1`:       clean + "owl 1.5\n",
		`line 3 ("owl 1.5 2.5 3.5") ends in`: clean + "owl 1.5 2.5 3.5\n",
		`line 3 ("owl 1 2 3") ends in 3`:     clean + "owl 1 2 3\n",
		`line 1 ("My vectors") ends in 0`:    "My vectors\n" + clean,
		"separated by spaces":                "dog;1;2\n",
		"longer than the limit":              clean + strings.Repeat("x", MaxLine+1),
		"70000 dimensions":                   "dog" + strings.Repeat(" 1", 70000),
		"9000000000 dimensions":              "1 9000000000\ndog " + row,
		"row 2 is not a word and 3 numbers":  "2 3\ndog " + row + "cat " + row[:7],
		"row 3 is not a word and 2 numbers":  "2 2\ndog " + row + "cat " + row,
		"not UTF-8":                          "\xe9t\xe9 1 2\n",
		"fastText model":                     "\xba\x16\x4f\x2f\x0c\x00\x00\x00",
		"pickle":                             "\x80\x04\x95",
		"promises 2 by 60000 numbers":        npy("<f4", "False", "2, 60000", row),
		"the list has 2 words":               npy("<f4", "True", "9000000000000, 3", row),
		"must be a matrix":                   npy("<f4", "False", "3,", row),
		"astype":                             npy("|O", "False", "2, 2", row),
		"npy header is damaged":              npyMagic + "\x02\x00\xff\xff\xff\xff{",
		`Options.Member: ["a.txt" "b.txt"]`:  zipped("a.txt", clean, "b.txt", clean),
		"model or counts":                    zipped("checksums.npy", ""),
		"zip is truncated":                   zipped("a.txt", clean)[:60],
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for want, file := range faulty() {
		if _, err := open(t, file, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOptions(t *testing.T) {
	for _, c := range []struct {
		file, want string
		Options
	}{
		{"9 2\n" + clean + "owl 1\n", "[dog cat]", Options{SkipBadLines: true}},
		{"9 2\n" + clean + "owl 1\n", "[dog]", Options{MaxWords: 1}},
		{"\xe9t\xe9 1 2\nthé 1 2\n", "[été thé]", Options{Encoding: charmap.Windows1252}},
		{zipped("a.txt", clean, "d/b.txt", "owl 1"), "[owl]", Options{Member: "b.txt"}},
	} {
		if v, err := open(t, c.file, c.Options); err != nil || fmt.Sprint(v.Words) != c.want {
			t.Errorf("%+v: got %v: %v", c, v, err)
		}
	}
	if _, err := open(t, clean, Options{MemoryLimit: 15}); err == nil || !strings.Contains(err.Error(), "memory limit") {
		t.Errorf("got %v past the memory limit", err)
	}
}

func TestNormalisedPrefersLowerCaseThenTheFirst(t *testing.T) {
	v := Vectors{Words: []string{"Apple", "Paris", "apple", "PARIS", "1984", "cafe\u0301"}, Rows: [][]float32{{1}, {2}, {3}, {4}, {5}, {6}}}
	if got := v.Normalised(); fmt.Sprint(got.Words, got.Rows) != "[paris apple 1984 caf\u00e9] [[2] [3] [5] [6]]" {
		t.Errorf("got %v", got)
	}
}

func TestEveryFormatReadsBackExactly(t *testing.T) {
	dir := t.TempDir()
	testenv.Check(t, func(t *rapid.T) {
		want := &Vectors{Words: rapid.SliceOfNDistinct(rapid.StringMatching(`[a-zé#"._-]{1,9}`), 1, 9, rapid.ID).Draw(t, "words")}
		dim := rapid.IntRange(4, 20).Draw(t, "dim")
		for range want.Words {
			want.Rows = append(want.Rows, rapid.SliceOfN(rapid.Float32(), dim, dim).Draw(t, "row"))
		}
		name := filepath.Join(dir, "v"+rapid.SampledFrom([]string{".txt", ".bin", ".vec", ".glove", ".npy"}).Draw(t, "format")+
			rapid.SampledFrom([]string{"", ".gz", ".zst", ".zip"}).Draw(t, "compression"))
		if _, err := want.Stream().Save(t.Context(), name, ""); err != nil {
			t.Fatal(err)
		}
		got, err := Open(t.Context(), name, Options{})
		if err != nil || !reflect.DeepEqual(got.Words, want.Words) || !reflect.DeepEqual(got.Rows, want.Rows) {
			t.Fatalf("got %v: %v", got, err)
		}
	})
}

func TestFilesLongerThanTheBuffer(t *testing.T) {
	var want Vectors
	for i := range 5000 {
		want.Words = append(want.Words, fmt.Sprint("w", i))
		want.Rows = append(want.Rows, slices.Repeat([]float32{float32(i) / 7}, 250))
	}
	for _, format := range []Format{Word2Vec, Binary} {
		var file bytes.Buffer
		if _, err := want.Stream().Write(t.Context(), &file, format); err != nil || file.Len() <= MaxLine {
			t.Fatal(file.Len(), err)
		}
		if got, err := Read(t.Context(), &file, Options{}); err != nil || !reflect.DeepEqual(*got, want) {
			t.Errorf("%s did not read back: %v", format, err)
		}
	}
}

func TestRespeltWordsStayDistinct(t *testing.T) {
	var file bytes.Buffer
	v := Vectors{Words: []string{"a b", "a_b", " ", "a\tb"}, Rows: [][]float32{{1}, {2}, {3}, {4}}}
	notes, err := v.Stream().Write(t.Context(), &file, GloVe)
	if err != nil || file.String() != "a_b_ 1\na_b 2\n_ 3\na_b__ 4\n" || notes[0].Count != 3 {
		t.Error(file.String(), notes, err)
	}
}

func FuzzRead(f *testing.F) {
	for _, files := range []map[string]string{untidy(), faulty()} {
		for _, file := range files {
			f.Add(file[:min(len(file), 400)], false)
		}
	}
	f.Fuzz(func(t *testing.T, file string, skip bool) {
		_, _ = readWordList(strings.NewReader(file))
		v, err := read(t.Context(), strings.NewReader(file), Options{SkipBadLines: skip}, func() ([]string, error) { return []string{"a", "b"}, nil })
		if err != nil {
			return
		}
		var text bytes.Buffer
		if _, err := v.Stream().Write(t.Context(), &text, Word2Vec); err != nil {
			t.Fatal(err)
		}
		if again, err := Read(t.Context(), &text, Options{}); err != nil || !reflect.DeepEqual(again.Rows, v.Rows) {
			t.Errorf("%v read back as %v: %v", v, again, err)
		}
	})
}

func FuzzScanDecimal(f *testing.F) {
	for _, seed := range []string{"-0", "0.1", "16777217", "1.00000005960464", "8.000000476837158", "1e-46", "3.4028236e38", ".5e", "123456789012345678901234567890"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, size := scanDecimal([]byte(text))
		if want, err := strconv.ParseFloat(text[:size], 32); size > 0 && (err != nil || math.Float32bits(got) != math.Float32bits(float32(want))) {
			t.Errorf("%q: got %v, want %v: %v", text[:size], got, want, err)
		}
	})
}

func TestFilesWithoutWordsAreExplained(t *testing.T) {
	for content, want := range map[string]string{
		"0.75\t0.5\t2\n-0.5\t1\t0.125\n":                   "no words",
		"\x2c\x01\x00\x00\x05\x00\x00\x00\x05\x00\x00\x00": ".vec",
		"\x80\x00\x00\x00\x05\x00\x00\x00\x05\x00\x00\x00": ".vec",
	} {
		if _, err := Read(t.Context(), strings.NewReader(content), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
	if v, err := Read(t.Context(), strings.NewReader("2 2\n7 0.5 1\n8 1 0.5\n"), Options{}); err != nil || v.Words[1] != "8" {
		t.Errorf("numbered nodes under a header gave %v, %v", v, err)
	}
}
