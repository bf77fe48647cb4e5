package fetch

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/discocat-go/discocat/eval/internal/catalogue"
	"github.com/discocat-go/discocat/internal/files"
	"github.com/discocat-go/discocat/internal/testenv"
)

const content = "cup,mug,9\ncup,cloud,1\n"

func sum(s string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(s))) }

var single = resource{"eval/pairs.csv", []file{{origin: "pairs", sha256: sum(content)}}}

// serve gives the test an empty data folder and cache, and a server on loopback.
func serve(t *testing.T, handler http.HandlerFunc) (d downloader, data string) {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	data, home := t.TempDir(), t.TempDir()
	for name, value := range map[string]string{
		"DISCOCAT_DATA": data, "DISCOCAT_OFFLINE": "", "DISCOCAT_MIRROR": server.URL,
		"XDG_CACHE_HOME": home, "HOME": home, "LocalAppData": home,
	} {
		t.Setenv(name, value)
	}
	d = newDownloader()
	d.pause = 0
	return d, data
}

func sound(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, content) }

func breakOff(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Length", fmt.Sprint(len(content)))
	fmt.Fprint(w, content[:5])
}

func filesIn(t *testing.T, dir string) (names []string) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

func mustGet(t *testing.T, r resource, d downloader, wantDownloaded int) Result {
	t.Helper()
	result, err := r.get(t.Context(), d, nil)
	if err != nil || result.Downloaded != wantDownloaded || len(r.missing(result.Path)) > 0 {
		t.Fatalf("got %+v, %v; want %d sound downloads", result, err, wantDownloaded)
	}
	return result
}

func TestDownloadsOnceAndRepairsDamage(t *testing.T) {
	d, _ := serve(t, sound)
	result := mustGet(t, single, d, 1)
	mustGet(t, single, d, 0)
	if err := os.WriteFile(result.Path, []byte(content[:5]), 0o666); err != nil {
		t.Fatal(err)
	}
	mustGet(t, single, d, 1)
}

func TestFaultsLeaveNothing(t *testing.T) {
	for name, test := range map[string]struct {
		handler http.HandlerFunc
		want    string
	}{
		"wrong sum":  {func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>Sign in</html>") }, "SHA-256"},
		"not found":  {http.NotFound, "404"},
		"overloaded": {func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) }, "503"},
		"break off":  {breakOff, "unexpected EOF"},
		"loop":       {func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/again", http.StatusFound) }, "redirects"},
		"silence":    {func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }, "stopped sending"},
		"stall": {func(w http.ResponseWriter, r *http.Request) {
			breakOff(w, r)
			w.(http.Flusher).Flush()
			<-r.Context().Done()
		}, "stopped sending"},
		"endless": {func(w http.ResponseWriter, _ *http.Request) {
			for block, err := make([]byte, 1<<20), error(nil); err == nil; {
				_, err = w.Write(block)
			}
		}, "SHA-256"},
	} {
		t.Run(name, func(t *testing.T) {
			d, data := serve(t, test.handler)
			if test.want == "stopped sending" {
				d.patience = 30 * time.Millisecond
			}
			if _, err := single.get(t.Context(), d, nil); err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want an error with %q", err, test.want)
			}
			if left := filesIn(t, data); left != nil {
				t.Errorf("left %v behind", left)
			}
		})
	}
}

func TestFollowsARedirectAndTriesAgain(t *testing.T) {
	var requests atomic.Int32
	d, _ := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch {
		case requests.Add(1) == 1:
			breakOff(w, r)
		case r.URL.Path != "/moved":
			http.Redirect(w, r, "/moved", http.StatusMovedPermanently)
		default:
			sound(w, r)
		}
	})
	mustGet(t, single, d, 1)
}

func TestAnInterruptLeavesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	d, data := serve(t, func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	})
	if _, err := single.get(ctx, d, nil); !errors.Is(err, context.Canceled) || filesIn(t, data) != nil {
		t.Errorf("got %v and the files %v", err, filesIn(t, data))
	}
}

func TestACorpusAppearsWholeAndResumes(t *testing.T) {
	var mended atomic.Bool
	var data string
	d, data := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "wiki_00") || mended.Load() {
			sound(w, r)
			return
		}
		for r.Context().Err() == nil && !files.Exists(filepath.Join(data, "tiny.partial", "AA_wiki_00")) {
			time.Sleep(time.Millisecond)
		}
		http.NotFound(w, r)
	})
	corpus := shards("tiny", "origin", strings.Repeat(sum(content)+"\n", 2))
	if _, err := corpus.get(t.Context(), d, nil); err == nil || files.Exists(filepath.Join(data, "tiny")) {
		t.Fatalf("got %v and the files %v", err, filesIn(t, data))
	}
	mended.Store(true)
	mustGet(t, corpus, d, 1)
	if got := filesIn(t, data); !slices.Equal(got, []string{"tiny/AA_wiki_00", "tiny/AA_wiki_01"}) {
		t.Errorf("the files are %v", got)
	}
}

func TestOfflineAsksNoServer(t *testing.T) {
	serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the server was asked") })
	t.Setenv("DISCOCAT_OFFLINE", "1")
	if _, err := Get(t.Context(), "gs2011", nil); !errors.Is(err, ErrOffline) {
		t.Errorf("got %v", err)
	}
	if _, err := Get(t.Context(), "gs2101", nil); err == nil || !strings.Contains(err.Error(), "gs2011") {
		t.Errorf("got %v, want a suggestion", err)
	}
}

func TestAReadOnlyDataFolderSendsFilesToTheCache(t *testing.T) {
	d, data := serve(t, sound)
	if err := os.Chmod(data, 0o555); err != nil {
		t.Fatal(err)
	}
	result := mustGet(t, single, d, 1)
	if !strings.HasPrefix(result.Path, catalogue.CacheDir()) || catalogue.Path(single.path) != result.Path || filesIn(t, data) != nil {
		t.Errorf("the file is at %s", result.Path)
	}
}

func TestTheFirstShardHasItsSum(t *testing.T) {
	corpus, _ := find("simplewiki")
	if missing := corpus.missing(filepath.Dir(testenv.Data(t, "downloads/AA_wiki_00"))); len(missing) != len(corpus.files)-1 {
		t.Errorf("%d of %d shards are missing", len(missing), len(corpus.files))
	}
}

func TestRetryAfterIsHonoured(t *testing.T) {
	var requests atomic.Int32
	var asked atomic.Value
	d, _ := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1) == 1 {
			asked.Store(time.Now().Add(time.Second))
		}
		if time.Now().After(asked.Load().(time.Time)) {
			sound(w, r)
			return
		}
		w.Header().Set("Retry-After", "1")
		w.WriteHeader(http.StatusTooManyRequests)
	})
	if mustGet(t, single, d, 1); requests.Load() != 2 {
		t.Errorf("%d requests were made", requests.Load())
	}
}

func TestALongBlockSaysWhenToComeBack(t *testing.T) {
	for header, want := range map[string]string{
		"1800": "in 30m0s", time.Now().Add(3*time.Hour + time.Minute).UTC().Format(http.TimeFormat): "in 3h", "": "half an hour",
	} {
		var requests atomic.Int32
		d, _ := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			requests.Add(1)
			w.Header().Set("Retry-After", header)
			w.WriteHeader(http.StatusTooManyRequests)
		})
		_, err := single.get(t.Context(), d, nil)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "resumes") || header != "" && requests.Load() > 1 {
			t.Errorf("%q: got %v after %d requests", header, err, requests.Load())
		}
	}
}
