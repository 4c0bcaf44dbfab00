package classad

import (
	"fmt"
	"sync"

	"github.com/classads-go/classads/internal/gotype"
)

// NewAttr returns an attribute for [NewAd] or [Ad.With]. A string stays a
// string, whatever it holds; for an expression, pass an [Expr].
func NewAttr[T bool | int | int64 | float64 | string | Value | Expr | *Ad](name string, value T) Attr {
	attr := Attr{Name: NewName(name)}
	switch v := any(value).(type) {
	case bool:
		attr.Expr = Bool(v).Expr()
	case int:
		attr.Expr = Int(int64(v)).Expr()
	case int64:
		attr.Expr = Int(v).Expr()
	case float64:
		attr.Expr = Real(v).Expr()
	case string:
		attr.Expr = String(v).Expr()
	case Value:
		attr.Expr = v.Expr()
	case Expr:
		attr.Expr = v
	case *Ad:
		attr.Expr = Nested(v).Expr()
	}
	return attr
}

// A ConversionError says which part of an ad or a Go value could not be converted.
type ConversionError struct {
	Path string // such as GPUs[1].Memory; empty for the whole
	Err  error
}

// Error returns the path and the cause.
func (e *ConversionError) Error() string {
	if e.Path == "" {
		return e.Err.Error()
	}
	return excerpt(e.Path) + ": " + e.Err.Error()
}

// Unwrap returns the cause.
func (e *ConversionError) Unwrap() error { return e.Err }

// within returns e as seen from outside step, which is a name or [index].
func (e *ConversionError) within(step string) *ConversionError {
	if e.Path != "" && e.Path[0] != '[' {
		step += "."
	}
	e.Path = step + e.Path
	return e
}

func conversionErrorf(format string, args ...any) *ConversionError {
	return &ConversionError{Err: fmt.Errorf(format, args...)}
}

type goType = gotype.Type[Name]

// A converter converts between ads and Go values, and remembers the types that it
// has met.
type converter struct {
	types  gotype.Catalog[Name]
	shapes map[*goType]*shape
	depth  int
	room   int // how many more values may be encoded
}

var converters = sync.Pool{New: func() any {
	return &converter{types: gotype.Catalog[Name]{NewName: NewName}, shapes: map[*goType]*shape{}}
}}
