package builtin

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/discocat-go/discocat/discocat"
)

func Example() {
	m, err := Best()
	if err != nil {
		log.Fatal(err)
	}
	defer m.Close()
	alike, _ := m.Compare("dogs chase cats", "a hound pursues a kitten")
	unlike, _ := m.Compare("dogs chase cats", "the minister signed a treaty")
	fmt.Println(alike > unlike)
	// Output: true
}

func useCache(t *testing.T, folder string) {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, folder)
	}
}

func openWhole(t *testing.T, open func() (*discocat.Model, error)) discocat.Info {
	t.Helper()
	m, err := open()
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	if err := m.Verify(); err != nil {
		t.Fatal(err)
	}
	return m.Info()
}

func TestModelsAreTheirPresetsPruned(t *testing.T) {
	wantPaper, wantBest := discocat.Paper(), discocat.Best()
	wantPaper.MinCount, wantPaper.MinPairCount = 200, 2
	wantBest.MaxWords, wantBest.MinPairCount, wantBest.Precision, wantBest.Dimensions = 40000, 2, 2, 512
	if got := openWhole(t, Paper); got.Settings.String() != wantPaper.String() || !got.Pruned || len(paper) > 15e6 {
		t.Errorf("%d bytes: %v", len(paper), got)
	}
	if got := openWhole(t, Best); got.Settings.String() != wantBest.String() || len(best) > 30e6 {
		t.Errorf("%d bytes: %v", len(best), got)
	}
}

func TestCacheIsNotNeededAndIsRepaired(t *testing.T) {
	useCache(t, "")
	openWhole(t, Paper)

	useCache(t, t.TempDir())
	openWhole(t, Paper)
	cache, _ := os.UserCacheDir()
	copies, _ := filepath.Glob(filepath.Join(cache, "discocat", "builtin", "paper-*"))
	if len(copies) != 1 || os.Truncate(copies[0], 1000) != nil {
		t.Fatalf("the cache holds %v", copies)
	}
	openWhole(t, Paper)
}

func TestAProgramLinksOnlyTheModelThatItUses(t *testing.T) {
	program := filepath.Join(t.TempDir(), "paper")
	if out, err := exec.Command("go", "build", "-o", program, "./testdata/paper").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	linked, err := os.ReadFile(program)
	if err != nil {
		t.Fatal(err)
	}
	has := func(model string) bool { return bytes.Contains(linked, []byte(model[len(model)/2:][:64])) }
	if !has(paper) || has(best) {
		t.Errorf("linked: paper %t, best %t", has(paper), has(best))
	}
}

// A program compiles again the methods of each generic type that a model's fields lead to, and a
// notebook does so for every cell.
func TestAProgramCompilesLittleButItself(t *testing.T) {
	object, err := exec.Command("go", "list", "-export", "-f", "{{.Export}}", "./testdata/paper").Output()
	if err != nil {
		t.Fatal(err)
	}
	symbols, err := exec.Command("go", "tool", "nm", string(bytes.TrimSpace(object))).Output()
	if n := bytes.Count(symbols, []byte(" T ")); err != nil || n == 0 || n > 60 {
		t.Errorf("%d functions (%v); hide generic types behind an interface or a func:\n%s", n, err, symbols)
	}
}

func TestABlockThatIsDamagedLaterIsRepaired(t *testing.T) {
	useCache(t, t.TempDir())
	openWhole(t, Paper)
	cache, _ := os.UserCacheDir()
	copies, _ := filepath.Glob(filepath.Join(cache, "discocat", "builtin", "paper-*"))
	sound, _ := os.ReadFile(copies[0])
	damaged := bytes.Clone(sound)
	damaged[len(damaged)/2] ^= 1 // opening does not read this far
	if err := os.WriteFile(copies[0], damaged, 0o666); err != nil {
		t.Fatal(err)
	}
	openWhole(t, Paper)
	if now, _ := os.ReadFile(copies[0]); !bytes.Equal(now, sound) {
		t.Error("the copy is still damaged")
	}
}
