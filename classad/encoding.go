package classad

import (
	"errors"
	"fmt"
	"math"
)

// MarshalText returns the text of [Expr.String], or an error if that would not
// parse.
func (x Expr) MarshalText() ([]byte, error) { return Printer{}.Append(nil, x) }

// UnmarshalText is [ParseExpr].
func (x *Expr) UnmarshalText(text []byte) error {
	parsed, err := ParseExpr(string(text))
	if err == nil {
		*x = parsed
	}
	return err
}

// MarshalJSON returns the expression as HTCondor writes it in JSON. Whatever JSON
// has no form for is a string of the form "\/Expr(a + 1)\/".
func (x Expr) MarshalJSON() ([]byte, error) {
	p := printer{end: math.MaxInt, toolLayout: true}
	p.jsonValue(x, oneLine)
	if p.err != nil {
		return nil, p.err
	}
	return p.buf, nil
}

// UnmarshalJSON is the reverse of [Expr.MarshalJSON].
func (x *Expr) UnmarshalJSON(text []byte) error {
	parsed, err := Parser{}.parse(string(text), new(jsonSyntax).value)
	if err == nil {
		*x = parsed
	}
	return err
}

// MarshalText returns the value as it is written in an expression.
func (v Value) MarshalText() ([]byte, error) { return v.Expr().MarshalText() }

// UnmarshalText parses a literal, a list or an ad.
func (v *Value) UnmarshalText(text []byte) error { return v.unmarshal((*Expr).UnmarshalText, text) }

// MarshalJSON is [Expr.MarshalJSON]: undefined is null, a list is an array, and an
// ad is an object.
func (v Value) MarshalJSON() ([]byte, error) { return v.Expr().MarshalJSON() }

// UnmarshalJSON is the reverse of [Value.MarshalJSON].
func (v *Value) UnmarshalJSON(text []byte) error { return v.unmarshal((*Expr).UnmarshalJSON, text) }

func (v *Value) unmarshal(parse func(*Expr, []byte) error, text []byte) error {
	var x Expr
	if err := parse(&x, text); err != nil {
		return err
	}
	value, ok := x.Value()
	if !ok {
		value, ok = timeCall(x)
	}
	if !ok {
		return fmt.Errorf("%s is an expression, not a value", excerpt(x.String()))
	}
	*v = value
	return nil
}

// timeCall undoes the printing of a time that has no literal.
func timeCall(x Expr) (v Value, ok bool) {
	first, _ := x.Arg(0).Value()
	second, _ := x.Arg(1).Value()
	seconds, isReal := first.Real()
	unix, isInt := first.Int()
	offset, hasOffset := second.Int()
	switch name := x.Name().Lower(); {
	case x.Op() != OpCall:
	case name == "reltime" && x.Len() == 1:
		return RelTime(seconds), isReal
	case name == "abstime" && x.Len() == 2:
		return AbsTime(unix, int32(offset)), isInt && hasOffset && offset == int64(int32(offset))
	}
	return Value{}, false
}

// MarshalText returns the ad in brackets.
func (a *Ad) MarshalText() ([]byte, error) { return Nested(a).MarshalText() }

// UnmarshalText is [Parse]. It fills a new(Ad), and refuses an ad that is in use:
// see [Ad.UnmarshalJSON].
func (a *Ad) UnmarshalText(text []byte) error {
	ad, err := Parse(string(text))
	if err != nil {
		return err
	}
	return a.fill(ad)
}

// MarshalJSON returns the ad as an object, with values as in [Expr.MarshalJSON].
func (a *Ad) MarshalJSON() ([]byte, error) { return Nested(a).MarshalJSON() }

// UnmarshalJSON reads an object, and does nothing for null.
//
// Ads never change, so it fills only a new(Ad), and only once. An ad that was
// parsed, read or built may be held by others: it is left as it is, and the
// result is an error. Set a *Ad field to nil before you decode into it again.
func (a *Ad) UnmarshalJSON(text []byte) error {
	var v Value
	if err := v.UnmarshalJSON(text); err != nil || v.Kind() == UndefinedKind {
		return err
	}
	ad, ok := v.Ad()
	if !ok {
		return fmt.Errorf("an ad must be a JSON object, not %s", excerpt(string(text)))
	}
	return a.fill(ad)
}

var errAdInUse = errors.New("cannot unmarshal into an ad that others may hold: use a nil *Ad field, or new(Ad)")

// fill gives a variable of the caller's the content of another ad.
func (a *Ad) fill(from *Ad) error {
	if a == nil || a.self == a {
		return errAdInUse
	}
	*a = *from
	a.self = a
	return nil
}
