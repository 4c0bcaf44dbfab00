package eval

import (
	"sync"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval/internal/place"
	"github.com/classads-go/classads/internal/ascii"
	"github.com/classads-go/classads/internal/gotype"
	"github.com/classads-go/classads/internal/host"
	"github.com/classads-go/classads/internal/operator"
)

// pathRules are the rules of a Rule's evaluator. They follow a path such as
// Job.Gpus[0].Memory through the Go value itself, and convert only what is at its
// end. Whatever they cannot follow, they leave to the plain rules.
var pathRules = sync.OnceValue(func() *rules {
	r := *plainRules
	r.value[classad.OpRef] = (*Evaluator).recordReference
	r.value[classad.OpSelect] = (*Evaluator).recordSelection
	r.value[classad.OpIndex] = (*Evaluator).recordSubscript
	r.value[classad.OpCall] = (*Evaluator).recordCall
	return &r
})

func (e *Evaluator) recordReference(x classad.Expr) classad.Value {
	if !e.step() {
		return e.outOfSteps()
	}
	name := x.Name()
	p := e.member(e.recordOf(e.at), name)
	if v, ok := p.Scalar(); ok {
		return v
	}
	if v, ok := e.valueAt(p); ok {
		return v
	}
	return e.valueOf(e.find(name, e.at, true))
}

func (e *Evaluator) recordSelection(x classad.Expr) classad.Value {
	if !e.step() {
		return e.outOfSteps()
	}
	base := e.path(x.Arg(0))
	if !base.IsRecord() {
		return e.selectFromBase(x)
	}
	p := e.member(base, x.Name())
	if v, ok := e.valueAt(p); ok {
		return v
	}
	mark := len(e.scopes)
	at := e.enterRecord(base, e.scopeAround(x.Arg(0)))
	if !p.Exists() {
		return e.leave(mark, e.valueOf(e.findBeyond(x.Name(), at, false)))
	}
	return e.leave(mark, e.valueOf(e.find(x.Name(), at, false)))
}

func (e *Evaluator) recordSubscript(x classad.Expr) classad.Value {
	p, known := e.item(x)
	if known && !p.Exists() {
		return classad.Undefined()
	}
	if v, ok := e.valueAt(p); ok {
		return v
	}
	return e.subscript(x)
}

var (
	standardSize         = standardFuncs.Lookup(classad.NewName("size"))
	standardMember       = standardFuncs.Lookup(classad.NewName("member"))
	standardCountMatches = standardFuncs.Lookup(classad.NewName("countMatches"))
)

// recordCall spares three functions from converting a whole list.
func (e *Evaluator) recordCall(x classad.Expr) classad.Value {
	switch f := e.env.Funcs.Lookup(x.Name()); {
	case f == standardSize && x.Len() == 1:
		if p := e.path(x.Arg(0)); p.IsList() || p.IsMap() {
			return classad.Int(int64(p.Len()))
		}
	case f == standardMember && x.Len() == 2:
		if texts, ok := e.path(x.Arg(1)).Strings(); ok {
			if item, ok := e.scalar(x.Arg(0)).Text(); ok {
				return e.hasText(texts, item)
			}
		}
	case f == standardCountMatches && x.Len() == 2 && x.Arg(0).Op() > classad.OpSelect:
		if list := e.path(x.Arg(1)); list.IsList() && holdsRecords(list.Type()) {
			return e.countRecords(x.Arg(0), list, e.scopeAround(x.Arg(1)))
		}
	}
	return e.call(x)
}

func (e *Evaluator) hasText(texts []string, item string) classad.Value {
	const textsPerStep = 8
	if !e.charge((1+len(texts)/textsPerStep)*(1+len(item)/speltPerStep), 0) {
		return classad.Error()
	}
	for _, text := range texts {
		if len(text) == len(item) && ascii.EqualFold(text, item) {
			return classad.Bool(true)
		}
	}
	return classad.Bool(false)
}

// holdsRecords reports whether each element of a list is a record or nil.
func holdsRecords(list *place.Type) bool {
	t := pointee(list.Elem)
	return t.Err == nil && (t.Form == gotype.Struct || t.Form == gotype.Map)
}

// countRecords takes each record through one scope, which a count cannot outlive.
func (e *Evaluator) countRecords(condition classad.Expr, list place.Place, around int32) classad.Value {
	s, count, n := e.source, int64(0), list.Len()
	if !e.charge(n, 0) || !e.descend(condition) {
		return classad.Error()
	}
	from, mark := e.at, len(e.scopes)
	at := e.enterRecord(place.Place{}, around)
	record := len(s.records) - 1
	for i := 0; i < n && e.steps >= 0; i++ {
		element := list.Element(int64(i))
		if element.IsIndirect() {
			element = e.direct(element)
		}
		e.at, e.scopes[at].ad, s.records[record] = at, noAttributes, element
		if element.IsRecord() && e.test(condition) == operator.True {
			count++
		}
		e.scopes, s.records = e.scopes[:at+1], s.records[:record+1]
	}
	e.at, e.scopes, s.records = from, e.scopes[:mark], s.records[:record]
	e.ascend(condition)
	return classad.Int(count)
}

// path returns the place that x leads to from the current scope's record, past any
// pointers, or nowhere. It evaluates only literals and paths, so that the plain
// rules can start again.
func (e *Evaluator) path(x classad.Expr) (p place.Place) {
	if !e.step() {
		e.outOfSteps()
		return p
	}
	switch x.Op() {
	case classad.OpRef:
		p = e.member(e.recordOf(e.at), x.Name())
	case classad.OpSelect:
		p = e.member(e.path(x.Arg(0)), x.Name())
	case classad.OpIndex:
		p, _ = e.item(x)
	}
	if p.IsIndirect() {
		return e.direct(p)
	}
	return p
}

// scalar returns a literal, or what a path leads to. For all else it returns undefined.
func (e *Evaluator) scalar(x classad.Expr) classad.Value {
	if x.Op() == classad.OpLiteral {
		return e.literal(x)
	}
	if v, ok := e.path(x).Scalar(); ok {
		return v
	}
	return classad.Undefined()
}

// item returns the element or the entry that a subscript leads to. If that is
// nowhere, it reports whether that is known, as it is for a key that a map lacks.
func (e *Evaluator) item(x classad.Expr) (p place.Place, known bool) {
	operands := host.OperandsOf(x)
	switch base := e.path(operands.At(0)); {
	case base.IsMap():
		if key, ok := e.scalar(operands.At(1)).Text(); ok {
			return e.entry(base, key), true
		}
	case base.IsList():
		if i, ok := e.scalar(operands.At(1)).Int(); ok {
			p = base.Element(i)
		}
	}
	return p, p.Exists()
}

// scopeAround returns the scope in which what a path leads to was written.
func (e *Evaluator) scopeAround(path classad.Expr) int32 {
	if path.Op() == classad.OpRef {
		return e.at
	}
	around := e.scopeAround(path.Arg(0))
	if base := e.path(path.Arg(0)); base.IsRecord() {
		return e.enterRecord(base, around)
	}
	return around
}

// valueAt returns what is at a place, if it is a scalar or a list of them.
func (e *Evaluator) valueAt(p place.Place) (v classad.Value, ok bool) {
	if p.IsIndirect() {
		p = e.direct(p)
	}
	if !p.IsList() {
		return p.Scalar()
	}
	s, n := e.source, p.Len()
	if !e.charge(1+n, n*valueBytes) {
		return classad.Error(), true
	}
	mark := len(s.elements)
	for i := range int64(n) {
		v, ok = e.direct(p.Element(i)).Scalar()
		if !ok {
			s.elements = s.elements[:mark]
			return v, false
		}
		s.elements = append(s.elements, v.Expr())
	}
	return host.Borrow(s.elements[mark:]), true
}
