package compare

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/forecast"
)

// runBoth calls run for both configurations at once, the old as side 0 and the new as side 1.
// Each has its defaults for the knobs that only the other sets. Afterwards the trial's Warn
// hears each warning once. A side goes on without a submission that its schedd refuses, and
// warns of it.
func runBoth[T any](
	trial forecast.Trial, before, after *config.Config,
	run func(side int, trial forecast.Trial, cfg *config.Config) (T, error),
) (results [2]T, refused [2][]string, err error) {
	sideNames := [2]string{"old", "new"}
	var (
		warnings [2][]classad.Warning
		errs     [2]error
		running  sync.WaitGroup
	)
	for side, cfg := range []*config.Config{before.WithDefaultsFor(after), after.WithDefaultsFor(before)} {
		own := trial
		own.Warn = func(w classad.Warning) { warnings[side] = append(warnings[side], w) }
		own.Refused = func(jobs []string, why error) {
			refused[side] = append(refused[side], jobs...)
			own.Warn(classad.Warning{Message: fmt.Sprintf("under the %s configuration: %v", sideNames[side], why)})
		}
		running.Go(func() { results[side], errs[side] = run(side, own, cfg) })
	}
	running.Wait()

	told := map[classad.Warning]bool{}
	for _, w := range slices.Concat(warnings[:]...) {
		if trial.Warn != nil && !told[w] {
			told[w] = true
			trial.Warn(w)
		}
	}
	return results, refused, cmp.Or(errs[:]...)
}
