package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
)

func (a *app) queryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "query FILE...",
		Short: "Select ads from files, and print them or convert them",
		Long: `Print the ads that satisfy every --constraint: whole, in any --format, or as
chosen values. Files may be in any format and compressed with gzip; - is
standard input. Ads are printed as they are read, so a bad record ends the
output part way, with status 2.

The options of condor_status work with one dash or two: -constraint, -af,
-attributes, -format FMT EXPR, -sort, -limit, -long, -json and -xml. As there,
a backslash in a string is an ordinary character.

Letters may follow --af, as in --af:hj:
  h  headings and aligned columns    t  tabs between values
  j  the job's id first              ,  commas between values
  l  Name = before each value        n  a line for each value
  V  strings in quotes               g  a blank line before each ad
  r  as written, not evaluated`,
		Example: `  classad query slots.ads --constraint 'Cpus >= 4' --af Name 'Memory / 1024'
  classad query slots.ads -sort Memory -af:h Name State Memory
  condor_q -long | classad query - --constraint 'JobStatus == 1' --format json
  classad query history.xml.gz --format long`,
	}
	q := &query{app: a, attributes: map[classad.NameKey]bool{}}
	flags := cmd.Flags()
	flags.Func("constraint", "keep only the ads in which `EXPR` is true", q.addConstraint)
	flags.Func("af", "print the values of `EXPR...`: all the words up to the next flag", q.table.addAutoformat)
	flags.Func(autoformatLetters, "", q.table.setLetters)
	flags.Lookup(autoformatLetters).Hidden = true
	flags.Func("printf", "print a value by a format such as '%-8s', given as `FMT EXPR`", q.table.addPrintfWord)
	flags.Func("attributes", "print only the attributes in `NAMES`, parted by commas", q.addAttributes)
	flags.Func("sort", "order the ads by `EXPR`; repeat it to break ties", q.addSortKey)
	flags.IntVar(&q.limit, "limit", 0, "stop reading once `N` ads have been kept")
	flags.BoolVar(&q.skipBad, "skip-bad", false, "warn of each bad record and go on, instead of stopping")
	format := flags.String("format", "long", "print ads in `FORMAT`: long, new, json, jsonl or xml")
	q.env.Now = nowFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, paths []string) (err error) {
		switch {
		case len(paths) == 0:
			return errors.New("query needs a FILE, or - for standard input; name it before --af")
		case len(q.table.columns) > 0 && (flags.Changed("format") || len(q.attributes) > 0):
			return errors.New("--af and --printf print values, while --format and --attributes print ads: choose one")
		case q.limit < 0:
			return errors.New("--limit cannot be negative")
		case q.table.printfFormat != nil:
			return errors.New("--printf takes a format and then an expression")
		}
		q.format, err = classad.ParseFormat(*format)
		if err != nil {
			return err
		}
		return q.run(cmd.Context(), paths)
	}
	return cmd
}

// A query is one run of the command.
type query struct {
	app        *app
	env        eval.Env
	constraint *constraint // nil keeps every ad
	table      table
	attributes map[classad.NameKey]bool
	format     classad.Format
	sortKeys   []classad.Expr
	limit      int
	skipBad    bool

	evaluator *eval.Evaluator
	output    adOutput
	unsorted  []sortedAd
	kept      int
	cutShort  int // evaluations
	skipped   int // records
}

// A placedAd is an ad, and where it was read.
type placedAd struct {
	*classad.Ad
	position classad.Position
}

// An adOutput prints the ads that a query keeps.
type adOutput interface {
	print(placedAd) error
	// flush passes on what can be printed already.
	flush() error
	// close ends an answer that is whole.
	close() error
}

// parseOption parses an expression as HTCondor's tools read their options.
func parseOption(text string) (classad.Expr, error) {
	return classad.Parser{OldSyntax: true}.ParseExpr(text)
}

func (q *query) run(ctx context.Context, paths []string) error {
	q.evaluator = q.env.NewEvaluator()
	if len(q.table.columns) > 0 {
		q.table.begin(q.app, q.evaluate)
		q.output = &q.table
	} else {
		q.output = newWholeAds(q.app, q.format, q.attributes)
	}
	for _, path := range paths {
		if err := q.searchFile(ctx, path); err != nil {
			// JSON and XML stay unclosed, so that they cannot pass for a whole answer.
			return cmp.Or(err, q.output.flush())
		}
	}
	if err := cmp.Or(q.printSorted(), q.output.close()); err != nil {
		return err
	}
	// The answer comes before the notes about it.
	if err := q.app.stdout.Flush(); err != nil {
		return err
	}
	q.printNotes()
	return nil
}

func (q *query) isFull() bool { return q.limit > 0 && q.kept >= q.limit }

func (q *query) searchFile(ctx context.Context, path string) error {
	source, name, err := q.app.open(path)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	var input io.Reader = source
	if path == "-" {
		input = promptReader{source, q}
	}
	r := q.app.newReader(input, name)
	if q.skipBad {
		r.Skip = q.skip
	}
	for !q.isFull() {
		ad, err := r.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if err := q.consider(placedAd{ad, r.Position()}); err != nil {
			return err
		}
	}
	return nil
}

// A promptReader prints what a query has found before it waits for more input.
type promptReader struct {
	source io.Reader
	query  *query
}

func (r promptReader) Read(p []byte) (int, error) {
	// A failed write is kept by the writer, and ends the query at the next ad.
	_ = cmp.Or(r.query.output.flush(), r.query.app.stdout.Flush())
	return r.source.Read(p)
}

func (q *query) consider(ad placedAd) error {
	if c := q.constraint; c != nil && !c.record(q.evaluate(c.expr, ad), ad.Ad) {
		return nil
	}
	q.kept++
	if len(q.sortKeys) > 0 {
		q.holdForSorting(ad)
		return nil
	}
	return q.print(ad)
}

func (q *query) print(ad placedAd) error {
	if err := q.output.print(ad); err != nil {
		return fmt.Errorf("%v: %w", ad.position, err)
	}
	return nil
}

const maxQueryWarnings = 20

func (q *query) evaluate(x classad.Expr, ad placedAd) classad.Value {
	v, err := q.evaluator.Eval(x, ad.Ad, nil)
	if err != nil {
		q.cutShort++
		if q.cutShort <= maxQueryWarnings {
			q.app.warn(classad.Warning{Position: ad.position, Message: fmt.Sprintf("%.60s: %v", x, err)})
		}
	}
	return v
}

func (q *query) skip(bad *classad.SyntaxError) bool {
	q.skipped++
	if q.skipped <= maxQueryWarnings {
		q.app.warn(fmt.Sprintf("%v; the record is left out", bad))
	}
	return true
}

func (q *query) printNotes() {
	if more := q.cutShort - maxQueryWarnings; more > 0 {
		q.app.warn(fmt.Sprintf("%d more evaluations were cut short", more))
	}
	if more := q.skipped - maxQueryWarnings; more > 0 {
		q.app.warn(fmt.Sprintf("%d more bad records were left out", more))
	}
	if len(q.sortKeys) > 0 && q.isFull() {
		q.app.warn("as in condor_status, --limit applies before --sort; for the first ads in order, use | head instead")
	}
	if q.constraint != nil && q.kept == 0 {
		if hint := q.constraint.hint(); hint != "" {
			q.app.warn(hint)
		}
	}
}
