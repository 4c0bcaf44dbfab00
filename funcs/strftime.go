package funcs

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/classads-go/classads/internal/byteset"
)

// strftime formats a time as the GNU C library does in the C locale.
func strftime(out *builder, format string, t time.Time) {
	const stepsPerConversion = 10
	for !out.failed && out.ctx.Charge(stepsPerConversion, 0) {
		at := strings.IndexByte(format, '%')
		if at < 0 {
			out.add(format)
			return
		}
		out.add(format[:at])
		c := parseConversion(format[at:])
		c.write(out, t)
		format = format[at+len(c.source):]
	}
}

// A conversion is %, flags, a width, a modifier and a letter.
type conversion struct {
	source          string
	pad             byte // '_', '-', '0' or none
	upper, swapCase bool
	width           int
	letter          byte // none if the conversion is not valid
}

func parseConversion(s string) (c conversion) {
	const (
		maxWidth = 1024 // the whole buffer in HTCondor's classad/fnCall.cpp
		takesE   = "cCnpPrRstTuxXyYzZ%"
		takesO   = "bBCdegGhHIjklmMnpPrRsStTuUVwWyzZ%"
	)
	flagBytes := byteset.Of("_-0^#")
	flagsEnd := skip(s, 1, &flagBytes)
	flags := s[1:flagsEnd]
	c.upper, c.swapCase = strings.Contains(flags, "^"), strings.Contains(flags, "#")
	if i := strings.LastIndexAny(flags, "_-0"); i >= 0 {
		c.pad = flags[i]
	}
	end := skip(s, flagsEnd, &digits)
	width, _ := strconv.Atoi("0" + s[flagsEnd:end]) // too great a number becomes the greatest
	c.width = min(width, maxWidth)
	allowed := ""
	if strings.HasPrefix(s[end:], "E") {
		allowed, end = takesE, end+1
	} else if strings.HasPrefix(s[end:], "O") {
		allowed, end = takesO, end+1
	}
	if end < len(s) && (allowed == "" || strings.IndexByte(allowed, s[end]) >= 0) {
		c.letter = s[end]
	}
	c.source = s[:min(end+1, len(s))]
	return c
}

var compoundFormats = map[byte]string{
	'c': "%a %b %e %H:%M:%S %Y", 'D': "%m/%d/%y", 'F': "%Y-%m-%d", 'r': "%I:%M:%S %p",
	'R': "%H:%M", 'T': "%H:%M:%S", 'x': "%m/%d/%y", 'X': "%H:%M:%S",
}

func (c conversion) write(out *builder, t time.Time) {
	if n, places, blank := numericField(c.letter, t); places > 0 {
		c.writeNumber(out, n, places, blank)
		return
	}
	text := c.text(t)
	if format, ok := compoundFormats[c.letter]; ok {
		inner := builder{ctx: out.ctx}
		strftime(&inner, format, t)
		text = string(inner.text)
	}
	switch {
	case c.letter == 'P', c.swapCase && (c.letter == 'p' || c.letter == 'Z'):
		text = lowerCase(text)
	case c.upper, c.swapCase && strings.IndexByte("aAbBh", c.letter) >= 0:
		text = flipCase(text, 'a')
	}
	c.writePadded(out, text)
}

func (c conversion) text(t time.Time) string {
	switch c.letter {
	case 'a':
		return t.Format("Mon")
	case 'A':
		return t.Format("Monday")
	case 'b', 'h':
		return t.Format("Jan")
	case 'B':
		return t.Format("January")
	case 'p', 'P':
		return t.Format("PM")
	case 's':
		return strconv.FormatInt(t.Unix(), 10)
	case 'z':
		return t.Format("-0700")
	case 'Z':
		return t.Format("MST")
	case 'n':
		return "\n"
	case 't':
		return "\t"
	case '%':
		return "%"
	}
	return c.source
}

// numericField returns a field, its usual number of places (0 if it is no
// number), and whether blanks fill them rather than zeros.
func numericField(letter byte, t time.Time) (n, places int, blank bool) {
	isoYear, isoWeek := t.ISOWeek()
	weekday, yearDay := int(t.Weekday()), t.YearDay()-1
	inCentury := func(year int) int { return (year%100 + 100) % 100 }
	switch letter {
	case 'C':
		return (t.Year() - inCentury(t.Year())) / 100, 1, false
	case 'd', 'e':
		return t.Day(), 2, letter == 'e'
	case 'g':
		return inCentury(isoYear), 2, false
	case 'G':
		return isoYear, 1, false
	case 'H', 'k':
		return t.Hour(), 2, letter == 'k'
	case 'I', 'l':
		return (t.Hour()+11)%12 + 1, 2, letter == 'l'
	case 'j':
		return yearDay + 1, 3, false
	case 'm':
		return int(t.Month()), 2, false
	case 'M':
		return t.Minute(), 2, false
	case 'S':
		return t.Second(), 2, false
	case 'u':
		return (weekday+6)%7 + 1, 1, false
	case 'U':
		return (yearDay + 7 - weekday) / 7, 2, false
	case 'V':
		return isoWeek, 2, false
	case 'w':
		return weekday, 1, false
	case 'W':
		return (yearDay + 7 - (weekday+6)%7) / 7, 2, false
	case 'y':
		return inCentury(t.Year()), 2, false
	case 'Y':
		return t.Year(), 1, false
	}
	return 0, 0, false
}

func (c conversion) writeNumber(out *builder, n, places int, blank bool) {
	places = max(places, c.width)
	switch {
	case c.pad == '-':
		c.writePadded(out, strconv.Itoa(n))
	case c.pad == '_', blank && c.pad != '0':
		out.add(fmt.Sprintf("%*d", places, n))
	default:
		out.add(fmt.Sprintf("%0*d", places, n))
	}
}

func (c conversion) writePadded(out *builder, text string) {
	fill := " "
	if c.pad == '0' {
		fill = "0"
	}
	out.add(strings.Repeat(fill, max(c.width-len(text), 0)) + text)
}
