package main

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/classads-go/classads/internal/terminal"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/forecast"
)

// shares prints how the pool is divided, if there is anyone to divide it between.
func (l listing) shares(f *forecast.Forecast) {
	submitters, groups := f.Submitters(), f.Groups()
	if len(submitters) < 2 && len(groups) == 0 {
		return
	}
	l.Heading("Shares after cycle %d, in slot weight", len(f.Cycles))
	l.groups(groups)
	l.submitters(submitters)
}

func (l listing) groups(groups []matchmaking.GroupUse) {
	if len(groups) == 0 {
		return
	}
	// Of too many, those with jobs come first.
	if !l.fits(len(groups)) {
		slices.SortStableFunc(groups, func(a, b matchmaking.GroupUse) int {
			return queuedFirst(a.Started+a.Idle, b.Started+b.Idle)
		})
	}
	t := terminal.NewTable("Group", ">Quota", ">Usage", ">Started", ">Idle")
	for _, g := range groups[:l.shown(len(groups))] {
		t.Row(g.Name, rounded(g.Quota), rounded(g.Usage.Float64()), words.Number(g.Started), words.Number(g.Idle))
	}
	l.Table(t)
	l.more(len(groups), "group")
	l.Gap()
}

// submitters puts those with jobs in the queue first, and then the best priority.
func (l listing) submitters(submitters []matchmaking.SubmitterUse) {
	slices.SortStableFunc(submitters, func(a, b matchmaking.SubmitterUse) int {
		return cmp.Or(queuedFirst(a.Started+a.Idle, b.Started+b.Idle), cmp.Compare(a.Priority, b.Priority))
	})
	shown := submitters[:l.shown(len(submitters))]
	title, domain := "Submitter", commonDomain(shown)
	if domain != "" {
		title += " (" + domain + ")"
	}
	t := terminal.NewTable(title, ">Priority", ">Share", ">Usage", ">Started", ">Idle")
	for _, s := range shown {
		t.Row(strings.TrimSuffix(s.Name, domain), rounded(s.Priority), rounded(s.Share), rounded(s.Usage.Float64()),
			words.Number(s.Started), words.Number(s.Idle))
	}
	l.Table(t)
	l.more(len(submitters), "submitter")
}

// queuedFirst orders two counts of jobs so that any comes before none.
func queuedFirst(a, b int) int { return min(b, 1) - min(a, 1) }

// commonDomain returns the "@domain" that all names end in, if leaving it out is
// what lets the longest fit beside the figures. Otherwise it returns "".
func commonDomain(submitters []matchmaking.SubmitterUse) string {
	const room = 36
	domain, longest := "", 0
	for i, s := range submitters {
		_, own, found := strings.Cut(s.Name, "@")
		if !found || i > 0 && "@"+own != domain {
			return ""
		}
		domain, longest = "@"+own, max(longest, len(s.Name))
	}
	if longest <= room {
		return ""
	}
	return domain
}

// rounded writes a weight or a priority with no more digits than people compare.
func rounded(f float64) string {
	const wholeFrom = 100
	if f >= wholeFrom {
		return words.Figure("", math.Round(f))
	}
	return words.Real(math.Round(f*100) / 100)
}
