package trial

import (
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/known"
	"github.com/classads-go/classads/matchmaking/lint/internal/expression"
)

var concurrencyLimits = classad.NewName("ConcurrencyLimits")

// Features are what some jobs, slots or knobs ask of the negotiator that is worth a
// trial. The zero Features ask nothing.
type Features struct {
	quota, limit, limitExpression *use
}

// A use is the first sight of a feature.
type use struct {
	at   classad.Position // none for an ad that is not being checked
	ad   *classad.Ad
	name string // of the attribute that a quota reads
}

// Notice records what a sound expression uses. The function at gives the line that
// holds a part of it.
func (f *Features) Notice(env eval.Env, s expression.Subject, at func(part classad.Expr) classad.Position) {
	switch {
	case s.Side == known.JobSide && strings.EqualFold(s.Name, concurrencyLimits.String()):
		if limits, _ := exprs.Text(s.Expr); f.limit == nil && limits != "" {
			f.limit = &use{at: at(s.Expr), ad: s.Ad}
		} else if f.limitExpression == nil && !s.Expr.IsConstant() {
			f.limitExpression = &use{at: at(s.Expr), ad: s.Ad}
		}
	case s.Role == expression.Requirement && f.quota == nil:
		refs, _ := env.References(s.Expr, s.Ad) // with an error there are none
		if i := slices.IndexFunc(refs.External, isUsage); i >= 0 {
			f.quota = &use{at: at(classad.Ref(refs.External[i])), name: refs.External[i].String()}
		}
	}
}

func isUsage(name classad.Name) bool {
	return name.Lower() == "submitteruserresourcesinuse" || name.Lower() == "submittergroupresourcesinuse"
}

// NoticeAds records what some ads use that are not being checked.
func (f *Features) NoticeAds(env eval.Env, side known.Side, ads []*classad.Ad) {
	nowhere := func(classad.Expr) classad.Position { return classad.Position{} }
	for _, name := range []classad.Name{concurrencyLimits, classad.NewName("Requirements")} {
		s := expression.Subject{Name: name.String(), Role: expression.RoleOf(name, side), Side: side}
		for _, ad := range ads {
			if x, ok := ad.Get(name); ok {
				s.Expr, s.Ad = x, ad
				f.Notice(env, s, nowhere)
			}
		}
	}
}
