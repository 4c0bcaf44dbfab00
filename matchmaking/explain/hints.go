package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/suggest"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// A HintKind is a sort of mistake that is often made.
type HintKind string

// The kinds of hint.
const (
	MissingAttribute HintKind = "missing-attribute" // no ad at hand has it
	Misspelt         HintKind = "misspelt"          // but one has a name like it
	WrongAd          HintKind = "wrong-ad"          // MY for TARGET, or the reverse
	NoTarget         HintKind = "no-target"         // TARGET, where there is none
	Unquoted         HintKind = "unquoted"          // text in single quotes, or none
	QuotedTwice      HintKind = "quoted-twice"      // a string with quote marks in it
	QuotedClause     HintKind = "quoted-clause"     // a whole clause in quotes
	NullKeyword      HintKind = "null-keyword"      // null for undefined
	CaseDiffers      HintKind = "case-differs"      // =?= taken for ==
	KindsDiffer      HintKind = "kinds-differ"      // a string compared with a number
	BadCall          HintKind = "bad-call"          // an unknown function, or the wrong number of arguments
	BadOperands      HintKind = "bad-operands"      // any other source of error
	SwallowedTest    HintKind = "swallowed-test"    // a comparison inside the condition of ?:
	DeadClauses      HintKind = "dead-clauses"      // clauses after true ||
	CutShort         HintKind = "cut-short"         // the evaluation hit a limit
)

// A Hint is a likely mistake, and what to do about it.
type Hint struct {
	Kind   HintKind `json:"kind"`
	Text   string   `json:"text"`
	Advice string   `json:"advice,omitempty"`

	// Nearest is the name that exists, for Misspelt and BadCall.
	Nearest string `json:"nearest,omitempty"`

	// If mends is set, the advice is to write with in place of part.
	mends      bool
	part, with classad.Expr
}

// String returns the text and the advice.
func (h Hint) String() string {
	if h.Advice == "" {
		return h.Text
	}
	return h.Text + "; " + h.Advice
}

func (h Hint) mending(part, with classad.Expr) Hint {
	h.mends, h.part, h.with = true, part, with
	return h
}

func (d *diagnoser) hint(h Hint) {
	if len(d.Hints) < maxHints && !slices.ContainsFunc(d.Hints, func(old Hint) bool { return old.Text == h.Text }) {
		d.Hints = append(d.Hints, h)
	}
}

// explainMissing gives a hint for each attribute that a fault did not find.
func (d *diagnoser) explainMissing(f *Fault) {
	for _, seen := range f.Seen {
		ref := seen.part.Expr
		if !seen.Missing || isNull(ref) {
			continue
		}
		if seen.Side == d.sides[1] && d.ads[1] == nil {
			d.hint(Hint{Kind: NoTarget, Text: brief(ref) + " refers to TARGET, and there is none here"})
			continue
		}
		h := Hint{Kind: MissingAttribute, Text: d.whoLacks(seen) + " " + clip(seen.Name)}
		nearest, misspelt := d.nearest(seen)
		switch quoted := classad.String(seen.Name).Expr(); {
		case d.isInOtherAd(f, seen):
			other := inOtherAd(ref)
			h.Kind, h.Advice = WrongAd, "the other ad has one: write "+brief(other)
			h = h.mending(ref, other)
		case misspelt && !ref.Quoted():
			h.Kind, h.Nearest, h.Advice = Misspelt, nearest, "the nearest name is "+nearest
			h = h.mending(ref, renamed(ref, nearest))
		case d.standsForText(f, seen):
			h.Kind, h.Advice = Unquoted, "single quotes, or none, name an attribute: for text use double quotes, "+brief(quoted)
			h = h.mending(ref, quoted)
		case !isUndefined(f.part.Value):
			continue // the expression allows for it
		case d.pool == nil && exprs.IsComparison(f.part.Expr.Op()):
			h.Advice = fmt.Sprintf("if it comes later, guard with `%s =!= undefined &&`", brief(ref))
		}
		d.hint(h)
	}
}

// isInOtherAd reports whether a reference names the wrong ad. TARGET seldom does:
// a slot that asks for a job's Department may well have one of its own.
func (d *diagnoser) isInOtherAd(f *Fault, seen Seen) bool {
	name, scope := seen.part.Expr.Name(), scopeOf(seen.part.Expr)
	other := d.ads[0]
	if seen.Side == d.sides[0] {
		other = d.ads[1]
	}
	_, has := other.Get(name)
	readsBoth := slices.ContainsFunc(f.Seen, func(s Seen) bool { return !s.Missing && s.part.Expr.Name().Equal(name) })
	return has && !readsBoth && isUndefined(f.part.Value) &&
		(scope == inMy || scope == inTarget && strings.HasPrefix(name.Lower(), "request"))
}

func (d *diagnoser) whoLacks(seen Seen) string {
	switch {
	case seen.Side == JobSide, seen.Side == "" && d.sides[0] == JobSide && d.ads[1] == nil:
		return "the job has no"
	case d.pool != nil && d.pool.has(seen.part.Expr.Name()):
		return "some slots have no"
	case seen.Side == SlotSide:
		return "no slot has"
	case seen.Side == TargetSide:
		return "the TARGET ad has no"
	case seen.Side == MySide:
		return "the MY ad has no"
	}
	return "no ad has"
}

// nearest looks for the name that was meant, in the ads that were searched.
func (d *diagnoser) nearest(seen Seen) (string, bool) {
	if d.pool != nil && seen.Side != JobSide && d.pool.has(seen.part.Expr.Name()) {
		return "", false
	}
	var ads []*classad.Ad
	for i, side := range d.sides {
		if seen.Side != "" && seen.Side != side {
			continue
		}
		if ads = append(ads, d.ads[i]); side == SlotSide && d.pool != nil {
			ads = append(ads, d.pool.sample()...)
		}
	}
	return nearestName(seen.Name, ads...)
}

// nearestName never offers RequestCpus for RequestGPUs, or the like: an ad with no
// GPUs lacks such names, however well they are spelt.
func nearestName(name string, ads ...*classad.Ad) (string, bool) {
	ofCpus := strings.ReplaceAll(strings.ToLower(name), "gpu", "cpu")
	return suggest.Nearest(name, func(yield func(string) bool) {
		for _, ad := range ads {
			for other := range ad.All() {
				if other.Lower() != ofCpus && !yield(other.String()) {
					return
				}
			}
		}
	})
}

// standsForText reports whether a bare name was most likely meant as a string:
// it is in single quotes, is the whole value of an attribute, or is compared with its own spelling.
func (d *diagnoser) standsForText(f *Fault, seen Seen) bool {
	if seen.part.Expr.Op() != classad.OpRef {
		return false
	}
	if seen.part.Expr.Quoted() {
		return true
	}
	values, _ := operands(f.part)
	for _, v := range values {
		if s, ok := v.Text(); ok && strings.EqualFold(s, seen.Name) {
			return true
		}
	}
	return slices.ContainsFunc(f.Seen, func(s Seen) bool {
		return definitionOf(s.part) == seen.part && !strings.HasPrefix(s.part.Expr.Name().Lower(), "request")
	})
}

func isNull(x classad.Expr) bool {
	return x.Op() == classad.OpRef && x.Name().Lower() == "null"
}
