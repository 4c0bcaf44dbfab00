package classad

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/classads-go/classads/internal/timetext"
)

// Why a text would not read back.
var (
	errNUL           = errors.New("a string holds a NUL byte")
	errNewline       = errors.New("a string holds a line break, which old syntax lacks")
	errBackslash     = errors.New("a string ends in a backslash, which old syntax allows only at the end of a line")
	errNameBackslash = errors.New("a name ends in a backslash, which old syntax lacks")
	errEmptyName     = errors.New("an attribute's name is empty")
)

func (p *printer) literal(x Expr) {
	v := Value{c: x.c}
	switch v.Kind() {
	case StringKind:
		p.stringLiteral(v.c.text())
	case IntKind:
		p.integer(int64(v.c.bits))
	case BoolKind:
		p.write(strconv.FormatBool(v.IsTrue()))
	case RealKind:
		if f, _ := v.Real(); x.c.head&spanBit != 0 && (p.lossy || hasSpanText(f)) {
			p.span(f)
		} else {
			p.real(f, p.oldSyntax)
		}
	case RelTimeKind:
		p.relTime(v)
	case AbsTimeKind:
		p.absTime(v)
	default:
		p.write(v.Kind().String())
	}
}

func (p *printer) stringLiteral(s string) {
	if !p.constraint || !strings.HasSuffix(s, `\`) {
		p.quoted(s, '"')
		return
	}
	// Old syntax has no literal for this string, so cut it from one that is longer.
	p.write("substr(")
	p.quoted(s+" ", '"')
	p.write(", 0, -1)")
}

// integer goes by way of an array, because assigning a slice to p.buf stores a
// pointer, which costs more than the digits while the collector runs.
func (p *printer) integer(n int64) {
	if 0 <= n && n <= 9 {
		p.buf = append(p.buf, '0'+byte(n))
		return
	}
	var digits [len("-9223372036854775808")]byte
	p.buf = append(p.buf, strconv.AppendInt(digits[:0], n, 10)...)
}

// real prints f. HTCondor has a short form, and one that always has an exponent.
func (p *printer) real(f float64, short bool) {
	start := len(p.buf)
	switch size := math.Abs(f); {
	case math.IsNaN(f):
		p.write(`real("NaN")`)
	case math.IsInf(f, 1):
		p.write(`real("INF")`)
	case math.IsInf(f, -1):
		p.write(`real("-INF")`)
	case (short || !p.toolLayout) && 1 <= size && size < 1e15 && f == math.Trunc(f):
		p.integer(int64(f))
	case p.toolLayout && f != 0 && short:
		p.digits(f, 'G', 16)
	case p.toolLayout && f != 0:
		p.digits(f, 'E', 15)
	case f == 0 || 1e-4 <= size && size < 1e16:
		p.buf = strconv.AppendFloat(p.buf, f, 'f', -1, 64)
	default:
		p.buf = strconv.AppendFloat(p.buf, f, 'E', -1, 64)
	}
	if !slices.ContainsFunc(p.buf[start:], func(c byte) bool { return c != '-' && !isDigit(c) }) {
		p.write(".0")
	}
}

// digits prints HTCondor's 16 digits of f, or 17 where those would change it.
func (p *printer) digits(f float64, format byte, precision int) {
	var buf [32]byte
	text := strconv.AppendFloat(buf[:0], f, format, precision, 64)
	if back, _ := strconv.ParseFloat(string(text), 64); back != f && !p.lossy {
		text = strconv.AppendFloat(buf[:0], f, format, precision+1, 64)
	}
	p.buf = append(p.buf, text...)
}

func hasSpanText(seconds float64) bool {
	back, ok := timetext.ParseRel(string(timetext.AppendRel(nil, seconds)))
	return ok && math.Float64bits(back) == math.Float64bits(seconds)
}

func (p *printer) span(seconds float64) {
	p.write(`relTime("`)
	p.buf = timetext.AppendRel(p.buf, seconds)
	p.write(`")`)
}

func (p *printer) relTime(v Value) {
	seconds, _ := v.RelTime()
	if p.lossy {
		p.span(seconds)
		return
	}
	// The quoted form would read back as a real.
	p.write("relTime(")
	p.real(seconds, true)
	p.write(")")
}

func (p *printer) absTime(v Value) {
	unix, offset, _ := v.AbsTime()
	if !p.lossy && !hasDateText(unix, offset) {
		p.buf = fmt.Appendf(p.buf, "absTime(%d, %d)", unix, offset)
		return
	}
	p.write(`absTime("`)
	p.buf = timetext.AppendAbs(p.buf, unix, offset)
	p.write(`")`)
}

// attributeName prints a name where HTCondor counts "parent" as a reserved word.
func (p *printer) attributeName(name Name) {
	if p.toolLayout && name.Lower() == "parent" {
		p.quoted(name.String(), '\'')
	} else {
		p.name(name)
	}
}

func (p *printer) name(name Name) {
	if name.isPlain() {
		p.write(name.String())
	} else {
		p.quoted(name.String(), '\'')
	}
}

func (p *printer) quoted(s string, quote byte) {
	p.buf = append(p.buf, quote)
	if p.oldSyntax {
		p.oldText(s, quote)
	} else {
		p.escaped(s, quote)
	}
	p.buf = append(p.buf, quote)
}

// oldText prints the inside of an old-syntax string.
func (p *printer) oldText(s string, quote byte) {
	switch {
	case strings.IndexByte(s, 0) >= 0:
		p.err = errNUL
	case strings.IndexByte(s, '\n') >= 0:
		p.err = errNewline
	}
	for i := strings.IndexByte(s, quote); i >= 0; i = strings.IndexByte(s, quote) {
		p.write(s[:i])
		p.buf = append(p.buf, '\\', quote)
		s = s[i+1:]
	}
	p.write(s)
	if strings.HasSuffix(s, `\`) && p.backslashEnd == 0 {
		p.backslashEnd = len(p.buf) + 1
	}
}

// escaped prints the inside of a bracket-syntax string. HTCondor escapes every
// byte outside ASCII; otherwise what is printable stays readable.
func (p *printer) escaped(s string, quote byte) {
	written := 0
	for i := 0; i < len(s); i++ {
		c := s[i]
		if ' ' <= c && c <= '~' && c != quote && c != '\\' {
			continue
		}
		if c >= utf8.RuneSelf && !p.toolLayout {
			if r, size := utf8.DecodeRuneInString(s[i:]); r != utf8.RuneError && strconv.IsPrint(r) {
				i += size - 1
				continue
			}
		}
		p.write(s[written:i])
		if c == '\\' && i == len(s)-1 && !p.toolLayout {
			p.octal(c) // in old syntax, a second backslash would escape the closing quote
		} else {
			p.escape(c)
		}
		written = i + 1
	}
	p.write(s[written:])
}

func (p *printer) escape(c byte) {
	if c == 0 {
		p.err = errNUL
	}
	if letter := strings.IndexByte(escapedBytes, c); letter >= 0 {
		c = escapeLetters[letter]
	}
	if ' ' <= c && c <= '~' {
		p.buf = append(p.buf, '\\', c)
	} else {
		p.octal(c)
	}
}

func (p *printer) octal(c byte) { p.buf = append(p.buf, '\\', '0'+c>>6, '0'+c>>3&7, '0'+c&7) }
