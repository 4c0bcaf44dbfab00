package gotype

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// A Field is a field of a struct that stands for an attribute.
type Field[N any] struct {
	Name  N
	Type  *Type[N]
	Index []int // as for reflect.Value.FieldByIndex

	OmitEmpty, OmitZero, Unix bool

	// IsFixed is set if the field is always there, Offset bytes into the struct.
	IsFixed bool
	Offset  uintptr
}

// Read returns the field of a struct, unless a tag or a nil pointer to an embedded
// struct leaves it out.
func (f *Field[N]) Read(of reflect.Value) (v reflect.Value, ok bool) {
	v = of.Field(f.Index[0])
	if len(f.Index) > 1 {
		var behindNil error
		v, behindNil = of.FieldByIndexErr(f.Index)
		if behindNil != nil {
			return v, false
		}
	}
	omitted := f.OmitEmpty && isEmpty(v) || f.OmitZero && isZero(v)
	return v, !omitted
}

func isEmpty(v reflect.Value) bool {
	if kind := v.Kind(); kind == reflect.Slice || kind == reflect.Map {
		return v.Len() == 0
	}
	return v.IsZero()
}

func isZero(v reflect.Value) bool {
	if v.IsZero() {
		return true
	}
	z, ok := reflect.TypeAssert[interface{ IsZero() bool }](v)
	return ok && z.IsZero()
}

// A declared field is one of a struct, or of a struct that is embedded in it.
type declared struct {
	reflect.StructField
	name    string
	options []string
}

// fieldsOf returns the fields of a struct type and of those embedded in it. As in
// Go, a field hides a deeper one of the very same name. Any other clash would
// lose a field, and is an error.
func (c *Catalog[N]) fieldsOf(t reflect.Type) (fields []Field[N], err error) {
	all, seen := appendDeclared(nil, t, nil, nil), map[string]string{}
	for _, f := range all {
		hidesIt := func(other declared) bool { return other.name == f.name && len(other.Index) < len(f.Index) }
		if slices.ContainsFunc(all, hidesIt) {
			continue
		}
		if !f.IsExported() {
			err = fmt.Errorf("the field %s of %v is not exported, so it cannot be converted", f.Name, t)
			continue
		}
		if earlier, ok := seen[strings.ToLower(f.name)]; ok {
			err = fmt.Errorf("the fields %s and %s of %v are both the attribute %s", earlier, f.Name, t, f.name)
		}
		seen[strings.ToLower(f.name)] = f.Name
		field := Field[N]{
			Name: c.NewName(f.name), Type: c.Of(f.Type), Index: f.Index,
			OmitEmpty: slices.Contains(f.options, "omitempty"),
			OmitZero:  slices.Contains(f.options, "omitzero"),
			Unix:      slices.Contains(f.options, "unix"),
		}
		field.Offset, field.IsFixed = offsetOf(t, f.Index)
		field.IsFixed = field.IsFixed && !field.OmitEmpty && !field.OmitZero
		fields = append(fields, field)
	}
	return fields, err
}

// offsetOf returns where a field lies in a struct, unless it is behind a pointer.
func offsetOf(t reflect.Type, index []int) (offset uintptr, ok bool) {
	for _, i := range index {
		if t.Kind() != reflect.Struct {
			return 0, false
		}
		offset, t = offset+t.Field(i).Offset, t.Field(i).Type
	}
	return offset, true
}

// appendDeclared appends the fields of t, which lies at index inside the outer types.
func appendDeclared(fields []declared, t reflect.Type, index []int, outer []reflect.Type) []declared {
	if slices.Contains(outer, t) {
		return fields
	}
	for f := range t.Fields() {
		f.Index = slices.Concat(index, f.Index)
		tag := f.Tag.Get("classad")
		name, options, _ := strings.Cut(tag, ",")
		switch embedded := embeddedStruct(f); {
		case tag == "-":
		case embedded != nil && name == "":
			fields = appendDeclared(fields, embedded, f.Index, append(outer, t))
		case f.IsExported() || tag != "" || f.Anonymous && convertsItself(f.Type):
			fields = append(fields, declared{f, cmp.Or(name, f.Name), strings.Split(options, ",")})
		}
	}
	return fields
}

// embeddedStruct returns the struct type whose fields f brings in, or nil. One that
// is a value by itself, such as a time, is a field like any other.
func embeddedStruct(f reflect.StructField) reflect.Type {
	t := f.Type
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if !f.Anonymous || t.Kind() != reflect.Struct || convertsItself(t) {
		return nil
	}
	return t
}

func convertsItself(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return has(t, marshals) || has(t, printsText)
}

// isOpaque reports whether a struct has fields, yet none that can be converted or
// that a tag speaks of. An ad of it would be empty, whatever it held.
func isOpaque(t reflect.Type) bool {
	for f := range t.Fields() {
		if f.Tag.Get("classad") != "" {
			return false
		}
	}
	return t.Size() > 0 && len(appendDeclared(nil, t, nil, nil)) == 0
}

func refusal(t reflect.Type) error {
	if t.Kind() == reflect.Struct {
		return fmt.Errorf("%v has no exported fields: give it a MarshalClassAd method, or tag it `classad:\"-\"`", t)
	}
	return fmt.Errorf("%v has no ClassAd form", t)
}
