package macro

import (
	"errors"
	"fmt"

	"github.com/classads-go/classads/classad"
)

// ParseExpr parses a value as a ClassAd expression.
func ParseExpr(text string) (classad.Expr, error) {
	return classad.Parser{OldSyntax: true}.ParseExpr(text)
}

// ExprText returns an expression as HTCondor writes it in a value. If that is
// past the default limit on a value, it returns text that is no expression.
func ExprText(x classad.Expr) string {
	printer := classad.Printer{HTCondor: true, OldSyntax: true, MaxBytes: Limits{}.WithDefaults().ValueBytes}
	text, err := printer.Append(nil, x)
	if err != nil {
		return "(an expression that is too long to write)"
	}
	return string(text)
}

// Exprs parses values, and gives equal texts one shared expression. The zero
// Exprs is ready.
type Exprs struct{ parsed map[string]classad.Expr }

// maxExprs bounds the memory taken by texts that never repeat.
const maxExprs = 1 << 12

// Parse is [ParseExpr], with an error that shows the text.
func (xs *Exprs) Parse(text string) (classad.Expr, error) {
	if x, ok := xs.parsed[text]; ok {
		return x, nil
	}
	x, err := ParseExpr(text)
	if syntax, ok := errors.AsType[*classad.SyntaxError](err); ok {
		syntax.Position = classad.Position{} // It is within the text, and not the file.
		return x, fmt.Errorf("%s is not an expression: %w", Quote(text), err)
	}
	if err != nil {
		return x, err
	}
	if xs.parsed == nil || len(xs.parsed) >= maxExprs {
		xs.parsed = make(map[string]classad.Expr)
	}
	xs.parsed[text] = x
	return x, nil
}
