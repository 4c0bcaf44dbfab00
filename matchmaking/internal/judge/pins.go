package judge

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// A Pin is a clause of a job's that is true only where a slot attribute is one of some
// strings, in some letter case. TARGET.Machine == "node7" is one.
type Pin struct {
	Name   classad.Name
	Values []string
}

// Pins calls visit with each of the job's pins, and returns what they were read from.
func (j *Judge) Pins(r *Request, visit func(Pin)) *Reads {
	p := &j.measuring
	p.openAlone(j, r, noSlot)
	p.reads.Job = append(p.reads.Job, ads.Requirements)
	var terms [4]classad.Expr
	var values [4]string
	for _, clause := range j.Clauses(r) {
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
		text, ok := p.Eval(JobSide, x.Arg(1-side)).Text()
		if ok && len(p.last.Slot) == 0 && !p.last.IsOpaque() && !p.last.includesRequests() {
			pin.Name, pin.Values = ref.Name(), append(pin.Values, text)
			return true
		}
	}
	return false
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
