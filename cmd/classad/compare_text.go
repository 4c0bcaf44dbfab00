package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/classads-go/classads/internal/terminal"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/compare"
	"github.com/classads-go/classads/matchmaking/forecast"
	"github.com/classads-go/classads/matchmaking/policy"
)

// comparison prints the answer in a sentence and, if there is a difference, its parts.
func (l listing) comparison(c *compare.Comparison) {
	l.Heading("%s.", verdict(c))
	l.differences(c.NotFollowed)
	if !c.Old.Settled || !c.New.Settled {
		l.Text("The pool was still changing at cycle %d; a larger --cycles looks further.",
			max(len(c.Old.Forecast.Cycles), len(c.New.Forecast.Cycles)))
	}
	if c.SameOutcome() {
		return
	}
	l.totals(c.Old.Totals, c.New.Totals)
	l.perCycle(c.Old.PerCycle, c.New.PerCycle)
	l.perSubmitter(c.Old.PerSubmitter, c.New.PerSubmitter)
	l.resources(c.Old.Resources, c.New.Resources)
	l.changes(c.Changes)

	// What the old configuration got wrong too is no news.
	l.notes(slices.DeleteFunc(slices.Clone(c.New.Notes), func(note forecast.Note) bool {
		return slices.ContainsFunc(c.Old.Notes, note.SameFault)
	}), "New: ")
}

func (l listing) differences(notFollowed []policy.Difference) {
	for _, difference := range notFollowed {
		l.Item(terminal.Yellow, "  ", "%v.", difference)
	}
}

// verdict is the first sentence.
func verdict(c *compare.Comparison) string {
	ignored := caveatsOfBoth(c.Old.Caveats, c.New.Caveats, c.NotFollowed).Ignored()
	switch {
	case c.SameOutcome():
		started, idle := words.Count(c.Old.Started, "job"), words.Number(c.Old.Idle)
		outcome := fmt.Sprintf("start %s and leave %s idle", started, idle)
		if c.Old.Refused > 0 {
			outcome = fmt.Sprintf("refuse %s, %s", words.Count(c.Old.Refused, "job"), outcome)
		}
		return agreement("both "+outcome, c.Same(), ignored)
	case len(c.Changes) == 0:
		return qualified(ignored, "no job's fate changes, but the outcomes differ")
	}
	return qualified(ignored, "the new configuration changes the fate of "+words.Count(len(c.Changes), "job"))
}

// agreement is the verdict on outcomes that agree. It says "No difference" only with nothing left aside.
func agreement(outcome string, isSame bool, ignored string) string {
	switch {
	case !isSame:
		return fmt.Sprintf("The two may differ: %s, but that leaves aside %s", outcome, ignored)
	case ignored == "":
		return "No difference: " + outcome
	}
	return qualified(ignored, outcome)
}

// caveatsOfBoth puts the knobs that differ first.
func caveatsOfBoth(before, after forecast.Caveats, differences []policy.Difference) forecast.Caveats {
	caveats := forecast.Caveats{
		NotFollowed: slices.Concat(before.NotFollowed, after.NotFollowed),
		NotRead:     slices.Concat(before.NotRead, after.NotRead),
	}
	for _, difference := range differences {
		caveats.NotFollowed = slices.Insert(caveats.NotFollowed, 0, difference.Gap)
	}
	return caveats
}

// A sideBySide is a table of figures under the old and the new configuration.
type sideBySide struct{ *terminal.Table }

func newSideBySide(title string) sideBySide {
	const room = 22 // so that one table lines up with the next
	return sideBySide{terminal.NewTable(fmt.Sprintf("%-*s", room, title), ">       Old", ">       New", ">     Change")}
}

func (t sideBySide) figure(label string, before, after float64, format func(float64) string) {
	change := terminal.Cell{Style: terminal.Bold}
	if after > before {
		change.Text = "+" + format(after-before)
	} else if after < before {
		change.Text = "-" + format(before-after)
	}
	t.Row(label, format(before), format(after), change)
}

func (t sideBySide) count(label string, before, after int) {
	t.figure(label, float64(before), float64(after), func(n float64) string { return words.Number(int(n)) })
}

func (l listing) sideBySide(t sideBySide) {
	l.Gap()
	l.Table(t.Table)
}

func (l listing) totals(before, after compare.Totals) {
	t := newSideBySide("In all")
	ifAny := func(label string, before, after int) {
		if before+after > 0 {
			t.count(label, before, after)
		}
	}
	ifAny("Jobs refused", before.Refused, after.Refused)
	t.count("Jobs started", before.Started, after.Started)
	ifAny("Jobs preempted", before.Preempted, after.Preempted)
	t.count("Jobs left idle", before.Idle, after.Idle)
	t.count("Cycles to fill", before.CyclesToFill, after.CyclesToFill)
	t.count("Machines touched", before.MachinesTouched, after.MachinesTouched)
	ifAny("Jobs past a quota", before.Overruns, after.Overruns)
	ifAny("Matches wasted", before.WastedMatches, after.WastedMatches)
	l.sideBySide(t)
}

func (l listing) perCycle(before, after []int) {
	n := max(len(before), len(after))
	before = slices.Concat(before, make([]int, n-len(before)))
	after = slices.Concat(after, make([]int, n-len(after)))
	alike := runs(n, func(i, j int) bool { return before[i] == before[j] && after[i] == after[j] })
	t := newSideBySide("Started in cycle")
	for _, run := range alike[:l.shown(len(alike))] {
		label := cycleRange(run[0]+1, run[1]+1)
		if run[0] < run[1] {
			label += ", each"
		}
		t.count(label, before[run[0]], after[run[0]])
	}
	l.sideBySide(t)
	l.more(len(alike), "row")
}

// perSubmitter puts the largest changes first.
func (l listing) perSubmitter(before, after map[string]int) {
	both := maps.Clone(before)
	maps.Copy(both, after)
	change := func(name string) int { return max(after[name]-before[name], before[name]-after[name]) }
	names := slices.SortedFunc(maps.Keys(both), func(a, b string) int {
		return cmp.Or(change(b)-change(a), strings.Compare(a, b))
	})
	t := newSideBySide("Started for")
	for _, name := range names[:l.shown(len(names))] {
		t.count(name, before[name], after[name])
	}
	l.sideBySide(t)
	l.more(len(names), "submitter")
}

func (l listing) resources(before, after []compare.Resource) {
	t := newSideBySide("Resources")
	name := func(r compare.Resource) string { return r.Resource }
	for _, alike := range groupBy(slices.Concat(before, after), name) {
		resource := alike[0].Resource
		find := func(side []compare.Resource) (found compare.Resource) {
			if i := slices.IndexFunc(side, func(r compare.Resource) bool { return r.Resource == resource }); i >= 0 {
				found = side[i]
			}
			return found
		}
		a, b := find(before), find(after)
		if isSpareDisk(a.Use) && isSpareDisk(b.Use) && a.Total.Equal(b.Total) {
			continue
		}
		format := func(amount float64) string { return words.Figure(resource, amount) }
		t.figure(resource+" used", a.Used.Float64(), b.Used.Float64(), format)
		if a.Rounding+b.Rounding > 0 {
			t.figure("  lost to rounding", a.Rounding, b.Rounding, format)
		}
		t.figure(resource+" left", a.Left().Float64(), b.Left().Float64(), format)
		if a.Stranded.Float64()+b.Stranded.Float64() > 0 {
			t.figure("  stranded", a.Stranded.Float64(), b.Stranded.Float64(), format)
		}
	}
	l.sideBySide(t)
}

// changes prints a row for the jobs that change in the same way or, if those are
// too many, for each kind of change.
func (l listing) changes(changes []compare.Change) {
	l.Gap()
	alike := groupBy(changes, func(c compare.Change) [3]string {
		before, after := describeChange(c)
		return [3]string{string(c.Kind), before, after}
	})
	t := terminal.NewTable("Jobs", "Change", "Old", "New")
	detailed := l.fits(len(alike))
	if !detailed {
		alike = groupBy(changes, func(c compare.Change) compare.Kind { return c.Kind })
		slices.SortStableFunc(alike, func(a, b []compare.Change) int { return len(b) - len(a) })
		t = terminal.NewTable(">Jobs", "Change", "Such as")
	}
	for _, group := range alike {
		c := group[0]
		kind := strings.ReplaceAll(string(c.Kind), "-", " ")
		before, after := describeChange(c)
		if !detailed {
			t.Row(words.Number(len(group)), kind, fmt.Sprintf("%s: %s -> %s", c.Job, before, after))
			continue
		}
		var jobs []string
		for _, c := range group {
			jobs = append(jobs, c.Job)
		}
		t.Row(jobList(jobs), kind, before, after)
	}
	l.Records(t)
	if !detailed {
		l.Item(terminal.Faint, "  ", "--all lists each job")
	}
}

func describeChange(c compare.Change) (before, after string) {
	before, after = describeFate(c.Kind, c.Old), describeFate(c.Kind, c.New)
	if c.Kind == compare.Resized && before == after { // by too little to show in round figures
		return c.Old.Resources.String(), c.New.Resources.String()
	}
	return before, after
}

// describeFate gives the part of a fate that the kind of change concerns.
func describeFate(kind compare.Kind, f compare.Fate) string {
	preemption := kind == compare.NowPreempted || kind == compare.NoLongerPreempted
	switch {
	case f.Refused:
		return "refused"
	case f.PreemptedIn > 0 && (preemption || f.StartedIn == 0):
		return fmt.Sprintf("preempted in cycle %d", f.PreemptedIn)
	case preemption:
		return "left alone"
	case f.StartedIn == 0:
		return "idle"
	case kind == compare.Resized:
		return total(f.Resources)
	case kind == compare.Moved:
		return f.Slot
	}
	return fmt.Sprintf("cycle %d", f.StartedIn)
}
