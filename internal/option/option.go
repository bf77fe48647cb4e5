// Package option lets one message serve a Go program and a command. A library's
// error or notice names an option as its caller writes it, such as
// Options.SkipBadLines, and a command that prints it calls [AsFlags].
package option

import "strings"

var flags = strings.NewReplacer(
	"Options.Encoding", "--encoding",
	"Options.Format = Text", "--format text",
	"Options.Format = Triples", "--format triples",
	"Options.Language", "--language",
	"Options.Member", "--member",
	"Options.SkipBadLines", "--skip-bad-lines",
	"Options.TextField", "--text-field",
	"Options.WordList", "--words",
	"Output.Force", "--force",
	"corpus.Reparse", "--keep-tokens",
	"an embedding.Format", "--format",
)

// AsFlags returns message with the command's flags in place of Go's names.
func AsFlags(message string) string { return flags.Replace(message) }
