package explain

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/matchmaking/internal/suggest"
)

// A HintKind is a sort of mistake that is often made.
type HintKind string

// The kinds of hint.
const (
	MissingAttribute HintKind = "missing-attribute" // no ad at hand has it
	Misspelt         HintKind = "misspelt"          // but one has a name like it
	NoTarget         HintKind = "no-target"         // TARGET, where there is none
	Unquoted         HintKind = "unquoted"          // text in single quotes, or none
	QuotedTwice      HintKind = "quoted-twice"      // a string with quote marks in it
	NullKeyword      HintKind = "null-keyword"      // null for undefined
	CaseDiffers      HintKind = "case-differs"      // =?= taken for ==
	KindsDiffer      HintKind = "kinds-differ"      // a string compared with a number
	SwallowedTest    HintKind = "swallowed-test"    // a comparison inside the condition of ?:
	DeadClauses      HintKind = "dead-clauses"      // clauses after true ||
	CutShort         HintKind = "cut-short"         // the evaluation hit a limit
)

// A Hint is a likely mistake, and what to do about it.
type Hint struct {
	Kind   HintKind `json:"kind"`
	Text   string   `json:"text"`
	Advice string   `json:"advice,omitempty"`

	// Nearest is the name that exists, for Misspelt.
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
		case misspelt:
			h.Kind, h.Nearest, h.Advice = Misspelt, nearest, "the nearest name is "+nearest
			h = h.mending(ref, renamed(ref, nearest))
		case d.standsForText(f, seen):
			h.Kind, h.Advice = Unquoted, "single quotes, or none, name an attribute: for text use double quotes, "+brief(quoted)
			h = h.mending(ref, quoted)
		case !isUndefined(f.part.Value):
			continue // the expression allows for it
		case d.pool == nil && isComparison(f.part.Expr.Op()):
			h.Advice = fmt.Sprintf("if it comes later, guard with `%s =!= undefined &&`", brief(ref))
		}
		d.hint(h)
	}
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
	return suggest.Nearest(seen.Name, namesIn(ads))
}

func namesIn(ads []*classad.Ad) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, ad := range ads {
			for name := range ad.All() {
				if !yield(name.String()) {
					return
				}
			}
		}
	}
}

// standsForText reports whether a bare name was most likely meant as a string:
// it is the whole value of an attribute, or is compared with its own spelling.
func (d *diagnoser) standsForText(f *Fault, seen Seen) bool {
	if seen.part.Expr.Op() != classad.OpRef {
		return false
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

// lookForTraps searches all that was evaluated for parts that do not mean what they seem to.
func (d *diagnoser) lookForTraps(t *eval.Trace) {
	if t.Skipped {
		return
	}
	switch x := t.Expr; {
	case isNull(x) && t.From == eval.Nowhere:
		d.hint(Hint{
			Kind: NullKeyword, Text: text(x) + " is an attribute reference, not a keyword", Advice: "write undefined",
		}.mending(x, classad.Expr{}))
	case x.Op() == classad.OpCond:
		d.checkConditional(t)
	case x.Op() == classad.OpOr:
		d.checkAlternatives(x)
	case isComparison(x.Op()):
		d.checkComparison(t)
	}
	for _, part := range t.Parts {
		d.lookForTraps(part)
	}
}

// checkConditional finds a > b is undefined ? 1 : 2, which was meant as a > (...).
func (d *diagnoser) checkConditional(t *eval.Trace) {
	condition := t.Expr.Arg(0)
	inner := condition.Arg(0)
	kind := t.Value.Kind()
	if kind != classad.IntKind && kind != classad.RealKind ||
		!isComparison(condition.Op()) || !isComparison(inner.Op()) || condition.Parens()+inner.Parens() > 0 {
		return
	}
	grouped := condition.WithArgs(inner.WithParens(1), condition.Arg(1))
	d.hint(Hint{
		Kind:   SwallowedTest,
		Text:   fmt.Sprintf("it gives a number, not a boolean: ?: binds loosest, so it reads (%s) ? ...", brief(grouped)),
		Advice: "put the conditional in parentheses",
	})
}

// checkAlternatives finds true || a && b, where clauses were appended to an ||.
func (d *diagnoser) checkAlternatives(x classad.Expr) {
	first, rest := x.Arg(0), x.Arg(1)
	if v, _ := first.Value(); !v.IsTrue() || rest.Op() != classad.OpAnd || rest.Parens() > 0 {
		return
	}
	d.hint(Hint{
		Kind:   DeadClauses,
		Text:   fmt.Sprintf("the clauses after || can never matter: it reads %s || (%s)", text(first), brief(rest)),
		Advice: "put the || in parentheses",
	})
}

// checkComparison finds operands that differ only in how they are written.
func (d *diagnoser) checkComparison(t *eval.Trace) {
	values, ok := operands(t)
	if !ok {
		return
	}
	x, both := t.Expr, valueText(values[0])+" and "+valueText(values[1])
	left, leftIsText := values[0].Text()
	right, rightIsText := values[1].Text()
	exact := map[classad.Op]classad.Op{classad.OpIs: classad.OpEq, classad.OpIsnt: classad.OpNe}
	switch loose, isExact := exact[x.Op()]; {
	case leftIsText != rightIsText:
		d.checkKinds(x, values)
	case left == right:
	case strings.EqualFold(left, right) && isExact:
		d.hint(Hint{
			Kind: CaseDiffers, Text: both + " differ only in case, and =?= and =!= compare case",
			Advice: loose.String() + " ignores it",
		}.mending(x, classad.Binary(loose, x.Arg(0), x.Arg(1))))
	case !strings.EqualFold(left, right) && strings.EqualFold(strings.Trim(left, `"'`), strings.Trim(right, `"'`)):
		d.hint(Hint{
			Kind: QuotedTwice, Text: "it compares " + both + ": the value itself contains quote marks",
			Advice: "remove them where it is set",
		})
	}
}

func (d *diagnoser) checkKinds(x classad.Expr, values [2]classad.Value) {
	for i, v := range values {
		s, isText := v.Text()
		_, otherIsNumber := values[1-i].Number()
		_, numberErr := strconv.ParseFloat(s, 64)
		if isText && otherIsNumber && (numberErr == nil || strings.EqualFold(s, "true") || strings.EqualFold(s, "false")) {
			d.hint(Hint{
				Kind:   KindsDiffer,
				Text:   fmt.Sprintf("%s compares the string %s with the %v %v", brief(x), valueText(v), values[1-i].Kind(), values[1-i]),
				Advice: "write both with quotes, or both without",
			})
		}
	}
}

// A census knows which names the slots have.
type census struct {
	slots   []*classad.Ad
	known   map[classad.NameKey]bool
	sampled []*classad.Ad
}

func (c *census) has(name classad.Name) bool {
	found, asked := c.known[name.Key()]
	if !asked {
		found = slices.ContainsFunc(c.slots, func(ad *classad.Ad) bool { _, ok := ad.Get(name); return ok })
		c.known[name.Key()] = found
	}
	return found
}

// sample returns slots that between them have nearly every name: some spread
// over the pool, and one with each number of attributes.
func (c *census) sample() []*classad.Ad {
	const spread = 100
	if c.sampled == nil {
		sizes := map[int]bool{}
		for i, ad := range c.slots {
			if !sizes[ad.Len()] || i%(len(c.slots)/spread+1) == 0 {
				sizes[ad.Len()] = true
				c.sampled = append(c.sampled, ad)
			}
		}
	}
	return c.sampled
}
