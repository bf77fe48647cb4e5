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
	m := viz.Must(builtin.Best())
	meanings := func(texts ...string) (all []discocat.Meaning) {
		for _, text := range texts {
			all = append(all, viz.Known(m.Compose(text)))
		}
		return all
	}
	diagram := viz.Must(viz.Known(m.ComposeWith(discocat.CopyObject, "a hound that pursues a kitten")).Diagram())
	chart := viz.Must(viz.HTML(viz.Similarities("Sentences against words",
		meanings("doctors treat patients", "bands record songs", "soldiers fight battles", "banks lend money"),
		meanings("medicine", "music", "war", "finance"))))
	stills, err := picture.Stills(ctx, chart)
	if err != nil {
		return err
	}
	return errors.Join(
		store.WriteBytes(filepath.Join(folder, "diagram.svg"), []byte(picture.OnPaper(diagram.SVG()))),
		store.WriteBytes(filepath.Join(folder, "chart.svg"), []byte(picture.OnPaper(stills[0]))),
	)
}
