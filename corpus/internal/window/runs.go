package window

import (
	"encoding/binary"
	"os"
	"slices"

	"github.com/discocat-go/discocat/internal/store"
)

// runs is a temporary file of the rows of each part of a text, block by block.
type runs struct {
	dir  string
	file *os.File
	ends []int64 // of each block of each part
	size int64
	err  error
}

// appendRun encodes rows. Each is the gaps between its columns, each with its
// count, and then a 0.
func appendRun(to []byte, rows Rows) []byte {
	for i := range rows.Len() {
		previous := -1
		for k := rows.Offsets[i]; k < rows.Offsets[i+1]; k++ {
			to = binary.AppendUvarint(to, uint64(int(rows.Columns[k])-previous))
			to = binary.AppendUvarint(to, uint64(rows.Counts[k]))
			previous = int(rows.Columns[k])
		}
		to = append(to, 0)
	}
	return to
}

// add writes the next block, and reports whether it could.
func (r *runs) add(block *blockResult) bool {
	if r.file == nil {
		if r.file, r.err = store.TempFile(r.dir); r.err != nil {
			return false
		}
	}
	_, r.err = r.file.Write(block.encoded)
	r.size += int64(len(block.encoded))
	r.ends = append(r.ends, r.size)
	return r.err == nil
}

// sum appends the rows of one of the blocks, added up over all parts.
func (r *runs) sum(a *accumulator, block, blocks, rows int, to *Rows) error {
	var cursors []int
	data := a.encoded[:0]
	for i := block; i < len(r.ends); i += blocks {
		start, cursor := int64(0), len(data)
		if i > 0 {
			start = r.ends[i-1]
		}
		size := int(r.ends[i] - start)
		data, cursors = slices.Grow(data, size)[:cursor+size], append(cursors, cursor)
		if _, err := r.file.ReadAt(data[cursor:], start); err != nil {
			return err
		}
	}
	a.encoded = data
	for range rows {
		for part, at := range cursors {
			for column := -1; data[at] != 0; {
				gap, n := binary.Uvarint(data[at:])
				count, m := binary.Uvarint(data[at+n:])
				column, at = column+int(gap), at+n+m
				a.add(uint32(column), uint32(count))
			}
			cursors[part] = at + 1
		}
		a.endRow(to)
	}
	return nil
}

func (r *runs) close() { store.Discard(r.file) }
