// Package calls checks calls of functions, and words what is wrong with them.
package calls

import (
	"fmt"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/funcs"
	"github.com/classads-go/classads/internal/suggest"
)

// NearestFunction returns the function that an unknown name was meant to be.
func NearestFunction(table *funcs.Table, name string) (string, bool) {
	return suggest.Nearest(name, func(yield func(string) bool) {
		for f := range table.All() {
			if !yield(f.Name) {
				return
			}
		}
	})
}

// Takes reports whether a function takes as many arguments as the call gives it.
func Takes(f *funcs.Func, call classad.Expr) bool {
	return call.Len() >= f.MinArgs && (f.MaxArgs == funcs.Variadic || call.Len() <= f.MaxArgs)
}

// Arguments says how many a function takes, as in "2 to 3 arguments".
func Arguments(f *funcs.Func) string {
	count, noun := fmt.Sprint(f.MinArgs), " arguments"
	switch {
	case f.MaxArgs == funcs.Variadic:
		count += " or more"
	case f.MaxArgs > f.MinArgs:
		count += fmt.Sprint(" to ", f.MaxArgs)
	case f.MinArgs == 1:
		noun = " argument"
	}
	return count + noun
}
