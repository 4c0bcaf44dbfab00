package eval_test

import (
	"os"
	"strings"
	"testing"

	"github.com/classads-go/classads/eval"
)

func TestLanguageReferenceExamples(t *testing.T) {
	page, err := os.ReadFile("../docs/language.md")
	if err != nil {
		t.Fatal(err)
	}
	rows, inTable := 0, false
	for line := range strings.Lines(string(page)) {
		inTable = strings.HasPrefix(line, "| Example |") || inTable && strings.HasPrefix(line, "|")
		if code := strings.Split(line, "`"); inTable && len(code) > 3 {
			rows++
			got, _ := eval.Env{}.Eval(expr(code[1]), nil, nil)
			if want, _ := (eval.Env{}).Eval(expr(code[3]), nil, nil); !got.Equal(want) {
				t.Errorf("%s is %v, but the page says %s", code[1], got, code[3])
			}
		}
	}
	if rows < 30 {
		t.Errorf("found only %d examples", rows)
	}
}
