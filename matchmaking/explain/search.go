package explain

import (
	"context"
	"slices"
	"strings"

	"github.com/classads-go/classads/matchmaking"
)

// An edit is one way to change a world.
type edit struct {
	// apply changes w by the given amount, and says what it did.
	apply func(w *world, amount int) Edit

	// amount is 0 for an edit that has no degrees. Otherwise it is thought to be
	// enough, and if exact, to be just enough.
	amount int
	exact  bool

	// sets, if not "", names the one thing that the edit overwrites.
	sets string

	// removes is the cause that the search aimed it at.
	removes matchmaking.Cause
}

// then returns the edits followed by next, which takes the place of any that
// sets the same thing, and so answers for that one's cause too.
func then(edits []edit, next edit) []edit {
	at := slices.IndexFunc(edits, func(e edit) bool { return e.sets != "" && strings.EqualFold(e.sets, next.sets) })
	if at < 0 {
		return append(slices.Clip(edits), next)
	}
	edits = slices.Clone(edits)
	next.removes = edits[at].removes
	edits[at] = next
	return edits
}

// maxEdits is the longest change that is worth proposing.
const maxEdits = 6

// A search looks for edits with which the job starts, by running cycles.
type search struct {
	ctx      context.Context
	base     *world
	budget   int
	trials   int
	ranOut   bool
	progress func(trial int)
	err      error
}

// A trial is a world with some edits, after its cycles.
type trial struct {
	edits   []edit
	change  Change
	world   world
	outcome *outcome
}

// starts reports whether the job has a slot at the end: a new one, or the one that it had.
func (t *trial) starts() bool {
	return t != nil && (t.outcome.start != nil || t.outcome.preemptor == nil && statusOf(t.world.job()) == statusRunning)
}

// try returns nil once the budget is spent or a cycle has failed.
func (s *search) try(edits []edit) *trial {
	if s.ranOut = s.ranOut || s.trials >= s.budget; s.err != nil || s.trials >= s.budget {
		return nil
	}
	if s.trials++; s.progress != nil {
		s.progress(s.trials)
	}
	t := &trial{edits: edits, world: *s.base}
	for _, e := range edits {
		done := e.apply(&t.world, e.amount)
		done.Removes = e.removes
		t.change.Edits = append(t.change.Edits, done)
	}
	if t.outcome, s.err = t.world.run(s.ctx); s.err != nil {
		return nil
	}
	t.change.Start = t.outcome.start
	return t
}

// changes returns the cure for the finding, and then any way around it.
func (s *search) changes(f *finding, o *outcome) ([]Change, error) {
	var found []Change
	add := func(t *trial) {
		if t.starts() && !slices.ContainsFunc(found, func(c Change) bool { return slices.Equal(c.Edits, t.change.Edits) }) {
			found = append(found, t.change)
		}
	}
	first, mayGoFirst := s.base.goFirst(f, o)
	budget := s.budget
	if mayGoFirst && budget > 1 {
		s.budget-- // the cure must not crowd that out
	}
	if cure := s.cure(f, o); cure != nil {
		cure = s.pare(cure)
		add(cure)
		if len(cure.edits) > 1 {
			add(s.try(cure.edits[1:]))
		}
	}
	if s.budget = budget; mayGoFirst {
		add(s.try([]edit{first}))
	}
	return found, s.err
}

// cure removes one obstacle after another until the job starts.
func (s *search) cure(f *finding, o *outcome) *trial {
	now := &trial{world: *s.base, outcome: o}
	met := map[string]bool{}
	for range maxEdits {
		met[f.key()] = true
		next, g := s.advance(now, f, met)
		if next.starts() {
			return next
		}
		if next == nil {
			break
		}
		now, f = next, g
	}
	if first, ok := now.world.goFirst(f, now.outcome); ok {
		if t := s.try(then(now.edits, first)); t.starts() {
			return t
		}
	}
	return nil
}

// advance tries each remedy for a finding. It returns the first with which the
// job starts, or else the first that brings it to an obstacle not yet met.
func (s *search) advance(now *trial, f *finding, met map[string]bool) (next *trial, obstacle *finding) {
	for _, e := range now.world.remedies(s.ctx, f) {
		e.removes = f.cause
		t := s.try(then(now.edits, e))
		if t == nil || t.starts() {
			return t, nil
		}
		if next == nil {
			if obstacle, s.err = t.world.find(s.ctx, t.outcome); obstacle != nil && obstacle.survey != nil && (!met[obstacle.key()] || f.isBeside(obstacle)) {
				next = t
			}
		}
	}
	return next, obstacle
}

// pare drops the edits that a change does not need, and makes the rest as small
// as will do. The first removes the cause, and the job did not start without the last.
func (s *search) pare(best *trial) *trial {
	for i := len(best.edits) - 2; i > 0; i-- {
		if t := s.try(slices.Delete(slices.Clone(best.edits), i, i+1)); t.starts() {
			best = t
		}
	}
	for i := range best.edits {
		best = s.lessen(best, i)
	}
	return best
}

// lessen bisects the amount of one edit.
func (s *search) lessen(best *trial, i int) *trial {
	tooLittle, exact := 0, best.edits[i].exact
	for enough := best.edits[i].amount; enough-tooLittle > 1; exact = false {
		edits := slices.Clone(best.edits)
		switch half := (tooLittle + enough) / 2; {
		case exact:
			edits[i].amount = enough - 1
		case edits[i].exact:
			edits[i].amount = half
		default: // an ample amount is far above the least
			edits[i].amount = min(half, max(2*tooLittle, 1))
		}
		switch t := s.try(edits); {
		case t == nil:
			return best
		case t.starts():
			best, enough = t, edits[i].amount
		default:
			tooLittle = edits[i].amount
		}
	}
	return best
}
