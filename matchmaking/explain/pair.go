package explain

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/suggest"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/slotname"
)

var (
	nameName          = classad.NewName("Name")
	nameDynamic       = classad.NewName("DynamicSlot")
	namePartitionable = classad.NewName("PartitionableSlot")
)

func isSet(ad *classad.Ad, name classad.Name) bool {
	x, _ := ad.Get(name)
	v, _ := x.Value()
	return v.IsTrue()
}

func slotName(ad *classad.Ad) string {
	x, _ := ad.Get(nameName)
	v, _ := x.Value()
	name, _ := v.Text()
	return name
}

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

func isDynamic(slot *classad.Ad) bool { return isSet(slot, nameDynamic) }

func isPartitionable(slot *classad.Ad) bool { return isSet(slot, namePartitionable) }

// family returns the named slot as it was given, then the dynamic slots split from it.
func (w *world) family(name string) []*classad.Ad {
	var parent, children []*classad.Ad
	for _, ad := range w.state.Slots {
		if own := slotName(ad); own == name && parent == nil {
			parent = append(parent, ad)
		} else if isDynamic(ad) {
			if parents, _ := slotname.Parents(own); slices.Contains(parents, name) {
				children = append(children, ad)
			}
		}
	}
	if parent == nil {
		return nil
	}
	return append(parent, children...)
}

// emptied returns a slot with all its claims released. For a dynamic slot that is
// its parent, if the parent is known. The ad is nil if the slot cannot be used.
func (w *world) emptied(name string, ad *classad.Ad) (string, *classad.Ad) {
	family := w.family(name)
	parents, _ := slotname.Parents(name)
	for _, parent := range parents {
		if whole := w.family(parent); isDynamic(ad) && whole != nil {
			name, family = parent, whole
			break
		}
	}
	pool, err := matchmaking.NewPool(w.policy, family...)
	if err != nil || len(family) == 0 {
		return name, nil
	}
	for _, claim := range pool.Claims() {
		pool.Release(claim)
	}
	empty := pool.Ads()[0]
	// A dump need not have all of a slot's children.
	for _, use := range pool.Slots() {
		for resource, total := range use.Total.All() {
			if !total.Equal(use.Free.Get(resource)) {
				empty = empty.With(classad.NewAttr(resource, int64(total.Float64())))
			}
		}
	}
	return name, empty
}

// pair reports on the job and one slot, as result has that.
func (w *world) pair(ctx context.Context, result *matchmaking.Result, slot *classad.Ad) (*Pair, error) {
	name := slotName(slot)
	s, err := w.takeSurvey(ctx, result, w.job(), name)
	if err != nil {
		return nil, err
	}
	if len(s.verdicts) == 0 {
		return &Pair{Slot: name, Answer: name + " takes no part in negotiation, or cannot be paired with the job."}, nil
	}
	v := &s.verdicts[0]
	p := &Pair{Slot: name, Takes: v.refusal == nil, Clauses: s.clauses(), Need: v.Need, Size: v.Size}
	if p.Answer = name + " would take it."; !p.Takes {
		p.Answer = fmt.Sprintf("%s does not take it: %s.", name, s.firstReason())
	}
	if p.Fit, err = w.fit(ctx, w.family(name)); err != nil {
		return nil, err
	}
	if _, empty := w.emptied(name, slot); empty != nil {
		p.FitEmpty, err = w.fit(ctx, []*classad.Ad{empty})
	}
	return p, err
}

// firstReason words why the one slot of a survey refuses.
func (s *survey) firstReason() string {
	v := &s.verdicts[0]
	switch {
	case len(v.failed) > 0:
		t := v.failed[0]
		return fmt.Sprintf("%s fails in the %s's %s", s.diagnose(t, v).quote(t.expr), t.side, t.in)
	case len(v.short) > 0 && v.Holder == "":
		l := worst(v.short)
		return fmt.Sprintf("the job needs %s, and it has %s", quantity(l.resource, l.need), figure(l.resource, l.has))
	}
	return v.refusal.Error()
}

// maxFit is the most copies of a job that are put to one slot.
const maxFit = 1024

// fit runs copies of the job on one slot, the first of the ads, until no more start.
func (w *world) fit(ctx context.Context, slots []*classad.Ad) (Fit, error) {
	alone := world{policy: w.policy, state: matchmaking.State{Slots: slots}}
	alone.policy.Limits, alone.policy.Shares.Groups, alone.policy.Preemption.Off = nil, nil, true
	if p := w.policy.Predict; p != nil {
		alone.policy.Predict = &matchmaking.Prediction{NoCache: p.NoCache, NoLeftovers: p.NoLeftovers}
	}
	job := w.job().Without(classad.NewName("ConcurrencyLimits")).With(classad.NewAttr("JobStatus", statusIdle))
	o := new(outcome)
	for copies := 16; ; copies *= 4 {
		alone.state.Jobs = nil
		for i := range copies + 1 {
			alone.state.Jobs = append(alone.state.Jobs, job.With(classad.NewAttr("ClusterId", 1), classad.NewAttr("ProcId", i)))
		}
		*o = outcome{}
		if err := alone.runUntil(ctx, o, math.MaxInt); err != nil {
			return Fit{}, err
		}
		if len(o.started) <= copies {
			break
		}
		if copies >= maxFit {
			return Fit{Jobs: maxFit, Until: "no more were tried"}, nil
		}
	}
	fit := Fit{Jobs: len(o.started), Until: "HTCondor starts no more"}
	s, err := w.takeSurvey(ctx, o.last, job, slotName(slots[0]))
	if err != nil || len(s.verdicts) == 0 || s.verdicts[0].refusal == nil {
		return fit, err
	}
	v := &s.verdicts[0]
	if fit.Until = s.firstReason(); !isPartitionable(v.SlotAd) {
		return fit, nil
	}
	if fit.Left = v.Size; len(v.short) > 0 && (len(v.failed) == 0 || fit.Jobs > 0) {
		fit.RunsOut = worst(v.short).resource
		fit.Until = "it runs out of " + fit.RunsOut
	}
	return fit, nil
}
