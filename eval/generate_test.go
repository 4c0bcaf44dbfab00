package eval_test

import (
	"math/rand/v2"
	"strings"

	"github.com/classads-go/classads/classad"
)

// A generator makes expressions that are mostly references, by every route, to a
// few names. Two of those can hide the pronouns.
type generator struct{ *rand.Rand }

func newGenerator(seed uint64) generator { return generator{rand.New(rand.NewPCG(seed, 0))} }

var (
	generatedNames  = []string{"a", "b", "c", "d", "e", "f"}
	generatedLeaves = []string{
		"0", "1", "2", "2.5", "true", "false", "undefined", "error", `"a"`, `"b"`, "{1, 2}", "[a = 7]",
		"@", "@", "@", "@", "MY.@", "TARGET.@", "TARGET.@", "other.@", ".@", "parent.@", `MY["@"]`, `TARGET["@"]`,
		`eval("@")`, "isString(unparse(@))", `unresolved(@)`, "TARGET.TARGET.@", "MY", "TARGET", "CurrentTime",
	}
	generatedForms = []string{
		"# + #", "# * #", "# - #", "# < #", "# == #", "# =?= #", "# && #", "# && #", "# || #", "!#", "-#", "# ?: #",
		"# ? # : #", "ifThenElse(#, #, #)", "{#, #}", "[@ = #]", "[@ = #].@", "#.@", "#[#]", "#[0]",
		"size(#)", "sum(#)", "isUndefined(#)", "strcat(#, #)", "member(#, {#, #})",
		"countMatches(#, {#, [@ = #]})", "evalInEachContext(@, #)",
	}
)

func (g generator) pick(from []string) string { return from[g.IntN(len(from))] }

func (g generator) text(depth int) string {
	form := g.pick(generatedLeaves)
	if depth > 0 && g.IntN(4) > 0 {
		form = g.pick(generatedForms)
	}
	var b strings.Builder
	for _, c := range form {
		switch c {
		case '@':
			b.WriteString(g.pick(generatedNames))
		case '#':
			b.WriteString("(" + g.text(depth-1) + ")")
		default:
			b.WriteRune(c)
		}
	}
	return b.String()
}

func (g generator) expr() classad.Expr { return expr(g.text(3)) }

func (g generator) ad() *classad.Ad {
	var attrs []classad.Attr
	add := func(name string) {
		attrs = append(attrs, classad.Attr{Name: classad.NewName(name), Expr: expr(g.text(g.IntN(2)))})
	}
	for _, name := range generatedNames {
		if g.IntN(3) > 0 {
			add(name)
		}
	}
	if g.IntN(8) == 0 {
		add(g.pick([]string{"MY", "TARGET", "CurrentTime"}))
	}
	return classad.NewAd(attrs...)
}
