package main

import (
	"context"
	"slices"

	"github.com/classads-go/classads/internal/terminal"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/forecast"
)

// forecast prints the answer in a sentence, and then its parts.
func (l listing) forecast(ctx context.Context, f *forecast.Forecast, strict bool) error {
	waits, err := f.Waits(ctx)
	if err != nil {
		return err
	}
	strands, err := f.Stranded(ctx)
	if err != nil {
		return err
	}
	notes, err := f.Notes(ctx)
	if err != nil {
		return err
	}
	l.headline(f, waits, strict)
	l.cycles(f)
	l.machines(f)
	l.losses(f, strands)
	l.shares(f)
	l.waits(waits)
	l.notes(notes, "")
	return nil
}

func (l listing) headline(f *forecast.Forecast, waits []forecast.Wait, strict bool) {
	var started, preempted, cycles int
	for i, cycle := range f.Cycles {
		if len(cycle.Started) > 0 {
			started += len(cycle.Started)
			preempted += len(cycle.Preempted())
			cycles = i + 1
		}
	}
	text := "HTCondor would start "
	if strict {
		text = "strict matching would start "
	}
	if started == 0 {
		text += "no job"
	} else {
		text += words.Count(started, "job") + " in " + words.Count(cycles, "cycle")
	}
	if preempted > 0 {
		text += ", preempt " + words.Number(preempted) + ","
	}
	l.Heading("%s and leave %s idle.", qualified(f.Ignored(), text), words.Number(countJobs(waits)))
	if f.Held > 0 {
		l.Text("That leaves out %s on hold.", words.Count(f.Held, "job"))
	}
}

func countJobs(waits []forecast.Wait) (n int) {
	for _, wait := range waits {
		n += len(wait.Jobs)
	}
	return n
}

// waits prints a line for each cause, or for each of its commonest reasons.
func (l listing) waits(waits []forecast.Wait) {
	const mostReasons = 3
	if len(waits) == 0 {
		return
	}
	l.Heading("Idle: %s", words.Count(countJobs(waits), "job"))
	causes := groupBy(waits, func(w forecast.Wait) matchmaking.Cause { return w.Refusal.Cause })
	slices.SortStableFunc(causes, func(a, b []forecast.Wait) int { return countJobs(b) - countJobs(a) })

	t := terminal.NewTable(">Jobs", "Such as", "Why")
	for _, reasons := range causes {
		for i, wait := range reasons {
			if rest := reasons[i:]; i == mostReasons && len(rest) > 1 && !l.all {
				more := words.Count(len(rest), "more reason") + " like that; --all lists them"
				t.Row(words.Number(countJobs(rest)), wait.Jobs[0], more)
				break
			}
			t.Row(words.Number(len(wait.Jobs)), wait.Jobs[0], wait.Refusal)
			if l.all && len(wait.Jobs) > 1 {
				t.Row("", "", terminal.Cell{Text: "jobs " + jobList(wait.Jobs), Style: terminal.Faint})
			}
		}
	}
	l.Table(t)
	l.Item(terminal.Faint, "  ", "For more, run classad explain %s with the same inputs.", waits[0].Jobs[0])
}

func (l listing) notes(notes []forecast.Note, label string) {
	for _, note := range notes[:l.shown(len(notes))] {
		l.Gap()
		l.Item(terminal.Yellow, "", "%s%s", label, note.Message)
		l.Item(terminal.Plain, "  ", "%s", note.Cure.Advice)
		for i, line := range note.Cure.Config {
			lead := "  Cure: "
			if i > 0 {
				lead = "        "
			}
			l.Verbatim(terminal.Bold, "%s%s", lead, line)
		}
	}
	l.more(len(notes), "note")
}
