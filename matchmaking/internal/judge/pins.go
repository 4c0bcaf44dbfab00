package judge

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/pcre"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/basis"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/queue"
)

// A Pin is a clause of a job's that is true only where a slot attribute is one of some
// strings, in some letter case. TARGET.Machine == "node7" is one.
type Pin struct {
	Name   classad.Name
	Values []string

	// Partial says that the attribute need only contain one of the strings.
	Partial bool
}

var nameRegexp = classad.NewName("regexp")

// Pins calls visit with each of the job's pins, and returns what they were read from.
func (j *Judge) Pins(r *queue.Request, visit func(Pin)) *basis.Reads {
	p := &j.measuring
	p.openAlone(j, r, noSlot)
	p.reads.Job = append(p.reads.Job, ads.Requirements)
	var terms [4]classad.Expr
	var values [4]string
	for _, clause := range j.Clauses(r) {
		if exprs.IsCall(clause, nameRegexp.Lower()) {
			p.pinsOfPattern(clause, visit)
			continue
		}
		pin := Pin{Values: values[:0]}
		isPin := true
		for _, term := range exprs.AppendTerms(terms[:0], clause, classad.OpOr) {
			isPin = isPin && p.addToPin(&pin, term)
		}
		if isPin {
			visit(pin)
		}
	}
	return &p.reads
}

// addToPin adds x to the pin if x compares a slot attribute with a string, and reports whether
// it did. The first term that is added decides the attribute.
func (p *Pair) addToPin(pin *Pin, x classad.Expr) bool {
	if x.Op() != classad.OpEq && x.Op() != classad.OpIs {
		return false
	}
	for side := range 2 {
		ref := x.Arg(side)
		if !p.refersToSlot(ref) || len(pin.Values) > 0 && !ref.Name().Equal(pin.Name) {
			continue
		}
		if text, ok := p.fixedText(x.Arg(1 - side)); ok {
			pin.Name, pin.Values = ref.Name(), append(pin.Values, text)
			return true
		}
	}
	return false
}

// pinsOfPattern visits the pins of a clause such as regexp("^node(1|2)", TARGET.Machine).
func (p *Pair) pinsOfPattern(call classad.Expr, visit func(Pin)) {
	if !isStandard(p.judge.policy.Env.Funcs, nameRegexp) || !p.refersToSlot(call.Arg(1)) {
		return
	}
	pattern, hasPattern := p.fixedText(call.Arg(0))
	options, hasOptions := "", true
	if call.Len() > 2 {
		options, hasOptions = p.fixedText(call.Arg(2))
	}
	if !hasPattern || !hasOptions {
		return
	}
	for _, choice := range pcre.Fragments(pattern, pcre.ParseFlags(options)) {
		visit(Pin{Name: call.Arg(1).Name(), Values: choice, Partial: true})
	}
}

// fixedText returns the value of a job's expression, if that is the same string on every slot.
func (p *Pair) fixedText(x classad.Expr) (string, bool) {
	text, ok := p.Eval(JobSide, x).Text()
	return text, ok && len(p.last.Slot) == 0 && !p.last.IsOpaque() && !p.last.IncludesRequests()
}

// refersToSlot reports whether a reference of the job's can only mean the slot's attribute.
func (p *Pair) refersToSlot(ref classad.Expr) bool {
	var shadow classad.Name // if the job has this attribute, the reference means that instead
	switch exprs.ScopeOf(ref) {
	case exprs.Either:
		shadow = ref.Name()
	case exprs.Target:
		shadow = ref.Arg(0).Name()
	default:
		return false
	}
	p.reads.Job = append(p.reads.Job, shadow)
	_, has := p.request.Get(shadow)
	return !has && !ads.MayBeRewritten(shadow)
}
