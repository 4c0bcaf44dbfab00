package lint

import (
	"context"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/known"
	"github.com/classads-go/classads/matchmaking/lint/internal/expression"
	"github.com/classads-go/classads/matchmaking/lint/internal/report"
	"github.com/classads-go/classads/matchmaking/lint/internal/trial"
)

// An AdFile is the ads of one file, and the lines that findings may need.
type AdFile struct {
	ads    []placedAd
	faults []Finding // what the reader said
}

type placedAd struct {
	*classad.Ad
	side  known.Side
	at    classad.Position
	attrs []placedAttr // those that a rule could be about
}

type placedAttr struct {
	name classad.Name
	line int
}

// ReadAdFile reads all of r, and takes over its Warn. Text that does not parse
// ends the file, and is a finding of [Check]; any other failure is an error.
func ReadAdFile(ctx context.Context, r *classad.Reader) (*AdFile, error) {
	file := &AdFile{}
	r.Warn = func(w classad.Warning) {
		const fix = "set each attribute once in an ad, and put blank lines only between ads"
		file.faults = append(file.faults, Finding{w.Position, Rule(report.MisreadLine), w.Message, fix, 1})
	}
	for ad, err := range r.All() {
		if f, ok := FromError(err); ok {
			file.faults = append(file.faults, f)
			break
		}
		if err == nil {
			err = ctx.Err()
		}
		if err != nil {
			return nil, err
		}
		placed := placedAd{Ad: ad, side: expression.SideOf(ad), at: r.Position()}
		for name, x := range ad.All() {
			if isWorthChecking(name, x, placed.side) {
				placed.attrs = append(placed.attrs, placedAttr{name, r.AttrPosition(name).Line})
			}
		}
		file.ads = append(file.ads, placed)
	}
	return file, nil
}

// isWorthChecking reports whether any rule could be about an attribute.
func isWorthChecking(name classad.Name, x classad.Expr, side known.Side) bool {
	text, _ := exprs.Text(x)
	_, isQuotedTwice := expression.QuotedTwice(name.String(), text)
	return !x.IsConstant() || isQuotedTwice || expression.RoleOf(name, side) != expression.Data ||
		side == known.JobSide && expression.MisspellsSetting(name)
}

// positionOf returns the line of an attribute that is worth checking, or no position.
func (ad placedAd) positionOf(name classad.Name) classad.Position {
	for _, attr := range ad.attrs {
		if attr.name.Equal(name) {
			return classad.Position{File: ad.at.File, Line: attr.line}
		}
	}
	return classad.Position{}
}

func (file *AdFile) check(r *report.Report, pool *trial.Pool) {
	for _, f := range file.faults {
		r.Tally(f.Position, report.Rule(f.Rule), f.Cause, f.Fix)
	}
	strands := trial.StrandFinder{Pool: pool}
	for _, ad := range file.ads {
		if r.Stopped() {
			return
		}
		for _, attr := range ad.attrs {
			checkAttribute(r, pool, ad, attr.name, classad.Position{File: ad.at.File, Line: attr.line})
		}
		if ad.side == known.SlotSide {
			strands.Check(r, ad.Ad, ad.at)
		}
	}
}

func checkAttribute(r *report.Report, pool *trial.Pool, ad placedAd, name classad.Name, at classad.Position) {
	x, _ := ad.Get(name)
	subject := expression.Subject{
		Name: words.Clip(name.String()), Expr: x, Role: expression.RoleOf(name, ad.side), Side: ad.side, Ad: ad.Ad,
	}
	meant := pool.MeantSetting(name)
	if meant != "" && ad.side == known.JobSide && !exprs.Has(ad.Ad, classad.NewName(meant)) {
		r.Tally(at, report.MisspeltAttribute,
			subject.Name+": HTCondor does not read this attribute, and the job has no "+meant, "write "+meant)
		return
	}
	notes := pool.Check(subject)
	for _, n := range notes {
		r.Tally(at, n.Rule, subject.Name+": "+n.Cause, n.Fix)
	}
	switch len(notes) {
	case 0:
		pool.Features.Notice(pool.Env, subject, func(classad.Expr) classad.Position { return at })
	case expression.MaxNotes:
		r.Skip(classad.Position{File: at.File}, "%s, past its first %d mistakes", subject.Name, len(notes))
	}
}
