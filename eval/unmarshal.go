package eval

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval/internal/place"
	"github.com/classads-go/classads/internal/gotype"
	"github.com/classads-go/classads/internal/host"
)

// ErrUndefined means that [Get] found no value.
var ErrUndefined = errors.New("the value is undefined")

// Get evaluates an attribute of an ad and returns it as a T, by the rules of
// [Env.Unmarshal]. If the attribute is missing or undefined the error wraps
// [ErrUndefined], unless T is a pointer, an interface, a Value or an Expr, which
// can say so themselves.
func Get[T any](env Env, ad *classad.Ad, name string) (result T, err error) {
	x, _ := ad.Lookup(name)
	if into, ok := any(&result).(*classad.Expr); ok {
		*into = x
		return result, nil
	}
	e, t := env.borrow(), reflect.TypeFor[T]()
	defer evaluators.Put(e)
	var v classad.Value
	err = e.guard(x, ad, nil, func() { v = e.exportAs(e.eval(x), e.typeOf(t)) })
	canBeUndefined := t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface || t == valueType
	switch {
	case err != nil:
	case v.Kind() == classad.UndefinedKind && !canBeUndefined:
		err = ErrUndefined
	default:
		err = v.Decode(&result)
	}
	if err != nil {
		var zero T
		return zero, fmt.Errorf("%s: %w", name, err)
	}
	return result, nil
}

// Unmarshal is [classad.Unmarshal], but evaluates the attributes that target has
// fields for, in the ad and in those nested in it. It evaluates no others, and
// leaves one as it is written if its field is an Expr or an *Ad.
//
// It is all one evaluation, with one budget and no TARGET. If that is cut short,
// the error is as for [Env.Eval], and target is unchanged.
func (env Env) Unmarshal(ad *classad.Ad, target any) error {
	pointer := reflect.TypeOf(target)
	if pointer == nil || pointer.Kind() != reflect.Pointer {
		return classad.Unmarshal(ad, target) // which says what is wrong
	}
	e := env.borrow()
	defer evaluators.Put(e)
	t, evaluated, last := pointee(e.typeOf(pointer)), ad, classad.Name{}
	err := e.guard(classad.Expr{}, ad, nil, func() {
		if t.Go != adType && t.Go != exprType {
			evaluated, last = e.exportFields(myScope, t)
		}
	})
	if err != nil {
		return fmt.Errorf("%v: %w", last, err)
	}
	return classad.Unmarshal(evaluated, target)
}

var (
	exprType  = reflect.TypeFor[classad.Expr]()
	valueType = reflect.TypeFor[classad.Value]()
	adType    = reflect.TypeFor[classad.Ad]()
)

func (e *Evaluator) typeOf(t reflect.Type) *place.Type {
	if e.types == nil {
		e.types = newCatalog()
	}
	return e.types.Of(t)
}

// pointee returns what a type's pointers lead to.
func pointee(t *place.Type) *place.Type {
	for t.Form == gotype.Pointer && t.Go.Name() == "" { // a named pointer can lead back to itself
		t = t.Elem
	}
	return t
}

// exportAs is export, for only the parts of v that the type has a place for.
func (e *Evaluator) exportAs(v classad.Value, t *place.Type) classad.Value {
	t = pointee(t)
	switch {
	case v.Kind() < classad.ListKind:
		return v
	case t.Go == adType, t.Form == gotype.List && pointee(t.Elem).Go == exprType && host.ScopeOf(v) != noScope:
		return host.InScope(v, noScope)
	case t.Unmarshals || v.Expr().IsConstant():
	case v.Kind() == classad.ListKind && t.Form == gotype.List:
		return e.mapList(v, func(element classad.Value) classad.Value { return e.exportAs(element, t.Elem) })
	case v.Kind() == classad.AdKind && e.descend(v.Expr()):
		mark := len(e.scopes)
		ad, _ := e.exportFields(e.enter(v), t)
		e.scopes = e.scopes[:mark]
		e.ascend(v.Expr())
		return classad.Nested(ad)
	}
	return e.export(v)
}

// exportFields returns a scope's ad, with values for the attributes that the type
// has a place for. If the evaluation is cut short, it names the one at fault.
func (e *Evaluator) exportFields(at int32, t *place.Type) (ad *classad.Ad, last classad.Name) {
	ad = e.scopes[at].ad
	var values []classad.Attr
	evaluate := func(name classad.Name, x classad.Expr, t *place.Type) {
		if !e.charge(1, valueBytes) || x.IsConstant() || pointee(t).Go == exprType {
			return
		}
		last = name
		values = append(values, classad.Attr{Name: name, Expr: e.exportAs(e.follow(x, at), t).Expr()})
	}
	if t.Form == gotype.Struct && !t.Unmarshals {
		for _, f := range t.Fields {
			x, _ := ad.Get(f.Name)
			evaluate(f.Name, x, f.Type)
		}
	} else {
		element := e.typeOf(valueType)
		if t.Form == gotype.Map && !t.Unmarshals {
			element = t.Elem
		}
		for name, x := range ad.All() {
			evaluate(name, x, element)
		}
	}
	if values == nil {
		return ad, last
	}
	return ad.With(values...), last
}
