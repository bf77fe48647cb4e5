package discocat_test

import (
	"strings"
	"testing"

	"github.com/discocat-go/discocat/corpus"
	"github.com/discocat-go/discocat/discocat"
)

func TestBuildClearsIdleSettings(t *testing.T) {
	counts, err := corpus.Count(t.Context(), []string{"-"}, corpus.Options{Stdin: strings.NewReader("owl\thunt\tmouse\n")})
	if err != nil {
		t.Fatal(err)
	}
	defer counts.Close()
	s := discocat.Paper()
	s.Power, s.Smoothing, s.Learning.Epochs = 0.5, 0.75, 3
	m, err := discocat.Build(t.Context(), counts, s)
	if err != nil {
		t.Fatal(err)
	}
	if got := m.Info().Settings; got.String() != discocat.Paper().String() || len(s.Idle()) != 3 || discocat.Best().Idle() != nil {
		t.Errorf("%v were idle, and the model records %v", s.Idle(), got)
	}
}
