package eval

import "github.com/classads-go/classads/classad"

func (e *Evaluator) unresolved(classad.Expr) []string { return nil }
