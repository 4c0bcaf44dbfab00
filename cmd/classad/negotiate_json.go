package main

import (
	"bufio"
	"cmp"
	"context"
	"slices"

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
	out := jsonStream{Writer: a.stdout, names: map[string][]byte{}}
	out.WriteString(`{"cycles":[`)
	for i := range min(cycles, forecast.MaxCycles) {
		out.comma(i)
		out.cycle(f.Cycles[min(i, len(f.Cycles)-1)])
	}
	out.WriteString(`],"remaining":{`)
	isStatic := func(slot matchmaking.SlotUse) bool { return !slot.Partitionable }
	for i, slot := range slices.DeleteFunc(slices.Clone(f.Slots), isStatic) {
		out.comma(i)
		out.value("", slot.Name)
		out.resources(":", slot.Free)
	}
	out.WriteString("},")
	out.members(rest)
	out.WriteString("}\n")
	return out.err
}

// forecastJSON is the small or optional part of the output.
type forecastJSON struct {
	Settled  bool            `json:"settled"`
	Notes    []forecast.Note `json:"notes"`
	Problems []problemJSON   `json:"problems"`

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

// A jsonStream writes the bulk of a forecast piece by piece, and keeps the first error.
type jsonStream struct {
	*bufio.Writer
	names map[string][]byte // of resources and submitters, encoded
	err   error
}

func (s *jsonStream) cycle(c forecast.Cycle) {
	s.WriteString(`{"started":[`)
	for i, start := range c.Started {
		s.comma(i)
		s.value(`{"job":`, start.Job)
		s.name(`,"submitter":`, start.Submitter)
		s.value(`,"slot":`, start.Slot)
		s.resources(`,"resources":`, start.Resources)
		s.WriteString(`,"cost":` + start.Cost.String())
		s.WriteString(`,"preempted":[`)
		for i, job := range start.Preempted {
			s.comma(i)
			s.value("", job)
		}
		s.WriteString("]}")
	}
	s.value(`],"preempted":`, neverNil(c.Preempted()))
	s.WriteByte('}')
}

func (s *jsonStream) resources(before string, r matchmaking.Resources) {
	s.WriteString(before)
	s.WriteByte('{')
	comma := ""
	for name, amount := range r.All() {
		s.name(comma, name)
		s.WriteByte(':')
		s.WriteString(amount.String())
		comma = ","
	}
	s.WriteByte('}')
}

func (s *jsonStream) comma(position int) {
	if position > 0 {
		s.WriteByte(',')
	}
}

func (s *jsonStream) value(before string, v any) {
	s.WriteString(before)
	s.Write(s.encode(v))
}

// name is value for a string that recurs.
func (s *jsonStream) name(before, name string) {
	text, known := s.names[name]
	if !known {
		text = s.encode(name)
		s.names[name] = text
	}
	s.WriteString(before)
	s.Write(text)
}

// members writes a struct without its braces.
func (s *jsonStream) members(object any) {
	if text := s.encode(object); s.err == nil {
		s.Write(text[1 : len(text)-1])
	}
}

func (s *jsonStream) encode(v any) []byte {
	text, err := terminal.JSON(v)
	s.err = cmp.Or(s.err, err)
	return text
}
