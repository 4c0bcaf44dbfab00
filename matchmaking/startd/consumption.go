package startd

import (
	"cmp"
	"math"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// A consumption is what a configuration says of one sort of slot's consumption
// policy, and the attributes that go with having one or none.
type consumption struct {
	knob config.Knob // CONSUMPTION_POLICY
	on   bool

	amounts    []*setting // ConsumptionCpus and so on
	claimsKnob config.Knob
	claims     float64 // 0 for the slot's cpus
	err        error   // in those, which matters only with the policy on

	limits                  *setting // WithinResourceLimits, if configured
	limitsOn, limitsWithout classad.Expr
}

func (r *reader) consumption(resources []string) (*consumption, error) {
	c := &consumption{limitsOn: r.view.limits(resources, true), limitsWithout: r.view.limits(resources, false)}
	var err error
	c.knob, err = r.slotKnob("CONSUMPTION_POLICY")
	if r.lacksFact(&c.knob) {
		err = nil
	} else if err == nil && !isBlank(c.knob) {
		c.on, err = c.knob.Bool()
	}
	if err != nil {
		return nil, err
	}
	c.err = r.readAmounts(c, resources)
	c.limits, err = r.setting(attrWithinLimits, classad.Expr{}, attrWithinLimits.String())
	return c, err
}

func (r *reader) readAmounts(c *consumption, resources []string) (err error) {
	for _, resource := range resources {
		name := classad.NewName("Consumption" + resource)
		s, amountErr := r.setting(name, r.view.request(resource), "CONSUMPTION_"+resource)
		c.amounts, err = append(c.amounts, s), cmp.Or(err, amountErr)
	}
	if err != nil {
		return err
	}
	c.claimsKnob, err = r.slotKnob("NUM_CLAIMS")
	if r.lacksFact(&c.claimsKnob) {
		return nil
	}
	if err == nil && !isBlank(c.claimsKnob) {
		c.claims, err = c.claimsKnob.Number()
		c.claims = min(max(math.Trunc(c.claims), 1), math.MaxInt32)
	}
	return err
}

// apply brings a slot's consumption attributes into line.
func (c *consumption) apply(e *editor) error {
	partitionable := ads.Literal(e.slot, attrPartitionable).IsTrue()
	was := slices.ContainsFunc(c.amounts, func(s *setting) bool { return exprs.Has(e.slot, s.Name) })
	on := was
	if c.knob.Set && (partitionable || ads.Literal(e.slot, attrDynamic).IsTrue()) {
		on = c.on
	}
	if on && c.err != nil {
		return c.err
	}
	switch {
	case on:
		c.applyAmounts(e, was, partitionable)
	case was:
		for _, s := range c.amounts {
			e.remove(s.Name, &c.knob)
		}
		e.remove(attrNumClaims, &c.knob)
		e.remove(attrConsumptionPolicy, &c.knob)
	}
	limits := classad.Attr{Name: attrWithinLimits, Expr: c.limitsWithout}
	if on {
		limits.Expr = c.limitsOn
	}
	switch {
	case c.limits.knob.Set && !isBlank(c.limits.knob):
		e.apply(c.limits)
	case on != was:
		e.set(limits, &c.knob)
	case c.limits.knob.Set && exprs.Has(e.slot, attrWithinLimits):
		e.apply(&setting{Attr: limits, knob: c.limits.knob})
	}
	return nil
}

func (c *consumption) applyAmounts(e *editor, was, partitionable bool) {
	for _, s := range c.amounts {
		switch {
		case was && s.knob.Set:
			e.apply(s)
		case !was || c.knob.Set && !exprs.Has(e.slot, s.Name):
			e.set(s.Attr, &c.knob)
		}
	}
	if !partitionable || was && !c.claimsKnob.Set {
		return
	}
	claims := c.claims
	if claims == 0 {
		cpus, ok := ads.Literal(e.slot, attrTotalSlotCpus).Number()
		if !ok {
			cpus, _ = ads.Literal(e.slot, attrCpus).Number()
		}
		claims = min(max(math.Ceil(cpus), 1), math.MaxInt32)
	}
	if old, _ := ads.Literal(e.slot, attrNumClaims).Number(); old != claims {
		cause := &c.knob
		if was {
			cause = &c.claimsKnob
		}
		e.set(classad.Attr{Name: attrNumClaims, Expr: classad.Int(int64(claims)).Expr()}, cause)
	}
}
