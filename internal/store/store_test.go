package store

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/discocat-go/discocat/internal/testenv"
)

var testFormat = Format{"test", 1}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func squares(n int) []uint32 {
	values := make([]uint32, n)
	for i := range values {
		values[i] = uint32(i * i)
	}
	return values
}

func archive(t testing.TB, n int) []byte {
	var data bytes.Buffer
	w := NewWriter(&data)
	spool := Spool[uint32]{Limit: 5000, Dir: t.TempDir()}
	for part := range slices.Chunk(squares(n), 700) {
		spool.Append(part...)
	}
	spool.Put(w, "squares")
	Put(w, "halves", []float32{0.5, -1.5, 0, 3}, 2, 2)
	Put(w, "reals", []float32{0.1, 1e-20, 3e30})
	PutStrings(w, "names", n/10, strconv.Itoa)
	if err := w.Close(testFormat, map[string]int{"n": n}); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func TestASpoolReadsBackFromMemoryAndDisk(t *testing.T) {
	want, spool := squares(20000), Spool[uint32]{Limit: 20000, Dir: t.TempDir()}
	defer spool.Close()
	spool.Append(want...)
	testenv.Check(t, func(t *rapid.T) {
		lo := rapid.IntRange(0, len(want)).Draw(t, "lo")
		hi := rapid.IntRange(lo, len(want)).Draw(t, "hi")
		got := make([]uint32, hi-lo)
		if spool.Read(got, lo); !slices.Equal(got, want[lo:hi]) || spool.Err() != nil {
			t.Fatalf("wrong values, or %v", spool.Err())
		}
	})
	spool.file.Close()
	if spool.Read(make([]uint32, 1), 0); spool.Err() == nil {
		t.Error("a failed read was not reported")
	}
}

func TestAnyRangeReadsBack(t *testing.T) {
	const n = 20000
	path := filepath.Join(t.TempDir(), "a")
	if err := os.WriteFile(path, archive(t, n), 0o600); err != nil {
		t.Fatal(err)
	}
	f := must(Open(path, testFormat))
	defer f.Close()
	array, want := must(Get[uint32](f, "squares")), squares(n)
	testenv.Check(t, func(t *rapid.T) {
		lo := rapid.IntRange(0, n).Draw(t, "lo")
		hi := rapid.IntRange(lo, n).Draw(t, "hi")
		read := make([]uint32, hi-lo)
		if err := array.Read(read, lo); err != nil || !slices.Equal(read, want[lo:hi]) || !slices.Equal(must(array.Slice(lo, hi)), read) {
			t.Fatalf("wrong elements, or %v", err)
		}
	})
	if !slices.Equal(must(array.All()), want) || !bytes.Equal(must(io.ReadAll(array.Reader())), Bytes(want)) {
		t.Error("the whole array differs")
	}
	names := must(GetStrings(f, "names"))
	if got, absent := must(names.Find("1234")), must(names.Find("x")); got != 1234 || absent != -1 {
		t.Errorf("Find gives %d and %d", got, absent)
	}
}

func TestDamageNeverGivesOtherNumbers(t *testing.T) {
	const n = 300
	whole := archive(t, n)
	body := must(FromBytes("a", whole, testFormat)).header.Body
	for i := range whole {
		if _, err := FromBytes("a", whole[:i], testFormat); !errors.Is(err, ErrDamaged) {
			t.Fatalf("cut at %d: %v", i, err)
		}
		altered := bytes.Clone(whole)
		altered[i] ^= 0x10
		f, err := FromBytes("a", altered, testFormat)
		if err != nil {
			continue
		}
		if values, err := must(Get[uint32](f, "squares")).All(); err == nil && !slices.Equal(values, squares(n)) {
			t.Fatalf("byte %d: wrong numbers", i)
		}
		if int64(i) < body && !errors.Is(f.Verify(), ErrDamaged) {
			t.Fatalf("byte %d: Verify passes", i)
		}
	}
}

func TestOtherFormatsAreNamed(t *testing.T) {
	data := archive(t, 10)
	if _, err := FromBytes("a", data, Format{"model", 1}); !errors.Is(err, ErrFormat) || !strings.Contains(err.Error(), "a test file") {
		t.Errorf("another format: %v", err)
	}
	if _, err := FromBytes("a", data, Format{"test", 0}); err == nil || !strings.Contains(err.Error(), "upgrade") {
		t.Errorf("a newer version: %v", err)
	}
}

func TestFailedWriteKeepsTheOldFile(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "a")
	write := func(text string, result error) error {
		return WriteFile(path, func(w io.Writer) error {
			_, err := io.WriteString(w, text)
			return errors.Join(err, result)
		})
	}
	if err := write("old", nil); err != nil {
		t.Fatal(err)
	}
	if err := write("new", io.ErrShortWrite); !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("got %v", err)
	}
	if got, files := string(must(os.ReadFile(path))), must(os.ReadDir(folder)); got != "old" || len(files) != 1 {
		t.Errorf("left %q among %v", got, files)
	}
	for _, input := range []string{path, filepath.Join(folder, ".", "a")} {
		if CheckOutput(path, input) == nil {
			t.Errorf("the output may overwrite the input %s", input)
		}
	}
	if err := CheckOutput(filepath.Join(folder, "b"), path); err != nil {
		t.Error(err)
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(archive(f, 20))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := FromBytes("a", data, testFormat)
		if err != nil || file.Verify() != nil {
			return
		}
		if array, err := Get[uint32](file, "squares"); err == nil {
			if _, err := array.All(); err != nil {
				t.Errorf("a verified file does not read: %v", err)
			}
		}
	})
}

func TestUnpackRestoresTheBytes(t *testing.T) {
	original := archive(t, 20000)
	var packed, restored bytes.Buffer
	if err := Pack(&packed, must(FromBytes("a", original, testFormat))); err != nil {
		t.Fatal(err)
	}
	if err := Unpack(&restored, must(FromBytes("b", packed.Bytes(), PackedFormat))); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(restored.Bytes(), original) || packed.Len() >= len(original) {
		t.Errorf("%d bytes packed to %d and came back as %d", len(original), packed.Len(), restored.Len())
	}
}
