package forecast

import (
	"context"
	"fmt"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/terminal"
	"github.com/classads-go/classads/matchmaking"
)

// A Note is a fault of HTCondor's that showed in a prediction, and its cure.
type Note struct {
	Kind Kind `json:"kind"`

	// Count is how often it happened in all cycles: the jobs that overran, the
	// matches that were wasted, or the jobs that had to wait.
	Count int `json:"count"`

	// Message says what happened, with the first case as an example.
	Message string `json:"message"`

	Cure Cure `json:"cure"`
}

// A Kind is a sort of [Note].
type Kind string

// The kinds of note.
const (
	// Overrun is jobs that start past a quota, a ceiling or a concurrency limit.
	Overrun Kind = "overrun"
	// WastedMatch is matches that start no job.
	WastedMatch Kind = "wasted-match"
	// SlowStart is jobs that cannot use leftovers, for having a concurrency limit.
	SlowStart Kind = "slow-start"
)

// Notes returns the faults that showed, with those of one cure together. A
// strict trial has none.
func (f *Forecast) Notes(ctx context.Context) ([]Note, error) {
	notes := slices.Concat(f.overruns(), f.wastes())
	slow, err := f.slowStart(ctx)
	return append(notes, slow...), err
}

func (f *Forecast) overruns() []Note {
	type key struct {
		cause matchmaking.Cause
		cure  string
	}
	var alike groups[key, []matchmaking.Overrun]
	for _, cycle := range f.Cycles {
		for _, overrun := range cycle.Overruns {
			k := key{overrun.Refusal.Cause, overrun.Cure}
			if isClause(overrun.Refusal) {
				k.cure = "" // leftovers and the cache overrun one quota together
			}
			group := alike.at(k)
			*group = append(*group, overrun)
		}
	}
	var notes []Note
	for _, group := range alike.list {
		count, submitters := 0, map[string]bool{}
		for _, overrun := range group {
			count += len(overrun.Jobs)
			submitters[overrun.Submitter] = true
		}
		first, whose := group[0], group[0].Submitter
		if len(submitters) > 1 {
			whose = terminal.Count(len(submitters), "submitter")
		}
		notes = append(notes, Note{Kind: Overrun, Count: count, Cure: f.cureOverruns(group), Message: fmt.Sprintf(
			"HTCondor overruns a %s by %s of %s. It starts job %s although %v.",
			boundName(first.Refusal.Cause), terminal.Count(count, "job"), whose, first.Jobs[0], first.Refusal)})
	}
	return notes
}

func isClause(r *matchmaking.Refusal) bool { return r.My != nil }

func boundName(cause matchmaking.Cause) string {
	switch cause {
	case matchmaking.ConcurrencyLimit:
		return "limit"
	case matchmaking.Ceiling:
		return "ceiling"
	}
	return "quota"
}

func (f *Forecast) wastes() []Note {
	type tally struct {
		first matchmaking.Waste
		cure  Cure
		count int
	}
	var alike groups[string, tally]
	doctor := doctor{Forecast: f}
	for _, cycle := range f.Cycles {
		for _, waste := range cycle.Wasted {
			cure := doctor.cureWaste(waste)
			t := alike.at(cure.Advice)
			if t.count++; t.count == 1 {
				t.first, t.cure = waste, cure
			}
		}
	}
	var notes []Note
	for _, t := range alike.list {
		matches := terminal.Number(t.count) + " matches"
		if t.count == 1 {
			matches = "1 match"
		}
		what := fmt.Sprintf("The schedd finds no job for %s, which was matched for job %s", t.first.Slot, t.first.Job)
		if t.first.Refusal != nil {
			what = fmt.Sprintf("%s is matched to job %s, and then refuses it because %v", t.first.Slot, t.first.Job, t.first.Refusal)
		}
		notes = append(notes, Note{Kind: WastedMatch, Count: t.count, Cure: t.cure, Message: fmt.Sprintf("HTCondor wastes %s. %s.", matches, what)})
	}
	return notes
}

// slowStart finds the jobs that a concurrency limit kept from leftovers: those
// that a later cycle put on a slot that was split for another such job, and
// those that still wait for one.
func (f *Forecast) slowStart(ctx context.Context) ([]Note, error) {
	if p := f.policy.Predict; p == nil || p.NoLeftovers || p.NoStartdLeftovers {
		return nil, nil
	}
	var started, cycles, late int
	split := map[string]bool{}
	for i, cycle := range f.Cycles {
		for _, start := range cycle.Started {
			if len(start.Preempted) == 0 && hasLimits(start.Ad) && offersLeftovers(f.slot(start.Slot)) {
				if split[start.Slot] && i > 0 {
					late++
				}
				started, cycles, split[start.Slot] = started+1, i+1, true
			}
		}
	}
	if started == 0 {
		return nil, nil
	}
	idle, err := f.Idle(ctx)
	if err != nil {
		return nil, err
	}
	waiting := 0
	for _, job := range idle {
		if job.Refusal.Cause == matchmaking.SplitOnce && hasLimits(job.Ad) {
			waiting++
		}
	}
	if late+waiting == 0 {
		return nil, nil
	}
	all := started + waiting
	pace := fmt.Sprintf("%s take %s", terminal.Count(all, "such job"), terminal.Count((all*cycles+started-1)/started, "cycle"))
	if waiting > 0 {
		pace = "At this rate " + pace
	}
	return []Note{{Kind: SlowStart, Count: late + waiting, Cure: cureSlowStart(), Message: fmt.Sprintf(
		"Jobs with a concurrency limit cannot use a slot's leftovers, so each slot starts one of them a cycle. %s.", pace)}}, nil
}

func hasLimits(job *classad.Ad) bool {
	return hasLimitsExpr(job) || literalText(job, "ConcurrencyLimits") != ""
}

func hasLimitsExpr(job *classad.Ad) bool {
	x, ok := job.Lookup("ConcurrencyLimits")
	return ok && !x.IsConstant()
}

func offersLeftovers(slot *classad.Ad) bool {
	x, _ := slot.Lookup("PartitionableSlot")
	partitionable, _ := x.Value()
	return partitionable.IsTrue() && !hasConsumptionPolicy(slot)
}

func hasConsumptionPolicy(slot *classad.Ad) bool {
	_, ok := slot.Lookup("ConsumptionCpus")
	return ok
}
