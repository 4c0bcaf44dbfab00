package classad

import (
	"fmt"
	"math"
)

// MarshalText returns the text of [Expr.String], or an error if that would not
// parse.
func (x Expr) MarshalText() ([]byte, error) { return Printer{}.Append(nil, x) }

// UnmarshalText is [ParseExpr].
func (x *Expr) UnmarshalText(text []byte) (err error) {
	*x, err = ParseExpr(string(text))
	return err
}

// MarshalJSON returns the expression as HTCondor writes it in JSON. Whatever JSON
// has no form for is a string of the form "\/Expr(a + 1)\/".
func (x Expr) MarshalJSON() ([]byte, error) {
	p := printer{end: math.MaxInt, toolLayout: true}
	if p.jsonValue(x, oneLine); p.err != nil {
		return nil, p.err
	}
	return p.buf, nil
}

// UnmarshalJSON is the reverse of [Expr.MarshalJSON].
func (x *Expr) UnmarshalJSON(text []byte) (err error) {
	*x, err = Parser{}.parse(string(text), new(jsonSyntax).value)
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

// UnmarshalText is [Parse]. It overwrites a, which nothing else may be using.
func (a *Ad) UnmarshalText(text []byte) error {
	ad, err := Parse(string(text))
	if err == nil {
		*a = *ad
	}
	return err
}

// MarshalJSON returns the ad as an object, with values as in [Expr.MarshalJSON].
func (a *Ad) MarshalJSON() ([]byte, error) { return Nested(a).MarshalJSON() }

// UnmarshalJSON reads an object, and does nothing for null. It overwrites a,
// which nothing else may be using.
func (a *Ad) UnmarshalJSON(text []byte) error {
	var v Value
	if err := v.UnmarshalJSON(text); err != nil || v.Kind() == UndefinedKind {
		return err
	}
	ad, ok := v.Ad()
	if !ok {
		return fmt.Errorf("an ad must be a JSON object, not %s", excerpt(string(text)))
	}
	*a = *ad
	return nil
}
