package exprs

import (
	"iter"

	"github.com/classads-go/classads/classad"
)

// A Scope is where a reference looks for its attribute.
type Scope uint8

// The scopes.
const (
	NoScope Scope = iota // the expression is not a reference
	Either               // Name: in MY, and then in TARGET
	My                   // MY.Name
	Target               // TARGET.Name
)

// ScopeOf returns the scope of a reference, whose name is x.Name(). The words MY
// and TARGET by themselves stand for ads, and have [NoScope].
func ScopeOf(x classad.Expr) Scope {
	switch x.Op() {
	case classad.OpRef:
		if ScopeNamed(x) == NoScope {
			return Either
		}
	case classad.OpSelect:
		return ScopeNamed(x.Arg(0))
	}
	return NoScope
}

// ScopeNamed returns [My] for the word MY, [Target] for TARGET, and else [NoScope].
func ScopeNamed(x classad.Expr) Scope {
	if x.Op() != classad.OpRef {
		return NoScope
	}
	switch x.Name().Lower() {
	case "my":
		return My
	case "target":
		return Target
	}
	return NoScope
}

// IsReference reports whether x is Name, MY.Name or TARGET.Name.
func IsReference(x classad.Expr) bool { return ScopeOf(x) != NoScope }

// IsQuoted reports whether x is a reference that was written in single quotes, as
// 'name'. They change nothing, but are easily meant for a string.
func IsQuoted(x classad.Expr) bool {
	return x.Op() == classad.OpRef && !x.WithParens(0).Identical(classad.Ref(x.Name()))
}

// Ref returns a reference to the name in the given scope.
func (s Scope) Ref(name classad.Name) classad.Expr {
	switch s {
	case My:
		return classad.Select(classad.Ref(classad.NewName("MY")), name)
	case Target:
		return classad.Select(classad.Ref(classad.NewName("TARGET")), name)
	}
	return classad.Ref(name)
}

// Parts returns x and its operands at every depth, from left to right, each with
// its parent. A reference such as TARGET.Memory is one part. Nested ads, whose
// names have their own scope, and constant lists are not entered.
func Parts(x classad.Expr) iter.Seq2[classad.Expr, classad.Expr] {
	return func(yield func(part, parent classad.Expr) bool) {
		type link struct{ part, parent classad.Expr }
		for stack := append(make([]link, 0, 16), link{part: x}); len(stack) > 0; {
			top := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if !yield(top.part, top.parent) {
				return
			}
			if IsReference(top.part) || top.part.IsConstant() {
				continue
			}
			for i := top.part.Len() - 1; i >= 0; i-- {
				stack = append(stack, link{top.part.Arg(i), top.part})
			}
		}
	}
}

// References returns the references among the [Parts] of x.
func References(x classad.Expr) iter.Seq[classad.Expr] {
	return func(yield func(classad.Expr) bool) {
		for part := range Parts(x) {
			if IsReference(part) && !yield(part) {
				return
			}
		}
	}
}

// Mentions reports whether x has a reference to the name, given in lower case.
func Mentions(x classad.Expr, name string) bool {
	for ref := range References(x) {
		if ref.Name().Lower() == name {
			return true
		}
	}
	return false
}
