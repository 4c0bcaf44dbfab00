package main

import (
	"slices"

	"github.com/classads-go/classads/internal/terminal"
	"github.com/classads-go/classads/matchmaking/simulate"
)

// resultJSON is a result without its jobs.
type resultJSON struct {
	*simulate.Result
	Problems []problemJSON `json:"problems"`

	// Jobs hides the field of the Result.
	Jobs struct{} `json:"jobs,omitzero"`
}

// writeResultJSON writes an object. Its jobs are encoded a few at a time, so that the text of a
// million is never held at once.
func (a *app) writeResultJSON(r *simulate.Result) error {
	const batch = 1000
	a.stderr.Progress("writing JSON")
	if err := a.openJSON(resultJSON{Result: r, Problems: newProblemsJSON(r.Problems)}); err != nil {
		return err
	}
	a.stdout.WriteString(`,"jobs":[`)
	separator := ""
	for jobs := range slices.Chunk(r.Jobs, batch) {
		text, err := terminal.JSON(jobs)
		if err != nil {
			return err
		}
		a.stdout.WriteString(separator)
		a.stdout.Write(text[len("[") : len(text)-len("]")])
		separator = ","
	}
	a.stdout.WriteString("]}")
	return nil
}

// openJSON writes a struct without its closing brace, for more keys to follow.
func (a *app) openJSON(v any) error {
	text, err := terminal.JSON(v)
	if err == nil {
		a.stdout.Write(text[:len(text)-len("}")])
	}
	return err
}
