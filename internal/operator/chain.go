package operator

import (
	"slices"

	"github.com/classads-go/classads/classad"
)

// Links returns the operands of a chain such as a && b && c, which the parser nests to the left.
// x must be a binary operator.
func Links(x classad.Expr) (links []classad.Expr) {
	for op := x.Op(); x.Op() == op; x = x.Arg(0) {
		links = append(links, x.Arg(1))
	}
	links = append(links, x)
	slices.Reverse(links)
	return links
}
