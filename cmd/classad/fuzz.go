package main

import (
	"cmp"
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
	seed  uint64
	count int

	find, my, sample string

	against    string
	depth, max int
	ops        []string
	timeout    time.Duration
	known      bool
}

const defaultCases = 10_000

func (a *app) fuzzCommand() *cobra.Command {
	var f fuzzFlags
	cmd := &cobra.Command{
		Use:   "fuzz {--find EXPR | --against COMMAND}",
		Short: "Search for a job that breaks a policy, or test another evaluator",
		Long: `Search for a job that breaks a policy, or test another evaluator.

--find looks for a TARGET ad that makes EXPR true in the --my ad. It prints that
ad, shrunk, and the exit status is 1. If it finds none the status is 0, which
does not prove that there is none.

--against compares another evaluator with this one on generated expressions.
COMMAND must speak the protocol of "classad eval --batch", in UTC. It is split
at spaces, except inside single quotes, and no shell reads it. Each disagreement
is shrunk and printed, and the exit status is 1 if there are any. Those that
shrink to a deliberate difference from HTCondor are only counted.`,
		Example: `  classad fuzz --my slot.ad --find 'Start && TARGET.RequestMemory > 6000'
  classad fuzz --my both.ad --find '(Old =?= true) != (New =?= true)'
  classad fuzz --my slot.ad --find '!Start' --sample job.ad
  classad fuzz --against 'python3 my_evaluator.py'
  classad fuzz --against ./oracle --seed 7 --count 1000000 --ops eval,match`,
		Args: cobra.NoArgs,
	}
	flags := cmd.Flags()
	flags.StringVar(&f.find, "find", "", "look for a TARGET ad that makes `EXPR` true")
	flags.StringVar(&f.my, "my", "", "with --find, read the MY ad from `FILE`")
	flags.StringVar(&f.sample, "sample", "", "with --find, start from the ad in `FILE` and change little")
	flags.StringVar(&f.against, "against", "", "the other evaluator's `COMMAND`")
	flags.Uint64Var(&f.seed, "seed", 1, "the seed, which fixes what is tried")
	flags.IntVar(&f.count, "count", 0,
		fmt.Sprintf("how many to try (default %d ads or %d cases)", fuzz.DefaultTries, defaultCases))
	flags.IntVar(&f.depth, "depth", 4, "about how many levels an expression has at most")
	flags.IntVar(&f.max, "max", 50, "stop after this many disagreements")
	flags.StringSliceVar(&f.ops, "ops", []string{string(oracle.Eval)},
		"what to ask: any of eval, unparse, refs, flatten and match")
	flags.DurationVar(&f.timeout, "timeout", 10*time.Second, "how long COMMAND may take over one reply")
	flags.BoolVar(&f.known, "known", false, "report the deliberate differences from HTCondor too")
	now := nowFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		given := flags.Changed
		mode, foreign := "against", []string{"my", "sample"}
		if given("find") {
			mode, foreign = "find", []string{"against", "depth", "max", "ops", "timeout", "known"}
		}
		switch i := slices.IndexFunc(foreign, given); {
		case !given(mode):
			return errors.New("fuzz needs --find EXPR to search a policy, or --against COMMAND to test an evaluator")
		case i >= 0:
			return fmt.Errorf("--%s does not go with --%s", foreign[i], mode)
		case given("count") && f.count <= 0:
			return errors.New("--count must be above 0")
		case given("find"):
			return a.findTarget(cmd.Context(), eval.Env{Now: now}, f)
		}
		f.count = cmp.Or(f.count, defaultCases)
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
	printed := map[string]bool{}
	for d, err := range runner.Run(ctx, fuzz.New(f.seed, options).Cases(f.count)) {
		if err != nil {
			return fmt.Errorf("%s: %w", f.against, err)
		}
		if d.Excuse != "" {
			excused[d.Excuse]++
			continue
		}
		if text := d.Case.String(); !printed[text] { // Many cases shrink to the same one.
			printed[text] = true
			if err := a.printDisagreement(d); err != nil {
				return err
			}
		}
		found++
		if found == f.max {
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
	case f.max <= 0 || f.timeout <= 0:
		return options, errors.New("--max and --timeout must be above 0")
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
