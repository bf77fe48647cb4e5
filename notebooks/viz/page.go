package viz

import (
	"bytes"
	"context"
	"fmt"
	"html"
	"io"
	"os"
	"strings"

	"github.com/janpfeifer/gonb/gonbui"

	"github.com/discocat-go/discocat/internal/lab/cache"
	"github.com/discocat-go/discocat/internal/lab/picture"
	"github.com/discocat-go/discocat/internal/store"
)

const pageHead = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>%[1]s</title>
<style>
:root { color-scheme: light dark }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 820px; margin: 2em auto; padding: 0 1em; overflow-wrap: break-word }
h2 { margin-top: 2em }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .25em .7em; border-bottom: 1px solid #8884 }
body > div { margin: 1.2em 0 }
</style>
<script>%[2]s</script>
</head>
<body>
<h1>%[1]s</h1>
`

// WritePage writes figures as one HTML page. The page holds ECharts, and so needs no
// network, if "discocat lab" or "discocat reproduce" has installed it on this machine.
// If Node is on PATH it also holds each chart as an image, for viewers that run no script.
func WritePage(w io.Writer, title string, figures ...Figure) error {
	var library []byte
	if path, err := cache.Path(cache.ECharts); err == nil {
		library, _ = os.ReadFile(path) // without it, charts fetch it themselves
	}
	var fragments strings.Builder
	for _, f := range figures {
		fragment, err := unscripted(f)
		if err != nil {
			return err
		}
		fragments.WriteString(fragment + "\n")
	}
	body := fragments.String()
	if withStills, err := picture.WithStills(context.Background(), body); err == nil { // or else each chart says what it needs
		body = withStills
	}
	_, err := fmt.Fprintf(w, pageHead+"%[3]s<script>%[4]s</script>\n</body>\n</html>\n", html.EscapeString(title), library, body, picture.Script())
	return err
}

// SavePage is [WritePage] to a file, which is replaced only if all goes well. It makes
// the folders above the file. In a cell, where an error is easily dropped, it prints it too.
func SavePage(path, title string, figures ...Figure) error {
	var page bytes.Buffer
	err := WritePage(&page, title, figures...)
	if err == nil {
		err = store.WriteBytes(path, page.Bytes())
	}
	if err != nil && gonbui.IsNotebook {
		fmt.Fprintf(os.Stderr, "%s was not saved: %v\n", path, err)
	}
	return err
}
