package traps

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// falseKeywords are other languages' words, with the ClassAd values for them.
var falseKeywords = classad.MustParse(`[
	null = undefined; nil = undefined; none = undefined; undef = undefined;
	yes = true; on = true; no = false; off = false;
]`)

// checkName finds a reference that was meant as a keyword or a string.
func (s *search) checkName(ref, parent classad.Expr) {
	keyword, isKeyword := falseKeywords.Get(ref.Name())
	if exprs.ScopeOf(ref) != exprs.Either || !isKeyword && !exprs.IsQuoted(ref) || s.ads.Has(ref) {
		return
	}
	name := words.Clip(ref.Name().String())
	switch {
	case !exprs.IsQuoted(ref):
		s.mend(NotAKeyword, ref, keyword, "write "+keyword.String(),
			"%s is not a keyword but a reference to an attribute, which no ad has", name)
	case parent.Op() != classad.OpSelect && (!needsQuotes(ref.Name()) || !isTested(parent)):
		s.mend(SingleQuotes, ref, classad.String(ref.Name().String()).Expr(), "use double quotes: "+exprs.Quote(name),
			"single quotes name an attribute, and no ad has '%s', so it is undefined", name)
	}
}

// needsQuotes reports whether an attribute's name cannot be written bare.
func needsQuotes(name classad.Name) bool { return classad.Ref(name).String() != name.String() }

// isTested reports whether x uses its operand as it would use an attribute.
func isTested(x classad.Expr) bool {
	if exprs.IsComparison(x.Op()) {
		return x.Arg(0).IsConstant() || x.Arg(1).IsConstant()
	}
	return exprs.IsLogic(x.Op()) || exprs.IsArithmetic(x.Op()) || exprs.IsCall(x, "isundefined")
}
