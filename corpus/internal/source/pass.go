package source

import (
	"archive/tar"
	"archive/zip"
	"bufio"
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

	"golang.org/x/text/encoding"

	"github.com/discocat-go/discocat/internal/files"
)

// A Stream is the text of one file, or of one member of an archive, in UTF-8.
type Stream struct {
	io.Reader
	Place
	Name   string
	Chosen bool   // the user named this very file
	Head   string // its first bytes, valid until it is read
}

// A Place identifies a stream, in any pass over its input.
type Place struct {
	Input  *Input
	Number int // of the stream in the input
}

// A StrayError says why a file is no part of a corpus. In a folder or an
// archive, such a file is ignored.
type StrayError string

func (e StrayError) Error() string { return string(e) }

// ErrBinary is the [StrayError] of a file that is not text.
const ErrBinary StrayError = "it is not text (corpora are UTF-8, or UTF-16 with a byte-order mark, and may be in gzip, bzip2, zstd, zip or tar)"

// A Pass opens inputs one after another, and hands their streams to Visit.
type Pass struct {
	Stdin       io.Reader         // os.Stdin if nil
	Encoding    encoding.Encoding // of files without a byte-order mark; UTF-8 if nil
	MemoryLimit int64

	Visit  func(Stream) error
	Ignore func(Omission) error // takes a stray that the user did not name, or a stream to Skip
	Skip   map[Place]string     // why some streams are left out
	Skim   bool                 // read only what Visit does, and give no sum
	Done   int64                // bytes read so far, as stored

	at     Place
	buffer *bufio.Reader // serves every input, as there may be very many
	hash   hash.Hash
	used   bool // some of the input was taken
}

// Write takes note of the bytes of the input as stored.
func (p *Pass) Write(data []byte) (int, error) {
	if p.Done += int64(len(data)); p.Skim {
		return len(data), nil
	}
	return p.hash.Write(data)
}

// Read reads an input, and returns its SHA-256, or "" if none of it was taken.
func (p *Pass) Read(in *Input) (sum string, _ error) {
	start := p.Done
	var raw io.Reader = os.Stdin
	if in.Path != "-" {
		file, err := os.Open(in.Path)
		if err != nil {
			return "", err
		}
		defer file.Close()
		raw = file
	} else if p.Stdin != nil {
		raw = p.Stdin
	}
	p.at, p.hash, p.used = Place{Input: in}, sha256.New(), false
	if p.buffer == nil {
		p.buffer = bufio.NewReaderSize(nil, sampleSize)
	}
	r, inFolder := p.buffer, in.Root != in.Path
	r.Reset(io.TeeReader(raw, p))
	head, err := peek(r)
	switch {
	case err != nil:
		return "", Named(in.Name(), err)
	case !isZip(in.Path, head, inFolder):
		err = p.readFile(in.Name(), r, inFolder, true)
	case in.Regular:
		err = p.readZip(raw.(io.ReaderAt), r)
	default:
		err = fmt.Errorf("%s: a zip archive or counts file cannot be read from a pipe: give its path", in.Name())
	}
	if err != nil || !p.used || p.Skim {
		p.Done = max(p.Done, start+in.Size)
		return "", err
	}
	if _, err := io.Copy(io.Discard, r); err != nil {
		return "", Named(in.Name(), err)
	}
	return hex.EncodeToString(p.hash.Sum(nil)), nil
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
func (p *Pass) readZip(file io.ReaderAt, hashed io.Reader) error {
	archive, err := zip.NewReader(file, p.at.Input.Size)
	if err != nil {
		return Named(p.at.Input.Path, explainCompression(err))
	}
	for _, member := range archive.File {
		if !member.Mode().IsRegular() {
			continue
		}
		r, err := member.Open()
		if err != nil {
			return Named(p.at.Input.Path+"/"+member.Name, err)
		}
		if err := errors.Join(p.readMember(member.Name, decompressor{r}), r.Close()); err != nil {
			return err
		}
		if p.Skim {
			continue
		}
		if _, err := io.Copy(io.Discard, io.LimitReader(hashed, int64(member.CompressedSize64))); err != nil {
			return Named(p.at.Input.Path, err)
		}
	}
	return nil
}

func (p *Pass) readTar(r io.Reader) error {
	for archive := tar.NewReader(r); ; {
		member, err := archive.Next()
		if errors.Is(err, io.EOF) {
			_, err = io.Copy(io.Discard, r) // a compressed stream ends with its checksum
			if err == nil {
				return nil
			}
		}
		if err != nil {
			return Named(p.at.Input.Name(), err)
		}
		if member.Typeflag == tar.TypeReg {
			if err := p.readMember(member.Name, archive); err != nil {
				return err
			}
		}
	}
}

func (p *Pass) readMember(name string, r io.Reader) error {
	parts := strings.Split(name, "/")
	switch name = p.at.Input.Name() + "/" + name; {
	case slices.ContainsFunc(parts, files.Hidden):
		return nil
	case isPaperwork(parts[len(parts)-1]):
		return p.Ignore(Omission{name, paperwork})
	}
	return p.readFile(name, bufio.NewReaderSize(r, sampleSize), true, false)
}

// readFile visits one file, or says why it is ignored.
func (p *Pass) readFile(name string, r *bufio.Reader, maybeStray, maybeTar bool) error {
	var head string
	r, err := decompress(r, p.MemoryLimit)
	if err == nil {
		head, err = peek(r)
	}
	if err == nil && maybeTar && isTar(head) {
		return p.readTar(r)
	}
	if err == nil {
		r, err = asUTF8(r, head, p.Encoding)
	}
	if err == nil {
		head, err = peek(r)
	}
	if err != nil {
		return Named(name, err)
	}
	if head == "" {
		return nil
	}
	if p.at.Number++; p.Skip[p.at] != "" {
		return p.Ignore(Omission{name, p.Skip[p.at]})
	}
	if err = ErrBinary; !isBinary(head) {
		err = p.Visit(Stream{r, p.at, name, !maybeStray, head})
	}
	p.used = p.used || err == nil
	if stray, ok := errors.AsType[StrayError](err); ok && maybeStray {
		return p.Ignore(Omission{name, string(stray)})
	} else if ok {
		return Named(name, stray)
	}
	return err
}

// isBinary tells text from other files, in which a fiftieth of the bytes or more
// are control characters.
func isBinary(head string) bool {
	controls := 0
	for _, c := range []byte(head) {
		if c < '\t' || c > '\r' && c < 0x1a || c > 0x1b && c < ' ' {
			controls++
		}
	}
	return 50*controls > len(head) || strings.HasPrefix(head, "%PDF-")
}
