package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/discocat-go/discocat/discocat"
	"github.com/discocat-go/discocat/discocat/builtin"
	"github.com/discocat-go/discocat/internal/lab"
	"github.com/discocat-go/discocat/internal/lab/picture"
	"github.com/discocat-go/discocat/internal/store"
	"github.com/discocat-go/discocat/notebooks/viz"
)

// drawPictures writes diagram.svg and chart.svg, for the README, into a folder that exists.
func drawPictures(ctx context.Context, folder string) error {
	if _, err := os.Stat(folder); err != nil {
		return err
	}
	lab.InstallCharts(ctx, os.Stderr)
	const sentence, phrase = "dogs chase cats", "a hound that pursues a kitten"
	m := viz.Must(builtin.Best())
	diagram := viz.Must(viz.Known(m.ComposeWith(discocat.CopyObject, phrase)).Diagram())
	chart := viz.Must(viz.HTML(viz.Compare(viz.Known(m.Compose(sentence)), viz.Known(m.Compose(phrase)))))
	stills, err := picture.Stills(ctx, chart)
	if err != nil {
		return err
	}
	return errors.Join(
		store.WriteBytes(filepath.Join(folder, "diagram.svg"), []byte(picture.OnPaper(diagram.SVG()))),
		store.WriteBytes(filepath.Join(folder, "chart.svg"), []byte(picture.OnPaper(stills[0]))),
	)
}
