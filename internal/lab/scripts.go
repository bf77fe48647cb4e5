package lab

import (
	"context"
	"fmt"
	"io"
	"path"
	"path/filepath"

	"github.com/discocat-go/discocat/internal/lab/cache"
	"github.com/discocat-go/discocat/internal/npm"
	"github.com/discocat-go/discocat/internal/store"
)

// A script is one file of an npm package.
type script struct {
	pkg       string // name@version
	member    string // the file's path in the package
	integrity string // the package's SHA-512, as npm writes it
	purpose   string
}

func echarts() script {
	return script{path.Dir(cache.ECharts), "dist/echarts.min.js",
		"mYKxLxhzy6zyTi/FaEbJMOZU1ULGEQHaeIeuMR5L+JnJTpz+YR03mnnpBhbR4+UYJAgiXgpyTVLffPAjOTLkZA==", "Charts"}
}

func mathJax() script {
	return script{"mathjax@3.2.2", "es5/tex-svg.js",
		"Bt+SSVU8eBG27zChVewOicYs7Xsdt40qm4+UpHyX7k0/O9NliPc+x77k1/FEsPsjKPZGJvtRZM1vO+geW0OhGw==", "Formulas in HTML exports"}
}

// InstallCharts puts ECharts into the cache, so that the pages that package viz
// writes need no network. If it cannot, it says so to log: they then load it
// from go-echarts' usual address.
func InstallCharts(ctx context.Context, log io.Writer) { echarts().install(ctx, log) }

// installScripts returns the paths of the scripts that could be had.
func installScripts(ctx context.Context, log io.Writer) []string {
	var paths []string
	for _, s := range []script{echarts(), mathJax()} {
		if path, ok := s.install(ctx, log); ok {
			paths = append(paths, path)
		}
	}
	return paths
}

func (s script) install(ctx context.Context, log io.Writer) (string, bool) {
	folder, err := install(ctx, s.pkg, func(folder string) error {
		members, err := npm.Package{Name: s.pkg, Integrity: s.integrity}.Files(ctx, s.member)
		if err != nil {
			return err
		}
		return store.WriteBytes(filepath.Join(folder, path.Base(s.member)), members[s.member])
	})
	if err != nil {
		fmt.Fprintf(log, "%s will need the network, as %s could not be installed (%s)\n", s.purpose, s.pkg, firstLine(err))
		return "", false
	}
	return filepath.Join(folder, path.Base(s.member)), true
}
