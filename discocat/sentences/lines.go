package sentences

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/internal/parallel"
)

// A lineFile finds a line by its number, without reading the lines before it.
type lineFile struct {
	*os.File
	ends []int // for each block, the lines that have ended by its end
}

const lineBlock = 1 << 16 // bytes

func openLines(ctx context.Context, path string) (*lineFile, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	const share = 64 // blocks
	f := &lineFile{file, make([]int, info.Size()/lineBlock+1)}
	err = parallel.ForErr(ctx, len(f.ends)/share+1, func(i int) error {
		block := make([]byte, lineBlock)
		for b := i * share; b < min(len(f.ends), (i+1)*share); b++ {
			n, err := file.ReadAt(block, int64(b)*lineBlock)
			if err != nil && !errors.Is(err, io.EOF) {
				return err
			}
			if f.ends[b] = bytes.Count(block[:n], []byte("\n")); n > 0 && int64(b)*lineBlock+int64(n) == info.Size() && block[n-1] != '\n' {
				f.ends[b]++
			}
		}
		return nil
	})
	if err != nil {
		file.Close()
		return nil, err
	}
	for b := 1; b < len(f.ends); b++ {
		f.ends[b] += f.ends[b-1]
	}
	return f, nil
}

func (f *lineFile) count() int { return f.ends[len(f.ends)-1] }

// at returns a line, counted from 0.
func (f *lineFile) at(line int) (string, error) {
	block, _ := slices.BinarySearch(f.ends, line) // in which the line before it ends
	if block > 0 {
		line -= f.ends[block-1]
	}
	r := bufio.NewReader(io.NewSectionReader(f, int64(block)*lineBlock, math.MaxInt64/2))
	for ; ; line-- {
		if text, err := r.ReadString('\n'); line == 0 && text != "" {
			return strings.TrimRight(text, "\r\n"), nil
		} else if err != nil {
			return "", err
		}
	}
}
