package classad

import (
	"math"
	"strconv"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/classads-go/classads/internal/timetext"
)

func isLiteralToken(t lexer.TokenType) bool { return tokenInt <= t && t <= tokenError }

// literal decodes a literal token, which is at offset.
func (p *parser) literal(t lexer.TokenType, token string, offset int) Value {
	switch t {
	case tokenInt:
		if n, ok := plainInteger(token); ok {
			return Int(n)
		}
		n, err := strconv.ParseInt(token, 10, 64)
		if err != nil {
			p.fail(faultf(offset, "the integer %s does not fit in 64 bits", excerpt(token)))
		}
		return Int(n)
	case tokenReal:
		f, _ := strconv.ParseFloat(token, 64) // too large a real is infinite, as in HTCondor
		return Real(f)
	case tokenString:
		return String(p.unquote(token, offset))
	case tokenTrue, tokenFalse:
		return Bool(t == tokenTrue)
	case tokenError:
		return Error()
	}
	return Undefined()
}

// unquote decodes a string or a quoted name. The result may be part of token.
func (p *parser) unquote(token string, offset int) string {
	quote, s := token[0], token[1:len(token)-1]
	switch {
	case p.oldSyntax:
		if strings.IndexByte(s, quote) >= 0 {
			s = strings.ReplaceAll(s, `\`+token[:1], token[:1]) // its one escape
		}
	case strings.IndexByte(s, '\\') >= 0 || strings.IndexByte(s, quote) >= 0:
		s = unescape(joinQuoted(token))
	}
	p.checkString(s, offset)
	return s
}

func (p *parser) checkString(s string, offset int) {
	if len(s) > p.limits.LineBytes {
		p.failLimit(offset, p.limits.LineBytes, "bytes in a string")
	} else if strings.IndexByte(s, 0) >= 0 {
		p.fail(faultf(offset, "a string cannot hold a NUL byte"))
	}
}

// joinQuoted returns what is between the quotes of a run such as "a" "b".
func joinQuoted(token string) string {
	var joined strings.Builder
	for open := 0; open < len(token); {
		end := closingQuote(token, open, false)
		joined.WriteString(token[open+1 : end])
		open = skipSpace(token, end+1)
	}
	return joined.String()
}

// The letters that follow a backslash, and the bytes they stand for.
const (
	escapeLetters = "abfnrtv"
	escapedBytes  = "\a\b\f\n\r\t\v"
)

// unescape decodes the escapes of bracket syntax. As in HTCondor, an unknown
// escape only loses its backslash.
func unescape(s string) string {
	out := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c == '\\' && i+1 < len(s) {
			i++
			c = s[i]
			if letter := strings.IndexByte(escapeLetters, c); letter >= 0 {
				c = escapedBytes[letter]
			} else if isOctal(c) {
				c -= '0'
				// Up to two more digits, while the result fits in a byte.
				for last := i + 2; i < last && i+1 < len(s) && isOctal(s[i+1]) && c < 0o40; i++ {
					c = c<<3 | (s[i+1] - '0')
				}
			}
		}
		out = append(out, c)
	}
	return string(out)
}

func isOctal(c byte) bool { return c-'0' < 8 }

// spellsLiteral reports whether a call with one argument is how a literal is
// written: absTime("..."), relTime("...") or one of the reals that have no digits.
func spellsLiteral(function Name, arg Expr) bool {
	if arg.c.kind() != StringKind || arg.Parens() > 0 {
		return false
	}
	_, isReal := nonFiniteReal(arg.c.text())
	return function.Lower() == "abstime" || function.Lower() == "reltime" || isReal && function.String() == "real"
}

// callLiteral decodes a call that spells a literal.
func (p *parser) callLiteral(function Name, text string, offset int) Expr {
	switch function.Lower() {
	case "abstime":
		return p.absTime(text, offset)
	case "reltime":
		return p.relTime(text, offset)
	}
	f, _ := nonFiniteReal(text)
	return Real(f).Expr()
}

func (p *parser) absTime(text string, offset int) Expr {
	unix, east, ok := timetext.ParseAbs(text, p.zone)
	if !ok {
		p.fail(faultf(offset, `%s is not a date such as "2024-02-29T12:00:00Z"`, excerpt(text)))
	} else if !hasDateText(unix, east) { // a literal would print as this call, and so not read back
		return Call(p.name("absTime"), Int(unix).Expr(), Int(int64(east)).Expr())
	}
	return AbsTime(unix, east).Expr()
}

func (p *parser) relTime(text string, offset int) Expr {
	seconds, ok := timetext.ParseRel(text)
	if !ok {
		p.fail(faultf(offset, `%s is not a length of time such as "1+02:03:04"`, excerpt(text)))
	}
	// In HTCondor this literal is a real, and policies compare it with numbers.
	x := Real(seconds).Expr()
	x.c.head |= spanBit
	return x
}

func nonFiniteReal(text string) (f float64, ok bool) {
	switch text {
	case "INF":
		return math.Inf(1), true
	case "-INF":
		return math.Inf(-1), true
	case "NaN":
		return math.NaN(), true
	}
	return 0, false
}

// hasDateText reports whether a time can be written exactly as a date: with a
// year of four digits and an offset of two-digit hours and minutes.
func hasDateText(unix int64, offset int32) bool {
	const year0, year10000, hours100 = -62_167_219_200, 253_402_300_800, 100 * 3600
	local := unix + int64(offset)
	return year0 <= local && local < year10000 && offset%60 == 0 && -hours100 < offset && offset < hours100
}
