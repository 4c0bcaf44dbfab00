package main

import (
	"bufio"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/eval/oracle"
	"github.com/classads-go/classads/internal/terminal"
	"github.com/classads-go/classads/matchmaking/explain"
)

type evalOptions struct {
	my, target         string
	batch, trace, json bool
}

func (a *app) evalCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval EXPR",
		Short: "Evaluate an expression",
		Long: `Evaluate an expression as if it were an attribute of the --my ad, and print its
value. A name that --my lacks is sought in --target. Each file holds one ad, in
any format; - is standard input.`,
		Example: `  classad eval 'quantize(3000, 5371)'
  classad eval 'Memory >= TARGET.RequestMemory' --my slot.ad --target job.ad
  classad eval Start --my slot.ad --target job.ad --trace
  echo '{"expr":"a + 1","my":"[a = 2]"}' | classad eval --batch`,
		DisableFlagParsing: true, // see parseAroundExpression
	}
	var o evalOptions
	flags := cmd.Flags()
	flags.StringVar(&o.my, "my", "", "read the MY ad from `FILE`")
	flags.StringVar(&o.target, "target", "", "read the TARGET ad from `FILE`")
	flags.BoolVar(&o.trace, "trace", false, "show the value of each part, following references")
	flags.BoolVar(&o.json, "json", false, "print JSON")
	flags.BoolVar(&o.batch, "batch", false, "answer JSON requests from standard input, one a line")
	env := eval.Env{Now: nowFlag(cmd)}

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		args, err := parseAroundExpression(cmd, args)
		switch {
		case err != nil:
			return err
		case flags.Changed("help"):
			return cmd.Help()
		case o.batch && (len(args) > 0 || o.my != "" || o.target != "" || o.trace):
			return errors.New("--batch takes its expressions and ads from standard input alone")
		case o.batch:
			return oracle.Serve(cmd.Context(), env, a.stdin, flushingWriter{a.stdout})
		case len(args) != 1:
			return fmt.Errorf("eval takes one expression, in quotes, and was given %d", len(args))
		}
		return a.evaluate(env, args[0], o)
	}
	return cmd
}

// parseAroundExpression parses cmd's flags and returns the other words. One that
// starts with a single minus sign, such as -x, is an expression and not a flag.
func parseAroundExpression(cmd *cobra.Command, args []string) ([]string, error) {
	var negative, rest []string
	for i, arg := range args {
		isValue := i > 0 && slices.Contains([]string{"--my", "--target", "--now"}, args[i-1])
		if strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "--") && arg != "-h" && !isValue {
			negative = append(negative, arg)
		} else {
			rest = append(rest, arg)
		}
	}
	err := cmd.Flags().Parse(rest)
	return append(negative, cmd.Flags().Args()...), err
}

func (a *app) evaluate(env eval.Env, text string, o evalOptions) error {
	x, err := classad.ParseExpr(text)
	if err != nil {
		return fmt.Errorf("expression: %w", err)
	}
	my, err := a.readOneAd(o.my)
	if err != nil {
		return err
	}
	target, err := a.readOneAd(o.target)
	if err != nil {
		return err
	}
	trace := new(eval.Trace)
	if o.trace {
		trace, err = env.Trace(x, my, target)
	} else {
		trace.Value, err = env.Eval(x, my, target)
	}
	if err != nil {
		a.warn(err)
	}
	if o.trace || trace.Value.Kind() <= classad.ErrorKind {
		defer a.sayHints(explain.Expr(env, x, my, target))
	}
	if o.json {
		return a.printEvalJSON(trace, o.trace)
	}
	fmt.Fprintln(a.stdout, terminal.Escape(trace.Value.String()))
	if o.trace {
		fmt.Fprintln(a.stdout)
		a.printTrace(trace, 0)
	}
	return nil
}

// sayHints follows a result with why it is undefined or error, or may not be what was meant.
func (a *app) sayHints(d *explain.Diagnosis) {
	_ = a.stdout.Flush() // the result comes first; run reports a failed write
	for _, hint := range d.Hints {
		switch hint.Kind {
		case explain.CutShort: // a warning has said so
		case explain.MissingAttribute, explain.Misspelt, explain.WrongAd, explain.NoTarget, explain.Unquoted,
			explain.BadCall, explain.BadOperands:
			a.say("%s because %v", d.Value, hint)
		default:
			a.say("note: %v", hint)
		}
	}
}

// readOneAd returns nil for no path.
func (a *app) readOneAd(path string) (*classad.Ad, error) {
	if path == "" {
		return nil, nil
	}
	ads, err := a.readAds(path)
	if err != nil {
		return nil, err
	}
	if len(ads) != 1 {
		return nil, fmt.Errorf("%s: holds %d ads, and one is needed; classad query picks among many", path, len(ads))
	}
	return ads[0], nil
}

// A flushingWriter passes each write straight on.
type flushingWriter struct{ out *bufio.Writer }

func (f flushingWriter) Write(p []byte) (int, error) {
	n, _ := f.out.Write(p) // Flush reports the error
	return n, f.out.Flush()
}
