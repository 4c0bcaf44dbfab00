package demo

import (
	"github.com/classads-go/classads/matchmaking/forecast"
	"github.com/classads-go/classads/matchmaking/startd"
	"github.com/classads-go/classads/matchmaking/submit"
)

// Described returns the pool that the command's --machine and --job would give.
func Described(machines string, jobs ...string) forecast.Trial {
	trial := forecast.Trial{Machines: []startd.Machine{Must(startd.ParseMachine(machines))}}
	for _, job := range jobs {
		trial.Submissions = append(trial.Submissions, Must(submit.ParseJob(job)))
	}
	return trial
}
