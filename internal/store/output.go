package store

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

// IsStream reports whether path is written through and never replaced: it is "-"
// for standard output, a device, a pipe, or a name for an open descriptor.
func IsStream(path string) bool {
	info, err := os.Stat(path)
	isDescriptor := slices.Contains([]string{"/dev", "/dev/fd", "/proc/self/fd"}, filepath.Dir(path))
	return isStdout(path) || err == nil && !info.IsDir() && (!info.Mode().IsRegular() || isDescriptor)
}

func isStdout(path string) bool {
	info, err := os.Stat(path)
	stdout, _ := os.Stdout.Stat()
	return path == "-" || err == nil && os.SameFile(info, stdout)
}

// A Kind is what a command writes.
type Kind struct {
	Name  string // with its article
	Holds func(path string) bool
}

// ArchiveKind is that of the archives of a format, in any version.
func ArchiveKind(format string) Kind {
	return Kind{"a " + format + " file", func(path string) bool {
		file, err := Open(path, Format{format, 1 << 30})
		return err == nil && file.Close() == nil
	}}
}

// TextKind is that of the files whose start matches a regular expression.
func TextKind(name, start string) Kind {
	return Kind{name, func(path string) bool {
		file, err := os.Open(path)
		if err != nil {
			return false
		}
		defer file.Close()
		head, _ := io.ReadAll(io.LimitReader(file, 4<<10))
		return regexp.MustCompile(start).Match(head)
	}}
}

// An Output is a file that is to be written.
type Output struct {
	Path  string
	Kind  Kind
	Force bool // replace a file of another kind, or a read-only one
}

// Check refuses, before any long work, an output that cannot be made or that would
// destroy something: an input, a read-only file, or a file of another kind.
func (o Output) Check(inputs ...string) error {
	if o.Path == "" {
		return errors.New("the output path is empty")
	}
	existing, err := os.Stat(o.Path)
	switch {
	case o.Path == "-":
		return nil
	case err != nil:
		probe, err := os.CreateTemp(filepath.Dir(o.Path), ".probe-")
		if err != nil {
			return cannotWrite(o.Path, err)
		}
		return errors.Join(probe.Close(), os.Remove(probe.Name()))
	case existing.IsDir():
		return fmt.Errorf("cannot write %s: it is a folder", o.Path)
	}
	for _, input := range inputs {
		info, err := os.Stat(input)
		if input == "-" {
			info, err = os.Stdin.Stat()
		}
		if err == nil && info.Mode().IsRegular() && os.SameFile(existing, info) {
			return fmt.Errorf("the output %s is also an input (%s); choose another path", o.Path, input)
		}
	}
	const advice = "choose another path, or replace it with Output.Force"
	switch {
	case o.Force, IsStream(o.Path):
	case existing.Mode().Perm()&0o200 == 0:
		return fmt.Errorf("%s is read-only; %s", o.Path, advice)
	case existing.Size() > 0 && !o.Kind.Holds(o.Path):
		return fmt.Errorf("%s exists and is not %s; %s", o.Path, o.Kind.Name, advice)
	}
	return nil
}

// CheckOutput is [Output.Check] for the project's own tools, which replace any file but an input.
func CheckOutput(output string, inputs ...string) error {
	return Output{Path: output, Force: true}.Check(inputs...)
}
