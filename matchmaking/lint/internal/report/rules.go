package report

// A Rule is the stable name of a kind of mistake. docs/lint.md describes each.
type Rule string

// The rules for expressions.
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
	OptionalAttribute   Rule = "optional-attribute"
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
	ListReplaced   Rule = "list-replaced"
	MissingKnob    Rule = "missing-knob"
	NotListed      Rule = "not-listed"
	BadQuota       Rule = "bad-quota"
	IgnoredSetting Rule = "ignored-setting"
	MissingComma   Rule = "missing-comma"
	BadSlotType    Rule = "bad-slot-type"
	AbsoluteShare  Rule = "absolute-share"
	Overcommitted  Rule = "overcommitted"
)

// The rules for submit files.
const (
	UnknownCommand Rule = "unknown-command"
	MissingUnit    Rule = "missing-unit"
	Refused        Rule = "refused"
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
