package classad

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// A window starts small, for the sake of a Reader of one ad. It grows to the
	// size of a fast read, and past that only to hold the longest attribute.
	firstWindowSize = 4 << 10
	fullWindowSize  = 64 << 10
)

// A window is the part of a stream that has been read and not yet consumed.
type window struct {
	source io.Reader // nil once it has ended
	opened bool
	buf    []byte
	start  int // of the unconsumed part of buf

	consumed int64
	line     int
	column   int // in bytes, from 0
}

func (w *window) text() []byte { return w.buf[w.start:] }

// An extent is the size of a piece of text.
type extent struct {
	bytes, lines int
	tail         int // bytes after the last line break
}

func measure(text []byte) extent {
	last := bytes.LastIndexByte(text, '\n')
	e := extent{bytes: len(text), tail: len(text) - 1 - last}
	if last >= 0 {
		e.lines = bytes.Count(text, []byte{'\n'})
	}
	return e
}

func (w *window) consume(e extent) {
	w.start += e.bytes
	w.consumed += int64(e.bytes)
	if e.lines > 0 {
		w.line, w.column = w.line+e.lines, 0
	}
	w.column += e.tail
}

// grow reads more of the stream. The text that is held will be scanned again,
// so a long one is doubled, which keeps the total work linear.
func (w *window) grow() error {
	if err := w.open(); err != nil {
		return err
	}
	held := w.text()
	wanted := 1
	if len(held) > 1<<10 {
		wanted = len(held)
	}
	usual := min(firstWindowSize+2*int(min(w.consumed, fullWindowSize)), fullWindowSize)
	if size := max(2*len(held), usual); size > cap(w.buf) {
		w.buf = make([]byte, 0, size)
	}
	w.buf, w.start = append(w.buf[:0], held...), 0
	for len(w.buf) < len(held)+wanted {
		n, err := w.source.Read(w.buf[len(w.buf):cap(w.buf)])
		w.buf = w.buf[:len(w.buf)+n]
		if errors.Is(err, io.EOF) {
			w.source = nil
			return nil
		} else if err != nil {
			return err
		}
	}
	return nil
}

// open puts decompression and decoding in front of the source, once.
func (w *window) open() error {
	if w.opened {
		return nil
	}
	w.opened = true
	buffered := bufio.NewReader(w.source)
	start, err := firstBytes(buffered)
	if start == "\x1f\x8b" {
		var unzipped *gzip.Reader
		unzipped, err = gzip.NewReader(buffered)
		if err == nil {
			buffered = bufio.NewReader(unzipped)
			start, err = firstBytes(buffered)
		}
	}
	w.source = buffered
	if start != "" && start[0] >= utf8.RuneSelf { // else it has no byte-order mark, and need not be copied twice more
		w.source = transform.NewReader(buffered, unicode.BOMOverride(transform.Nop))
	}
	return err
}

func firstBytes(r *bufio.Reader) (string, error) {
	start, err := r.Peek(2)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return string(start), err
}
