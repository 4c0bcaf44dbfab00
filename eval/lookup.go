package eval

import "github.com/classads-go/classads/classad"

// A binding is what a name stands for: an expression and the scope in which it
// was written, or a scope's whole ad. The zero binding means "not found".
type binding struct {
	expr  classad.Expr
	at    int
	whole bool
}

func (b binding) found() bool { return b.at != noScope }

func wholeOf(at int) binding { return binding{at: at, whole: at != noScope} }

var (
	myName      = classad.NewName("MY")
	targetName  = classad.NewName("TARGET")
	otherName   = classad.NewName("other")
	currentTime = classad.Call(classad.NewName("time"))
)

func (e *Evaluator) valueOf(b binding) classad.Value {
	if b.whole {
		return e.whole(b.at)
	}
	return e.follow(b.expr, b.at)
}

// own looks a name up in one ad.
func (e *Evaluator) own(name classad.Name, at int) (classad.Expr, bool) {
	if e.reads != nil {
		e.note(name, at)
	}
	return e.scopes[at].ad.Get(name)
}

// findUnscoped is find from the current scope, and then in the other ad of a
// pair. As in HTCondor, names inside a nested ad do not fall that far.
func (e *Evaluator) findUnscoped(name classad.Name) binding {
	b := e.find(name, e.at)
	if other := int(e.scopes[e.at].fallback); !b.found() && other != noScope {
		if x, ok := e.own(name, other); ok {
			return binding{expr: x, at: other}
		}
	}
	return b
}

// find looks a name up in a scope and in those around it.
func (e *Evaluator) find(name classad.Name, from int) binding {
	if x, ok := e.own(name, from); ok {
		return binding{expr: x, at: from}
	}
	parent := int(e.scopes[from].parent)
	switch name.Lower() {
	case "my", "self":
		return wholeOf(from)
	case "parent":
		return wholeOf(parent)
	case "root", "toplevel":
		return wholeOf(e.root)
	case "currenttime":
		return binding{expr: currentTime, at: from}
	}
	for at := parent; at != noScope && at != matchScope && e.charge(1, 0); at = int(e.scopes[at].parent) {
		if x, ok := e.own(name, at); ok {
			return binding{expr: x, at: at}
		}
	}
	if meansTarget(name) {
		return wholeOf(e.counterpart(from))
	}
	return binding{}
}

func meansTarget(name classad.Name) bool { return name.Equal(targetName) || name.Equal(otherName) }

// pronouns has a bit for each of MY and TARGET in each top-level ad, set once the
// ad is known to have no attribute of that name.
type pronouns uint8

// pronoun returns the scope that x stands for if it is MY or TARGET in a
// top-level ad, else noScope. It only saves find from repeating itself.
func (e *Evaluator) pronoun(x classad.Expr) int {
	if x.Op() != classad.OpRef || e.at > targetScope {
		return noScope
	}
	name, at, bit := x.Name(), e.at, pronouns(e.at)
	switch name.Key() {
	case targetName.Key():
		at, bit = int(e.scopes[at].fallback), bit<<2
	case myName.Key():
	default:
		return noScope
	}
	if e.lacks&bit == 0 {
		if _, ok := e.own(name, e.at); ok {
			return noScope
		}
		e.lacks |= bit
	}
	return at
}
