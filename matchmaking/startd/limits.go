package startd

import (
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// The expressions that a startd writes by itself. They are built as trees, so
// that a resource's name from an ad stays a name.

func ofSlot(name string) classad.Expr { return exprs.My.Ref(classad.NewName(name)) }
func ofJob(name string) classad.Expr  { return exprs.Target.Ref(classad.NewName(name)) }

func ifThenElse(condition, then, otherwise classad.Expr) classad.Expr {
	return classad.Call(classad.NewName("ifThenElse"), condition, then, otherwise)
}

// shared builds an expression once for each id, which no knob's value can be.
func (v *View) shared(id string, build func() classad.Expr) classad.Expr {
	id = "\x00" + id
	x, ok := v.exprs[id]
	if !ok {
		x = build()
		v.exprs[id] = x
	}
	return x
}

// request is the consumption of a resource that no knob speaks of.
func (v *View) request(resource string) classad.Expr {
	return v.shared("request "+resource, func() classad.Expr {
		request := ofJob("Request" + resource)
		return ifThenElse(classad.Binary(classad.OpIs, request, classad.Expr{}), classad.Int(0).Expr(), request)
	})
}

// limits is WithinResourceLimits for a slot with a consumption policy or without.
func (v *View) limits(resources []string, consumption bool) classad.Expr {
	return v.shared(fmt.Sprint(consumption, " ", strings.Join(resources, " ")), func() classad.Expr {
		clauses := requestsFit(resources)
		if consumption {
			clauses = consumptionFits(resources)
		}
		return exprs.Join(classad.OpAnd, clauses).WithParens(1)
	})
}

func requestsFit(resources []string) []classad.Expr {
	var clauses []classad.Expr
	for i, resource := range resources {
		have, request := ofSlot(resource), ofJob("Request"+resource)
		if i < standardResources {
			clauses = append(clauses,
				classad.Binary(classad.OpGt, have, classad.Int(0).Expr()),
				classad.Binary(classad.OpLe, request, have))
		} else {
			clauses = append(clauses, classad.Binary(classad.OpOr,
				classad.Binary(classad.OpIs, request, classad.Expr{}),
				classad.Binary(classad.OpGe, have, request)))
		}
	}
	return clauses
}

func consumptionFits(resources []string) []classad.Expr {
	var clauses []classad.Expr
	for _, resource := range slices.SortedFunc(slices.Values(resources), compareFolded) {
		have := ofSlot(resource)
		clauses = append(clauses, ifThenElse(
			classad.Binary(classad.OpIsnt, ofJob("_cp_orig_Request"+resource), classad.Expr{}),
			classad.Binary(classad.OpLe, ofJob("Request"+resource), have),
			classad.Binary(classad.OpLe, ofSlot("Consumption"+resource), have)))
	}
	return clauses
}
