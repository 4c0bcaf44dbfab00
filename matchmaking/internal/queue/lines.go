package queue

import (
	"cmp"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/model"
)

// A Line is the idle jobs that one submitter has on one schedd, in the order in
// which they are tried. It is empty for a submitter whose jobs all run.
type Line struct {
	Submitter *account.Submitter
	Schedd    *Schedd
	Jobs      []*Job
}

type lineKey struct {
	submitter *account.Submitter
	schedd    *Schedd
}

// Lines returns a line for each submitter and schedd that have jobs or claims, by
// name. Jobs that are settled are left out.
func (q *Queue) Lines() []*Line {
	var lines []*Line
	byKey := map[lineKey]*Line{}
	listed := map[*account.Submitter]bool{}
	lineFor := func(key lineKey) *Line {
		if byKey[key] == nil {
			byKey[key] = &Line{Submitter: key.submitter, Schedd: key.schedd}
			lines = append(lines, byKey[key])
			listed[key.submitter] = true
		}
		return byKey[key]
	}
	line := &Line{}
	for i := range q.Idle {
		j := &q.Idle[i]
		if j.Settled {
			continue
		}
		if line.Submitter != j.Submitter || line.Schedd != j.Schedd {
			line = lineFor(lineKey{j.Submitter, j.Schedd})
		}
		line.Jobs = append(line.Jobs, j)
	}
	for key := range q.running {
		lineFor(key)
	}
	for _, s := range q.ledger.Submitters() {
		if s.HasClaims() && !listed[s] {
			lineFor(lineKey{s, &Schedd{}})
		}
	}

	lines = slices.DeleteFunc(lines, q.leavesOut)
	for _, line := range lines {
		slices.SortFunc(line.Jobs, Compare)
	}
	slices.SortFunc(lines, func(a, b *Line) int {
		return cmp.Or(strings.Compare(a.Submitter.Name, b.Submitter.Name), strings.Compare(a.Schedd.Name, b.Schedd.Name))
	})
	return lines
}

// leavesOut reports whether the policy gives a line no turn, and if so marks its jobs.
func (q *Queue) leavesOut(line *Line) bool {
	constraint := q.policy.Shares.SubmitterConstraint
	var submitterAd *classad.Ad
	if !constraint.IsConstant() {
		submitterAd = classad.NewAd(
			ads.Text(ads.MyType, "Submitter"),
			ads.Text(ads.Name, line.Submitter.Name),
			ads.Text(ads.ScheddName, line.Schedd.Name),
			ads.Int(ads.IdleJobs, len(line.Jobs)),
		)
	}
	if fields := q.evaluator.Fields(submitterAd); fields.Eval(constraint, nil).IsTrue() {
		return false
	}
	why := &model.Refusal{Cause: model.NotOffered, Name: "NEGOTIATOR_SUBMITTER_CONSTRAINT"}
	for _, j := range line.Jobs {
		j.Withheld, j.Settled = why, true
	}
	return true
}
