package store

import "io"

// CopyArrays adds to w the arrays of f that keep picks, in their order.
func (f *File) CopyArrays(w *Writer, keep func(name string) bool) {
	for _, member := range f.zip.File {
		name := member.Name[:max(0, len(member.Name)-len(".npy"))]
		e, ok := f.header.Arrays[name]
		if !ok || !keep(name) {
			continue
		}
		w.put(name, e.Type, e.Shape, func(to io.Writer) error {
			size := int(e.Type[len(e.Type)-1] - '0')
			length, ok := e.length(f.header.Body, size)
			if !ok {
				return f.Damaged("its header promises more of %s than it holds", name)
			}
			_, err := io.CopyBuffer(to, io.NewSectionReader(checkedReader{f}, e.Offset, int64(length*size)), make([]byte, 1<<20))
			return err
		})
	}
}
