package lint

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// MaxJobSizes is the most distinct sets of requests that a queue can have for its
// slots to be checked for stranded resources.
const MaxJobSizes = 64

// waitingSizes returns a job for each set of requests among the idle jobs, with
// no requirements. It returns none if there are too many.
func (l *linter) waitingSizes() []*classad.Ad {
	var requests []classad.Name
	for _, name := range l.jobs.names {
		if roleOfAttribute(name, jobSide) == request && len(requests) < MaxJobSizes {
			requests = append(requests, name)
		}
	}
	var sizes []*classad.Ad
	seen := map[string]bool{}
	for _, job := range l.jobs.ads {
		if !isIdle(job) || l.stopped() {
			continue
		}
		var key strings.Builder
		for _, name := range requests {
			key.WriteString(show(l.value(classad.Ref(name), job, nil).Expr()) + " ")
		}
		if !seen[key.String()] {
			seen[key.String()] = true
			sizes = append(sizes, job.With(classad.NewAttr("Requirements", true)))
		}
		if len(sizes) > MaxJobSizes {
			return nil
		}
	}
	return sizes
}

// checkStranded finds a partly used slot with free cpus and memory, which every
// waiting job is refused for want of something else.
func (l *linter) checkStranded(slot placedAd) {
	if !exprs.Literal(slot.Ad, "PartitionableSlot").IsTrue() || !exprs.Literal(slot.Ad, "Cpus").IsTrue() || !exprs.Literal(slot.Ad, "Memory").IsTrue() || l.stopped() {
		return
	}
	policy := matchmaking.Policy{Env: l.in.Env}
	open := slot.With(classad.NewAttr("Requirements", true))
	var short []string
	for _, job := range l.waiting() {
		_, err := policy.Split(open, job)
		r, ok := errors.AsType[*matchmaking.Refusal](err)
		if !ok || r.Cause != matchmaking.ShortOfResource || strings.EqualFold(r.Name, "Cpus") || strings.EqualFold(r.Name, "Memory") {
			return
		}
		if max(asNumber(exprs.Literal(slot.Ad, "TotalSlot"+r.Name)), asNumber(exprs.Literal(slot.Ad, "Total"+r.Name))) < r.Need.Float64() {
			return // it never had enough
		}
		if !slices.Contains(short, r.Name) {
			short = append(short, r.Name)
		}
	}
	if len(short) > 0 {
		names := strings.Join(short, " and ")
		l.tally(slot.at, Stranded, fmt.Sprintf("this slot looks free but is not: %s ran out first, and no waiting job can use the %s stranded behind it",
			names, describeResources(slot.Ad, []string{"Cpus", "Memory"})),
			fmt.Sprintf("test %s too before counting the slot as idle, or send it jobs that need less", names))
	}
}
