package main

import (
	"context"
	"fmt"

	"github.com/classads-go/classads/internal/terminal"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/forecast"
)

// printForecastJSON prints an entry for each cycle that was asked for, up to
// forecast.MaxCycles. Those after the pool has settled repeat the last.
func (a *app) printForecastJSON(ctx context.Context, f *forecast.Forecast, cycles int, all bool) error {
	rest, err := newForecastJSON(ctx, f, all)
	if err != nil {
		return err
	}
	a.stdout.WriteString(`{"cycles":[`)
	for i := range min(cycles, forecast.MaxCycles) {
		c := f.Cycles[min(i, len(f.Cycles)-1)]
		text, err := terminal.JSON(cycleJSON{neverNil(c.Started), neverNil(c.Preempted())})
		if err != nil {
			return err
		}
		if i > 0 {
			a.stdout.WriteByte(',')
		}
		a.stdout.Write(text)
	}
	text, err := terminal.JSON(rest)
	if err == nil {
		fmt.Fprintf(a.stdout, "],%s\n", text[len("{"):])
	}
	return err
}

type cycleJSON struct {
	Started   []matchmaking.Start `json:"started"`
	Preempted []string            `json:"preempted"`
}

// forecastJSON is what follows the cycles.
type forecastJSON struct {
	Remaining map[string]matchmaking.Resources `json:"remaining"`

	Submitters []matchmaking.SubmitterUse `json:"submitters"`
	Groups     []matchmaking.GroupUse     `json:"groups"`

	Settled  bool            `json:"settled"`
	Notes    []forecast.Note `json:"notes"`
	Problems []problemJSON   `json:"problems"`
	forecast.Caveats

	Idle     []idleJSON        `json:"idle,omitzero"`
	Stranded []forecast.Strand `json:"stranded,omitzero"`
}

type problemJSON struct {
	Job     string `json:"job,omitempty"`
	Slot    string `json:"slot,omitempty"`
	Message string `json:"message"`
}

func newProblemsJSON(problems []matchmaking.Problem) []problemJSON {
	out := make([]problemJSON, len(problems))
	for i, p := range problems {
		out[i] = problemJSON{p.Job, p.Slot, p.Err.Error()}
	}
	return out
}

type idleJSON struct {
	Cause   matchmaking.Cause `json:"cause"`
	Message string            `json:"message"`
	Jobs    []string          `json:"jobs"`
}

func newForecastJSON(ctx context.Context, f *forecast.Forecast, all bool) (forecastJSON, error) {
	notes, err := f.Notes(ctx)
	out := forecastJSON{Settled: f.Settled, Notes: neverNil(notes), Problems: newProblemsJSON(f.Problems)}
	out.Submitters, out.Groups, out.Caveats = neverNil(f.Submitters()), neverNil(f.Groups()), f.Caveats
	out.Remaining = make(map[string]matchmaking.Resources, len(f.Slots))
	for _, slot := range f.Slots {
		if slot.Partitionable {
			out.Remaining[slot.Name] = slot.Free
		}
	}
	if err != nil || !all {
		return out, err
	}
	waits, err := f.Waits(ctx)
	if err != nil {
		return out, err
	}
	out.Idle = []idleJSON{}
	for _, wait := range waits {
		out.Idle = append(out.Idle, idleJSON{wait.Refusal.Cause, wait.Refusal.Error(), wait.Jobs})
	}
	strands, err := f.Stranded(ctx)
	out.Stranded = neverNil(strands)
	return out, err
}

// neverNil makes an empty list [] in JSON, and not null.
func neverNil[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
