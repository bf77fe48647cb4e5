package corpus

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/discocat-go/discocat/internal/files"
)

// A job is a block to decode, or news of an input in the order of the blocks.
type job struct {
	block
	layout *layout // nil for news
	input  *input
	done   int64 // bytes of all inputs read so far

	source  *Source // the input has ended
	ignored error   // a stray file
	err     error   // ends the reading

	skipped      int64
	firstSkipped []error
}

// A feed opens inputs one after another and cuts them into jobs.
type feed struct {
	options     *Options
	memoryLimit int64
	jobs        chan job
	spare       chan []byte // the buffers of blocks that were decoded

	input *input
	hash  hash.Hash
	done  int64
	used  bool // some of the input was sent
}

func (f *feed) run(ctx context.Context, inputs []*input) {
	defer close(f.jobs)
	for _, f.input = range inputs {
		if err := f.readInput(ctx); err != nil {
			_ = f.send(ctx, job{err: err}) // it fails only if nobody listens
			return
		}
	}
}

func (f *feed) send(ctx context.Context, j job) error {
	j.input, j.done = f.input, f.done
	if !send(ctx, f.jobs, j) {
		return ctx.Err()
	}
	return nil
}

// Write takes note of the bytes of the input as stored.
func (f *feed) Write(p []byte) (int, error) {
	f.done += int64(len(p))
	return f.hash.Write(p)
}

func (f *feed) readInput(ctx context.Context) error {
	in, start := f.input, f.done
	var raw io.Reader = os.Stdin
	if in.path != "-" {
		file, err := os.Open(in.path)
		if err != nil {
			return err
		}
		defer file.Close()
		raw = file
	} else if f.options.Stdin != nil {
		raw = f.options.Stdin
	}
	f.hash, f.used = sha256.New(), false
	r := bufio.NewReaderSize(io.TeeReader(raw, f), sampleSize)
	head, err := peek(r)
	switch {
	case err != nil:
		return named(in.name(), err)
	case !isZip(in.path, head, in.inFolder):
		err = f.readFile(ctx, in.name(), r, in.inFolder, true)
	case in.regular:
		err = f.readZip(ctx, raw.(io.ReaderAt), r)
	default:
		err = fmt.Errorf("%s: a zip archive or counts file cannot be read from a pipe: give its path", in.name())
	}
	if err != nil || !f.used {
		f.done = max(f.done, start+in.size)
		return err
	}
	if _, err := io.Copy(io.Discard, r); err != nil {
		return named(in.name(), err)
	}
	source := &Source{filepath.Base(in.path), f.done - start, hex.EncodeToString(f.hash.Sum(nil))}
	return f.send(ctx, job{source: source})
}

// isZip trusts a name over the contents for a file that the user did not
// choose, as office documents are zip archives too.
func isZip(name, head string, maybeStray bool) bool {
	return strings.HasPrefix(head, zipMagic) && (!maybeStray || strings.EqualFold(filepath.Ext(name), ".zip"))
}

func isTar(head string) bool {
	return len(head) >= 512 && (head[257:263] == "ustar\x00" || head[257:265] == "ustar  \x00")
}

// readZip reads each member in turn, and keeps the hashing reader in step.
func (f *feed) readZip(ctx context.Context, file io.ReaderAt, hashed io.Reader) error {
	archive, err := zip.NewReader(file, f.input.size)
	if err != nil {
		return named(f.input.path, explainCompression(err))
	}
	for _, member := range archive.File {
		if !member.Mode().IsRegular() {
			continue
		}
		r, err := member.Open()
		if err != nil {
			return named(f.input.path+"/"+member.Name, err)
		}
		if err := errors.Join(f.readMember(ctx, member.Name, decompressor{r}), r.Close()); err != nil {
			return err
		}
		if _, err := io.Copy(io.Discard, io.LimitReader(hashed, int64(member.CompressedSize64))); err != nil {
			return named(f.input.path, err)
		}
	}
	return nil
}

func (f *feed) readTar(ctx context.Context, r io.Reader) error {
	for archive := tar.NewReader(r); ; {
		member, err := archive.Next()
		if errors.Is(err, io.EOF) {
			_, err = io.Copy(io.Discard, r) // a compressed stream ends with its checksum
			if err == nil {
				return nil
			}
		}
		if err != nil {
			return named(f.input.name(), err)
		}
		if member.Typeflag == tar.TypeReg {
			if err := f.readMember(ctx, member.Name, archive); err != nil {
				return err
			}
		}
	}
}

func (f *feed) readMember(ctx context.Context, name string, r io.Reader) error {
	parts := strings.Split(name, "/")
	if slices.ContainsFunc(parts, files.Hidden) || isPaperwork(parts[len(parts)-1]) {
		return nil
	}
	return f.readFile(ctx, f.input.name()+"/"+name, bufio.NewReaderSize(r, sampleSize), true, false)
}

// readFile sends the blocks of one file, or says why it is ignored.
func (f *feed) readFile(ctx context.Context, name string, r *bufio.Reader, maybeStray, maybeTar bool) error {
	var head string
	r, err := decompress(r, f.memoryLimit)
	if err == nil {
		head, err = peek(r)
	}
	if err == nil && maybeTar && isTar(head) {
		return f.readTar(ctx, r)
	}
	if err == nil {
		r, err = asUTF8(r, f.options.Encoding)
	}
	if err == nil {
		head, err = peek(r)
	}
	if err != nil {
		return named(name, err)
	}
	if head == "" {
		return nil
	}
	l, err := detect(name, head, f.options)
	if err == nil {
		err = f.sendBlocks(ctx, l, &splitter{r: r, file: name, size: l.blockSize(), cut: l.cut})
	}
	if stray, ok := errors.AsType[strayError](err); ok {
		if err = named(name, stray); maybeStray {
			return f.send(ctx, job{ignored: err})
		}
	}
	return err
}

func (f *feed) sendBlocks(ctx context.Context, l *layout, blocks *splitter) error {
	for first := true; ; first = false {
		var buffer []byte
		select {
		case buffer = <-f.spare:
		default:
		}
		b, err := blocks.next(buffer)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil && first {
			err = checkLanguage(b, l, f.options)
		}
		if err == nil {
			f.used, err = true, f.send(ctx, job{block: b, layout: l})
		}
		if err != nil {
			return err
		}
	}
}
