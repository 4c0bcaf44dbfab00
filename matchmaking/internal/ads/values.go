package ads

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/model"
)

// Attr returns an attribute with the given expression.
func Attr(name classad.Name, x classad.Expr) classad.Attr { return classad.Attr{Name: name, Expr: x} }

// Bool returns a boolean attribute.
func Bool(name classad.Name, b bool) classad.Attr { return Attr(name, classad.Bool(b).Expr()) }

// Text returns a string attribute.
func Text(name classad.Name, s string) classad.Attr { return Attr(name, classad.String(s).Expr()) }

// Real returns a real attribute.
func Real(name classad.Name, f float64) classad.Attr { return Attr(name, classad.Real(f).Expr()) }

// Int returns an integer attribute.
func Int[N int | int64](name classad.Name, n N) classad.Attr {
	return Attr(name, classad.Int(int64(n)).Expr())
}

// AppendAttrs appends those of the named attributes that an ad has.
func AppendAttrs(attrs []classad.Attr, ad *classad.Ad, names []classad.Name) []classad.Attr {
	for _, name := range names {
		if x, ok := ad.Get(name); ok {
			attrs = append(attrs, Attr(name, x))
		}
	}
	return attrs
}

// Literal returns an attribute's value if it needs no evaluation, else undefined.
func Literal(ad *classad.Ad, name classad.Name) classad.Value {
	x, _ := ad.Get(name)
	v, _ := x.Value()
	return v
}

// IsDraining reports whether a slot's ad says that its startd is draining, or has drained.
func IsDraining(slot *classad.Ad) bool {
	state, _ := Literal(slot, State).Text()
	return state == "Drained" || Literal(slot, Draining).IsTrue()
}

// NumberOrZero reads a value as a rank is read.
func NumberOrZero(v classad.Value) float64 {
	if f, ok := v.Number(); ok && !math.IsNaN(f) {
		return f
	}
	return 0
}

// InRange reports whether f can be a request, a resource, a weight or a quota.
// NaN cannot.
func InRange(f float64) bool { return 0 <= f && f <= model.MaxAmount }

// OutOfRange returns the error for a number that is not [InRange].
func OutOfRange(what string, f float64) error {
	return fmt.Errorf("%s is %v; it must be from 0 to %v", what, f, float64(model.MaxAmount))
}

// NonNegative returns a, or 0 if a is less.
func NonNegative(a model.Amount) model.Amount {
	if a.Float64() < 0 {
		return model.Amount{}
	}
	return a
}

// SplitList returns the items of a list that is parted by commas or spaces.
func SplitList(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r <= ' ' })
}

// Contains reports whether a name is among the names, in any case.
func Contains(names []classad.Name, name classad.Name) bool {
	key := name.Key()
	for i := range names {
		if names[i].Key() == key {
			return true
		}
	}
	return false
}

// AppendNew appends those of the names that dst lacks. It is for short lists.
func AppendNew(dst []classad.Name, names ...classad.Name) []classad.Name {
	for _, name := range names {
		if !Contains(dst, name) {
			dst = append(dst, name)
		}
	}
	return dst
}

// SameNames reports whether two lists have the same names in the same order.
func SameNames(a, b []classad.Name) bool { return slices.EqualFunc(a, b, classad.Name.Equal) }

// SameAttr reports whether two ads have an identical expression for a name, or
// both lack it.
func SameAttr(a, b *classad.Ad, name classad.Name) bool {
	x, inA := a.Get(name)
	y, inB := b.Get(name)
	return inA == inB && x.Identical(y)
}

// MixHash adds the hash of a name or an expression to a running hash. A hash only
// ever finds candidates, which are then compared.
func MixHash(h uint64, next uint32) uint64 { return (h<<7 ^ h>>57 ^ uint64(next)) * 0x9E3779B97F4A7C15 }
