package steer

import (
	"math"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/operator"
)

// A reading is a node's value for one target, and how far it is from being true
// and from being false. A gap is 0 once reached, about 1 for each condition that
// must change, less if a comparison came near, and infinite if nothing can close it.
type reading struct {
	value           classad.Value
	toTrue, toFalse float64
}

func (r reading) truth() operator.Truth { return operator.TruthOf(r.value) }

func (r reading) gapTo(truth operator.Truth) float64 {
	if truth == operator.True {
		return r.toTrue
	}
	return r.toFalse
}

// newReading closes the gap to whichever truth the value has, and keeps the other open.
func newReading(v classad.Value, toTrue, toFalse float64) reading {
	const least = 0.25
	r := reading{v, max(toTrue, least), max(toFalse, least)}
	switch r.truth() {
	case operator.True:
		r.toTrue = 0
	case operator.False:
		r.toFalse = 0
	}
	return r
}

func fixedReading(v classad.Value) reading { return newReading(v, math.Inf(1), math.Inf(1)) }

// read measures a node for the present target. Unlike an evaluation, it also
// looks at the conditions that && and || would skip.
func (s *search) read(n *node) reading {
	if n.form == constant || n.readIn == s.target {
		return n.reading
	}
	switch {
	case n.form == chain:
		n.reading = s.readChain(n)
	case n.form == choice:
		n.reading = s.readChoice(n)
	case n.form == operation && n.expr.Op() == classad.OpNot:
		inner := s.read(n.parts[0])
		n.reading = newReading(inner.truth().Not().Value(), inner.toFalse, inner.toTrue)
	case n.form == operation && isComparison(n.expr.Op()):
		n.reading = readComparison(n.expr.Op(), s.read(n.parts[0]), s.read(n.parts[1]))
	default:
		n.reading = newReading(s.evaluate(n.expr, s.target), 1, 1)
	}
	n.readIn = s.target
	return n.reading
}

// neutral returns the truth that all of a chain's links need for it to have it too.
func (n *node) neutral() operator.Truth {
	if n.expr.Op() == classad.OpAnd {
		return operator.True
	}
	return operator.False
}

func (s *search) readChain(n *node) reading {
	neutral := n.neutral()
	v, toAll, toAny := neutral.Value(), 0.0, math.Inf(1)
	for _, link := range n.parts {
		r := s.read(link)
		v = operator.Binary(n.expr.Op(), v, r.value)
		toAll += r.gapTo(neutral)
		toAny = min(toAny, r.gapTo(neutral.Not()))
	}
	if neutral == operator.True {
		return newReading(v, toAll, toAny)
	}
	return newReading(v, toAny, toAll)
}

func (s *search) readChoice(n *node) reading {
	condition, then, otherwise := s.read(n.parts[0]), s.read(n.parts[1]), s.read(n.parts[2])
	v := condition.truth().Value()
	switch condition.truth() {
	case operator.True:
		v = then.value
	case operator.False:
		v = otherwise.value
	}
	return newReading(v,
		min(condition.toTrue+then.toTrue, condition.toFalse+otherwise.toTrue),
		min(condition.toTrue+then.toFalse, condition.toFalse+otherwise.toFalse))
}

func isComparison(op classad.Op) bool { return classad.OpEq <= op && op <= classad.OpGe }

func readComparison(op classad.Op, left, right reading) reading {
	v := operator.Binary(op, left.value, right.value)
	// The sides may be whole policies, whose own gaps then say much more.
	if left.value.Kind() == classad.BoolKind || right.value.Kind() == classad.BoolKind {
		toSame := min(left.toTrue+right.toTrue, left.toFalse+right.toFalse)
		toOther := min(left.toTrue+right.toFalse, left.toFalse+right.toTrue)
		switch op {
		case classad.OpEq:
			return newReading(v, toSame, toOther)
		case classad.OpIs: // They also differ if one is undefined, which no gap measures.
			return newReading(v, toSame, finite(toOther))
		case classad.OpNe:
			return newReading(v, toOther, toSame)
		case classad.OpIsnt:
			return newReading(v, finite(toOther), toSame)
		}
	}
	gap := 0.5 + distance(left.value, right.value)/2
	return newReading(v, gap, gap)
}

func finite(gap float64) float64 {
	if math.IsInf(gap, 1) {
		return 1
	}
	return gap
}

// distance is 0 for values that are alike, and nears 1 as they part. Values that
// cannot be compared are 1 apart.
func distance(a, b classad.Value) float64 {
	if a.Equal(b) {
		return 0
	}
	apart := math.NaN()
	f, aIsNumber := magnitude(a)
	g, bIsNumber := magnitude(b)
	text, aIsText := a.Text()
	other, bIsText := b.Text()
	switch {
	case aIsNumber && bIsNumber:
		apart = math.Abs(f - g)
	case aIsText && bIsText:
		apart = float64(unshared(text, other))
	case a.Kind() == classad.ListKind && b.Kind() == classad.ListKind:
		apart = float64(unshared(a.String(), b.String()))
	}
	if math.IsNaN(apart) {
		return 1
	}
	return 1 - 1/(1+math.Log1p(apart))
}

func magnitude(v classad.Value) (f float64, ok bool) {
	if unix, _, ok := v.AbsTime(); ok {
		return float64(unix), true
	}
	if seconds, ok := v.RelTime(); ok {
		return seconds, true
	}
	return v.Number()
}

// unshared counts the bytes of two strings outside their common start and end.
func unshared(a, b string) int {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) + len(b)
}
