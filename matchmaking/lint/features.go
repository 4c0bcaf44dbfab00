package lint

import (
	"slices"

	"github.com/classads-go/classads/classad"
)

var (
	concurrencyLimits = classad.NewName("ConcurrencyLimits")
	usageQuota        = classad.NewName("SubmitterUserResourcesInUse")
	groupUsageQuota   = classad.NewName("SubmitterGroupResourcesInUse")
	requirements      = classad.NewName("Requirements")
)

// A feature is the first use of something that is worth a trial.
type feature struct {
	found bool
	at    classad.Position // none for an ad that is not being checked
	ad    *classad.Ad
	name  string
}

// features are what the jobs, the slots or a configuration ask of the negotiator.
type features struct {
	quota, limit, limitExpression feature
}

// notice records what a subject uses, unless it has mistakes of its own.
func (f *features) notice(s *subject, at classad.Position) {
	found := feature{found: true, at: at, ad: s.ad}
	switch {
	case len(s.notes) > 0:
	case s.side == jobSide && classad.NewName(s.name).Equal(concurrencyLimits):
		if limits, isString := text(s.expr); !f.limit.found && isString && limits != "" {
			f.limit = found
		} else if !f.limitExpression.found && !s.expr.IsConstant() {
			f.limitExpression = found
		}
	case s.role == requirement && !f.quota.found:
		refs, _ := s.in.Env.References(s.expr, s.ad) // with an error there are none
		if i := slices.IndexFunc(refs.External, func(name classad.Name) bool { return name.Equal(usageQuota) || name.Equal(groupUsageQuota) }); i >= 0 {
			f.quota, f.quota.name = found, refs.External[i].String()
		}
	}
}

// noticePool looks through the ads that are not being checked.
func (l *linter) noticePool() {
	for of, ads := range [...][]*classad.Ad{jobSide: l.in.Jobs, slotSide: l.in.Slots} {
		for _, ad := range ads {
			for _, name := range []classad.Name{concurrencyLimits, requirements} {
				if x, ok := ad.Get(name); ok && !l.stopped() {
					s := subject{linter: l, name: name.String(), expr: x, role: roleOfAttribute(name, side(of)), side: side(of), ad: ad}
					l.features.notice(&s, classad.Position{})
				}
			}
		}
	}
}
