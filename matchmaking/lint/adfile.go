package lint

import (
	"context"
	"slices"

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
	latest := map[classad.NameKey]*verdict{}
	for _, ad := range file.ads {
		if r.Stopped() {
			return
		}
		for _, attr := range ad.attrs {
			at := classad.Position{File: ad.at.File, Line: attr.line}
			v := latest[attr.name.Key()]
			if v == nil || !v.appliesTo(ad) {
				v = judge(r, pool, ad, attr.name, at)
				latest[attr.name.Key()] = v
			}
			for _, n := range v.notes {
				r.Tally(at, n.Rule, n.Cause, n.Fix)
			}
		}
		if ad.side == known.SlotSide {
			strands.Check(r, ad.Ad, ad.at)
		}
	}
}

// A verdict is the mistakes in one attribute of an ad. Neighbours in a file are
// mostly alike, so it serves for the next ads that have the same basis.
type verdict struct {
	notes []expression.Note
	ad    placedAd
	basis []classad.Name // all that the rules can have read of the ad; nil if unknown
}

func (v *verdict) appliesTo(ad placedAd) bool {
	return v.basis != nil && ad.side == v.ad.side && !slices.ContainsFunc(v.basis, func(name classad.Name) bool {
		was, had := v.ad.Get(name)
		is, has := ad.Get(name)
		return had != has || !is.Identical(was)
	})
}

// basisOf returns the attributes that lead from the given ones, at any depth, or nil
// if that cannot be told.
func basisOf(ad *classad.Ad, names ...classad.Name) []classad.Name {
	const most = 200
	for done := 0; done != len(names); done++ {
		x, _ := ad.Get(names[done])
		for part := range x.Walk() {
			if exprs.IsCall(part, "eval") || part.Op() == classad.OpIndex || len(names) > most {
				return nil
			}
			if name := part.Name(); name.String() != "" && !slices.ContainsFunc(names, name.Equal) {
				names = append(names, name)
			}
		}
	}
	return names
}

var jobStatus = classad.NewName("JobStatus")

func judge(r *report.Report, pool *trial.Pool, ad placedAd, name classad.Name, at classad.Position) *verdict {
	x, _ := ad.Get(name)
	subject := expression.Subject{
		Name: words.Clip(name.String()), Expr: x, Role: expression.RoleOf(name, ad.side), Side: ad.side, Ad: ad.Ad,
	}
	meant := pool.MeantSetting(name)
	if meant != "" && ad.side == known.JobSide && !exprs.Has(ad.Ad, classad.NewName(meant)) {
		cause := subject.Name + ": HTCondor does not read this attribute, and the job has no " + meant
		return &verdict{notes: []expression.Note{{Rule: report.MisspeltAttribute, Cause: cause, Fix: "write " + meant}}}
	}
	v := &verdict{notes: pool.Check(subject), ad: ad}
	if meant == "" {
		v.basis = basisOf(ad.Ad, name, jobStatus)
	}
	for i := range v.notes {
		v.notes[i].Cause = subject.Name + ": " + v.notes[i].Cause
	}
	switch len(v.notes) {
	case 0:
		pool.Features.Notice(pool.Env, subject, func(classad.Expr) classad.Position { return at })
	case expression.MaxNotes:
		r.Skip(classad.Position{File: at.File}, "%s, past its first %d mistakes", subject.Name, len(v.notes))
	}
	return v
}
