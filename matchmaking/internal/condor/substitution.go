package condor

import (
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/deal"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
)

// A substituter finds the $$() that a slot cannot fill in. The schedd holds a job that has
// one when it is about to claim the slot (dollarDollarExpand in qmgmt.cpp).
type substituter struct {
	table *deal.Table

	// plain has expressions with no $$( in them, by hash, since jobs share most of theirs.
	plain map[uint32]classad.Expr
}

const substitutionStart = "$$("

// missing returns the first substitution in a job that fails on a slot, or "".
func (su *substituter) missing(job *classad.Ad, s *inventory.Slot) string {
	for _, x := range job.All() {
		for _, text := range su.textsOf(x) {
			if failed := su.missingIn(text, job, s); failed != "" {
				return failed
			}
		}
	}
	return ""
}

// textsOf returns the strings in an expression that have a substitution.
func (su *substituter) textsOf(x classad.Expr) []string {
	if x.Op() == classad.OpLiteral {
		if text, _ := exprs.Text(x); !strings.Contains(text, substitutionStart) {
			return nil
		}
	} else if su.plain[x.Hash()].Identical(x) {
		return nil
	}
	var texts []string
	for part := range x.Walk() {
		if text, _ := exprs.Text(part); strings.Contains(text, substitutionStart) {
			texts = append(texts, text)
		}
	}
	const most = 1 << 12 // jobs may each have an expression of their own
	if su.plain == nil || len(su.plain) >= most {
		su.plain = map[uint32]classad.Expr{}
	}
	if len(texts) == 0 {
		su.plain[x.Hash()] = x
	}
	return texts
}

func (su *substituter) missingIn(text string, job *classad.Ad, s *inventory.Slot) string {
	for {
		_, rest, _ := strings.Cut(text, substitutionStart)
		end, fills := ")", su.hasAttribute
		if strings.HasPrefix(rest, "[") {
			end, fills = "])", su.givesText
		}
		body, after, closed := strings.Cut(rest, end)
		if !closed {
			return ""
		}
		if !fills(body, job, s) {
			return substitutionStart + body + end
		}
		text = after
	}
}

// hasAttribute tests the body of $$(NAME) or $$(NAME:default).
func (su *substituter) hasAttribute(body string, _ *classad.Ad, s *inventory.Slot) bool {
	text, _, hasDefault := strings.Cut(body, ":")
	if strings.Contains(text, ".") {
		return false
	}
	name := classad.NewName(text)
	if hasDefault || strings.EqualFold(text, "DOLLARDOLLAR") || exprs.Has(s.Base(), name) {
		return true
	}
	return exprs.Has(su.table.Inventory.WholeAd(s), name)
}

// givesText tests the body of $$([expression]), which still has its opening bracket.
func (su *substituter) givesText(body string, job *classad.Ad, s *inventory.Slot) bool {
	x, err := classad.Parser{OldSyntax: true}.ParseExpr("string(" + body[1:] + ")")
	if err != nil {
		return false
	}
	fields := su.table.Evaluator.Fields(job)
	return fields.Eval(x, su.table.Inventory.WholeAd(s)).Kind() == classad.StringKind
}
