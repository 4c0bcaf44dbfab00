// Package report shows a simulation, or two side by side: on one screen of a terminal, or as
// a web page with charts. Both forms share their figures and sentences.
package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/internal/duration"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/simulate"
)

// A Report is what there is to show.
type Report struct {
	// Headline is the answer, in a sentence.
	Headline string

	// Results has one result, or the old and the new one.
	Results []*simulate.Result

	// Configs name the configuration of each result, and Asides say what the results leave out
	// of account. Only the page shows them, since it is read apart from the command.
	Configs, Asides []string
}

func (r Report) isComparison() bool { return len(r.Results) > 1 }

// sideName returns "Old" or "New".
func sideName(side int) string { return [...]string{"Old", "New"}[side] }

// seconds returns the length of the longer simulation.
func (r Report) seconds() int64 {
	return slices.Max(each(r.Results, func(result *simulate.Result) int64 { return result.Seconds }))
}

// A finding is a sentence about a result.
type finding struct {
	Text  string
	IsBad bool
}

// findings returns what the charts and tables do not show. Those that hold for only one of two
// results say which.
func (r Report) findings() []finding {
	sides := each(r.Results, findingsOf)
	if !r.isComparison() {
		return sides[0]
	}
	var all []finding
	for side, own := range sides {
		for _, f := range own {
			switch {
			case !slices.Contains(sides[1-side], f):
				all = append(all, finding{sideName(side) + ": " + f.Text, f.IsBad})
			case side == 0:
				all = append(all, finding{"Both: " + f.Text, f.IsBad})
			}
		}
	}
	return all
}

func findingsOf(r *simulate.Result) []finding {
	all := []finding{
		{ending(r), true}, {starvation(r), true}, {evictions(r), false},
		{keptSlots(r), true}, {clearedSlots(r), false},
	}
	return slices.DeleteFunc(all, func(f finding) bool { return f.Text == "" })
}

// ending says why a simulation stopped with jobs left, unless its time was up.
func ending(r *simulate.Result) string {
	left := words.Count(r.Total.Idle+r.Total.Held+r.Total.Running, "job")
	var text string
	switch r.Ending {
	case simulate.Stuck:
		text = fmt.Sprintf("Nothing can change for the %s left.", left)
	case simulate.Stalled:
		text = fmt.Sprintf("For a long time none of the %s left would end; --for looks further.", left)
	default:
		return ""
	}
	if i := slices.IndexFunc(r.Jobs, func(j simulate.Job) bool { return j.Status == simulate.Idle }); i >= 0 {
		text += fmt.Sprintf(" Try classad explain %s.", r.Jobs[i].ID)
	}
	return text
}

func starvation(r *simulate.Result) string {
	// In a pool that has come to a stop, all idle jobs starve, and the ending has said so.
	if len(r.Starved) == 0 || ending(r) != "" {
		return ""
	}
	const nameWidth = 48
	worst := r.Starved[0]
	return fmt.Sprintf("%s starving, such as %s of %s (%s), idle for %s.", words.Count(starvedJobs(r), "job"),
		worst.Job, shorten(worst.Submitter, nameWidth), sizeName(worst.Cpus, worst.GPUs), duration.Format(worst.Wait))
}

func starvedJobs(r *simulate.Result) (n int) {
	for _, starved := range r.Starved {
		n += starved.Jobs
	}
	return n
}

func evictions(r *simulate.Result) string {
	var parts []string
	if total := r.Total; total.Evictions > 0 {
		parts = append(parts, fmt.Sprintf("%s lost %s, %s of the work.",
			words.Count(total.Evictions, "eviction"), cpuTime(total.Lost), percent(total.Lost, total.Work)))
	}
	if r.Drains > 0 {
		parts = append(parts, fmt.Sprintf("Defrag began %s.", words.Count(r.Drains, "drain")))
	}
	return strings.Join(parts, " ")
}

func keptSlots(r *simulate.Result) string {
	if r.Kept == 0 {
		return ""
	}
	return fmt.Sprintf("%s kept by jobs that never end, as their ads were not given.", words.Count(r.Kept, "slot"))
}

func clearedSlots(r *simulate.Result) string {
	if r.Cleared == 0 {
		return ""
	}
	return "The history starts on an empty pool, without the " + words.Count(r.Cleared, "claim") + " in the dump."
}

// each returns f of every item.
func each[T, U any](items []T, f func(T) U) []U {
	out := make([]U, len(items))
	for i, item := range items {
		out[i] = f(item)
	}
	return out
}
