package lab

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/discocat-go/discocat/eval/fetch"
)

// datasets are the downloads that the notebooks load.
var datasets = []string{
	"gs2011", "men-dev", "simlex999", "relpron-dev", "sts3k", "sick", "ks2014",
	"trec-train", "trec-test", "mc-train", "mc-dev", "mc-test", "elldis",
}

// fetchData gets the data that the notebooks use, since cells never download.
// What cannot be had costs one line here, and the cells that need it are skipped.
func fetchData(ctx context.Context, log io.Writer) {
	if _, err := fetch.WordNet(ctx); err != nil {
		fmt.Fprintf(log, "The notebooks will do without WordNet (%s)\n", firstLine(err))
	}
	// The files are small, so a long wait means that there is no network.
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	var missing []string
	var cause error
	for _, name := range datasets {
		if _, err := fetch.Get(ctx, name, nil); err != nil {
			missing, cause = append(missing, name), cmp.Or(cause, err)
		}
	}
	if cause != nil {
		fmt.Fprintf(log, "The notebooks will do without %s (%s)\n", strings.Join(missing, ", "), firstLine(cause))
	}
}

func firstLine(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return line
}
