package oracle

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/classads-go/classads/classad"
)

// A Reply is the answer to a [Request].
type Reply struct {
	Type Type

	// Value is the result, or for [Text] a string. Other replies have none.
	Value classad.Value

	// Message may say why there is no result, or why it is error.
	Message string
}

// A Type is the name of a value's [classad.Kind], or one of the constants below.
type Type string

// The types of reply that are not values.
const (
	Text        Type = "text"        // an expression, printed
	Syntax      Type = "syntax"      // the expression or an ad did not parse
	BadRequest  Type = "badrequest"  // the line was no request
	Unencodable Type = "unencodable" // the protocol cannot carry the result
	Crash       Type = "crash"       // the evaluator died, hung or panicked
)

// ValueReply returns the reply that carries v.
func ValueReply(v classad.Value) Reply { return Reply{Type: Type(v.Kind().String()), Value: v} }

// Equal reports whether two replies have the same type and value. Messages do
// not count.
func (r Reply) Equal(other Reply) bool { return r.Type == other.Type && r.Value.Equal(other.Value) }

// String returns the value as an expression, or else the type.
func (r Reply) String() string {
	switch {
	case r.Type == Text:
		s, _ := r.Value.Text()
		return "text " + s
	case r.isValue():
		return r.Value.Expr().String()
	}
	return string(r.Type)
}

func (r Reply) isValue() bool { return string(r.Type) == r.Value.Kind().String() }

// A wire is a reply as JSON has it. V is any to write and json.RawMessage to read.
type wire[V any] struct {
	Type    Type   `json:"type"`
	Value   V      `json:"value,omitempty"`
	Hex     string `json:"hex,omitempty"` // a string that is not UTF-8
	Message string `json:"message,omitempty"`
}

type wireTime struct {
	Secs   int64 `json:"secs,string"`
	Offset int32 `json:"offset,string"`
}

// MarshalJSON writes the reply in the protocol's form.
func (r Reply) MarshalJSON() ([]byte, error) {
	w, err := encode(r.Value)
	if err != nil {
		return json.Marshal(wire[any]{Type: Unencodable, Value: err.Error()})
	}
	w.Type, w.Message = r.Type, r.Message
	return json.Marshal(w)
}

func encode(v classad.Value) (w wire[any], err error) {
	w.Type = Type(v.Kind().String())
	switch v.Kind() {
	case classad.BoolKind:
		w.Value, _ = v.Bool()
	case classad.IntKind:
		n, _ := v.Int()
		w.Value = strconv.FormatInt(n, 10)
	case classad.RealKind:
		f, _ := v.Real()
		w.Value = formatReal(f)
	case classad.RelTimeKind:
		f, _ := v.RelTime()
		w.Value = formatReal(f)
	case classad.AbsTimeKind:
		secs, offset, _ := v.AbsTime()
		w.Value = wireTime{secs, offset}
	case classad.StringKind:
		if s, _ := v.Text(); utf8.ValidString(s) {
			w.Value = s
		} else {
			w.Hex = hex.EncodeToString([]byte(s))
		}
	case classad.ListKind:
		w.Value, err = encodeList(v.Expr())
	case classad.AdKind:
		ad, _ := v.Ad()
		w.Value, err = encodeAd(ad)
	}
	return w, err
}

func formatReal(f float64) string {
	switch {
	case math.IsInf(f, 1):
		return "INF"
	case math.IsInf(f, -1):
		return "-INF"
	}
	return strconv.FormatFloat(f, 'g', -1, 64)
}

func encodeMember(x classad.Expr) (wire[any], error) {
	v, ok := x.Value()
	if !ok {
		return wire[any]{}, errors.New("a list or ad holds an unevaluated expression")
	}
	return encode(v)
}

func encodeList(list classad.Expr) (items []wire[any], err error) {
	items = make([]wire[any], list.Len())
	for i := range items {
		items[i], err = encodeMember(list.Arg(i))
		if err != nil {
			return nil, err
		}
	}
	return items, nil
}

func encodeAd(ad *classad.Ad) (members map[string]wire[any], err error) {
	members = map[string]wire[any]{}
	for name, x := range ad.All() {
		if !utf8.ValidString(name.Lower()) {
			return nil, errors.New("an attribute's name is not UTF-8")
		}
		members[name.Lower()], err = encodeMember(x)
		if err != nil {
			return nil, err
		}
	}
	return members, nil
}

// UnmarshalJSON reads a reply in the protocol's form.
func (r *Reply) UnmarshalJSON(data []byte) error {
	var w wire[json.RawMessage]
	if err := json.Unmarshal(data, &w); err != nil {
		return err
	}
	v, err := decode(w)
	if err != nil {
		return fmt.Errorf("reply of type %q: %w", w.Type, err)
	}
	*r = Reply{Type: w.Type, Value: v, Message: w.Message}
	return nil
}

func decode(w wire[json.RawMessage]) (classad.Value, error) {
	switch w.Type {
	case "undefined", Syntax, BadRequest, Unencodable, Crash:
		return classad.Undefined(), nil
	case "error":
		return classad.Error(), nil
	case "boolean":
		return decodeAs(w.Value, func(b bool) (classad.Value, error) { return classad.Bool(b), nil })
	case "integer":
		return decodeAs(w.Value, decodeInt)
	case "real":
		return decodeAs(w.Value, decodeFloat(classad.Real))
	case "reltime":
		return decodeAs(w.Value, decodeFloat(classad.RelTime))
	case "abstime":
		return decodeAs(w.Value, func(t wireTime) (classad.Value, error) {
			return classad.AbsTime(t.Secs, t.Offset), nil
		})
	case "string", Text:
		if w.Hex != "" {
			s, err := hex.DecodeString(w.Hex)
			return classad.String(string(s)), err
		}
		return decodeAs(w.Value, func(s string) (classad.Value, error) { return classad.String(s), nil })
	case "list":
		return decodeAs(w.Value, decodeList)
	case "classad":
		return decodeAs(w.Value, decodeAd)
	}
	return classad.Error(), errors.New("no such type")
}

func decodeAs[T any](data []byte, convert func(T) (classad.Value, error)) (classad.Value, error) {
	var t T
	if err := json.Unmarshal(data, &t); err != nil {
		return classad.Error(), err
	}
	return convert(t)
}

func decodeInt(s string) (classad.Value, error) {
	n, err := strconv.ParseInt(s, 10, 64)
	return classad.Int(n), err
}

func decodeFloat(value func(float64) classad.Value) func(string) (classad.Value, error) {
	return func(s string) (classad.Value, error) {
		f, err := strconv.ParseFloat(s, 64)
		return value(f), err
	}
}

func decodeList(members []Reply) (classad.Value, error) {
	items := make([]classad.Value, len(members))
	for i, member := range members {
		if !member.isValue() {
			return classad.Error(), fmt.Errorf("a member has type %q", member.Type)
		}
		items[i] = member.Value
	}
	return classad.List(items...), nil
}

func decodeAd(members map[string]Reply) (classad.Value, error) {
	var attrs []classad.Attr
	for _, name := range slices.Sorted(maps.Keys(members)) {
		if !members[name].isValue() {
			return classad.Error(), fmt.Errorf("member %q has type %q", name, members[name].Type)
		}
		attrs = append(attrs, classad.Attr{Name: classad.NewName(name), Expr: members[name].Value.Expr()})
	}
	return classad.Nested(classad.NewAd(attrs...)), nil
}
