package fuzz

import (
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/eval/fuzz/internal/known"
)

// KnownDifference returns the name of a deliberate difference from HTCondor that
// the case runs into, or "". It watches env evaluate the case, so a function or
// an operator counts only if it meets values that HTCondor gets wrong. It knows
// the differences that a [Generator] can reach.
func KnownDifference(env eval.Env, d Disagreement) string {
	return known.Difference(env, d.Case.Request(), d.Ours, d.Theirs)
}
