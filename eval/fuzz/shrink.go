package fuzz

import (
	"iter"
	"slices"

	"github.com/classads-go/classads/classad"
)

// Shrink returns a case for which fails is still true, as it must be for c, and
// which no single cut makes smaller. It drops ads, attributes, arguments and
// characters, and replaces expressions by their parts or by plain literals.
//
// Put in the case only what may be cut: to keep a policy whole, leave it out and
// let fails refer to it.
func Shrink(c Case, fails func(Case) bool) Case {
	return descend(c, func(c Case) iter.Seq[Case] { return c.smaller }, fails)
}

// descend takes the first cut that works, again and again, until none does.
func descend[T any](x T, cuts func(T) iter.Seq[T], works func(T) bool) T {
	for shrunk := true; shrunk; {
		shrunk = false
		for smaller := range cuts(x) {
			if works(smaller) {
				x, shrunk = smaller, true
				break
			}
		}
	}
	return x
}

// smaller yields the cases that are one cut smaller, the boldest cuts first.
func (c Case) smaller(yield func(Case) bool) {
	if c.Target != nil && !yield(Case{c.Op, c.Expr, c.My, nil}) {
		return
	}
	if c.My != nil && !yield(Case{c.Op, c.Expr, nil, c.Target}) {
		return
	}
	_ = each(smallerExprs(c.Expr), func(x classad.Expr) bool { return yield(Case{c.Op, x, c.My, c.Target}) }) &&
		each(smallerAds(c.My), func(ad *classad.Ad) bool { return yield(Case{c.Op, c.Expr, ad, c.Target}) }) &&
		each(smallerAds(c.Target), func(ad *classad.Ad) bool { return yield(Case{c.Op, c.Expr, c.My, ad}) })
}

// each reports whether yield accepted every item.
func each[T any](items iter.Seq[T], yield func(T) bool) bool {
	for item := range items {
		if !yield(item) {
			return false
		}
	}
	return true
}

func smallerAds(ad *classad.Ad) iter.Seq[*classad.Ad] {
	return func(yield func(*classad.Ad) bool) {
		var names []classad.Name
		for name := range ad.All() {
			names = append(names, name)
		}
		for from, to := range stretches(len(names)) {
			if !yield(ad.Without(names[from:to]...)) {
				return
			}
		}
		for name, x := range ad.All() {
			for y := range smallerExprs(x) {
				if !yield(ad.With(classad.Attr{Name: name, Expr: y})) {
					return
				}
			}
		}
	}
}

// stretches yields the bounds of all n items, of each half, and so on down to
// each item.
func stretches(n int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for length := n; length > 0; length /= 2 {
			for from := 0; from < n; from += length {
				if !yield(from, min(from+length, n)) {
					return
				}
			}
		}
	}
}

// plainest are the literals that may stand in for anything after them.
var plainest = []classad.Expr{
	classad.Int(0).Expr(), classad.Int(1).Expr(), classad.Bool(true).Expr(), classad.Bool(false).Expr(),
	classad.String("").Expr(), classad.Real(0.5).Expr(), classad.Undefined().Expr(), classad.Error().Expr(),
}

func smallerExprs(x classad.Expr) iter.Seq[classad.Expr] {
	return func(yield func(classad.Expr) bool) {
		plainer := plainest
		if i := slices.IndexFunc(plainest, x.Equal); i >= 0 {
			plainer = plainest[:i]
		}
		_ = (x.Parens() == 0 || yield(x.WithParens(0))) &&
			each(parts(x), yield) &&
			each(slices.Values(plainer), yield) &&
			each(parts(x), func(part classad.Expr) bool { return each(parts(part), yield) }) &&
			each(trimmed(x), yield)
	}
}

func parts(x classad.Expr) iter.Seq[classad.Expr] {
	v, _ := x.Value()
	ad, isAd := v.Ad()
	switch {
	case (x.Op() == classad.OpSelect || x.Op() == classad.OpIndex) && x.Arg(0).Op() == classad.OpRef:
		// The base may be MY or TARGET, and would then bring in a whole ad.
		return slices.Values([]classad.Expr(nil))
	case !isAd:
		return x.Args()
	}
	return func(yield func(classad.Expr) bool) {
		for _, part := range ad.All() {
			if !yield(part) {
				return
			}
		}
	}
}

// trimmed yields expressions of x's own sort with less in them.
func trimmed(x classad.Expr) iter.Seq[classad.Expr] {
	return func(yield func(classad.Expr) bool) {
		v, _ := x.Value()
		if s, ok := v.Text(); ok {
			for from, to := range stretches(len(s)) {
				if !yield(classad.String(s[:from] + s[to:]).Expr()) {
					return
				}
			}
		} else if n, ok := v.Int(); ok && n/2 != 0 {
			yield(classad.Int(n / 2).Expr())
		} else if ad, ok := v.Ad(); ok {
			each(smallerAds(ad), func(ad *classad.Ad) bool { return yield(classad.Nested(ad).Expr()) })
		} else {
			each(smallerArgs(x), func(args []classad.Expr) bool { return yield(x.WithArgs(args...)) })
		}
	}
}

func smallerArgs(x classad.Expr) iter.Seq[[]classad.Expr] {
	return func(yield func([]classad.Expr) bool) {
		args := slices.Collect(x.Args())
		if x.Op() == classad.OpList || x.Op() == classad.OpCall {
			for from, to := range stretches(len(args)) {
				if !yield(slices.Concat(args[:from], args[to:])) {
					return
				}
			}
		}
		for i, arg := range args {
			// Operands that are equal may have to stay so.
			twin := i + 1 + slices.IndexFunc(args[i+1:], arg.Equal)
			for y := range smallerExprs(arg) {
				cut := replaced(args, i, y)
				if twin > i && !yield(replaced(cut, twin, y)) || !yield(cut) {
					return
				}
			}
		}
	}
}

func replaced[T any](items []T, i int, item T) []T {
	return slices.Replace(slices.Clone(items), i, i+1, item)
}
