package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/internal/terminal"
)

func (a *app) queryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "query FILE...",
		Short: "Select ads from files, and print them or convert them",
		Long: `Print the ads that satisfy every --constraint: whole, in any --format, or as a
line of values for each ad, like condor_status -af. Files may be in any format
and compressed with gzip; - is standard input. If a file is bad, nothing is
printed.

As with condor_status, a backslash in a string is an ordinary character.`,
		Example: `  classad query slots.ads --constraint 'Cpus >= 4' --af Name 'Memory / 1024'
  condor_q -long | classad query - --constraint 'JobStatus == 1' --format json
  classad query history.xml.gz --format long`,
	}
	flags := cmd.Flags()
	constraints := flags.StringArray("constraint", nil, "keep only the ads in which `EXPR` is true")
	columns := flags.StringArray("af", nil, "print the values of `EXPR...`, which are all the words up to the next flag")
	format := flags.String("format", "long", "print ads in `FORMAT`: long, new, json, jsonl or xml")
	env := eval.Env{Now: nowFlag(cmd)}

	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if len(paths) == 0 {
			return errors.New("query needs a FILE, or - for standard input; name it before --af")
		}
		if flags.Changed("af") && flags.Changed("format") {
			return errors.New("--af prints values and --format prints whole ads: choose one")
		}
		q := &query{app: a, evaluator: env.NewEvaluator()}
		if err := q.prepare(*constraints, *columns, *format); err != nil {
			return err
		}
		return q.run(cmd.Context(), paths)
	}
	return cmd
}

// spreadAutoformat rewrites query's --af a b as --af=a --af=b.
func spreadAutoformat(args []string) []string {
	if len(args) == 0 || args[0] != "query" {
		return args
	}
	var spread []string
	inList := false
	for i, arg := range args {
		switch {
		case arg == "--":
			return append(spread, args[i:]...)
		case arg == "--af" || arg == "-af":
			if inList = true; i+1 < len(args) && !endsAutoformat(args[i+1]) {
				continue
			}
			arg = "--af="
		case endsAutoformat(arg):
			inList = strings.HasPrefix(arg, "--af=")
		case inList:
			arg = "--af=" + arg
		}
		spread = append(spread, arg)
	}
	return spread
}

// endsAutoformat reports whether arg is a flag or standard input, and not an
// expression such as -Rank.
func endsAutoformat(arg string) bool {
	return strings.HasPrefix(arg, "--") || arg == "-" || arg == "-h"
}

// A query is one run of the command. It holds its answer back until every file
// has been read, so that bad input gives no answer and not part of one.
type query struct {
	app         *app
	evaluator   *eval.Evaluator
	constraints []classad.Expr
	columns     []classad.Expr

	answer   heldOutput
	writer   *classad.Writer // if there are no columns
	row      []byte
	cutShort int // evaluations
}

func (q *query) prepare(constraints, columns []string, formatName string) error {
	format, formatErr := classad.ParseFormat(formatName)
	if len(columns) == 0 {
		q.writer = classad.NewWriter(&q.answer, format)
	}
	var constraintErr, columnErr error
	q.constraints, constraintErr = parseFlagExpressions("--constraint", constraints)
	q.columns, columnErr = parseFlagExpressions("--af", columns)
	return cmp.Or(formatErr, constraintErr, columnErr)
}

func parseFlagExpressions(flag string, texts []string) (exprs []classad.Expr, _ error) {
	for _, text := range texts {
		x, err := classad.Parser{OldSyntax: true}.ParseExpr(text)
		if err != nil {
			return nil, fmt.Errorf("%s '%.60s': %w", flag, text, err)
		}
		exprs = append(exprs, x)
	}
	return exprs, nil
}

func (q *query) run(ctx context.Context, paths []string) error {
	for _, path := range paths {
		if err := q.app.withReader(path, func(r *classad.Reader) error { return q.search(ctx, r) }); err != nil {
			return err
		}
	}
	if q.writer != nil {
		if err := q.writer.Close(); err != nil {
			return err
		}
	}
	if q.cutShort > maxQueryWarnings {
		q.app.warn(fmt.Sprintf("%d more evaluations were cut short", q.cutShort-maxQueryWarnings))
	}
	for _, piece := range q.answer {
		if q.app.page.Terminal {
			piece = []byte(terminal.Escape(string(piece)))
		}
		q.app.stdout.Write(piece)
	}
	return nil
}

func (q *query) search(ctx context.Context, r *classad.Reader) error {
	for ad, err := range r.All() {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		switch {
		case !q.selects(r, ad):
		case q.writer != nil:
			err = q.writer.Write(ad)
		default:
			err = q.printRow(r, ad)
		}
		if err != nil {
			return fmt.Errorf("%v: %w", r.Position(), err)
		}
	}
	return nil
}

func (q *query) selects(r *classad.Reader, ad *classad.Ad) bool {
	for _, constraint := range q.constraints {
		if !q.evaluate(r, constraint, ad).IsTrue() {
			return false
		}
	}
	return true
}

const maxQueryWarnings = 20

func (q *query) evaluate(r *classad.Reader, x classad.Expr, ad *classad.Ad) classad.Value {
	v, err := q.evaluator.Eval(x, ad, nil)
	if err != nil {
		if q.cutShort++; q.cutShort <= maxQueryWarnings {
			q.app.warn(classad.Warning{Position: r.Position(), Message: fmt.Sprintf("%.60s: %v", x, err)})
		}
	}
	return v
}

func (q *query) printRow(r *classad.Reader, ad *classad.Ad) (err error) {
	printer := classad.Printer{HTCondor: true, OldSyntax: true, MaxBytes: eval.DefaultMaxBytes}
	q.row = q.row[:0]
	for i, column := range q.columns {
		if i > 0 {
			q.row = append(q.row, ' ')
		}
		v, ok := writtenValue(column, ad)
		if !ok {
			v = q.evaluate(r, column, ad)
		}
		if text, ok := v.Text(); ok {
			q.row = append(q.row, text...)
		} else if q.row, err = printer.Append(q.row, v.Expr()); err != nil {
			return err
		}
	}
	// No string may forge a row, or drive the terminal at the end of a pipe.
	if bytes.ContainsFunc(q.row, func(r rune) bool { return r != '\t' && unicode.IsControl(r) }) {
		q.row = []byte(strings.ReplaceAll(terminal.Escape(string(q.row)), "\n", `\012`))
	}
	q.row = append(q.row, '\n')
	_, err = q.answer.Write(q.row)
	return err
}

// writtenValue returns the attribute that column names, if it needs no
// evaluating. Like condor_status, it leaves the inside of a list or an ad as written.
func writtenValue(column classad.Expr, ad *classad.Ad) (v classad.Value, ok bool) {
	if column.Op() != classad.OpRef {
		return v, false
	}
	x, found := ad.Get(column.Name())
	v, ok = x.Value()
	return v, found && ok
}

// heldOutput keeps what is written to it, in pieces that never split a write.
type heldOutput [][]byte

func (h *heldOutput) Write(p []byte) (int, error) {
	const pieceSize = 64 << 10
	if n := len(*h); n == 0 || len((*h)[n-1])+len(p) > pieceSize {
		*h = append(*h, make([]byte, 0, max(len(p), pieceSize)))
	}
	last := &(*h)[len(*h)-1]
	*last = append(*last, p...)
	return len(p), nil
}
