package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/internal/terminal"
)

// A printfFormat is text with at most one conversion, as in C's printf.
type printfFormat struct {
	before, after string
	flags         string
	width         int
	precision     string // with its point
	verb          byte   // 0 if there is no conversion
	forTerminal   bool
}

// conversion matches a percent sign and what should follow it.
var conversion = regexp.MustCompile(`%([-+ #0]*)'?(\d{0,4})(\.\d{0,4})?[hlLqjzt]*(?s:(.)|$)`)

// parsePrintf takes C's conversions, and those that HTCondor's printf_format.cpp
// adds: %v and %V for any value, %r for an expression, %T for a duration and %Y
// for a date.
func parsePrintf(text string) (f printfFormat, err error) {
	text = unescapeC(text)
	literal := &f.before
	for {
		parts := conversion.FindStringSubmatch(text)
		if parts == nil {
			*literal += text
			return f, nil
		}
		start := strings.IndexByte(text, '%')
		*literal += text[:start]
		text = text[start+len(parts[0]):]
		switch verb := parts[4]; {
		case parts[0] == "%%":
			*literal += "%"
		case verb == "" || !strings.ContainsAny(verb, "diuoxXceEfFgGsvVrRTY"):
			return f, fmt.Errorf("%s is not a conversion such as %%s, %%d or %%.2f", parts[0])
		case f.verb != 0:
			return f, errors.New("a format prints one value; give the option again for the next")
		default:
			f.flags, f.precision, f.verb = parts[1], parts[3], strings.Replace(verb, "R", "r", 1)[0]
			f.width, _ = strconv.Atoi(parts[2]) // no digits are no width
			literal = &f.after
		}
	}
}

// unescapeC decodes escapes such as \n and \033, and keeps any other backslash.
func unescapeC(text string) string {
	var out strings.Builder
	for {
		plain, _, found := strings.Cut(text, `\`)
		out.WriteString(plain)
		if !found {
			return out.String()
		}
		text = text[len(plain):]
		r, isRune, rest, err := strconv.UnquoteChar(text, '"')
		switch {
		case err != nil:
			out.WriteByte('\\')
			rest = text[1:]
		case isRune:
			out.WriteRune(r)
		default:
			out.WriteByte(byte(r))
		}
		text = rest
	}
}

// value formats v. As in HTCondor, a value that does not suit the conversion
// prints none of the format's text, and only spaces for its width.
func (f *printfFormat) value(v classad.Value) (string, error) {
	text, isText := v.Text()
	number, isNumber := v.Number()
	switch {
	case isText && (f.verb == 's' || f.verb == 'v'):
		return f.text(text), nil
	case f.verb == 'v' || f.verb == 'V':
		return f.expression(v.Expr())
	case !isNumber || f.verb == 's':
		return strings.Repeat(" ", f.width), nil
	case strings.IndexByte("eEfFgG", f.verb) >= 0:
		return f.real(number), nil
	}
	n, isInteger := v.Int()
	if !isInteger {
		if !(math.Abs(number) < math.MaxInt64) {
			return strings.Repeat(" ", f.width), nil
		}
		n = int64(number)
	}
	return f.integer(n), nil
}

func (f *printfFormat) expression(x classad.Expr) (string, error) {
	text, err := classad.Printer{HTCondor: true, OldSyntax: true, MaxBytes: eval.DefaultMaxBytes}.Append(nil, x)
	return f.text(string(text)), err
}

// text formats a string. It spells out control codes, so that no value can forge
// a row or drive the terminal at the end of a pipe.
func (f *printfFormat) text(s string) string {
	if f.forTerminal || strings.ContainsFunc(s, func(r rune) bool { return r != '\t' && unicode.IsControl(r) }) {
		s = strings.ReplaceAll(terminal.Escape(s), "\n", `\012`)
	}
	if f.width == 0 && f.precision == "" {
		return f.before + s + f.after
	}
	return f.apply(strings.ReplaceAll(f.flags, "0", ""), f.precision, 's', s)
}

func (f *printfFormat) real(x float64) string {
	if math.IsInf(x, 0) || math.IsNaN(x) {
		word := strings.ToLower(strings.TrimPrefix(fmt.Sprint(x), "+")) // as C spells them
		return f.apply(strings.ReplaceAll(f.flags, "0", ""), "", 's', word)
	}
	// Unlike Go's, C's %g has six digits unless it is told otherwise.
	return f.apply(f.flags, cmp.Or(f.precision, ".6"), f.verb, x)
}

func (f *printfFormat) integer(n int64) string {
	const minute, hour, day = 60, 60 * 60, 24 * 60 * 60
	switch f.verb {
	case 'd', 'i':
		return f.apply(f.flags, f.precision, 'd', n)
	case 'u':
		return f.apply(f.flags, f.precision, 'd', uint64(n))
	case 'c':
		return f.text(string([]byte{byte(n)}))
	case 'T':
		return f.text(fmt.Sprintf("%3d+%02d:%02d:%02d", n/day, n%day/hour, n%hour/minute, n%minute))
	case 'Y':
		t := time.Unix(n, 0)
		return f.text(fmt.Sprintf("%2d/%-2d %02d:%02d", t.Month(), t.Day(), t.Hour(), t.Minute()))
	}
	return f.apply(f.flags, f.precision, f.verb, uint64(n))
}

// apply prints the format's text around a conversion that package fmt knows.
func (f *printfFormat) apply(flags, precision string, verb byte, operand any) string {
	width := ""
	if f.width > 0 {
		width = strconv.Itoa(f.width)
	}
	return f.before + fmt.Sprintf("%"+flags+width+precision+string(rune(verb)), operand) + f.after
}
