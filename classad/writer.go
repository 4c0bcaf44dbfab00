package classad

import (
	"errors"
	"fmt"
	"io"
	"slices"
)

// A Writer writes ads as HTCondor's tools do, with attributes sorted by name.
// What it writes reads back equal, so a real has 17 digits where it needs them.
// A Writer is for one goroutine.
type Writer struct {
	// Limits are those of the Reader that should be able to read the text back;
	// only AdBytes and LineBytes apply.
	Limits Limits
	// Bare writes the [Bracket] format as one ad after another, with no braces
	// around them and no commas between. File transfer plugins and Python's
	// classad.parseAds need that. Set it before the first Write.
	Bare bool

	out      io.Writer
	format   Format
	layout   layout
	printer  printer // its buffer holds what is not yet flushed
	columns  columns
	serial   int    // of the latest ad
	previous []byte // the text of the latest ad's attributes, in one of the two buffers
	flushed  []byte // the buffer that the printer is not using
	count    int    // ads written
	err      error
}

// A layout is what differs between formats.
type layout struct {
	header, footer string // around all ads
	empty          string // instead of those, when there are no ads
	betweenAds     string
	open, close    string // around each ad
	afterAttr      string // unless it is the last
	attribute      func(*printer, Attr)
}

var layouts = map[Format]layout{
	Long: {close: "\n", attribute: (*printer).longAttribute},
	Bracket: {
		header: "{\n", open: "[ ", afterAttr: "; ", close: " ]\n", betweenAds: ",\n", footer: "}\n",
		attribute: (*printer).attribute,
	},
	JSON: {
		header: "[\n", open: "{", afterAttr: ",", close: "\n}\n", betweenAds: ",\n", footer: "]\n", empty: "[\n]\n",
		attribute: func(p *printer, attr Attr) { p.jsonAttribute(attr, 1) },
	},
	JSONLines: {
		open: "{", afterAttr: ",", close: "}\n",
		attribute: func(p *printer, attr Attr) { p.jsonAttribute(attr, oneLine) },
	},
	XML: {
		header: xmlHeader, open: "<c>\n", close: "</c>\n\n", footer: xmlFooter, empty: xmlHeader + xmlFooter,
		attribute: func(p *printer, attr Attr) { p.xmlAttribute(attr, 1) },
	},
}

const (
	flushSize = 16 << 10
	// usualAttributeBytes sizes the buffer at once. Growing it bit by bit makes
	// more garbage than all the rest of writing.
	usualAttributeBytes = 64
)

var (
	errClosed   = errors.New("the Writer is closed")
	errNoOutput = errors.New("the Writer has no output: make it with NewWriter")
)

// NewWriter returns a Writer to out. Call [Writer.Close] after the last ad.
func NewWriter(out io.Writer, format Format) *Writer {
	w := &Writer{out: out, format: format, layout: layouts[format], serial: 1}
	w.printer = printer{toolLayout: true, oldSyntax: format == Long, texts: new(table[cell, string])}
	if !format.valid() {
		w.err = fmt.Errorf("cannot write %v", format)
	}
	return w
}

// Write writes one ad. If the format cannot carry the ad, Write says why and
// writes none of it, and the Writer can go on; any other error is final.
func (w *Writer) Write(ad *Ad) error {
	if w.out == nil {
		return errNoOutput
	}
	if w.err != nil {
		return w.err
	}
	p := &w.printer
	start := len(p.buf)
	if err := w.print(ad); err != nil {
		p.buf = p.buf[:start]
		return fmt.Errorf("the %v format cannot carry %w", w.format, err)
	}
	w.count++
	if len(p.buf) >= flushSize {
		return w.Flush()
	}
	return nil
}

func (w *Writer) isBare() bool { return w.Bare && w.format == Bracket }

func (w *Writer) print(ad *Ad) error {
	p := &w.printer
	switch {
	case w.isBare():
	case w.count == 0:
		p.write(w.layout.header)
	default:
		p.write(w.layout.betweenAds)
	}
	w.serial++
	ad = w.columns.arrange(ad)
	p.buf = slices.Grow(p.buf, min(usualAttributeBytes*len(ad.shape.names), 4*flushSize))
	if len(ad.shape.names) == 0 && w.format == Long {
		return errors.New("an ad with no attributes")
	}
	p.write(w.layout.open)
	start := len(p.buf)
	if err := w.printAttributes(ad); err != nil {
		w.serial++ // so that the next ad repeats nothing from this one
		return err
	}
	w.previous = p.buf[start:]
	if order := w.columns.order; len(order) > 0 && w.layout.afterAttr != "" {
		p.buf = p.buf[:len(p.buf)-len(w.layout.afterAttr)]
		w.columns.all[order[len(order)-1]].printedIn = 0 // its text is no longer whole
	}
	p.write(w.layout.close)
	return nil
}

// printAttributes prints what differs from the previous ad, and copies each run
// of attributes that do not.
func (w *Writer) printAttributes(ad *Ad) error {
	p, limits := &w.printer, w.Limits.withDefaults()
	p.limitTo(limits.AdBytes)
	var run span // of the previous ad's text, yet to be copied
	size := 0
	for _, i := range w.columns.order {
		c := &w.columns.all[i]
		x := ad.base(int(c.position))
		if c.edit > 0 {
			x = &ad.edits[c.edit-1].Expr
		}
		length := c.text.to - c.text.from
		switch same := c.printedIn == w.serial-1 && c.value.c == x.c; {
		case same && c.text.from == run.to:
			run.to = c.text.to
		case same:
			w.repeat(run)
			run = c.text
		default:
			w.repeat(run)
			run = span{}
			start := len(p.buf)
			if err := w.printAttribute(Attr{c.name, *x}, &limits); err != nil {
				return fmt.Errorf("attribute %s: %w", excerpt(c.name.String()), err)
			}
			length = len(p.buf) - start
			c.value.set(*x)
		}
		c.printedIn, c.text = w.serial, span{size, size + length}
		size += length
	}
	w.repeat(run)
	if size > limits.AdBytes {
		return adTooLong(limits.AdBytes)
	}
	return nil
}

// repeat copies part of the previous ad's text.
func (w *Writer) repeat(run span) {
	if p := &w.printer; run.to > run.from {
		p.buf = append(p.buf, run.of(w.previous)...)
	}
}

func adTooLong(limit int) error { return fmt.Errorf("an ad longer than %d bytes: %w", limit, ErrLimit) }

func (w *Writer) printAttribute(attr Attr, limits *Limits) error {
	p := &w.printer
	start := len(p.buf)
	w.layout.attribute(p, attr)
	switch err := p.err; {
	case len(p.buf) > p.end:
		p.err = nil
		return adTooLong(limits.AdBytes)
	case err != nil:
		p.err = nil
		return err
	case w.format == Long && len(p.buf)-start > limits.LineBytes:
		return fmt.Errorf("the line is longer than %d bytes: %w", limits.LineBytes, ErrLimit)
	case w.layout.afterAttr != "":
		p.write(w.layout.afterAttr)
	}
	return nil
}

// Flush passes on the ads that the Writer is holding.
func (w *Writer) Flush() error {
	if w.out == nil {
		return errNoOutput
	}
	if p := &w.printer; w.err == nil && len(p.buf) > 0 {
		_, w.err = w.out.Write(p.buf)
		p.buf, w.flushed = w.flushed[:0], p.buf
	}
	return w.err
}

// Close ends the text and flushes it. It does not close the underlying writer.
func (w *Writer) Close() error {
	if errors.Is(w.err, errClosed) {
		return nil
	}
	switch {
	case w.isBare():
	case w.count == 0:
		w.printer.write(w.layout.empty)
	default:
		w.printer.write(w.layout.footer)
	}
	if err := w.Flush(); err != nil {
		return err
	}
	w.err = errClosed
	return nil
}

var errOddName = errors.New("its name is not a plain word")

func (p *printer) longAttribute(attr Attr) {
	// HTCondor takes all that is before the = as the name, quotes included.
	if !attr.Name.isPlain() && !isPlainWord(attr.Name.String()) {
		p.err = errOddName
	}
	p.write(attr.Name.String())
	p.buf = append(p.buf, ' ', '=', ' ')
	p.line(attr.Expr)
	p.buf = append(p.buf, '\n')
}
