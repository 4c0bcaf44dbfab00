package submit

import (
	"errors"
	"strings"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/duration"
	"github.com/classads-go/classads/matchmaking/internal/spec"
)

// The keys in this file describe jobs for a simulation over time.

// runtimeOf reads a duration such as 90m or 1d12h, a number of seconds, or an
// expression that gives seconds.
func runtimeOf(f spec.Field) (classad.Expr, error) {
	if length, err := duration.Parse(f.Value); err == nil {
		return spec.Number(length.Seconds()).Expr(), nil
	}
	x, err := request(f, 0)
	if err != nil {
		return x, errors.New("want a duration such as 90m or 2d, a number of seconds, or an expression")
	}
	return x, nil
}

// delayOf reads a duration, and returns its seconds.
func delayOf(f spec.Field) (classad.Expr, error) {
	length, err := duration.Parse(f.Value)
	return spec.Number(length.Seconds()).Expr(), err
}

// rateOf reads how often jobs arrive, such as 10/h, and returns the jobs an hour.
func rateOf(f spec.Field) (classad.Expr, error) {
	periods := map[string]time.Duration{"s": time.Second, "m": time.Minute, "h": time.Hour, "d": 24 * time.Hour}
	number, unit, hasUnit := strings.Cut(f.Value, "/")
	if !hasUnit {
		unit = "h"
	}
	jobs, err := spec.Field{Value: number}.Amount()
	if err != nil || jobs == 0 || periods[unit] == 0 {
		return classad.Expr{}, errors.New("want a rate above 0, such as 10/h, 2/m, 0.5/s or 100/d")
	}
	return classad.Real(jobs * time.Hour.Seconds() / periods[unit].Seconds()).Expr(), nil
}
