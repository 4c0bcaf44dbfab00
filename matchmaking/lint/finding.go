package lint

import (
	"cmp"
	"slices"

	"github.com/classads-go/classads/classad"
)

// A Finding is one mistake.
type Finding struct {
	classad.Position
	Rule  Rule   `json:"rule"`
	Cause string `json:"cause"`
	Fix   string `json:"fix"`

	// Count is how many ads of the file have the mistake; Position is in the
	// first. It is 1 for a configuration.
	Count int `json:"count"`
}

// String returns the position, the cause, the fix and the rule, on one line.
func (f Finding) String() string {
	return classad.Warning{Position: f.Position, Message: f.Cause + "; " + f.Fix + " [" + string(f.Rule) + "]"}.String()
}

// A Rule is the stable name of a kind of mistake.
type Rule string

// The rules for expressions, which docs/lint.md describes.
const (
	Syntax              Rule = "syntax"
	SwallowedComparison Rule = "swallowed-comparison"
	NotBoolean          Rule = "not-boolean"
	Precedence          Rule = "precedence"
	UnknownFunction     Rule = "unknown-function"
	BadArguments        Rule = "bad-arguments"
	NotAKeyword         Rule = "not-a-keyword"
	UnquotedString      Rule = "unquoted-string"
	QuotedTwice         Rule = "quoted-twice"
	CaseSensitive       Rule = "case-sensitive"
	MisspeltAttribute   Rule = "misspelt-attribute"
	WrongScope          Rule = "wrong-scope"
	NeverTrue           Rule = "never-true"
	AlwaysTrue          Rule = "always-true"
	LateAttribute       Rule = "late-attribute"
	NeedsSlot           Rule = "needs-slot"
	NegotiatorOnly      Rule = "negotiator-only"
	BadValue            Rule = "bad-value"
)

// The rules for knobs.
const (
	MisreadLine    Rule = "misread-line"
	MisspeltKnob   Rule = "misspelt-knob"
	UndefinedMacro Rule = "undefined-macro"
	NotAdvertised  Rule = "not-advertised"
	IgnoredSetting Rule = "ignored-setting"
	MissingComma   Rule = "missing-comma"
	BadSlotType    Rule = "bad-slot-type"
	AbsoluteShare  Rule = "absolute-share"
	Overcommitted  Rule = "overcommitted"
)

// The rules for how slots are handed out.
const (
	SlowLimit       Rule = "slow-limit"
	LimitExpression Rule = "limit-expression"
	QuotaLeftovers  Rule = "quota-leftovers"
	QuotaCache      Rule = "quota-cache"
	RankCache       Rule = "rank-cache"
	DoubledChunk    Rule = "doubled-chunk"
	BadConsumption  Rule = "bad-consumption"
	Stranded        Rule = "stranded"
)

// A report gathers findings, and folds their repeats.
type report struct {
	findings []Finding
	index    map[Finding]int
}

// add records a finding, unless it is there already.
func (r *report) add(at classad.Position, rule Rule, cause, fix string) {
	f := Finding{Position: at, Rule: rule, Cause: cause, Fix: fix}
	r.entry(f, f).Count = 1
}

// tally records a finding in one more ad of a file.
func (r *report) tally(at classad.Position, rule Rule, cause, fix string) {
	f := Finding{Position: at, Rule: rule, Cause: cause, Fix: fix}
	key := f
	key.Position = classad.Position{File: at.File}
	r.entry(key, f).Count++
}

func (r *report) entry(key, f Finding) *Finding {
	i, seen := r.index[key]
	if !seen {
		i = len(r.findings)
		r.index[key], r.findings = i, append(r.findings, f)
	}
	return &r.findings[i]
}

func (r *report) sorted() []Finding {
	slices.SortStableFunc(r.findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return r.findings
}
