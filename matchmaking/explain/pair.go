package explain

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/suggest"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

func slotName(ad *classad.Ad) string {
	name, _ := exprs.Literal(ad, "Name").Text()
	return name
}

func isDynamic(slot *classad.Ad) bool { return exprs.Literal(slot, "DynamicSlot").IsTrue() }

func isPartitionable(slot *classad.Ad) bool { return exprs.Literal(slot, "PartitionableSlot").IsTrue() }

// findSlot accepts a slot's name in any case, or the machine of a single slot.
func findSlot(slots []*classad.Ad, name string) (*classad.Ad, error) {
	var names []string
	var onMachine []*classad.Ad
	for _, ad := range slots {
		own := slotName(ad)
		if strings.EqualFold(own, name) {
			return ad, nil
		}
		if _, machine, _ := strings.Cut(own, "@"); strings.EqualFold(machine, name) && !isDynamic(ad) {
			onMachine = append(onMachine, ad)
		}
		names = append(names, own)
	}
	if len(onMachine) == 1 {
		return onMachine[0], nil
	}
	err := fmt.Errorf("%w: %s", matchmaking.ErrUnknownSlot, name)
	if len(onMachine) > 1 {
		return nil, fmt.Errorf("%w; that machine has %d, such as %s", err, len(onMachine), slotName(onMachine[0]))
	}
	if nearest, ok := suggest.Nearest(name, slices.Values(names)); ok {
		return nil, fmt.Errorf("%w; the nearest name is %s", err, nearest)
	}
	return nil, err
}

// family returns the named slot as it was given, then the dynamic slots split from it.
func (w world) family(name string) []*classad.Ad {
	var parent, children []*classad.Ad
	only := map[string]bool{name: true}
	for _, ad := range w.state.Slots {
		if own := slotName(ad); own == name && parent == nil {
			parent = append(parent, ad)
		} else if isDynamic(ad) && parentAmong(own, only) != "" {
			children = append(children, ad)
		}
	}
	return append(parent, children...)
}

// whole returns the name of a slot or, for a dynamic one, of its parent if that is known.
func (w world) whole(slot *classad.Ad) string {
	names := map[string]bool{}
	for _, ad := range w.state.Slots {
		names[slotName(ad)] = true
	}
	if parent := parentAmong(slotName(slot), names); parent != "" && isDynamic(slot) {
		return parent
	}
	return slotName(slot)
}

// pair reports on the job and the slot that the question names, as a cycle left that.
func (in *inquiry) pair(result *matchmaking.Result) (*Pair, error) {
	name := slotName(in.slot)
	s, err := in.takeSurvey(result, in.job(), name)
	if err != nil {
		return nil, err
	}
	if len(s.verdicts) == 0 {
		return &Pair{Slot: name, Answer: name + " takes no part in negotiation, or cannot be paired with the job."}, nil
	}
	v := &s.verdicts[0]
	p := &Pair{Slot: name, Takes: v.refusal == nil, Clauses: s.clauses(), Need: v.Need, Size: v.Size}
	p.AsIfEmpty = !p.Takes && !v.hasRoom && v.inUse
	switch {
	case p.Takes:
		p.Answer = name + " would take it."
	case v.isOnceFree():
		p.Answer = fmt.Sprintf("%s would take it once free: %s.", name, s.firstReason(v))
	default:
		p.Answer = fmt.Sprintf("%s does not take it: %s.", name, s.firstReason(v))
	}
	p.Fit, err = in.fit(in.family(name))
	if err != nil {
		return nil, err
	}
	whole := in.whole(in.slot)
	empty := emptied(in.policy, in.state.Slots, map[string]bool{whole: true})[whole]
	p.FitEmpty, err = in.fit([]*classad.Ad{empty})
	return p, err
}

// firstReason words why a slot refuses.
func (s *survey) firstReason(v *verdict) string {
	switch {
	case v.draining:
		return "it is draining"
	case len(v.failed) > 0:
		return s.shortReason(v.failed[0], v)
	case len(v.short) == 0:
		return reasonOfMany(v.obstacle(), v)
	}
	l := worst(v.short)
	has := words.Figure(l.resource, l.has)
	if l.passes {
		has += " free"
	}
	if l.ofKind {
		has += " that the job accepts"
	}
	return fmt.Sprintf("the job needs %s, and it has %s", words.Quantity(l.resource, l.need), has)
}

// maxFit is the most copies of a job that are put to one slot.
const maxFit = 1024

// fit runs copies of the job on one slot, the first of the ads, until no more start.
func (in *inquiry) fit(slots []*classad.Ad) (Fit, error) {
	alone := *in
	alone.state = matchmaking.State{Slots: slots}
	alone.policy.Limits, alone.policy.Shares.Groups, alone.policy.Preemption.Off = nil, nil, true
	if p := in.policy.Predict; p != nil {
		alone.policy.Predict = &matchmaking.Prediction{NoCache: p.NoCache, NoLeftovers: p.NoLeftovers}
	}
	job := in.job().Without(classad.NewName("ConcurrencyLimits")).With(classad.NewAttr("JobStatus", ads.StatusIdle))
	for copies := 16; copies <= maxFit; copies *= 4 {
		// One job more is queued than need start, to tell whether the slot is full.
		for i := len(alone.state.Jobs); i <= copies; i++ {
			next := job.With(classad.NewAttr("ClusterId", 1), classad.NewAttr("ProcId", i))
			alone.state.Jobs = append(alone.state.Jobs, next)
		}
		c := alone.newCourse()
		if err := c.Run(in.ctx, math.MaxInt); err != nil {
			return Fit{}, err
		}
		if started := len(slices.Concat(c.Started...)); started <= copies {
			return alone.whyFull(c.Last, job, started)
		}
	}
	return Fit{Jobs: maxFit, Until: "no more were tried"}, nil
}

// whyFull says what stops the next job on the inquiry's first slot.
func (in *inquiry) whyFull(result *matchmaking.Result, job *classad.Ad, started int) (Fit, error) {
	fit := Fit{Jobs: started, Until: "HTCondor starts no more"}
	s, err := in.takeSurvey(result, job, slotName(in.state.Slots[0]))
	if err != nil || len(s.verdicts) == 0 || s.verdicts[0].refusal == nil {
		return fit, err
	}
	v := &s.verdicts[0]
	fit.Until = s.firstReason(v)
	if !isPartitionable(v.SlotAd) {
		return fit, nil
	}
	fit.Left = v.Size
	if len(v.short) > 0 && len(v.failed) == 0 && !v.draining {
		fit.RunsOut = worst(v.short).resource
		fit.Until = "it runs out of " + fit.RunsOut
	}
	return fit, nil
}
