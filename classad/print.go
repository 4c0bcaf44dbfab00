package classad

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// A Printer holds the settings for turning expressions into text. The zero
// Printer writes what [Expr.String] does.
type Printer struct {
	// HTCondor selects libclassad's own text, as unparse() and string() give it:
	// its spacing, its order of attributes, and reals cut to 16 digits. That text
	// does not always parse back to the same tree.
	HTCondor bool
	// OldSyntax writes for a configuration file or the long format: see
	// [Parser.OldSyntax]. Nothing may follow the text on its line, since its last
	// string may end in a backslash; [Constraint] has no such limit.
	OldSyntax bool
	// Indent puts each element of a list and each attribute of an ad on a line of
	// its own, as unparse() does.
	Indent bool
	// MaxBytes, unless 0, is the most that one call appends. An expression that
	// shares its parts can be far larger as text than in memory.
	MaxBytes int
}

// Append appends the text of x to dst. It fails, and appends nothing, if the
// text would be longer than MaxBytes ([ErrLimit]) or, unless HTCondor is set, if
// the syntax cannot carry one of the strings.
func (settings Printer) Append(dst []byte, x Expr) ([]byte, error) {
	p := printer{
		buf: dst, end: math.MaxInt,
		oldSyntax: settings.OldSyntax, toolLayout: settings.HTCondor, lossy: settings.HTCondor,
		indented: settings.Indent,
	}
	if settings.MaxBytes != 0 {
		p.limitTo(settings.MaxBytes)
	}
	p.line(x)
	switch {
	case len(p.buf) > p.end:
		return dst, fmt.Errorf("the text is longer than %d bytes: %w", settings.MaxBytes, ErrLimit)
	case p.err != nil && !p.lossy:
		return dst, p.err
	}
	return p.buf, nil
}

// String returns text that [ParseExpr] turns back into an equal expression. The
// exceptions are values that have no literal: a length of time, or a time that no
// date spells exactly, is written as the call that makes it, and no syntax allows
// a NUL byte in a string.
//
// The text is in bracket syntax. Every string and quoted name in it ends at the
// same place if it is read as old syntax, so none can turn into code, but their
// escapes are then not decoded. For HTCondor's tools, use [Constraint].
func (x Expr) String() string {
	p := printer{buf: make([]byte, 0, 64), end: math.MaxInt}
	p.line(x)
	return string(p.buf)
}

// Constraint returns text that means exactly x to the -constraint option of
// HTCondor's tools, which read old syntax. It stays whole when a tool puts it in
// parentheses or joins it to another constraint. Pass it as one argument, and not
// through a shell.
//
// It fails if a string or a name holds a line break or a NUL byte, or if a name
// ends in a backslash.
func Constraint(x Expr) (string, error) {
	p := printer{end: math.MaxInt, oldSyntax: true, constraint: true}
	p.line(x)
	if p.backslashEnd != 0 {
		p.err = errNameBackslash
	}
	if p.err != nil {
		return "", fmt.Errorf("cannot write a constraint: %w", p.err)
	}
	return string(p.buf), nil
}

// String returns the value as it is written in an expression; a string is quoted.
func (v Value) String() string { return v.Expr().String() }

// String returns the ad in brackets, on one line.
func (a *Ad) String() string { return Nested(a).String() }

// A printer is the state of one printing.
type printer struct {
	buf []byte
	end int   // printing stops once buf is longer
	err error // why the text will not read back

	oldSyntax  bool
	constraint bool // more text may follow on the line
	toolLayout bool // space, spell and order things as HTCondor does
	lossy      bool // follow HTCondor even where the text then reads back differently
	indented   bool
	margin     int // spaces before an indented line

	texts *table[cell, string] // what line has printed, if it should remember

	// backslashEnd is where the first old-syntax string that ends in a backslash
	// stops, or 0. It reads back only at the end of the line.
	backslashEnd int
}

func (p *printer) write(s string) { p.buf = append(p.buf, s...) }

// limitTo makes printing stop once it has added more than n bytes.
func (p *printer) limitTo(n int) { p.end = len(p.buf) + min(n, math.MaxInt-len(p.buf)) }

// aside returns the text of x, and leaves the buffer as it was.
func (p *printer) aside(x Expr) string {
	start := len(p.buf)
	p.line(x)
	text := string(p.buf[start:])
	p.buf = p.buf[:start]
	return text
}

// pick writes plain, or tool in HTCondor's layout.
func (p *printer) pick(plain, tool string) {
	if p.toolLayout {
		plain = tool
	}
	p.write(plain)
}

// line prints an expression that nothing will follow on its line.
func (p *printer) line(x Expr) {
	p.backslashEnd = 0
	switch {
	case x.Op() == OpLiteral && x.Parens() == 0:
		p.literal(x)
	case p.texts == nil:
		p.whole(x)
	default:
		p.remembered(x)
	}
}

func (p *printer) whole(x Expr) {
	p.expr(x, precedenceCond)
	if p.backslashEnd != 0 && p.backslashEnd != len(p.buf) {
		p.err = errBackslash
	}
}

const (
	maxRememberedBytes = 4 << 20
	treeBytesPerText   = 8 // a typical tree's size over its text's
)

// remembered is whole for an expression that may well come again.
func (p *printer) remembered(x Expr) {
	if text, ok := p.texts.entries[x.c]; ok {
		p.write(text)
		return
	}
	start := len(p.buf)
	p.whole(x)
	if p.err == nil && len(p.buf) <= p.end {
		p.texts.put(x.c, string(p.buf[start:]), treeBytesPerText*(len(p.buf)-start), maxRememberedBytes)
	}
}

// expr prints x, in parentheses if it binds less tightly than lowest.
func (p *printer) expr(x Expr, lowest precedence) {
	if len(p.buf) > p.end {
		return
	}
	parens := x.Parens()
	if parens == 0 && x.Op().precedence() < lowest {
		parens = 1
	}
	for range parens {
		p.buf = append(p.buf, '(')
	}
	p.bare(x)
	for range parens {
		p.buf = append(p.buf, ')')
	}
}

func (p *printer) bare(x Expr) {
	switch op := x.Op(); op {
	case OpLiteral:
		p.literal(x)
	case OpRef:
		p.attributeName(x.Name())
	case OpRootRef:
		p.write(".")
		p.attributeName(x.Name())
	case OpAd:
		p.ad(x.c.ad())
	case OpList:
		p.list(x.args())
	case OpSelect:
		p.selection(x)
	case OpCall:
		p.call(x.Name(), x.args())
	case OpIndex:
		p.expr(x.Arg(0), precedencePostfix)
		p.write("[")
		p.expr(x.Arg(1), precedenceCond)
		p.write("]")
	case OpCond:
		p.expr(x.Arg(0), precedenceCond+1)
		p.write(" ? ")
		p.expr(x.Arg(1), precedenceCond)
		p.write(" : ")
		p.expr(x.Arg(2), precedenceCond)
	case OpPlus, OpNeg, OpNot, OpBitNot:
		p.prefix(op, x.Arg(0))
	default:
		p.infix(op, x.c.operands())
	}
}

func (p *printer) selection(x Expr) {
	p.expr(x.Arg(0), precedencePostfix)
	if base := x.Arg(0); base.c.kind() == IntKind && base.Parens() == 0 && !p.lossy {
		p.write(" ") // or the dot would be a decimal point
	}
	p.write(".")
	p.name(x.Name())
}

func (p *printer) prefix(op Op, operand Expr) {
	p.pick("", " ")
	p.write(op.String())
	start := len(p.buf)
	p.expr(operand, precedencePrefix)
	if op == OpNeg && !p.lossy && start < len(p.buf) && isDigit(p.buf[start]) {
		p.buf = slices.Insert(p.buf, start, ' ') // or the minus would be the number's sign
		if p.backslashEnd > start {
			p.backslashEnd++
		}
	}
}

func (p *printer) infix(op Op, operands []Expr) {
	left, right := op.precedence(), op.precedence()+1
	if op == OpElvis {
		left, right = right, left
	}
	symbol := op.String()
	if p.toolLayout && !p.oldSyntax {
		switch op {
		case OpIs:
			symbol = "is"
		case OpIsnt:
			symbol = "isnt"
		}
	}
	p.expr(operands[0], left)
	p.write(" ")
	p.write(symbol)
	p.write(" ")
	p.expr(operands[1], right)
}

func (p *printer) call(function Name, args []Expr) {
	if len(args) == 1 && !p.lossy && spellsLiteral(function, args[0]) {
		args = []Expr{args[0].WithParens(1)} // so that it stays a call
	}
	p.name(function)
	p.write("(")
	for i, x := range args {
		if i > 0 {
			p.pick(", ", ",")
		}
		p.expr(x, precedenceCond)
	}
	p.write(")")
}

func (p *printer) list(elements []Expr) {
	const step = 3
	p.open("{", step)
	for i := 0; i < len(elements) && len(p.buf) <= p.end; i++ {
		if i > 0 {
			p.pick(", ", ",")
		}
		p.newLine()
		p.expr(elements[i], precedenceCond)
	}
	p.close("}", step)
}

func (p *printer) ad(ad *Ad) {
	const step = 4
	attrs := p.nestedAttrs(ad)
	p.open("[", step)
	for i := 0; i < len(attrs) && len(p.buf) <= p.end; i++ {
		if i > 0 {
			p.write("; ")
		}
		p.newLine()
		p.attribute(attrs[i])
	}
	p.close("]", step)
}

// open begins a list or an ad. When indenting, the bracket stands step spaces
// further in, and the content as many again.
func (p *printer) open(bracket string, step int) {
	p.margin += step
	p.newLine()
	p.write(bracket)
	p.margin += step
	p.pad()
}

func (p *printer) close(bracket string, step int) {
	p.pad()
	p.margin -= step
	p.newLine()
	p.write(bracket)
	p.margin -= step
}

func (p *printer) pad() {
	if !p.indented {
		p.pick("", " ")
	}
}

func (p *printer) newLine() {
	if p.indented {
		p.write("\n")
		p.indent(p.margin)
	}
}

func (p *printer) indent(spaces int) {
	for range spaces {
		p.buf = append(p.buf, ' ')
	}
}

func (p *printer) attribute(attr Attr) {
	if attr.Name.String() == "" {
		p.err = errEmptyName
	}
	p.attributeName(attr.Name)
	p.write(" = ")
	p.expr(attr.Expr, precedenceCond)
}

// nestedAttrs returns an ad's attributes in the order to print them. libclassad
// keeps them by the length of the name, and then by name.
func (p *printer) nestedAttrs(ad *Ad) []Attr {
	attrs := ad.attrs()
	if p.toolLayout {
		slices.SortFunc(attrs, func(a, b Attr) int {
			x, y := a.Name.Lower(), b.Name.Lower()
			return cmp.Or(cmp.Compare(len(x), len(y)), strings.Compare(x, y))
		})
	}
	return attrs
}
