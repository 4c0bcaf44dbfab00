package eval

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/host"
)

// A binding is what a name stands for: an expression and the scope in which it
// was written, or a scope's whole ad. The zero binding means "not found". Were it
// any larger, the compiler would not keep it in registers.
type binding struct {
	expr  classad.Expr
	at    int32
	whole bool
}

func (b binding) found() bool { return b.at != noScope }

func wholeOf(at int32) binding { return binding{at: at, whole: at != noScope} }

// The names that mean something in an ad that lacks them.
var (
	myName, selfName        = classad.NewName("MY"), classad.NewName("self")
	targetName, otherName   = classad.NewName("TARGET"), classad.NewName("other")
	rootName, topName       = classad.NewName("root"), classad.NewName("toplevel")
	parentName, currentTime = classad.NewName("parent"), classad.NewName("CurrentTime")

	// specialNames rules out most other names in one test.
	specialNames = bitOf(myName) | bitOf(selfName) | bitOf(targetName) | bitOf(otherName) |
		bitOf(rootName) | bitOf(topName) | bitOf(parentName) | bitOf(currentTime)

	timeCall = classad.Call(classad.NewName("time"))
)

func bitOf(name classad.Name) uint64 { return 1 << (name.Hash() % 64) }

func maybeSpecial(name classad.Name) bool { return specialNames&bitOf(name) != 0 }

func (e *Evaluator) valueOf(b binding) classad.Value {
	switch {
	case b.whole:
		return e.whole(b.at)
	case b.expr.Op() == classad.OpLiteral:
		return e.literal(b.expr)
	}
	return e.follow(b.expr, b.at)
}

// own looks a name up in one ad.
func (e *Evaluator) own(name classad.Name, at int32) (classad.Expr, bool) {
	if e.reads != nil {
		e.note(name, at)
	}
	if e.scopes[at].record != noRecord {
		return e.ownMember(name, at)
	}
	return e.scopes[at].ad.Get(name)
}

// find looks a name up in a scope, then in those around it, and then, if
// fallBack is set as it is for a bare name, in the scope's fallback.
func (e *Evaluator) find(name classad.Name, from int32, fallBack bool) binding {
	if x, ok := e.own(name, from); ok {
		return binding{expr: x, at: from}
	}
	return e.findBeyond(name, from, fallBack)
}

// reference evaluates a bare name. It is valueOf(find(...)), written out for the
// top-level ads because most of evaluation is spent here.
func (e *Evaluator) reference(ref classad.Expr) classad.Value {
	if !e.step() {
		return e.outOfSteps()
	}
	name := ref.Name()
	if e.reads != nil {
		e.note(name, e.at)
	}
	x, ok := e.scopes[e.at].ad.Get(name)
	switch {
	case ok && x.Op() == classad.OpLiteral:
		return e.literal(x)
	case ok:
		return e.follow(x, e.at)
	case e.at > targetScope || maybeSpecial(name):
		return e.valueOf(e.findBeyond(name, e.at, true))
	}
	// Beyond a top-level ad there is only the other one.
	other := e.scopes[e.at].fallback
	if other == noScope {
		return classad.Undefined()
	}
	if e.reads != nil {
		e.note(name, other)
	}
	x, ok = e.scopes[other].ad.Get(name)
	if !ok {
		return classad.Undefined()
	}
	return e.follow(x, other)
}

// selection evaluates base.name. Nearly all are MY.name or TARGET.name, which it
// looks up as reference does.
func (e *Evaluator) selection(ref classad.Expr) classad.Value {
	if !e.step() {
		return e.outOfSteps()
	}
	name, at := ref.Name(), int32(noScope)
	if base := host.OperandsOf(ref).At(0); base.Op() == classad.OpRef {
		at = e.knownPronoun(base.Name().Key())
	}
	if at == noScope {
		at = e.pronoun(ref.Arg(0))
	}
	if at == noScope {
		return e.selectFromBase(ref)
	}
	if e.reads != nil {
		e.note(name, at)
	}
	x, ok := e.scopes[at].ad.Get(name)
	switch {
	case ok && x.Op() == classad.OpLiteral:
		return e.literal(x)
	case ok:
		return e.follow(x, at)
	case maybeSpecial(name):
		return e.valueOf(e.findBeyond(name, at, false))
	}
	return classad.Undefined()
}

func (e *Evaluator) rootReference(ref classad.Expr) classad.Value {
	if !e.step() {
		return e.outOfSteps()
	}
	return e.valueOf(e.find(ref.Name(), e.root, false))
}

// findBeyond is find for a name that the first scope lacks.
func (e *Evaluator) findBeyond(name classad.Name, from int32, fallBack bool) binding {
	for at := from; ; {
		if maybeSpecial(name) {
			if b := e.special(name, at); b.found() {
				return b
			}
		}
		switch parent := e.scopes[at].parent; {
		case parent != noScope && parent != matchScope && e.charge(1, 0):
			at = parent
		case fallBack && e.scopes[from].fallback != noScope:
			at, fallBack = e.scopes[from].fallback, false
		default:
			return binding{}
		}
		if x, ok := e.own(name, at); ok {
			return binding{expr: x, at: at}
		}
	}
}

// special returns what a name means in a scope that lacks it.
func (e *Evaluator) special(name classad.Name, at int32) binding {
	switch s := &e.scopes[at]; name.Key() {
	case currentTime.Key():
		return binding{expr: timeCall, at: at}
	case myName.Key(), selfName.Key():
		return wholeOf(at)
	case targetName.Key(), otherName.Key():
		if at == s.side { // any ad on the way out may hide these two
			return wholeOf(s.fallback)
		}
	case parentName.Key():
		return wholeOf(s.parent)
	case rootName.Key(), topName.Key():
		return wholeOf(e.root)
	}
	return binding{}
}

func meansTarget(name classad.Name) bool { return name.Equal(targetName) || name.Equal(otherName) }

// pronouns holds, for each top-level ad, the scopes that MY and TARGET stand for
// in it. Each is noScope until the ad is known to have no attribute of that name.
type pronouns [targetScope + 1]struct{ my, target uint8 }

var myKey, targetKey = myName.Key(), targetName.Key()

// knownPronoun returns the scope that x stands for if pronoun has found it before,
// else noScope. It is small enough to be inlined.
func (e *Evaluator) knownPronoun(key classad.NameKey) int32 {
	switch {
	case uint32(e.at) > targetScope:
		return noScope
	case key == targetKey:
		return int32(e.pronouns[e.at].target)
	case key == myKey:
		return int32(e.pronouns[e.at].my)
	}
	return noScope
}

// pronoun returns the scope that x stands for if it is MY or TARGET in a
// top-level ad, else noScope. It only saves find from repeating itself.
func (e *Evaluator) pronoun(x classad.Expr) int32 {
	key := x.Name().Key()
	if x.Op() != classad.OpRef || e.at > targetScope || key != myKey && key != targetKey {
		return noScope
	}
	if at := e.knownPronoun(key); at != noScope {
		return at
	}
	if _, hidden := e.own(x.Name(), e.at); hidden {
		return noScope
	}
	if key == myKey {
		e.pronouns[e.at].my = uint8(e.at)
	} else {
		e.pronouns[e.at].target = uint8(e.scopes[e.at].fallback)
	}
	return e.knownPronoun(key)
}
