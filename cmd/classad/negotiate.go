package main

import (
	"encoding/json"
	"errors"

	"github.com/spf13/cobra"

	"github.com/classads-go/classads/matchmaking"
)

func (a *app) negotiateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "negotiate [--config FILE] --slots FILE --jobs FILE",
		Short: "Show which jobs a policy starts, and where",
		Args:  cobra.NoArgs,
	}
	path, pool := configFlag(cmd), newPoolFlags(cmd)
	cycles := cmd.Flags().Int("cycles", 1, "run `N` negotiation cycles")
	cmd.Flags().Bool("json", false, "print JSON")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *cycles < 1 {
			return errors.New("--cycles must be at least 1")
		}
		cfg, err := a.loadConfig(*path)
		if err != nil {
			return err
		}
		state, err := a.readPool(pool)
		if err != nil {
			return err
		}
		policy, state, err := a.underConfig(cfg, pool, state)
		if err != nil {
			return err
		}
		type cycle struct {
			Started   []matchmaking.Start `json:"started"`
			Preempted []string            `json:"preempted"`
		}
		var out struct {
			Cycles    []cycle                          `json:"cycles"`
			Remaining map[string]matchmaking.Resources `json:"remaining"`
		}
		var last *matchmaking.Result
		for range *cycles {
			if last != nil {
				state = last.State()
			}
			if last, err = policy.Negotiate(cmd.Context(), state); err != nil {
				return err
			}
			for _, problem := range last.Problems {
				a.warn(problem)
			}
			c := cycle{Started: last.Started}
			for _, start := range last.Started {
				c.Preempted = append(c.Preempted, start.Preempted...)
			}
			out.Cycles = append(out.Cycles, c)
		}
		out.Remaining = map[string]matchmaking.Resources{}
		for _, slot := range last.Slots() {
			if slot.Partitionable {
				out.Remaining[slot.Name] = slot.Free
			}
		}
		return json.NewEncoder(a.stdout).Encode(out)
	}
	return cmd
}
