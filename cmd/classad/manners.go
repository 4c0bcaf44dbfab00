package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/classads-go/classads/classad"
)

// addManners gives every subcommand help that fits 80 columns, a pointer to it
// after bad usage, and completion.
func addManners(root *cobra.Command) {
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".FlagUsages", ".FlagUsagesWrapped 80"))
	root.SetFlagErrorFunc(flagError)
	for _, cmd := range root.Commands() {
		cmd.DisableFlagsInUseLine = true
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if _, has := cmd.GetFlagCompletionFunc(flag.Name); !has {
				// This fails only for a flag that is missing or has a completion.
				_ = cmd.RegisterFlagCompletionFunc(flag.Name, completion(flag))
			}
		})
	}
}

func flagError(cmd *cobra.Command, err error) error {
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		number, isNumber := errors.AsType[*strconv.NumError](err)
		_, isSyntax := errors.AsType[*classad.SyntaxError](err)
		switch name := bad.GetFlag().Name; {
		case isNumber && number.Func != "ParseBool":
			err = fmt.Errorf("--%s takes a number, not %q", name, bad.GetValue())
		case isSyntax:
			return fmt.Errorf("--%s '%.60s': %w", name, bad.GetValue(), bad.Unwrap())
		case name == autoformatLetters:
			return fmt.Errorf("--af:%.60s: %w", bad.GetValue(), bad.Unwrap())
		}
	}
	// HTCondor's own tools take long options after one dash.
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		name, _, _ := strings.Cut(unknown.GetSpecifiedShortnames(), "=")
		if cmd.Flags().Lookup(name) != nil {
			return fmt.Errorf("-%s needs two dashes: --%[1]s", name)
		}
		if len(name) > 1 {
			err = fmt.Errorf("unknown flag: -%s", name)
		}
	}
	return usageError(cmd, err)
}

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
}

// completion goes by the name that the flag's usage gives to its value.
func completion(flag *pflag.Flag) cobra.CompletionFunc {
	switch value, _ := pflag.UnquoteUsage(flag); value {
	case "FILE", "DIR":
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	case "FORMAT":
		return oneOf("long", "new", "json", "jsonl", "xml")
	case "DAEMON":
		return oneOf("NEGOTIATOR", "SCHEDD", "STARTD", "SUBMIT", "TOOL")
	}
	return cobra.NoFileCompletions
}

func oneOf(choices ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
}

// exactArgs is [cobra.ExactArgs] with a message that says what is wanted.
func exactArgs(n int, wanted string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) > n:
			return usageError(cmd, fmt.Errorf("unexpected %q: %s takes %s", args[n], cmd.Name(), wanted))
		case len(args) < n:
			return usageError(cmd, fmt.Errorf("%s takes %s", cmd.Name(), wanted))
		}
		return nil
	}
}
