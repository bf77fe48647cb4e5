// Package latex keeps text as text in LaTeX.
package latex

import "strings"

// Escape returns text as it is written in a node or a table's cell.
func Escape(text string) string {
	return strings.NewReplacer(
		`\`, `\textbackslash{}`, `{`, `\{`, `}`, `\}`, `$`, `\$`, `&`, `\&`, `#`, `\#`, `%`, `\%`, `_`, `\_`,
		`^`, `\textasciicircum{}`, `~`, `\textasciitilde{}`, `<`, `\textless{}`, `>`, `\textgreater{}`, `|`, `\textbar{}`,
		`[`, `{[}`, `]`, `{]}`, `*`, `{*}`, "ρ", `$\rho$`, "\n", " ", "\r", " ",
	).Replace(text)
}
