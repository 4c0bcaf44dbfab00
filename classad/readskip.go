package classad

import (
	"bytes"
	"cmp"
	"errors"
	"strings"
)

// skip moves past the bad record that caused err, if the caller wants that and
// the next record can be found. Otherwise it returns the error that ends the stream.
func (r *Reader) skip(err error) error {
	bad, ok := errors.AsType[*SyntaxError](err)
	if !ok || r.Skip == nil || r.syntax == nil {
		return err
	}
	passed, streamErr := r.passRecord()
	if !passed || !r.Skip(bad) {
		return cmp.Or(streamErr, err)
	}
	return nil
}

// passRecord moves to the end of the record in which reading stopped.
func (r *Reader) passRecord() (passed bool, err error) {
	if r.Format == Long {
		err := r.passLines()
		return err == nil, err
	}
	// Where the record's own marks cannot be trusted, the next record is the next
	// line that begins as this ad's did.
	const deepestIndent = 64
	indent := strings.Repeat(" ", min(r.draft.column, deepestIndent))
	nextAd := "\n" + indent + r.syntax.opener()
	if !r.betweenAds && r.passMembers(nextAd) {
		return true, nil
	}
	found, err := r.passTo(nextAd)
	if found {
		r.syntax.resume()
		return true, nil
	}
	// The record ran to the end. If it did not begin its line, or the file needs a
	// closing mark, then good records may have gone with it.
	var end cursor
	r.syntax.end(&end)
	return err == nil && indent == "" && end.fault == nil, err
}

// passLines is passRecord for the long format, where no fault reaches past its line.
func (r *Reader) passLines() error {
	if r.betweenAds {
		_, err := r.passTo("\n")
		return err
	}
	for !r.passMembers("\n\n") {
		if _, err := r.passTo("\n"); err != nil {
			return err
		}
	}
	return nil
}

// passMembers moves past the rest of an ad. It stops, and reports false, at a
// member whose end is lost or that runs into nextAd.
func (r *Reader) passMembers(nextAd string) bool {
	for r.draft.open {
		var m member
		if r.scan(func(c *cursor) { m = r.syntax.member(c, 1) }) != nil {
			return false
		}
		text := r.cursor.text[:r.cursor.at]
		if bytes.Contains(text, []byte(nextAd)) {
			return false
		}
		r.window.consume(measure(text))
		r.draft.open = !m.closes
	}
	return true
}

// passTo moves past the line break with which the next mark begins, or else to
// the end of the stream. It never makes the window larger.
func (r *Reader) passTo(mark string) (found bool, err error) {
	for {
		text := r.window.text()
		if i := bytes.Index(text, []byte(mark)); i >= 0 {
			r.window.consume(measure(text[:i+1]))
			return true, nil
		}
		if r.window.source == nil {
			r.window.consume(measure(text))
			return false, nil
		}
		r.window.consume(measure(text[:max(len(text)-len(mark), 0)]))
		if err := r.grow(); err != nil {
			return false, err
		}
	}
}
