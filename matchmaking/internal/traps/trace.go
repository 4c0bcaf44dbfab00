package traps

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/matchmaking/internal/census"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// InTrace returns the traps in all that was evaluated, the attributes that
// references led to included.
func (d *Detector) InTrace(t *eval.Trace, use Use) []Trap {
	s := search{Detector: d, whole: t.Expr, use: use}
	s.checkTrace(t, classad.Expr{})
	s.ads = traced{t}
	s.checkResult()
	if text, isText := t.Value.Text(); isText && use >= Condition && len(s.found) == 0 {
		s.add(QuotedClause, t.Expr, "remove the quotes where it is set",
			"%s is %s, a string and not a boolean, so it is never true", exprs.Show(t.Expr), exprs.Quote(text))
	}
	return s.found
}

func (s *search) checkTrace(t *eval.Trace, parent classad.Expr) {
	if t.Skipped || s.isFull() {
		return
	}
	s.ads = traced{t}
	s.checkPart(t.Expr, parent)
	for _, part := range t.Parts {
		s.checkTrace(part, t.Expr)
	}
}

// traced knows of the ads what one part of a trace saw.
type traced struct{ *eval.Trace }

func (t traced) Has(ref classad.Expr) bool {
	part := t.find(ref)
	return part == nil || part.From != eval.Nowhere
}

func (t traced) Values(x classad.Expr) *census.Values {
	if part := t.find(x); part != nil {
		return census.ValuesOf(part.Value.Expr())
	}
	return census.ValuesOf(x)
}

// find returns the evaluated part that is x, or nil. It does not follow
// references, behind which the same text may mean the other ad.
func (t traced) find(x classad.Expr) *eval.Trace {
	switch {
	case t.Skipped:
		return nil
	case t.Expr.Equal(x):
		return t.Trace
	case exprs.IsReference(t.Expr):
		return nil
	}
	for _, part := range t.Parts {
		if found := (traced{part}).find(x); found != nil {
			return found
		}
	}
	return nil
}
