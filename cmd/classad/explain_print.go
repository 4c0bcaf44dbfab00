package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/internal/terminal"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/explain"
)

// Without --all, these keep an explanation to one screen.
const (
	reasonsShown = 6
	detailsShown = 5
	limitsShown  = 4
	jobListWidth = 24
)

func (l listing) explanation(r *explain.Report) {
	l.Heading("%s", r.Answer)
	for _, note := range r.Notes {
		l.Text("%s", note)
	}
	for _, hint := range r.Hints {
		l.Item(terminal.Yellow, "Note: ", "%s.", hint)
	}
	l.fixes(r.Changes)
	l.limits(r.Limits)
	if r.Pair != nil {
		l.pair(r.Pair, whenAsked(r))
	} else if r.Slots > 0 {
		l.reasons(r)
	}
}

func (l listing) fixes(changes []explain.Change) {
	lead := "Fix: "
	for i, change := range changes {
		if i == 0 {
			l.Gap()
		}
		var edits []string
		for _, edit := range change.Edits {
			edits = append(edits, edit.Text)
		}
		text := strings.Join(edits, ", and ")
		if change.If != "" {
			text = "if " + change.If + ", " + text
		}
		result := "Not tried; --trials 1 tries it"
		if start := change.Start; start != nil {
			result = fmt.Sprintf("Tried: it starts on %s in cycle %d", start.Slot, start.Cycle)
		}
		l.Item(terminal.Green, lead, "%s. %s.", text, result)
		lead = " Or: "
	}
}

// upTo returns how many of some items to print.
func (l listing) upTo(items, most int) int {
	if l.all {
		return items
	}
	return min(items, most)
}

func (l listing) limits(limits []explain.Limit) {
	if len(limits) == 0 {
		return
	}
	t := terminal.NewTable("Limit", ">Needs", ">In use", ">Cap", "Starts")
	shown := l.upTo(len(limits), limitsShown)
	for _, limit := range limits[:shown] {
		most, starts := "none", "none"
		if limit.Capped {
			most = limit.Max.String()
		}
		if len(limit.Counted)+len(limit.Uncounted) > 0 {
			starts = l.someJobs(limit.Counted, "counted by the negotiator")
		}
		if len(limit.Uncounted) > 0 {
			starts += "; " + l.someJobs(limit.Uncounted, "on leftovers, unchecked")
		}
		t.Row(limit.Name, limit.Weight, limit.InUse, most, starts)
	}
	l.Gap()
	l.Table(t)
	l.leftOut(len(limits)-shown, "more limit")
}

func (l listing) someJobs(ids []string, how string) string {
	if len(ids) == 0 {
		return "0 " + how
	}
	shown := jobList(ids)
	if len(shown) > jobListWidth && !l.all {
		shown = "such as " + ids[0]
	}
	return fmt.Sprintf("%s %s (%s)", words.Number(len(ids)), how, shown)
}

// A reason is a row of the table of what turns slots away.
type reason struct {
	slots, only int
	text        string
	details     []string

	isAnswer bool // the first sentence names it
}

// reasonsIn folds the clauses that only measure a resource into its shortage, and
// all that is in use into one reason.
func (l listing) reasonsIn(r *explain.Report) []reason {
	var all []reason
	inUse := reason{slots: r.OnceFree, only: r.OnceFree, text: "in use, and would take it once free", isAnswer: true}
	for _, c := range r.Clauses {
		if c.Refuses == 0 || c.Resource != "" {
			continue
		}
		row := reason{slots: c.Refuses, only: c.Only, text: whoseClause(c) + ": " + c.Expr, isAnswer: c.AtFault}
		if c.Diagnosis != nil && (l.all || c.AtFault || c.Only > 0 || 4*c.Refuses > r.Slots) {
			row.details = diagnosisLines(c.Diagnosis, c.Expr, r.Answer)
		}
		all = append(all, row)
	}
	for _, s := range r.Shortages {
		if s.InUse {
			inUse.details = append(inUse.details, fmt.Sprintf("%s: %v", words.Count(s.Slots, "slot"), s))
			continue
		}
		row := reason{slots: s.Slots, only: s.Only, text: "too small: " + s.String()}
		if s.Require != "" {
			row.text = s.String()
		}
		for _, seen := range s.Seen {
			row.details = append(row.details, seen.String())
		}
		all = append(all, row)
	}
	for _, o := range r.Obstacles {
		if o.InUse {
			inUse.details = append(inUse.details, words.Count(o.Slots, "slot")+": "+o.Reason)
		} else {
			all = append(all, reason{slots: o.Slots, only: o.Only, text: o.Reason})
		}
	}
	if !l.all {
		inUse.details = nil
	}
	if inUse.slots > 0 {
		all = append(all, inUse)
	}
	slices.SortStableFunc(all, func(a, b reason) int {
		if a.isAnswer != b.isAnswer {
			if a.isAnswer {
				return -1
			}
			return 1
		}
		return cmp.Or(b.slots-a.slots, b.only-a.only)
	})
	return all
}

func whoseClause(c explain.Clause) string {
	if c.OnNewSlot {
		return "new slot's " + c.In
	}
	if c.Side == explain.JobSide && strings.EqualFold(c.In, "Requirements") {
		return "job"
	}
	return string(c.Side) + "'s " + c.In
}

func whenAsked(r *explain.Report) string {
	if r.After == 0 {
		return "before cycle 1"
	}
	return fmt.Sprintf("after cycle %d", r.After)
}

func (l listing) reasons(r *explain.Report) {
	reasons := l.reasonsIn(r)
	l.Gap()
	l.Text("Slots that would take it %s: %s of %s.", whenAsked(r), words.Number(r.Takers), words.Number(r.Slots))
	t := terminal.NewTable(">Refuse", ">Only", "Reason (Only: the slots that have no other)")
	digits := len(words.Number(r.Slots))
	room := l.Width - max(digits, len("Refuse")) - max(digits, len("Only")) - 3*len("  ")
	isCut := false
	fitted := func(line string) string {
		if l.all || terminal.Width(terminal.Line(line)) <= room {
			return line
		}
		isCut = true
		return terminal.Clip(line, room)
	}
	shown, detailsLeft := l.upTo(len(reasons), reasonsShown), detailsShown
	for _, reason := range reasons[:shown] {
		t.Row(words.Number(reason.slots), words.Number(reason.only), fitted(reason.text))
		details := reason.details[:l.upTo(len(reason.details), detailsLeft)]
		for _, line := range details {
			t.Row("", "", terminal.Cell{Text: fitted("- " + line), Style: terminal.Faint})
		}
		detailsLeft -= len(details)
		isCut = isCut || len(details) < len(reason.details)
	}
	l.Table(t)
	if shown < len(reasons) {
		l.leftOut(len(reasons)-shown, "rarer reason")
	} else if isCut {
		l.Item(terminal.Faint, "  ", "--all shows the reasons in full")
	}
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
		if !f.IsReference && !strings.Contains(clause, f.Expr) {
			add(strings.Join(append(slices.Clip(f.Via), f.Expr), ": ") + " is " + f.Value)
		}
		for _, seen := range f.Seen {
			add(seen.String())
		}
	}
	return lines
}

func (l listing) pair(p *explain.Pair, when string) {
	l.Heading("%s%s, %s", strings.ToUpper(when[:1]), when[1:], p.Answer)
	if len(p.Clauses) == 0 && p.Fit.Until == "" {
		return
	}
	l.Text("Before cycle 1, it fits %s.", p.Fit)
	if p.FitEmpty.Until != "" && p.FitEmpty.String() != p.Fit.String() {
		l.Text("Empty, it fits %s.", p.FitEmpty)
	}
	l.Gap()
	sizes := terminal.NewTable("Resource", ">Job needs", ">Slot has", "")
	for name, has := range p.Size.All() {
		var short terminal.Cell
		if need := p.Need.Get(name); need.Cmp(has) > 0 {
			short = terminal.Cell{Text: need.Sub(has).String() + " short", Style: terminal.Red}
		}
		sizes.Row(name, p.Need.Get(name), has, short)
	}
	l.Table(sizes)
	if p.AsIfEmpty {
		l.Gap()
		l.Text("As it has no room, the clauses are for the slot with no job on it.")
	}

	whose := ""
	for _, c := range p.Clauses {
		if heading := fmt.Sprintf("The %s's %s", c.Side, c.In); heading != whose {
			whose = heading
			l.Heading("%s", heading)
		}
		l.clause(c)
	}
}

func (l listing) clause(c explain.Clause) {
	const indent = "             "
	if c.Refuses == 0 {
		l.Item(terminal.Green, "  true       ", "%s", c.Expr)
		return
	}
	if c.Diagnosis == nil {
		l.Item(terminal.Red, "  not true   ", "%s", c.Expr)
		return
	}
	l.Item(terminal.Red, fmt.Sprintf("  %-10s ", c.Diagnosis.Value), "%s", c.Expr)
	if c.OnNewSlot {
		l.Item(terminal.Faint, indent+"- ", "on the dynamic slot that the job would get")
	}
	for _, line := range diagnosisLines(c.Diagnosis, c.Expr, "") {
		l.Item(terminal.Faint, indent+"- ", "%s", line)
	}
}
