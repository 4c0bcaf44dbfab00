package explain

import (
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/matchmaking/internal/traps"
)

// A HintKind is a sort of mistake that is often made.
type HintKind string

// The kinds of hint.
const (
	MissingAttribute HintKind = "missing-attribute" // no ad at hand has it
	Misspelt         HintKind = "misspelt"          // but one has a name like it
	NotAdvertised    HintKind = "not-advertised"    // but the configuration has it, or a script for it
	WrongAd          HintKind = "wrong-ad"          // MY for TARGET, or the reverse
	NoTarget         HintKind = "no-target"         // TARGET, where there is none
	Unquoted         HintKind = "unquoted"          // text in single quotes, or none
	QuotedTwice      HintKind = "quoted-twice"      // a string with quote marks in it
	QuotedClause     HintKind = "quoted-clause"     // a whole clause in quotes
	NullKeyword      HintKind = "null-keyword"      // null for undefined, or the like
	CaseDiffers      HintKind = "case-differs"      // =?= taken for ==
	KindsDiffer      HintKind = "kinds-differ"      // a string compared with a number
	BadCall          HintKind = "bad-call"          // an unknown function, or the wrong number of arguments
	BadOperands      HintKind = "bad-operands"      // any other source of error
	SwallowedTest    HintKind = "swallowed-test"    // a comparison inside the condition of ?:
	DeadClauses      HintKind = "dead-clauses"      // clauses after true ||
	NeverTrue        HintKind = "never-true"        // a test that no ad can pass
	CutShort         HintKind = "cut-short"         // the evaluation hit a limit
)

// A Hint is a likely mistake, and what to do about it.
type Hint struct {
	Kind   HintKind `json:"kind"`
	Text   string   `json:"text"`
	Advice string   `json:"advice,omitempty"`

	// Nearest is the name that exists, for Misspelt.
	Nearest string `json:"nearest,omitempty"`

	// part is what the hint is about. If mends is set, the advice is to write meant there.
	part, meant classad.Expr
	mends       bool
}

// String returns the text and the advice.
func (h Hint) String() string {
	if h.Advice == "" {
		return h.Text
	}
	return h.Text + "; " + h.Advice
}

func (d *diagnoser) hint(h Hint) {
	if len(d.Hints) < maxHints && !slices.ContainsFunc(d.Hints, func(old Hint) bool { return old.Text == h.Text }) {
		d.Hints = append(d.Hints, h)
	}
}

// hintKinds has no entry for the traps that say nothing of why a value came about.
var hintKinds = map[traps.Kind]HintKind{
	traps.SwallowedComparison: SwallowedTest,
	traps.QuotedClause:        QuotedClause,
	traps.Precedence:          DeadClauses,
	traps.AlwaysTrue:          DeadClauses,
	traps.UnknownFunction:     BadCall,
	traps.BadArguments:        BadCall,
	traps.NotAKeyword:         NullKeyword,
	traps.SingleQuotes:        Unquoted,
	traps.QuotedTwice:         QuotedTwice,
	traps.CaseSensitive:       CaseDiffers,
	traps.KindsDiffer:         KindsDiffer,
	traps.NeverTrue:           NeverTrue,
}

// lookForTraps gives a hint for each evaluated part that does not mean what it seems to.
func (d *diagnoser) lookForTraps(t *eval.Trace) {
	use := traps.AnyUse
	if d.pool != nil {
		use = traps.Requirement
	}
	for _, trap := range traps.NewDetector(d.env).InTrace(t, use) {
		kind, ok := hintKinds[trap.Kind]
		// Other words than null may well name an attribute that is allowed to be missing.
		if !ok || kind == NullKeyword && t.Value.IsTrue() && trap.Part.Name().Lower() != "null" {
			continue
		}
		h := Hint{Kind: kind, Text: trap.Cause, Advice: trap.Fix, part: trap.Part, meant: trap.Meant, mends: trap.Mends}
		// To rewrite a policy for one job's value would turn other jobs away.
		if d.sides[0] == SlotSide && (kind == CaseDiffers || kind == KindsDiffer) && trap.Mends {
			h.Advice = "correct the value or, if the policy is at fault, " + h.Advice
		}
		d.hint(h)
	}
}
