package embedding

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/discocat-go/discocat/internal/kernel"
	"github.com/discocat-go/discocat/internal/store"
	"github.com/discocat-go/discocat/internal/textio"
)

const npyMagic = "\x93NUMPY"

// An npyArray is what the header of an npy file says (numpy.lib.format, versions 1 to 3).
type npyArray struct {
	dtype   string // such as f4, without the byte order
	order   binary.ByteOrder
	fortran bool
	shape   []int
}

func readNPYHeader(r io.Reader) (a npyArray, err error) {
	const maxHeader = 1 << 16
	damaged := errors.New("its npy header is damaged")
	var preamble [12]byte // the magic, two bytes of version, and two or four of length
	if _, err := io.ReadFull(r, preamble[:10]); err != nil {
		return a, damaged
	}
	if preamble[6] > 1 {
		if _, err := io.ReadFull(r, preamble[10:]); err != nil {
			return a, damaged
		}
	}
	text := make([]byte, min(maxHeader, binary.LittleEndian.Uint32(preamble[8:])))
	if _, err := io.ReadFull(r, text); err != nil || len(text) == maxHeader {
		return a, damaged
	}
	descr := regexp.MustCompile(`descr['"]\s*:\s*['"]([<>|=]?)(\w+)['"]`).FindSubmatch(text)
	shape := regexp.MustCompile(`shape['"]\s*:\s*\(([\dL, ]*)\)`).FindSubmatch(text)
	if descr == nil || shape == nil {
		return a, errors.New("its npy header does not describe a plain array")
	}
	a = npyArray{dtype: string(descr[2]), order: binary.LittleEndian, fortran: bytes.Contains(text, []byte("True"))}
	if string(descr[1]) == ">" {
		a.order = binary.BigEndian
	}
	for _, digits := range strings.FieldsFunc(string(shape[1]), func(c rune) bool { return c < '0' || c > '9' }) {
		n, err := strconv.Atoi(digits)
		if err != nil {
			return a, damaged
		}
		a.shape = append(a.shape, n)
	}
	return a, nil
}

// decoder returns the size of an element and the function that reads one.
func (a npyArray) decoder() (int, func([]byte) float32) {
	switch a.dtype {
	case "f2":
		return 2, func(b []byte) float32 { return fromHalf(a.order.Uint16(b)) }
	case "f4":
		return 4, func(b []byte) float32 { return math.Float32frombits(a.order.Uint32(b)) }
	case "f8":
		return 8, func(b []byte) float32 { return float32(math.Float64frombits(a.order.Uint64(b))) }
	case "i4":
		return 4, func(b []byte) float32 { return float32(int32(a.order.Uint32(b))) }
	case "i8":
		return 8, func(b []byte) float32 { return float32(int64(a.order.Uint64(b))) }
	}
	return 0, nil
}

// fromHalf widens an IEEE 754 binary16.
func fromHalf(h uint16) float32 {
	sign, magnitude := uint32(h>>15)<<31, uint32(h&0x7fff)<<13
	if h&0x7c00 == 0x7c00 {
		return math.Float32frombits(sign | 0xff<<23 | magnitude)
	}
	return math.Float32frombits(sign|magnitude) * 0x1p112 // the difference of the exponents' biases
}

func (r *reader) readNPY(wordList func() ([]string, error)) error {
	a, err := readNPYHeader(r.in)
	if err != nil {
		return err
	}
	if r.Matrices && (len(a.shape) != 3 || a.shape[1] != a.shape[2] || a.shape[1] > 1<<13 || a.fortran) {
		return fmt.Errorf("its array has the shape %v, and must be verbs × d × d in C order, with d up to 8192", a.shape)
	} else if !r.Matrices && len(a.shape) != 2 {
		return fmt.Errorf("its array has the shape %v, and must be a matrix with a row for each word", a.shape)
	}
	words, err := wordList()
	if err != nil {
		return err
	}
	height, dim := a.shape[0], a.shape[1]
	if len(words) != height {
		return fmt.Errorf("its matrix has %d rows and %d columns, but the list has %d words", height, dim, len(words))
	}
	if err := checkDim(dim); err != nil {
		return err
	}
	if r.Matrices {
		dim *= dim
	}
	next := func() ([]float32, error) { return r.readNumbers(a, dim) }
	if a.fortran && height > 0 {
		columns := make([][]float32, dim)
		for j := range columns {
			if columns[j], err = r.readNumbers(a, height); err != nil {
				return err
			}
		}
		rows := kernel.Transpose(columns)
		next = func() ([]float32, error) { return rows[r.entries], nil }
	}
	for r.entries < height && !r.full() {
		row, err := next()
		if err != nil {
			return err
		}
		r.add(r.entries+1, []byte(words[r.entries]), row)
	}
	return nil
}

func (r *reader) readNumbers(a npyArray, n int) ([]float32, error) {
	size, decode := a.decoder()
	if decode == nil {
		return nil, fmt.Errorf("its array has the type %s; convert it with astype(numpy.float32)", a.dtype)
	}
	if err := r.reserve(n); err != nil {
		return nil, err
	}
	numbers := make([]float32, n)
	for part := range slices.Chunk(numbers, MaxLine/8) {
		data, err := r.peek(len(part) * size)
		if err != nil {
			return nil, err
		}
		if len(data) < len(part)*size {
			return nil, fmt.Errorf("the header promises %d by %d numbers, but the file is truncated", a.shape[0], a.shape[1])
		}
		if a.dtype == "f4" && a.order == binary.LittleEndian {
			copy(store.Bytes(part), data)
		} else {
			for i := range part {
				part[i] = decode(data[i*size:])
			}
		}
		_, _ = r.in.Discard(len(data)) // they were peeked
	}
	return numbers, nil
}

// readWordList reads a word on each line, perhaps with its count, or an npy array of strings.
func readWordList(file io.Reader) ([]string, error) {
	in := bufio.NewReader(file)
	if magic, _ := in.Peek(len(npyMagic)); string(magic) == npyMagic {
		return readNPYStrings(in)
	}
	var words, uncounted []string
	lines := bufio.NewScanner(textio.NewReader(in))
	lines.Buffer(nil, MaxLine)
	for lines.Scan() {
		word := strings.TrimRight(lines.Text(), "\r")
		if trimmed := strings.Trim(word, blanks); trimmed != "" {
			word = trimmed
		}
		words = append(words, word)
		if before := strings.TrimRight(word, "0123456789"); before != "" && before != word && isBlank(before[len(before)-1]) {
			uncounted = append(uncounted, before[:len(before)-1])
		}
	}
	for len(words) > 0 && words[len(words)-1] == "" {
		words = words[:len(words)-1]
	}
	if len(words) > 1 && len(uncounted) == len(words) {
		words = uncounted
	}
	return words, lines.Err()
}

func readNPYStrings(in io.Reader) ([]string, error) {
	a, err := readNPYHeader(in)
	if err != nil {
		return nil, err
	}
	length, err := strconv.Atoi(strings.TrimPrefix(a.dtype, "U"))
	if err != nil || length < 1 || length > MaxLine/4 || len(a.shape) != 1 {
		return nil, errors.New("it is not a list of strings; save numpy.array(words, dtype=str), or a word on each line")
	}
	var words []string
	for runes := make([]rune, length); len(words) < a.shape[0]; {
		if err := binary.Read(in, a.order, runes); err != nil {
			return nil, fmt.Errorf("the header promises %d words, but the file is truncated", a.shape[0])
		}
		words = append(words, strings.Clone(strings.TrimRight(string(runes), "\x00")))
	}
	return words, nil
}
