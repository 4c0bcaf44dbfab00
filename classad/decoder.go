package classad

import "strings"

// A decoder is what the JSON and XML decoders share: a place in the text of one
// value, and a parser that holds the limits and the first fault.
type decoder struct {
	parser *parser
	text   string
	at     int
}

func (d *decoder) ok() bool     { return d.parser.fault == nil }
func (d *decoder) rest() string { return d.text[d.at:] }
func (d *decoder) skipSpace()   { d.at = skipSpace(d.text, d.at) }

// accept moves past white space and then mark, if mark is next.
func (d *decoder) accept(mark string) bool {
	if d.skipSpace(); !strings.HasPrefix(d.rest(), mark) {
		return false
	}
	d.at += len(mark)
	return true
}

func (d *decoder) fail(format string, args ...any) { d.parser.fail(faultf(d.at, format, args...)) }

func (d *decoder) unexpected(wanted string) {
	if d.ok() {
		d.fail("%s", mismatch(wanted, d.rest()))
	}
}

// inside decodes a list or an ad one level further in.
func (d *decoder) inside(decode func() Expr) Expr {
	p := d.parser
	if p.depth >= p.limits.Nesting {
		p.fail(limitFault(d.at, p.limits.Nesting, "levels of nesting"))
		return Expr{}
	}
	p.depth++
	x := decode()
	p.depth--
	return x
}

func (d *decoder) appendElement(elements []Expr, x Expr) []Expr {
	if limit := d.parser.limits.ListElements; len(elements) >= limit {
		d.parser.fail(limitFault(d.at, limit, "elements in a list"))
	}
	return append(elements, x)
}

// expression parses source, which was decoded from the text at offset.
func (d *decoder) expression(source string, offset int) Expr {
	if !d.ok() {
		return Expr{}
	}
	before := d.parser.doubt
	x, fault := d.parser.parseExpr(source)
	if fault != nil {
		fault.offset, fault.message = offset, "in the expression "+excerpt(source)+": "+fault.message
	} else if d.parser.doubt != before {
		d.parser.doubt.offset = offset
	}
	return x
}
