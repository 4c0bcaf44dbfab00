package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/internal/suggest"
	"github.com/classads-go/classads/internal/words"
)

// A constraint is every --constraint of a query, with what is needed to say why
// it kept no ad.
type constraint struct {
	expr classad.Expr

	tried, undefined, failed int
	first                    *classad.Ad
	unknown                  []classad.Name // that the constraint reads and no ad has had
}

func (q *query) addConstraint(text string) error {
	x, err := parseOption(text)
	if q.constraint != nil {
		x = classad.Binary(classad.OpAnd, q.constraint.expr, x)
	}
	q.constraint = &constraint{expr: x}
	return err
}

// record notes the constraint's value in an ad, and reports whether that keeps the ad.
func (c *constraint) record(v classad.Value, ad *classad.Ad) bool {
	if c.tried == 0 {
		// If this fails, so did the evaluation, which has been warned of.
		references, _ := eval.Env{}.References(c.expr, ad)
		c.first, c.unknown = ad, references.External
	}
	c.tried++
	c.unknown = slices.DeleteFunc(c.unknown, func(name classad.Name) bool {
		_, has := ad.Get(name)
		return has || name.Lower() == "currenttime"
	})
	switch v.Kind() {
	case classad.UndefinedKind:
		c.undefined++
	case classad.ErrorKind:
		c.failed++
	}
	return v.IsTrue()
}

// hint explains an empty answer that is likely to be a mistake, and is otherwise empty.
func (c *constraint) hint() string {
	const mostNames = 3
	switch {
	case c.tried == 0:
		return ""
	case c.failed == c.tried:
		return "the constraint is error for every ad; classad eval --trace shows why"
	case c.undefined == c.tried && len(c.unknown) == 0:
		return "the constraint is undefined for every ad; classad eval --trace shows why"
	case c.undefined == 0 || len(c.unknown) == 0:
		return ""
	}
	var causes []string
	for _, name := range c.unknown[:min(len(c.unknown), mostNames)] {
		causes = append(causes, "no ad has "+words.Clip(name.String())+c.cure(name))
	}
	where := "every ad"
	if c.undefined < c.tried {
		where = words.Count(c.undefined, "ad") + " and true for none"
	}
	return fmt.Sprintf("the constraint is undefined for %s: %s", where, strings.Join(causes, "; "))
}

// cure guesses what was meant by a name that no ad has.
func (c *constraint) cure(name classad.Name) string {
	if c.isComparedWithText(name) {
		text := words.Clip(name.String())
		return fmt.Sprintf(` (for text, write "%s", and keep the shell from taking the quotes)`, text)
	}
	var known []string
	for attribute := range c.first.All() {
		known = append(known, attribute.String())
	}
	if nearest, ok := suggest.Nearest(name.String(), slices.Values(known)); ok {
		return fmt.Sprintf(" (did you mean %s?)", nearest)
	}
	return ""
}

// isComparedWithText reports whether the constraint compares name with an attribute that is a string.
func (c *constraint) isComparedWithText(name classad.Name) bool {
	for x := range c.expr.Walk() {
		if x.Op() != classad.OpEq && x.Op() != classad.OpNe {
			continue
		}
		for side := range 2 {
			other, _ := c.first.Get(x.Arg(1 - side).Name())
			v, _ := other.Value()
			if x.Arg(side).Equal(classad.Ref(name)) && v.Kind() == classad.StringKind {
				return true
			}
		}
	}
	return false
}
