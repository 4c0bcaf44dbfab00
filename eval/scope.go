package eval

import (
	"fmt"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/host"
	"github.com/classads-go/classads/internal/rawad"
)

// A scope is an ad that names are sought in. Scopes are known by their index in
// Evaluator.scopes, which is small enough to ride in a list or ad value.
type scope struct {
	ad       *classad.Ad
	parent   int32 // the ad around this one
	side     int32 // myScope or targetScope: whose ad this is, or lies within
	fallback int32 // where an unscoped name is sought last
	record   int32 // the Go value that stands in for the ad, if any: see recordOf
}

// The scopes that every evaluation starts with.
const (
	noScope = iota
	myScope
	targetScope
	matchScope // lies around both ads of a pair, and has no attributes
	fixedScopes
)

// noAttributes stands in for a nil ad, so that a scope's ad can be told by address.
var noAttributes = classad.NewAd()

func newScopes() []scope {
	return []scope{
		myScope:     {side: myScope},
		targetScope: {parent: matchScope, side: targetScope, fallback: myScope},
		matchScope:  {ad: noAttributes},
	}
}

func (e *Evaluator) pair(my, target *classad.Ad) {
	if my == nil {
		my = noAttributes
	}
	e.scopes = e.scopes[:fixedScopes]
	s := &e.scopes[myScope]
	s.ad, e.scopes[targetScope].ad = my, target
	e.at, e.pronouns = myScope, pronouns{}
	if target == nil {
		e.root, s.parent, s.fallback = myScope, noScope, noScope
	} else {
		e.root, s.parent, s.fallback = matchScope, matchScope, targetScope
	}
}

// written returns the value of a list or ad that stands in the given scope. One
// that a function has passed on remembers where it came from.
func written(x classad.Expr, at int32) classad.Value {
	v, _ := x.Value()
	if host.ScopeOf(v) != noScope {
		return v
	}
	return host.InScope(v, int(at))
}

// scopeOf returns the scope in which a list or ad was written.
func (e *Evaluator) scopeOf(v classad.Value) int32 {
	if at := host.ScopeOf(v); at < len(e.scopes) {
		return int32(at)
	}
	return noScope // the tag is not this evaluation's
}

// enter returns the scope of an ad value's attributes.
func (e *Evaluator) enter(v classad.Value) int32 {
	ad, _ := v.Ad()
	around := e.scopeOf(v)
	if e.scopes[around].ad == ad {
		return around // see whole
	}
	return e.push(scope{ad: ad, parent: around, side: e.scopes[around].side})
}

func (e *Evaluator) push(s scope) int32 {
	if len(e.scopes) > host.MaxScope {
		e.abort(fmt.Errorf("%w: the limit is %d nested ads in use", ErrBudget, host.MaxScope))
		return noScope
	}
	e.scopes = append(e.scopes, s)
	return int32(len(e.scopes) - 1)
}

// leave returns v, having dropped the scopes from mark on unless v may need them.
func (e *Evaluator) leave(mark int, v classad.Value) classad.Value {
	if v.Kind() < classad.ListKind {
		e.scopes = e.scopes[:mark]
	}
	return v
}

// whole returns a scope's ad as a value. Its tag is that scope itself, which is
// unambiguous because no ad lies within itself.
func (e *Evaluator) whole(at int32) classad.Value {
	e.scopes[at].ad = rawad.Keep(e.scopes[at].ad) // a function or the caller may keep the value
	ad := e.adOf(at)
	if e.reads != nil {
		e.reads.addWhole(at)
	}
	// Making a value of an ad hashes its names and its strings.
	const stepsPerAttribute = 2
	for _, x := range ad.All() {
		v, _ := x.Value()
		if s, _ := v.Text(); !e.charge(stepsPerAttribute+len(s)/hashedPerStep, 0) {
			return classad.Error()
		}
	}
	return host.InScope(classad.Nested(ad), int(at))
}
