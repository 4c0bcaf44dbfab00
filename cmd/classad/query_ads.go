package main

import (
	"errors"
	"io"
	"strings"
	"unicode"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/terminal"
)

func (q *query) addAttributes(list string) error {
	names := strings.FieldsFunc(list, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	if len(names) == 0 {
		return errors.New("it names no attribute")
	}
	for _, name := range names {
		q.attributes[classad.NewName(name).Key()] = true
	}
	return nil
}

// wholeAds prints ads in a file format.
type wholeAds struct {
	out        io.Writer
	writer     *classad.Writer
	format     classad.Format
	attributes map[classad.NameKey]bool // all, if empty
}

func newWholeAds(a *app, format classad.Format, attributes map[classad.NameKey]bool) *wholeAds {
	var out io.Writer = a.stdout
	if a.page.Terminal {
		out = escapingWriter{out}
	}
	return &wholeAds{out: out, writer: classad.NewWriter(out, format), format: format, attributes: attributes}
}

func (w *wholeAds) print(ad placedAd) error {
	if len(w.attributes) == 0 {
		return w.writer.Write(ad.Ad)
	}
	var chosen []classad.Attr
	for name, x := range ad.All() {
		if w.attributes[name.Key()] {
			chosen = append(chosen, classad.Attr{Name: name, Expr: x})
		}
	}
	if len(chosen) > 0 || w.format != classad.Long {
		return w.writer.Write(classad.NewAd(chosen...))
	}
	// The long format has no empty ad. Like condor_status, print just its blank line.
	if err := w.flush(); err != nil {
		return err
	}
	_, err := io.WriteString(w.out, "\n")
	return err
}

func (w *wholeAds) flush() error { return w.writer.Flush() }
func (w *wholeAds) close() error { return w.writer.Close() }

// An escapingWriter spells out control codes. A [classad.Writer] writes whole
// ads, so no character is split between two writes.
type escapingWriter struct{ out io.Writer }

func (w escapingWriter) Write(p []byte) (int, error) {
	if _, err := io.WriteString(w.out, terminal.Escape(string(p))); err != nil {
		return 0, err
	}
	return len(p), nil
}
