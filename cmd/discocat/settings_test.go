package main

import (
	"strings"
	"testing"

	"github.com/discocat-go/discocat/discocat"
)

func TestAModelRecordsNoIdleSetting(t *testing.T) {
	kitchenFiles(t)
	build := []string{"build", "triples.tsv", "-o", "new.model", "--json"}
	for flags, want := range map[string]string{
		"--preset paper --dimensions 50": "--dimensions has no effect when --reduction is none: add --reduction svd or nmf",
		"--preset paper --epochs 2":      "add --tensors learned",
		"--weighting log --shift 5":      "add --weighting ppmi",
	} {
		if _, err := pipe(t, "", append(build, strings.Fields(flags)...)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", flags, err, want)
		}
	}
	info := decode[discocat.Info](t, mustPipe(t, "", append(build, "--tensors", "sum", "--weighting", "log", "--dimensions", "2")...))
	if s := info.Settings; info.Dim != 2 || s.Smoothing != 0 || s.Learning != (discocat.Learning{}) || s.Power != discocat.Best().Power {
		t.Errorf("the settings are %v", s)
	}
}
