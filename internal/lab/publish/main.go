// Command publish runs the notebooks and saves them in the checkout with their
// outputs, each chart as a static picture, so that they read well where no script
// runs. It needs Node and every dataset that the notebooks use:
//
//	go run ./internal/lab/publish [NOTEBOOK...]
package main

import (
	"context"
	_ "embed"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/discocat-go/discocat/internal/lab"
	"github.com/discocat-go/discocat/internal/lab/cache"
	"github.com/discocat-go/discocat/internal/store"
)

//go:embed still.js
var stillScript string

func main() {
	log.SetFlags(0)
	if err := publish(context.Background(), os.Args[1:]); err != nil {
		log.Fatal("publish: ", err)
	}
}

func publish(ctx context.Context, notebooks []string) error {
	l, err := lab.Prepare(ctx, os.Stderr)
	if err != nil {
		return err
	}
	if len(notebooks) == 0 {
		if notebooks, err = l.Notebooks(); err != nil {
			return err
		}
	}
	echarts, err := cache.Path(cache.ECharts)
	if err != nil {
		return err
	}
	executed, err := os.MkdirTemp("", "discocat-publish-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(executed)
	results, err := l.Check(ctx, notebooks, executed)
	if err != nil {
		return err
	}
	for _, r := range results {
		if !r.Passed(true) {
			return fmt.Errorf("%s did not run in full: %s %q", r.Notebook, r.Failure, r.Skipped)
		}
	}
	for _, path := range notebooks {
		node := exec.CommandContext(ctx, "node", "--eval", stillScript, echarts, filepath.Join(executed, filepath.Base(path)))
		node.Stderr = os.Stderr
		still, err := node.Output()
		if err != nil {
			return fmt.Errorf("cannot draw the charts of %s: %w", path, err)
		}
		if err := store.WriteBytes(path, still); err != nil {
			return err
		}
	}
	return nil
}
