package classad

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"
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

// The types that have a conversion of their own.
var (
	exprType     = reflect.TypeFor[Expr]()
	valueType    = reflect.TypeFor[Value]()
	adType       = reflect.TypeFor[Ad]()
	timeType     = reflect.TypeFor[time.Time]()
	durationType = reflect.TypeFor[time.Duration]()
)

// A converter converts between ads and Go values, and remembers the struct
// types that it has met.
type converter struct {
	structs map[reflect.Type][]structField
	depth   int
}

var converters = sync.Pool{New: func() any { return &converter{structs: map[reflect.Type][]structField{}} }}

// A structField is a field of a struct that stands for an attribute.
type structField struct {
	name  Name
	index []int // as for reflect.Value.FieldByIndex

	tagged, omitEmpty, omitZero, unix bool
}

// fieldsOf returns the fields of a struct type and of those embedded in it.
// Where names clash, the shallower field wins, and then the tagged one; a tie is
// left for the caller to report.
func (c *converter) fieldsOf(t reflect.Type) []structField {
	fields, ok := c.structs[t]
	if ok {
		return fields
	}
	all := appendFields(nil, t, nil, nil)
	for _, f := range all {
		if !slices.ContainsFunc(all, func(other structField) bool { return other.hides(f) }) {
			fields = append(fields, f)
		}
	}
	c.structs[t] = fields
	return fields
}

func (f structField) hides(other structField) bool {
	closer := len(other.index) - len(f.index)
	return f.name.Equal(other.name) && (closer > 0 || closer == 0 && f.tagged && !other.tagged)
}

// appendFields appends the fields of t, which lies at index inside the outer types.
func appendFields(fields []structField, t reflect.Type, index []int, outer []reflect.Type) []structField {
	if slices.Contains(outer, t) {
		return fields
	}
	for i := range t.NumField() {
		f, at := t.Field(i), append(slices.Clip(index), i)
		tag := f.Tag.Get("classad")
		name, rest, _ := strings.Cut(tag, ",")
		options := strings.Split(rest, ",")
		switch embedded := embeddedStruct(f); {
		case tag == "-":
		case embedded != nil && name == "":
			fields = appendFields(fields, embedded, at, append(outer, t))
		case f.IsExported():
			fields = append(fields, structField{
				name: NewName(cmp.Or(name, f.Name)), index: at, tagged: name != "",
				omitEmpty: slices.Contains(options, "omitempty"),
				omitZero:  slices.Contains(options, "omitzero"),
				unix:      slices.Contains(options, "unix"),
			})
		}
	}
	return fields
}

// embeddedStruct returns the struct type whose fields f brings in, or nil.
func embeddedStruct(f reflect.StructField) reflect.Type {
	t := f.Type
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if !f.Anonymous || t.Kind() != reflect.Struct || t == exprType || t == valueType || t == adType || t == timeType {
		return nil
	}
	return t
}
