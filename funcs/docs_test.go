package funcs_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/funcs"
)

var functionRow = regexp.MustCompile("(?m)^\\| `(\\w+)\\((.*?)\\)`( †)? \\|.*\\| `(.*)` \\| `(.*)` \\|\r?$")

func TestFunctionTableIsInStep(t *testing.T) {
	page, err := os.ReadFile("../docs/functions.md")
	if err != nil {
		t.Fatal(err)
	}
	type arity struct{ Min, Max int }
	documented, defined := map[string]arity{}, map[string]arity{}
	for _, row := range functionRow.FindAllStringSubmatch(string(page), -1) {
		name, parameters, marked, example, result := row[1], row[2], row[3] != "", row[4], row[5]
		required, _, _ := strings.Cut(parameters, "[")
		documented[name] = arity{countWords(required), countWords(parameters)}
		if parameters == "..." {
			documented[name] = arity{0, funcs.Variadic}
		}
		check(t, leapNoon, [][2]string{{example, result}})
		if got := refusesUndefined(t, name, example); got != marked {
			t.Errorf("%s(undefined) is error: %v, but the page says %v", name, got, marked)
		}
	}
	for f := range funcs.Standard().All() {
		defined[f.Name] = arity{f.MinArgs, f.MaxArgs}
	}
	if diff := cmp.Diff(defined, documented); diff != "" || len(defined) != 94 {
		t.Errorf("%d functions (-code +page):\n%s", len(defined), diff)
	}
}

func countWords(s string) int { return len(regexp.MustCompile(`\w+`).FindAllString(s, -1)) }

// refusesUndefined repeats the example's call with undefined as its first argument.
func refusesUndefined(t *testing.T, name, example string) bool {
	t.Helper()
	for x := range classad.MustParseExpr(example).Walk() {
		if x.Op() == classad.OpCall && x.Name().String() == name {
			args := slices.Collect(x.Args())
			if len(args) == 0 {
				return false
			}
			args[0] = classad.Undefined().Expr()
			return evaluate(t, leapNoon, x.WithArgs(args...).String()).Kind() == classad.ErrorKind
		}
	}
	t.Fatalf("%s does not call %s", example, name)
	return false
}
