package classad

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"time"
)

// A Reader reads ads from a stream in any [Format], compressed with gzip or not,
// in UTF-8 or (after a byte-order mark) UTF-16. It works in bounded memory, and
// its ads share the names and expressions that they have in common. An ad from
// [Reader.Read] or [Reader.All] keeps alive nothing but its own attributes.
//
// Set its fields before the first read. A Reader is for one goroutine; the ads
// that it returns are for any.
type Reader struct {
	// Format, if left 0, is recognised from the text and set by the first read.
	Format Format
	Limits Limits
	// Zone is the zone of an absTime("...") that names none; nil is [time.Local].
	Zone *time.Location
	// Warn, unless nil, is told of doubts about input that was accepted, such as
	// a repeated attribute. After 20 it is told only that there are more.
	Warn func(Warning)
	// Skip, unless nil, decides whether to go on past a bad record. If it returns
	// true, the record is dropped and reading goes on with the next. It is not
	// asked if the stream fails, or if no next record can be found.
	Skip func(*SyntaxError) bool

	file       string
	window     window
	cursor     cursor
	syntax     fileSyntax
	parser     parser
	fields     fields
	values     values
	shapes     table[uint64, *shape]
	store      store
	draft      draft
	keepsAll   bool // the caller is ReadAll
	betweenAds bool
	warnings   int
	err        error
}

// A fileSyntax is what differs between formats. It finds where each attribute's
// name and value lie, so that only text which is new need be decoded.
type fileSyntax interface {
	// between moves past one piece of what is outside ads, and reports whether
	// that piece opens an ad.
	between(c *cursor) (opens bool)
	// end checks that the file may end here.
	end(c *cursor)
	// member moves past one piece of an ad, which has count attributes so far.
	member(c *cursor, count int) member
	// opener returns the text with which an ad begins.
	opener() string
	// resume prepares for an ad to come next, after text was passed over.
	resume()

	name(p *parser, text string) (Name, *fault)
	value(p *parser, text string) (Expr, *fault)
}

// A member is a piece of an ad: an attribute, the ad's end, both or neither.
type member struct {
	name, value span
	closes      bool
}

// A span is a range of offsets.
type span struct{ from, to int }

func (s span) of(text []byte) []byte { return text[s.from:s.to] }

// NewReader returns a Reader of source. Positions will bear the name file.
func NewReader(source io.Reader, file string) *Reader {
	return &Reader{file: file, window: window{source: source, line: 1}}
}

// ReadFile returns all the ads in a file, or none and an error.
func ReadFile(path string) ([]*Ad, []Warning, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = f.Close() }()
	var warnings []Warning
	r := NewReader(f, path)
	r.Warn = func(w Warning) { warnings = append(warnings, w) }
	ads, err := r.ReadAll()
	return ads, warnings, err
}

// Read returns the next ad, or [io.EOF] after the last. Bad input gives a
// [*SyntaxError]. Every error that it returns is final: see [Reader.Skip].
func (r *Reader) Read() (*Ad, error) {
	for r.err == nil {
		ad, err := r.read()
		if err == nil {
			return ad, nil
		}
		r.err = r.skip(err)
	}
	return nil, r.err
}

// All returns the remaining ads. It ends after the first error.
func (r *Reader) All() iter.Seq2[*Ad, error] {
	return func(yield func(*Ad, error) bool) {
		for {
			ad, err := r.Read()
			if errors.Is(err, io.EOF) || !yield(ad, err) || err != nil {
				return
			}
		}
	}
}

// ReadAll returns the remaining ads, or none and an error. Neighbours also share
// their literals, so together they take a fraction of the memory; but one that is
// kept alone keeps alive the values of up to 2 MiB of text. To keep only some
// ads, use [Reader.All].
func (r *Reader) ReadAll() ([]*Ad, error) {
	r.keepsAll = true
	var ads []*Ad
	for ad, err := range r.All() {
		if err != nil {
			return nil, err
		}
		ads = append(ads, ad)
	}
	return ads, nil
}

// Position returns the file and line where the latest ad began.
func (r *Reader) Position() Position { return Position{File: r.file, Line: r.draft.line} }

// AttrPosition returns the file and line of an attribute of the latest ad, or of
// the ad if it has no such attribute.
func (r *Reader) AttrPosition(name Name) Position {
	return Position{File: r.file, Line: r.draft.lineOf(name)}
}

func (r *Reader) read() (*Ad, error) {
	if r.syntax == nil {
		if err := r.begin(); err != nil {
			return nil, err
		}
	}
	r.betweenAds = true
	if err := r.findAd(); err != nil {
		return nil, err
	}
	r.betweenAds = false
	r.draft.begin(r.window.line, r.window.consumed)
	if err := r.readMembers(); err != nil {
		return nil, err
	}
	return r.finish()
}

// begin applies the Reader's settings and chooses the syntax.
func (r *Reader) begin() error {
	r.parser.configure(Parser{Limits: r.Limits, Zone: r.Zone})
	r.fields = newFields()
	if r.Format == 0 {
		if err := r.scan(func(c *cursor) { r.Format = recognise(c) }); err != nil {
			return err
		}
	}
	switch r.Format {
	case Long:
		r.syntax, r.parser.oldSyntax = longSyntax{}, true
	case Bracket:
		r.syntax = &bracketSyntax{sequence: sequence{marks: "{}["}}
	case JSON, JSONLines:
		r.syntax = &jsonSyntax{sequence{marks: "[]{"}}
	case XML:
		r.syntax = new(xmlSyntax)
	default:
		return fmt.Errorf("cannot read %v", r.Format)
	}
	return nil
}

// findAd moves into the next ad.
func (r *Reader) findAd() error {
	for opens, ended := false, false; !opens; {
		err := r.scan(func(c *cursor) {
			opens, ended = false, c.ended()
			if ended {
				r.syntax.end(c)
			} else if !c.skipFiller() {
				opens = r.syntax.between(c)
			}
		})
		if err != nil {
			return err
		}
		if ended {
			return io.EOF
		}
		if opens {
			r.draft.column = r.window.column
		}
		r.window.consume(measure(r.cursor.text[:r.cursor.at]))
	}
	return nil
}

// scan runs find on the unconsumed text, again and again with more of it until
// find no longer looks past the end or the stream is over.
func (r *Reader) scan(find func(*cursor)) error {
	limit, what := r.parser.limits.AdBytes, "bytes in an ad"
	if r.Format == Long {
		limit, what = r.parser.limits.LineBytes, "bytes in a line"
	}
	for c := &r.cursor; ; {
		*c = cursor{text: r.window.text()}
		find(c)
		more := c.short && r.window.source != nil
		switch {
		case c.at > limit:
			return r.refuse(limitFault(skipSpace(c.text, 0), limit, what), 0)
		case !more && c.fault != nil:
			return r.refuse(c.fault, 0)
		case !more:
			return nil
		}
		if err := r.grow(); err != nil {
			return err
		}
	}
}

// grow reads more of the stream, and says on which line it failed.
func (r *Reader) grow() error {
	if err := r.window.grow(); err != nil {
		at := r.positionAt(len(r.window.text()))
		at.Column = 0
		return fmt.Errorf("%v: %w", at, err)
	}
	return nil
}

// positionAt places an offset in the unconsumed text.
func (r *Reader) positionAt(offset int) Position {
	text := r.window.text()
	start := Position{File: r.file, Line: r.window.line, Column: r.window.column + 1}
	return start.after(string(text[:min(offset, len(text))]))
}

// refuse reports a fault in a text that begins base bytes into the unconsumed text.
func (r *Reader) refuse(f *fault, base int) error { return f.at(r.positionAt(base + f.offset)) }

const maxWarnings = 20

func (r *Reader) warn(at Position, format string, args ...any) {
	r.warnings++
	switch {
	case r.Warn == nil:
	case r.warnings <= maxWarnings:
		r.Warn(Warning{at, fmt.Sprintf(format, args...)})
	case r.warnings == maxWarnings+1:
		r.Warn(Warning{at, "there are more warnings from here on, which are not shown"})
	}
}
