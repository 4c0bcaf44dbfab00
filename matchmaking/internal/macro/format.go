package macro

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A format is a C format with one conversion, as $INT, $REAL and $STRING take.
type format struct {
	before, after string
	flags         string // with the width
	precision     string // with its dot
	long          bool
	verb          byte
}

var conversion = regexp.MustCompile(`(?s)^((?:[^%]|%%)*)%([-+ #0]*(\d*))(\.(\d*))?([hlLqjz]*)([a-zA-Z])((?:[^%]|%%)*)$`)

const (
	maxWidth = 10_000
	// numberWidth is where HTCondor cuts a formatted number, with its text.
	numberWidth = 55
)

// cutFormat splits "argument[,format]". The format's verb must be among verbs.
func cutFormat(body, fallback, verbs string) (string, format, error) {
	arg, text, ok := strings.Cut(body, ",")
	if !ok {
		text = fallback
	}
	m := conversion.FindStringSubmatch(text)
	if m == nil || !strings.Contains(verbs, m[7]) {
		return "", format{}, fmt.Errorf("the format %s needs one conversion, such as %%%c", Quote(text), verbs[0])
	}
	for _, digits := range [...]string{m[3], m[5]} {
		if n, _ := strconv.Atoi(digits); n > maxWidth {
			return "", format{}, LimitError("the format is wider than %d", maxWidth)
		}
	}
	return arg, format{m[1], m[8], m[2], m[4], strings.ContainsAny(m[6], "lLqjz"), m[7][0]}, nil
}

func (f format) apply(v any) string {
	return fmt.Sprintf(f.before+"%"+f.flags+f.precision+string(f.verb)+f.after, v)
}

func (x *Expander) formatInt(body string) (string, error) {
	arg, f, err := cutFormat(body, "%lld", "diuoxXc")
	if err != nil {
		return "", err
	}
	n, err := x.integer(arg)
	// Without an l, C keeps the low 32 bits, and so HTCondor does (config.cpp).
	var v any
	switch signed := f.verb == 'd' || f.verb == 'i'; {
	case f.verb == 'c':
		v, f.verb = []byte{byte(n)}, 's'
	case signed && f.long:
		v = n
	case signed:
		v = int32(n)
	case f.long:
		v = uint64(n)
	default:
		v = uint32(n)
	}
	if f.verb == 'i' || f.verb == 'u' {
		f.verb = 'd'
	}
	text := f.apply(v)
	return text[:min(len(text), numberWidth)], err
}

func (x *Expander) formatReal(body string) (string, error) {
	arg, f, err := cutFormat(body, "%.16G", "feEgG")
	if err != nil {
		return "", err
	}
	v, err := x.number(arg)
	number, _ := v.Number()
	if f.precision == "" {
		f.precision = ".6"
	}
	text := f.apply(number)
	text = text[:min(len(text), numberWidth)]
	if arg != body && !strings.Contains(text, ".") {
		text += ".0"
	}
	return text, err
}

func (x *Expander) formatString(body string) (string, error) {
	arg, f, err := cutFormat(body, "%s", "s")
	if err != nil {
		return "", err
	}
	text, v, _, err := x.evaluate(arg)
	if s, ok := v.Text(); ok {
		text = s
	}
	return f.apply(text), err
}
