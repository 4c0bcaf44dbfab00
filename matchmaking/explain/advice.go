package explain

import (
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/cycle"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/faults"
	"github.com/classads-go/classads/matchmaking/startd"
)

// A proposal is a change, and the world as it would be with it.
type proposal struct {
	Change
	world world
}

// advise reports the changes that are safe to propose for a finding. One that is
// tried, and does not make the job start, is left out.
func (in *inquiry) advise(f *finding) error {
	r, cycles := in.report, max(in.report.After, 1)
	for _, p := range f.proposals() {
		if !in.affords(cycles, r.Trials) {
			r.Changes, r.OutOfTrials = append(r.Changes, p.Change), true
			continue
		}
		r.Trials++
		if in.question.Progress != nil {
			in.question.Progress(r.Trials)
		}
		start, err := in.try(p.world, cycles)
		if err != nil {
			return err
		}
		if start != nil {
			p.Start = start
			r.Changes = append(r.Changes, p.Change)
		}
	}
	return nil
}

// try returns where the job starts in a changed world, or nil. It has the given
// number of cycles and, if it would never start without the change, as many more as
// can be afforded.
func (in *inquiry) try(w world, cycles int) (*Start, error) {
	trial := w.newCourse()
	if err := trial.Run(in.ctx, cycles); err != nil {
		return nil, err
	}
	in.spent += trial.Work
	err := in.extend(trial, 0, func() bool { return trial.start == nil && in.report.Start == nil })
	return trial.start, err
}

// proposals never weaken what the job requires or what the slots demand, and never
// raise a limit: only the people who wrote those know why they are there.
func (f *finding) proposals() []proposal {
	switch {
	case f.clause != nil && f.clause.side == JobSide:
		return f.mendJob()
	case f.lack != nil && !f.lack.passes:
		return f.askForLess()
	case f.cause == matchmaking.SplitOnce:
		return f.cure(f.slowFaults())
	case f.cause == matchmaking.GroupQuota:
		return f.acceptSurplus()
	}
	return nil
}

// mendJob proposes to write the job's failing clause as it was meant.
func (f *finding) mendJob() []proposal {
	var proposals []proposal
	for _, hint := range f.diagnose(f.clause, f.slot).Hints {
		if !hint.mends {
			continue
		}
		name, mended, ok := replaceInAd(f.job(), f.clause.in, hint.part, hint.meant)
		if !ok {
			continue
		}
		p := proposal{world: f.withJob(mended)}
		p.Edits = []Edit{{
			Place: InJob, Name: name.String(), Part: text(hint.part), Value: text(hint.meant),
			Text: fmt.Sprintf("change %s to %s in the job's %s", quoted(hint.part), quoted(hint.meant), name),
		}}
		if hint.Kind == Misspelt {
			p.If = "that is the name that was meant"
		}
		proposals = append(proposals, p)
	}
	return proposals
}

// replaceInAd replaces a part of the likeliest attribute or else of the first that has it.
func replaceInAd(ad *classad.Ad, likeliest classad.Name, part, with classad.Expr) (classad.Name, *classad.Ad, bool) {
	names := []classad.Name{likeliest}
	for name := range ad.All() {
		names = append(names, name)
	}
	for _, name := range names {
		old, _ := ad.Get(name)
		if x := replace(old, part, with); !x.Equal(old) {
			return name, ad.With(classad.Attr{Name: name, Expr: x}), true
		}
	}
	return classad.Name{}, nil, false
}

// maxRewriteHeight bounds the recursion of replace.
const maxRewriteHeight = 200

func replace(x, part, with classad.Expr) classad.Expr {
	switch {
	case x.Equal(part):
		return with.WithParens(max(x.Parens(), with.Parens()))
	case x.Height() <= part.Height() || x.Height() > maxRewriteHeight || x.Len() == 0:
		return x
	}
	args := slices.Collect(x.Args())
	for i, arg := range args {
		args[i] = replace(arg, part, with)
	}
	return x.WithArgs(args...)
}

// leastWorthAsking is the part of its request with which a job might still run.
// A request is often rounded up by hand, but seldom by more than this.
const leastWorthAsking = 2.0 / 3

// askForLess proposes the largest request that a slot could ever meet, for a job
// that is a little too large for all of them.
func (f *finding) askForLess() []proposal {
	l, slot := *f.lack, f.slot
	name := "Request" + l.resource
	asked, isWritten := exprs.Literal(f.job(), name).Number()
	if !isWritten || l.ofKind || len(slot.short) > 1 || asked > math.MaxInt32 || f.orphans() > 0 {
		return nil
	}
	asking := func(amount int) *classad.Ad { return f.job().With(classad.NewAttr(name, amount)) }
	most := sort.Search(int(math.Ceil(asked)), func(amount int) bool {
		isTooMuch := true
		err := cycle.Of(f.result).Pairs(f.ctx, asking(amount), func(p cycle.Pair) {
			isTooMuch = p.Need.Get(l.resource).Float64() > l.has
		}, slot.Slot)
		return isTooMuch || err != nil
	}) - 1
	if most < 1 || float64(most) < leastWorthAsking*asked {
		return nil
	}
	p := proposal{world: f.withJob(asking(most))}
	p.If = "the job can run with " + words.Quantity(l.resource, float64(most))
	p.Edits = []Edit{{
		Place: InJob, Name: name, Value: fmt.Sprint(most),
		Text: fmt.Sprintf("set %s = %d in the job, down from %s", name, most, words.Real(asked)),
	}}
	return []proposal{p}
}

// cure proposes all the settings that cure HTCondor's faults.
func (f *finding) cure(found faults.List) []proposal {
	if len(found) == 0 {
		return nil
	}
	p := proposal{world: f.world}
	var forStartd []string
	for _, setting := range found.Settings() {
		p.Edits = append(p.Edits, knobEdit(setting.Knob(), setting.Value()))
		if setting == faults.NoLeftovers {
			p.world.policy.Predict = new(*f.policy.Predict)
			p.world.policy.Predict.NoLeftovers = true
		} else {
			forStartd = append(forStartd, string(setting))
		}
	}
	cfg, err := config.Parse("", strings.Join(forStartd, "\n"), config.Options{Env: f.policy.Env})
	if err != nil {
		return nil
	}
	p.world.state.Slots, _, err = startd.Reconfigure(cfg, f.state.Slots)
	if err != nil {
		return nil
	}
	return []proposal{p}
}

// acceptSurplus proposes to let the job's group use the quota that others leave idle.
func (f *finding) acceptSurplus() []proposal {
	at := f.groupNamed(f.refusal.Name)
	if at < 0 || f.policy.Shares.Groups[at].AcceptSurplus {
		return nil
	}
	p := proposal{world: f.world}
	groups := slices.Clone(f.policy.Shares.Groups)
	groups[at].AcceptSurplus = true
	p.world.policy.Shares.Groups = groups
	p.If = "the group may go past its quota while others leave theirs unused"
	p.Edits = []Edit{knobEdit("GROUP_ACCEPT_SURPLUS_"+groups[at].Name, "True")}
	return []proposal{p}
}

func knobEdit(name, value string) Edit {
	return Edit{Place: InConfig, Name: name, Value: value, Text: fmt.Sprintf("configure %s = %s", name, value)}
}
