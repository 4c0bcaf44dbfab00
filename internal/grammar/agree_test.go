package grammar

import (
	"errors"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/classad"
)

// checkAgreement reports whether text is an expression, if both parsers say the same.
func checkAgreement(t *testing.T, text string) (parses bool) {
	t.Helper()
	got, err := classad.ParseExpr(text)
	if errors.Is(err, classad.ErrLimit) {
		return false
	}
	want, wantErr := parsePlainly(text)
	if (err == nil) != (wantErr == nil) || err == nil && !got.Identical(want) {
		t.Fatalf("%q:\n the parser gives %v, %v\nthe grammar gives %v, %v", text, got, err, want, wantErr)
	}
	return err == nil
}

func FuzzParserAgreesWithGrammar(f *testing.F) {
	for _, seed := range []string{
		`-1 .a[- 2] ?: b ? : !c`, `f(1; "a" "\101\n", .5e3) IS {error, [a = 1;; 'b c' = .d]}`,
		`absTime("2024-02-29") > relTime("2.5s") /* c */ // d`, `a-1 isnt -1 >>> 1.e 010`, `[;a=[];] [0]`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { checkAgreement(t, text) })
}

var (
	operands  = strings.Fields(`a B 'c' '' 0 12 -3 .5 1e3 "s" "\\" true ERROR undefined .r {} [] f() real("INF")`)
	operators = strings.Fields(`|| && | ^ & == != =?= =!= is ISNT < <= > >= << >> >>> + - * / % ?: ?:`)
	strays    = strings.Fields(`( ) [ ] { } . , ; = ? : - ! " ' \ /**/ // 0 e x`)

	// forms have a $ for an expression, and a # for an operator.
	forms = []string{
		"$ # $", "$#$", "$ # $ # $", "-$", "- $", "!$", "~+$", "($)", "$ ? $ : $", "$ ? : $", "$.a", "$[$]",
		"f($)", "f($, $; $)", "{$, $}", "[a = $]", "[;a = $; b = $;;]", "['a' = $; A = $]",
	}
)

func pick(random *rand.Rand, choices []string) string { return choices[random.IntN(len(choices))] }

func randomExpression(random *rand.Rand, depth int) string {
	if depth == 0 {
		return pick(random, operands)
	}
	var text strings.Builder
	for _, c := range pick(random, forms) {
		switch c {
		case '$':
			text.WriteString(randomExpression(random, random.IntN(depth)))
		case '#':
			text.WriteString(pick(random, operators))
		default:
			text.WriteRune(c)
		}
	}
	return text.String()
}

func TestParserAgreesWithGrammar(t *testing.T) {
	const rounds = 2000
	random := rand.New(rand.NewPCG(1, 2))
	parsed := 0
	for range rounds {
		text := randomExpression(random, 4)
		at := random.IntN(len(text))
		for _, text := range []string{text, text[:at] + pick(random, strays) + text[at:], text[:at] + text[at+1:]} {
			if checkAgreement(t, text) {
				parsed++
			}
		}
	}
	if parsed < rounds || parsed > 2*rounds {
		t.Errorf("%d of %d texts parse, so one side goes untested", parsed, 3*rounds)
	}
}

// Run with UPDATE_DOCS=1 to rewrite the grammar on the page.
func TestLanguagePageShowsTheGrammar(t *testing.T) {
	const path = "../../docs/language.md"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	block := regexp.MustCompile("(?s)```ebnf\n.*?```")
	if !block.Match(page) {
		t.Fatal("the page shows no grammar")
	}
	want := block.ReplaceAllLiteralString(string(page), "```ebnf\n"+plainParser.String()+"\n```")
	if os.Getenv("UPDATE_DOCS") != "" {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(string(page), want); diff != "" {
		t.Errorf("(-page +grammar):\n%s", diff)
	}
}
