package classad

import (
	"errors"
	"fmt"
	"io"
)

// A Writer writes ads as HTCondor's tools do, with attributes sorted by name.
// What it writes reads back equal, so a real has 17 digits where it needs them.
// A Writer is for one goroutine.
type Writer struct {
	// Limits are those of the Reader that should be able to read the text back;
	// only AdBytes and LineBytes apply.
	Limits Limits

	out     io.Writer
	format  Format
	layout  layout
	printer printer // its buffer holds what is not yet flushed
	columns columns
	count   int
	err     error
}

// A layout is what differs between formats.
type layout struct {
	header, footer string // around all ads
	empty          string // instead of those, when there are no ads
	betweenAds     string
	open, close    string // around each ad
	betweenAttrs   string
	attribute      func(*printer, Attr)
}

var layouts = map[Format]layout{
	Long: {close: "\n", attribute: (*printer).longAttribute},
	Bracket: {
		header: "{\n", open: "[ ", betweenAttrs: "; ", close: " ]\n", betweenAds: ",\n", footer: "}\n",
		attribute: (*printer).attribute,
	},
	JSON: {
		header: "[\n", open: "{", betweenAttrs: ",", close: "\n}\n", betweenAds: ",\n", footer: "]\n", empty: "[\n]\n",
		attribute: func(p *printer, attr Attr) { p.jsonAttribute(attr, 1) },
	},
	JSONLines: {
		open: "{", betweenAttrs: ",", close: "}\n",
		attribute: func(p *printer, attr Attr) { p.jsonAttribute(attr, oneLine) },
	},
	XML: {
		header: xmlHeader, open: "<c>\n", close: "</c>\n\n", footer: xmlFooter, empty: xmlHeader + xmlFooter,
		attribute: func(p *printer, attr Attr) { p.xmlAttribute(attr, 1) },
	},
}

var errClosed = errors.New("the Writer is closed")

// NewWriter returns a Writer to out. Call [Writer.Close] after the last ad.
func NewWriter(out io.Writer, format Format) *Writer {
	w := &Writer{out: out, format: format, layout: layouts[format]}
	w.printer = printer{toolLayout: true, oldSyntax: format == Long}
	if !format.valid() {
		w.err = fmt.Errorf("cannot write %v", format)
	}
	return w
}

// Write writes one ad. If the format cannot carry the ad, Write says why and
// writes none of it, and the Writer can go on; any other error is final.
func (w *Writer) Write(ad *Ad) error {
	if w.err != nil {
		return w.err
	}
	p := &w.printer
	start := len(p.buf)
	if err := w.print(ad); err != nil {
		p.buf = p.buf[:start]
		return fmt.Errorf("the %v format cannot carry %w", w.format, err)
	}
	if w.count++; len(p.buf) >= windowSize {
		return w.Flush()
	}
	return nil
}

func (w *Writer) print(ad *Ad) error {
	p, limits := &w.printer, w.Limits.withDefaults()
	if w.count == 0 {
		p.write(w.layout.header)
	} else {
		p.write(w.layout.betweenAds)
	}
	p.limitTo(limits.AdBytes)
	p.write(w.layout.open)
	columns := w.columns.arrange(ad)
	if len(columns) == 0 && w.format == Long {
		return errors.New("an ad with no attributes")
	}
	for i, c := range columns {
		if i > 0 {
			p.write(w.layout.betweenAttrs)
		}
		start := len(p.buf)
		err := c.print(p, w.layout.attribute)
		switch {
		case len(p.buf) > p.end:
			return fmt.Errorf("an ad of more than %d bytes: %w", limits.AdBytes, ErrLimit)
		case w.format == Long && len(p.buf)-start > limits.LineBytes:
			return fmt.Errorf("a line of more than %d bytes: %w", limits.LineBytes, ErrLimit)
		case err != nil:
			return fmt.Errorf("attribute %s: %w", excerpt(c.attr.Name.String()), err)
		}
	}
	p.write(w.layout.close)
	return nil
}

// Flush passes on the ads that the Writer is holding.
func (w *Writer) Flush() error {
	if p := &w.printer; w.err == nil && len(p.buf) > 0 {
		_, w.err = w.out.Write(p.buf)
		p.buf = p.buf[:0]
	}
	return w.err
}

// Close ends the text and flushes it. It does not close the underlying writer.
func (w *Writer) Close() error {
	if errors.Is(w.err, errClosed) {
		return nil
	}
	if w.count == 0 {
		w.printer.write(w.layout.empty)
	} else {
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
	p.write(" = ")
	p.line(attr.Expr)
	p.write("\n")
}
