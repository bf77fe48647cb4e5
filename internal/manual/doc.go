// Package manual has no code. Its test compiles every Go block of README.md and docs/*.md.
//
// A block that has a package clause or imports must stand alone, as a program or as a
// notebook's first cell. Any other is a fragment: statements, declarations, or a cell with a
// %% line. A fragment may leave variables unused, and may use without importing or declaring them
// the module's public packages, the commonest standard ones, and the names in testdata/prelude.go.
package manual
