// Package shape recognises the kinds of expression that several parts of the
// fuzzer treat apart.
package shape

import (
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
)

// IsCall reports whether x calls one of the functions.
func IsCall(x classad.Expr, names ...string) bool {
	return x.Op() == classad.OpCall && isNamed(x, names...)
}

// IsMy reports whether x is the word MY, or self.
func IsMy(x classad.Expr) bool { return x.Op() == classad.OpRef && isNamed(x, "MY", "self") }

// IsTarget reports whether x is the word TARGET, or other.
func IsTarget(x classad.Expr) bool { return x.Op() == classad.OpRef && isNamed(x, "TARGET", "other") }

// IsScope reports whether x is a word for a whole ad.
func IsScope(x classad.Expr) bool {
	return IsMy(x) || IsTarget(x) || x.Op() == classad.OpRef && isNamed(x, "parent")
}

// IsAttribute reports whether x names an attribute, alone or after a word for an ad.
func IsAttribute(x classad.Expr) bool {
	if x.Op() == classad.OpSelect {
		return IsScope(x.Arg(0))
	}
	return x.Op() == classad.OpRef && !IsScope(x) && !isNamed(x, "CurrentTime")
}

func isNamed(x classad.Expr, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, x.Name().String()) })
}
