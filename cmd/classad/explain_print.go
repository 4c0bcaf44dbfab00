package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/internal/terminal"
	"github.com/classads-go/classads/matchmaking/explain"
)

// These keep an explanation to one screen. --json has the rest.
const (
	reasonsShown = 6
	detailsShown = 5
	limitsShown  = 4
	jobListWidth = 24
)

func (a *app) printExplanation(r *explain.Report) {
	a.page.Heading("%s", r.Answer)
	for _, note := range r.Notes {
		a.page.Text("%s", note)
	}
	for _, hint := range r.Hints {
		a.page.Item(terminal.Yellow, "Note: ", "%s.", hint)
	}
	a.printChanges(r)
	a.printLimits(r.Limits)
	if r.Pair != nil {
		a.printPair(r.Pair, whenAsked(r))
	} else if r.Slots > 0 {
		a.printReasons(r)
	}
}

func (a *app) printChanges(r *explain.Report) {
	if r.Trials == 0 {
		return
	}
	a.page.Gap()
	if len(r.Changes) == 0 {
		a.page.Text("No change made it start, in %s.", terminal.Count(r.Trials, "trial"))
	}
	lead := "Fix: "
	for _, change := range r.Changes {
		var edits []string
		for _, edit := range change.Edits {
			edits = append(edits, edit.Text)
		}
		a.page.Item(terminal.Green, lead, "%s. Tried: it %s.", strings.Join(edits, "; and "), resultOf(change))
		lead = " Or: "
	}
	switch {
	case r.OutOfTrials && len(r.Changes) == 0:
		a.page.Text("There is more to try: raise --trials.")
	case r.OutOfTrials:
		a.page.Text("A smaller change may do: raise --trials from %d to see.", r.Trials)
	}
}

func resultOf(c explain.Change) string {
	switch {
	case c.Start == nil:
		return "keeps its slot"
	case slices.ContainsFunc(c.Edits, func(e explain.Edit) bool { return e.Place == explain.InPool }):
		return fmt.Sprintf("starts in cycle %d", c.Start.Cycle)
	}
	return fmt.Sprintf("starts on %s in cycle %d", c.Start.Slot, c.Start.Cycle)
}

func (a *app) printLimits(limits []explain.Limit) {
	t := terminal.NewTable("Limit", ">Needs", ">In use", ">Cap", "Starts")
	for _, l := range limits[:min(len(limits), limitsShown)] {
		most, starts := "none", "none"
		if l.Capped {
			most = l.Max.String()
		}
		if len(l.Counted)+len(l.Uncounted) > 0 {
			starts = someJobs(l.Counted, "counted by the negotiator")
		}
		if len(l.Uncounted) > 0 {
			starts += "; " + someJobs(l.Uncounted, "on leftovers, unchecked")
		}
		t.Row(l.Name, l.Weight, l.InUse, most, starts)
	}
	if len(limits) > limitsShown {
		t.Row(fmt.Sprintf("%d more", len(limits)-limitsShown))
	}
	if len(limits) > 0 {
		a.page.Gap()
		a.page.Table(t)
	}
}

func someJobs(ids []string, how string) string {
	if len(ids) == 0 {
		return "0 " + how
	}
	shown := jobList(ids)
	if len(shown) > jobListWidth {
		shown = "such as " + ids[0]
	}
	return fmt.Sprintf("%d %s (%s)", len(ids), how, shown)
}

// A reason is a row of the table of what turns slots away.
type reason struct {
	slots, only int
	text        string
	atFault     bool
	details     []string
}

// reasonsIn folds the clauses that only measure a resource into its shortage.
func reasonsIn(r *explain.Report) []reason {
	var all []reason
	for _, c := range r.Clauses {
		if c.Refuses == 0 || c.Resource != "" {
			continue
		}
		row := reason{slots: c.Refuses, only: c.Only, text: whoseClause(c) + ": " + c.Expr, atFault: c.AtFault}
		if c.Diagnosis != nil && (c.AtFault || c.Only > 0 || 4*c.Refuses > r.Slots) {
			row.details = diagnosisLines(c.Diagnosis, c.Expr, r.Answer)
		}
		all = append(all, row)
	}
	for _, s := range r.Shortages {
		all = append(all, reason{slots: s.Slots, only: s.Only, text: s.String()})
	}
	for _, o := range r.Obstacles {
		all = append(all, reason{slots: o.Slots, only: o.Only, text: o.Reason})
	}
	slices.SortStableFunc(all, func(a, b reason) int { return cmp.Or(b.slots-a.slots, b.only-a.only) })
	if at := slices.IndexFunc(all, func(r reason) bool { return r.atFault }); at > 0 {
		all = slices.Concat(all[at:at+1], all[:at], all[at+1:])
	}
	return all
}

func whoseClause(c explain.Clause) string {
	switch {
	case c.OnNewSlot:
		return "new slot's " + c.In
	case strings.EqualFold(c.In, "Requirements"):
		return string(c.Side)
	}
	return string(c.Side) + "'s " + c.In
}

func whenAsked(r *explain.Report) string {
	if r.After == 0 {
		return "before cycle 1"
	}
	return fmt.Sprintf("after cycle %d", r.After)
}

func (a *app) printReasons(r *explain.Report) {
	reasons := reasonsIn(r)
	a.page.Gap()
	a.page.Text("Slots that would take it %s: %s of %s.", whenAsked(r), terminal.Number(r.Takers), terminal.Number(r.Slots))
	t := terminal.NewTable(">Refuse", ">Only", "Reason (Only: the slots that have no other)")
	digits := len(terminal.Number(r.Slots))
	room := a.page.Width - max(digits, len("Refuse")) - max(digits, len("Only")) - 3*len("  ")
	details := detailsShown
	for _, reason := range reasons[:min(len(reasons), reasonsShown)] {
		t.Row(terminal.Number(reason.slots), terminal.Number(reason.only), terminal.Clip(reason.text, room))
		for _, line := range reason.details[:min(len(reason.details), details)] {
			t.Row("", "", terminal.Cell{Text: terminal.Clip("- "+line, room), Style: terminal.Faint})
			details--
		}
	}
	if more := len(reasons) - reasonsShown; more > 0 {
		t.Row("", "", fmt.Sprintf("and %s; --json lists them", terminal.Count(more, "rarer reason")))
	}
	a.page.Table(t)
}

// diagnosisLines gives the parts at fault, what they saw, and hints, less what
// is in the clause's text or has been said.
func diagnosisLines(d *explain.Diagnosis, clause, said string) []string {
	var lines []string
	add := func(line string) {
		if !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	for _, hint := range d.Hints {
		if hint.Kind != explain.MissingAttribute && !strings.Contains(said, hint.Text) {
			add(hint.String())
		}
	}
	for _, f := range d.Faults {
		// A reference's value is among those seen.
		isReference := len(f.Seen) > 0 && strings.HasSuffix(f.Expr, f.Seen[0].Name) && !strings.ContainsAny(f.Expr, " !")
		if !isReference && !strings.Contains(clause, f.Expr) {
			add(strings.Join(append(slices.Clip(f.Via), f.Expr), ": ") + " is " + f.Value)
		}
		for _, seen := range f.Seen {
			add(seen.String())
		}
	}
	return lines
}

func (a *app) printPair(p *explain.Pair, when string) {
	a.page.Heading("%s%s, %s", strings.ToUpper(when[:1]), when[1:], p.Answer)
	if len(p.Clauses) == 0 && p.Fit.Until == "" {
		return
	}
	a.page.Text("Before cycle 1, it fits %s.", p.Fit)
	if p.FitEmpty.Until != "" && p.FitEmpty.String() != p.Fit.String() {
		a.page.Text("Empty, it fits %s.", p.FitEmpty)
	}
	a.page.Gap()
	sizes := terminal.NewTable("Resource", ">Job needs", ">Slot has", "")
	for name, has := range p.Size.All() {
		var short terminal.Cell
		if need := p.Need.Get(name); need.Cmp(has) > 0 {
			short = terminal.Cell{Text: need.Sub(has).String() + " short", Style: terminal.Red}
		}
		sizes.Row(name, p.Need.Get(name), has, short)
	}
	a.page.Table(sizes)

	whose := ""
	for _, c := range p.Clauses {
		if heading := fmt.Sprintf("The %s's %s", c.Side, c.In); heading != whose {
			whose = heading
			a.page.Heading("%s", heading)
		}
		a.printClause(c)
	}
}

func (a *app) printClause(c explain.Clause) {
	const indent = "             "
	if c.Refuses == 0 {
		a.page.Item(terminal.Green, "  true       ", "%s", c.Expr)
		return
	}
	if c.Diagnosis == nil {
		a.page.Item(terminal.Red, "  not true   ", "%s", c.Expr)
		return
	}
	a.page.Item(terminal.Red, fmt.Sprintf("  %-10s ", c.Diagnosis.Value), "%s", c.Expr)
	if c.OnNewSlot {
		a.page.Item(terminal.Faint, indent+"- ", "on the dynamic slot that the job would get")
	}
	for _, line := range diagnosisLines(c.Diagnosis, c.Expr, "") {
		a.page.Item(terminal.Faint, indent+"- ", "%s", line)
	}
}
