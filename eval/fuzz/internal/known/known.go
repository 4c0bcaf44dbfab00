// Package known recognises the cases that run into one of the deliberate
// differences from HTCondor, which docs/differences.md lists.
package known

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/eval/oracle"
	"github.com/classads-go/classads/internal/host"
)

// A question is a request, parsed.
type question struct {
	op         oracle.Op
	expr       classad.Expr
	my, target *classad.Ad
}

// parse leaves out what does not parse, since no evaluation gets to see it.
func parse(env eval.Env, request oracle.Request) question {
	parser, q := classad.Parser{Zone: env.Zone}, question{op: request.Op}
	q.expr, _ = parser.ParseExpr(request.Expr)
	if request.My != "" {
		q.my, _ = parser.ParseAd(request.My)
	}
	if request.Target != "" {
		q.target, _ = parser.ParseAd(request.Target)
	}
	return q
}

// Difference returns the name of a difference that the request runs into, or "".
func Difference(env eval.Env, request oracle.Request, ours, theirs oracle.Reply) string {
	switch {
	case strings.Contains(ours.Message, eval.ErrBudget.Error()):
		return "a spent budget"
	case strings.Contains(request.Expr+request.My+request.Target, `absTime("1969-12-31T23:59:59`):
		return "the last second of 1969"
	case earlyYear.MatchString(ours.String()):
		return "printing a year below 1000"
	}
	q, found := parse(env, request), ""
	var made madeLists
	watch(env, q, func(s step) {
		if made.see(s) && found == "" {
			found = copied
		}
		if q.op == oracle.Flatten && found == "" {
			found = flatteningDifference(s)
		}
		for _, d := range differences {
			if found == "" && (d.steps == nil || slices.Contains(d.steps, s.name)) && d.applies(s) {
				found = d.name
			}
		}
	})
	return cmp.Or(found, writtenDifference(env, q, ours, theirs))
}

var earlyYear = regexp.MustCompile(`\b0\d{3}-\d\d-\d\dT`)

func flatteningDifference(s step) string {
	seconds, _ := s.result.RelTime()
	switch {
	case s.expr.Op() == classad.OpCall && isCompound(s.result):
		return flattensCompound
	case seconds != float64(int32(seconds)):
		return "flattening a fraction of a second"
	}
	return ""
}

const listMakers = "split splitUserName splitSlotName argsToList evalInEachContext"

const (
	flattensCompound = "flattening a call that gives a list or an ad"
	copied           = "a list or ad that HTCondor copies"
	endsEvaluation   = "a failed call that ends the evaluation"
)

// madeLists are the lists that were computed rather than written.
type madeLists []classad.Value

// see notes a step, and reports whether it goes through such a list as a list of
// ads, which HTCondor has freed by then.
func (made *madeLists) see(s step) (freed bool) {
	switch s.name {
	case "selection":
		freed = slices.ContainsFunc(*made, s.arg(0).Equal)
	case "evalInEachContext", "countMatches":
		freed = slices.ContainsFunc(*made, host.Of(s.ctx).Shallow(s.expr.Arg(1)).Equal)
	}
	makes := slices.Contains(in(listMakers), s.name) ||
		s.name == "selection" && s.arg(0).Kind() == classad.ListKind
	if makes && s.result.Kind() == classad.ListKind {
		*made = append(*made, s.result)
	}
	return freed
}
