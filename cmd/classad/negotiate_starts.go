package main

import (
	"maps"
	"slices"
	"strings"

	"github.com/classads-go/classads/internal/terminal"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/forecast"
)

// cycles prints the starts of the first few cycles, and counts for the rest.
func (l listing) cycles(f *forecast.Forecast) {
	const mostInFull = 4
	cycles := f.Cycles
	if f.Settled {
		cycles = cycles[:len(cycles)-1]
	}
	inFull := len(cycles)
	if inFull > mostInFull && !l.all {
		inFull = 1
	}
	for i, cycle := range cycles[:inFull] {
		l.Heading("Cycle %d: %s started", i+1, words.Count(len(cycle.Started), "job"))
		l.starts(cycle.Started)
	}
	l.laterCycles(cycles[inFull:], inFull+1)
	if f.Settled && len(cycles) > 0 {
		l.Heading("From cycle %d on, nothing changes.", len(f.Cycles))
	}
}

func (l listing) laterCycles(cycles []forecast.Cycle, from int) {
	if len(cycles) == 0 {
		return
	}
	l.Heading("Cycles %s", cycleRange(from, from+len(cycles)-1))
	counts := func(i int) [2]int { return [2]int{len(cycles[i].Started), len(cycles[i].Preempted())} }
	alike := runs(len(cycles), func(i, j int) bool { return counts(i) == counts(j) })
	t := terminal.NewTable("Cycle", ">Started in each", ">Preempted")
	for _, run := range alike[:l.shown(len(alike))] {
		each := counts(run[0])
		t.Row(cycleRange(from+run[0], from+run[1]), words.Number(each[0]), words.Number(each[1]))
	}
	l.Table(t)
	l.more(len(alike), "row")
}

// starts prints a row for the jobs of one submitter, slot and size or, if those
// are too many, for each submitter.
func (l listing) starts(starts []matchmaking.Start) {
	// There are at least as many rows as slots, which are cheaper to count.
	var alike [][]matchmaking.Start
	if l.fits(countSlots(starts)) {
		alike = groupBy(starts, func(s matchmaking.Start) [3]string {
			return [3]string{s.Submitter, s.Slot, s.Resources.String()}
		})
	}
	if len(starts) > 0 && (alike == nil || !l.fits(len(alike))) {
		l.startsBySubmitter(starts)
		return
	}
	t := terminal.NewTable("Jobs", "Submitter", "Slot", "Each gets")
	for _, group := range alike {
		var jobs, preempted []string
		for _, start := range group {
			jobs = append(jobs, start.Job)
			preempted = append(preempted, start.Preempted...)
		}
		gets := []string{total(group[0].Resources)}
		for _, resource := range slices.Sorted(maps.Keys(group[0].Devices)) {
			gets = append(gets, deviceList(group, resource))
		}
		if len(preempted) > 0 {
			gets = append(gets, "preempts "+jobList(preempted))
		}
		t.Row(jobList(jobs), group[0].Submitter, group[0].Slot, strings.Join(gets, "; "))
	}
	l.Records(t)
}

// deviceList names the devices of each start in turn, as in "GPU-a+GPU-b, GPU-c+GPU-d".
func deviceList(starts []matchmaking.Start, resource string) string {
	var each []string
	for _, start := range starts {
		each = append(each, strings.Join(start.Devices[resource], "+"))
	}
	return strings.Join(each, ", ")
}

func (l listing) startsBySubmitter(starts []matchmaking.Start) {
	submitters := groupBy(starts, func(s matchmaking.Start) string { return s.Submitter })
	slices.SortFunc(submitters, func(a, b []matchmaking.Start) int {
		if len(a) != len(b) {
			return len(b) - len(a)
		}
		return strings.Compare(a[0].Submitter, b[0].Submitter)
	})
	t := terminal.NewTable("Submitter", ">Jobs", ">Slots", "Together they get")
	for _, group := range submitters[:l.shown(len(submitters))] {
		var sizes []matchmaking.Resources
		preempted := 0
		for _, start := range group {
			sizes = append(sizes, start.Resources)
			preempted += len(start.Preempted)
		}
		size := total(sizes...)
		if preempted > 0 {
			size += "; preempts " + words.Count(preempted, "job")
		}
		t.Row(group[0].Submitter, words.Number(len(group)), words.Number(countSlots(group)), size)
	}
	l.Table(t)
	if l.fits(len(submitters)) {
		l.Item(terminal.Faint, "  ", "--all lists each start")
	}
	l.more(len(submitters), "submitter")
}

func countSlots(starts []matchmaking.Start) int {
	slots := map[string]bool{}
	for _, start := range starts {
		slots[start.Slot] = true
	}
	return len(slots)
}
