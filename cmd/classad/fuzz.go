package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/eval/fuzz"
	"github.com/classads-go/classads/eval/oracle"
	"github.com/classads-go/classads/internal/terminal"
)

type fuzzFlags struct {
	against           string
	seed              uint64
	count, depth, max int
	ops               []string
	timeout           time.Duration
	known             bool
}

func (a *app) fuzzCommand() *cobra.Command {
	var f fuzzFlags
	cmd := &cobra.Command{
		Use:   "fuzz --against COMMAND",
		Short: "Compare another evaluator with this one on generated expressions",
		Long: `Compare another evaluator with this one on generated expressions.

COMMAND must speak the protocol of "classad eval --batch", in UTC. It is split
at spaces, except inside single quotes, and no shell reads it. Each disagreement
is shrunk and printed, and the exit status is 1 if there are any. Those that
come from a deliberate difference from HTCondor are only counted.`,
		Example: `  classad fuzz --against 'python3 my_evaluator.py'
  classad fuzz --against ./oracle --seed 7 --count 1000000 --ops eval,match`,
		Args: cobra.NoArgs,
	}
	flags := cmd.Flags()
	flags.StringVar(&f.against, "against", "", "the other evaluator's `COMMAND`")
	flags.Uint64Var(&f.seed, "seed", 1, "the seed, which fixes the cases")
	flags.IntVar(&f.count, "count", 10000, "how many cases to try")
	flags.IntVar(&f.depth, "depth", 4, "about how many levels an expression has at most")
	flags.IntVar(&f.max, "max", 50, "stop after this many disagreements")
	flags.StringSliceVar(&f.ops, "ops", []string{string(oracle.Eval)}, "what to ask: any of eval, unparse, refs, flatten and match")
	flags.DurationVar(&f.timeout, "timeout", 10*time.Second, "how long COMMAND may take over one reply")
	flags.BoolVar(&f.known, "known", false, "report the deliberate differences from HTCondor too")
	now := nowFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return a.fuzz(cmd.Context(), eval.Env{Now: now, Zone: time.UTC}, f)
	}
	return cmd
}

func (a *app) fuzz(ctx context.Context, env eval.Env, f fuzzFlags) error {
	options, err := f.options()
	if err != nil {
		return err
	}
	words := commandWords(f.against)
	if len(words) == 0 {
		return errors.New("--against needs a command, with its single quotes in pairs")
	}
	runner := fuzz.Runner{Env: env, Peer: fuzz.Command(f.timeout, words[0], words[1:]...)}
	if !f.known {
		runner.Excuse = fuzz.KnownDifference
	}
	tried, found, excused := f.count, 0, map[string]int{}
	for d, err := range runner.Run(ctx, fuzz.New(f.seed, options).Cases(f.count)) {
		if err != nil {
			return fmt.Errorf("%s: %w", f.against, err)
		}
		if d.Excuse != "" {
			excused[d.Excuse]++
			continue
		}
		if err := a.printDisagreement(d); err != nil {
			return err
		}
		if found++; found == f.max {
			tried = d.Index + 1
			break
		}
	}
	for _, excuse := range slices.Sorted(maps.Keys(excused)) {
		fmt.Fprintf(a.stdout, "known: %s (%d)\n", excuse, excused[excuse])
	}
	fmt.Fprintf(a.stdout, "%d of %d cases disagree (seed %d)\n", found, tried, f.seed)
	if found > 0 {
		return errNo
	}
	return nil
}

func (f fuzzFlags) options() (fuzz.Options, error) {
	const maxDepth = 12 // an expression's size is exponential in its depth
	options := fuzz.Options{Depth: f.depth}
	switch {
	case f.count <= 0 || f.max <= 0 || f.timeout <= 0:
		return options, errors.New("--count, --max and --timeout must be above 0")
	case f.depth < 1 || f.depth > maxDepth:
		return options, fmt.Errorf("--depth must be from 1 to %d", maxDepth)
	}
	all := []oracle.Op{oracle.Eval, oracle.Unparse, oracle.Refs, oracle.Flatten, oracle.Match}
	for _, op := range f.ops {
		if !slices.Contains(all, oracle.Op(op)) {
			return options, fmt.Errorf("--ops: %q is not one of %v", op, all)
		}
		options.Ops = append(options.Ops, oracle.Op(op))
	}
	return options, nil
}

// commandWords splits a command as HTCondor splits a job's arguments.
func commandWords(command string) (words []string) {
	call := classad.Call(classad.NewName("argsToList"), classad.String(command).Expr())
	list, _ := eval.Env{}.Eval(call, nil, nil)
	items, _ := list.List()
	for _, item := range items {
		word, _ := item.Text()
		words = append(words, word)
	}
	return words
}

// printDisagreement flushes, since the next one may be long in coming.
func (a *app) printDisagreement(d fuzz.Disagreement) error {
	describe := func(reply oracle.Reply) string {
		if reply.Message == "" {
			return terminal.Escape(reply.String())
		}
		return terminal.Escape(fmt.Sprintf("%v (%s)", reply, reply.Message))
	}
	fmt.Fprintf(a.stdout, "%v\n  ours:   %s\n  theirs: %s\n", d.Case, describe(d.Ours), describe(d.Theirs))
	return a.stdout.Flush()
}
