// Command publish runs the notebooks and saves them in the checkout with their
// outputs, each chart as a static picture, so that they read well where no script
// runs. It also redraws the pictures in docs. Run it from the root of the checkout;
// it needs Node and every dataset that the notebooks use:
//
//	go run ./internal/lab/publish [-pictures] [NOTEBOOK...]
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/discocat-go/discocat/internal/lab"
	"github.com/discocat-go/discocat/internal/lab/picture"
	"github.com/discocat-go/discocat/internal/store"
)

func main() {
	log.SetFlags(0)
	picturesOnly := flag.Bool("pictures", false, "redraw the pictures in docs, and leave the notebooks")
	flag.Parse()
	ctx := context.Background()
	err := drawPictures(ctx, "docs")
	if err == nil && !*picturesOnly {
		err = publish(ctx, flag.Args())
	}
	if err != nil {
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
		still, err := freeze(ctx, filepath.Join(executed, filepath.Base(path)))
		if err != nil {
			return fmt.Errorf("cannot draw the charts of %s: %w", path, err)
		}
		if err := store.WriteBytes(path, still); err != nil {
			return err
		}
	}
	return nil
}

// freeze returns an executed notebook with an image in place of each chart.
func freeze(ctx context.Context, path string) ([]byte, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	type object = map[string]any
	var notebook object // nbconvert wrote it, so its shape is known
	if err := json.Unmarshal(content, &notebook); err != nil {
		return nil, err
	}
	notebook["metadata"].(object)["language_info"].(object)["pygments_lexer"] = "go" // GoNB leaves it empty
	for _, cell := range notebook["cells"].([]any) {
		outputs, _ := cell.(object)["outputs"].([]any)
		for _, output := range outputs {
			data, _ := output.(object)["data"].(object)
			if lines, ok := data["text/html"].([]any); ok {
				if data["text/html"], err = picture.Frozen(ctx, fmt.Sprint(lines...)); err != nil {
					return nil, err
				}
			}
		}
	}
	var frozen bytes.Buffer
	encoder := json.NewEncoder(&frozen)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	err = encoder.Encode(notebook)
	return frozen.Bytes(), err
}
