package builtin

import (
	"testing"

	"github.com/discocat-go/discocat/eval"
	"github.com/discocat-go/discocat/internal/testenv"
)

func TestAParaphraseIsNearerThanAContrast(t *testing.T) {
	m, err := Best()
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	for _, c := range [][3]string{
		{"We trust the doctor", "We trust the physician", "We don't trust the doctor"},
		{"The rich man helped the poor child", "The wealthy man helped the poor child", "The poor man helped the rich child"},
		{"car company", "automobile company", "company car"},
		{"The ship sank. The plane landed.", "The boat sank. The plane landed.", "The plane sank. The ship landed."},
		{"Switch the radio on", "Turn the radio on", "Switch the radio off"},
		{"a journey from Spain to France", "a trip from Spain to France", "a journey from France to Spain"},
		{"No students passed", "No pupils passed", "All students passed"},
		{"The road is wide", "The road is broad", "The road is narrow"},
		{"She helped him", "She assisted him", "She attacked him"},
		{"They called us", "We called them", "The bridge collapsed"},
		{"The king died in 1649", "The monarch died in 1649", "The king died in 1066"},
		{"The company sued the government", "The firm sued the government", "The government sued the company"},
		{"Which team beat the club?", "What team beat the club?", "Which club beat the team?"},
		{"He is not guilty", "He is innocent", "He is guilty"},
	} {
		near, errNear := m.Compare(c[0], c[1])
		far, errFar := m.Compare(c[0], c[2])
		if errNear != nil || errFar != nil || near <= far {
			t.Errorf("%q: %.3f and %.3f, %v %v", c, near, far, errNear, errFar)
		}
	}
}

func TestTheREADMEsFigures(t *testing.T) {
	testenv.Data(t, "eval")
	m, err := Best()
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	for _, c := range []struct {
		dataset, composer string
		score             float64
	}{
		{"sts3k-test", "blend", 0.731}, {"semantoneg", "blend", 0.720}, {"sick-test", "blend", 0.753}, {"ks2014", "blend", 0.740},
		{"gs2011", "blend", 0.423}, {"gs2011", "surprisal", 0.577}, {"hyperlex-test", "default", 0.693},
	} {
		d, err := eval.Load(c.dataset)
		if err != nil {
			t.Fatal(err)
		}
		table, err := eval.Scorer{Resamples: -1}.ScoreNamed(m, d, c.composer)
		if err != nil {
			t.Fatal(err)
		}
		got := table[0].Score
		if table[0].ScoreMean != nil {
			got = *table[0].ScoreMean
		}
		if got < c.score-0.003 || got > c.score+0.003 {
			t.Errorf("%s with %s: %.3f, not %.3f", c.dataset, c.composer, got, c.score)
		}
	}
}
