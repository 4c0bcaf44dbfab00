package classad_test

import (
	"errors"
	"math"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/classad"
)

// bracketed prints x with every operator in parentheses, which shows its tree.
func bracketed(x classad.Expr) classad.Expr {
	if x.Len() == 0 {
		return x.WithParens(0)
	}
	var args []classad.Expr
	for arg := range x.Args() {
		args = append(args, bracketed(arg))
	}
	return x.WithArgs(args...).WithParens(1)
}

func TestPrecedence(t *testing.T) {
	for text, want := range map[string]string{
		"a || b && c | d ^ e & f":  "(a || (b && (c | (d ^ (e & f)))))",
		"a == b < c << d + e * f":  "(a == (b < (c << (d + (e * f)))))",
		"a - b - c":                "((a - b) - c)",
		"a is b ISNT c":            "((a =?= b) =!= c)",
		"a ? b : c ? d : e":        "(a ? b : (c ? d : e))",
		"a ?: b + c":               "((a ?: b) + c)",
		"a ?: b ?: c.d":            "(a ?: (b ?: (c.d)))",
		"-a ?: b":                  "(-(a ?: b))",
		"a + b ? : c + d":          "((a + b) ?: (c + d))",
		"a -1":                     "(a - 1)",
		"a * -1":                   "(a * -1)",
		"!a.b[1]":                  "(!((a.b)[1]))",
		"f(a; b) /* c */ + 1 // d": "((f(a, b)) + 1)",
	} {
		if got := bracketed(classad.MustParseExpr(text)).String(); got != want {
			t.Errorf("%s parses as %s, want %s", text, got, want)
		}
	}
}

func TestLiterals(t *testing.T) {
	for _, c := range []struct {
		parser classad.Parser
		text   string
		want   classad.Value
	}{
		{text: "-9223372036854775808", want: classad.Int(math.MinInt64)},
		{text: "-.5e1", want: classad.Real(-5)},
		{text: "1e999", want: classad.Real(math.Inf(1))},
		{text: `real("NaN")`, want: classad.Real(math.NaN())},
		{text: "TRUE", want: classad.Bool(true)},
		{text: `"a" "b\"\n\101\400\q"`, want: classad.String("ab\"\nA 0q")},
		{text: `relTime("1d 2h 3.5s")`, want: classad.Real(93603.5)},
		{text: `absTime("1969-12-31T23:59:59Z")`, want: classad.AbsTime(-1, 0)},
		{classad.Parser{Zone: time.FixedZone("", 3600)}, `absTime("1970-01-02")`, classad.AbsTime(82800, 3600)},
		{classad.Parser{OldSyntax: true}, `"C:\new \"x\" \"`, classad.String(`C:\new "x" \`)},
	} {
		got, err := c.parser.ParseExpr(c.text)
		if diff := cmp.Diff(c.want.Expr(), got); err != nil || diff != "" {
			t.Errorf("%s: error %v, (-want +got):\n%s", c.text, err, diff)
		}
	}
}

func TestSyntaxErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":           "1:1: expected an expression, but reached the end of the text",
		"a +\n  * b": `2:3: expected an expression, found "*"`,
		`"é" + )`:    `1:7: expected an expression, found ")"`,
		"a = 1":      `1:3: expected an operator or the end, found "=" (to compare, write ==)`,
		"a AND b":    `1:3: expected an operator or the end, found "AND" (write &&)`,
		"4GB":        `1:2: expected an operator or the end, found "GB" (a number cannot have a unit)`,
		"(a":         `1:3: expected an operator or ")", but reached the end of the text`,
		"{1,}":       `1:4: expected an expression, found "}"`,
		`x == "open`: `1:6: this string has no closing "`,
		"x == “a”":   `1:6: unexpected character "“": strings take straight quotes (")`,
		"$(START)": `1:1: unexpected character "$": $(...) is a configuration macro, ` +
			`which must be expanded first`,
		"1 /* a":              "1:3: this comment has no closing */",
		`"\0"`:                "1:1: a string cannot hold a NUL byte",
		"1.":                  `1:1: a digit must follow the point in "1."`,
		`absTime("soon")`:     `1:1: "soon" is not a date such as "2024-02-29T12:00:00Z"`,
		"[a = 1 b = 2]":       `1:8: expected an operator, ";" or "]", found "b"`,
		"[a = 1; b 2]":        `1:11: expected "=" after the attribute's name, found "2"`,
		"[a b = +]":           `1:4: expected "=" after the attribute's name, found "b"`,
		"[a = 1; 2]":          `1:9: expected an attribute's name, found "2"`,
		"[a = [b = 1 +]]":     `1:14: expected an expression, found "]"`,
		"[a = 1":              `1:7: expected an operator, ";" or "]", but reached the end of the text`,
		"['' = 1]":            "1:1: an attribute's name cannot be empty",
		"9223372036854775808": `1:1: the integer "9223372036854775808" does not fit in 64 bits`,
		"-010":                "1:1: an integer cannot start with 0: there are no octal or hexadecimal numbers",
		"a..b":                `1:3: expected a name after ".", found "."`,
		"false ? 1 : 2 junk":  `1:15: expected an operator or the end, found "junk"`,
		"undefined ? 1 + : 2": `1:17: expected an expression, found ":"`,
	} {
		_, err := classad.ParseExpr(text)
		if _, ok := errors.AsType[*classad.SyntaxError](err); !ok || err.Error() != want {
			t.Errorf("%q:\n got %v\nwant %s", text, err, want)
		}
	}
}

func nest(open, core, closer string, depth int) string {
	return strings.Repeat(open, depth) + core + strings.Repeat(closer, depth)
}

func TestParserLimits(t *testing.T) {
	for _, c := range []struct {
		limits classad.Limits
		limit  int
		text   func(n int) string
	}{
		{limit: 1000, text: func(n int) string { return nest("(", "1", ")", n) }},
		{limit: 1000, text: func(n int) string { return nest("f(", "1", ")", n) }},
		{limit: 1000, text: func(n int) string { return nest("{", "1", "}", n) }},
		{limit: 1000, text: func(n int) string { return nest("[a=", "1", "]", n) }},
		{limit: 1000, text: func(n int) string { return nest("!", "a", "", n) }},
		{limit: 1000, text: func(n int) string { return nest("a ? b : ", "c", "", n) }},
		{limit: 1000, text: func(n int) string { return nest("a ?: ", "c", "", n) }},
		{limit: 200_000, text: func(n int) string { return nest("a||", "a", "", n) }},
		{classad.Limits{ListElements: 5}, 5, func(n int) string { return "{" + nest("1,", "1", "", n-1) + "}" }},
		{classad.Limits{Attributes: 5}, 5, func(n int) string { return "[" + nest("a=1;", "", "", n) + "]" }},
		{classad.Limits{LineBytes: 5}, 5, func(n int) string { return `"` + nest("x", "", "", n) + `"` }},
		{classad.Limits{Names: 5}, 5, func(n int) string { return nest("a+", "1", "", n) }},
		{limit: 1 << 18, text: func(n int) string { return "[" + nest("a=1;", "", "", n) + "]" }},
		{classad.Limits{Tokens: 5}, 5, func(n int) string { return nest("!", "a", "", n-1) }},
	} {
		parser := classad.Parser{Limits: c.limits}
		x, err := parser.ParseExpr(c.text(c.limit))
		if err != nil {
			t.Errorf("%.20s at the limit: %v", c.text(c.limit), err)
		}
		if back, err := classad.ParseExpr(x.String()); err != nil || !back.Equal(x) {
			t.Errorf("%.20s at the limit does not print and parse back: %v", c.text(c.limit), err)
		}
		if _, err := parser.ParseExpr(c.text(c.limit + 1)); !errors.Is(err, classad.ErrLimit) {
			t.Errorf("%.20s past the limit: got %v", c.text(c.limit), err)
		}
	}
}

func TestTooManyTokensAreRefusedWithoutBeingStored(t *testing.T) {
	const limit = 1 << 10
	parser := classad.Parser{Limits: classad.Limits{Tokens: limit}}
	for _, piece := range []string{"a+", "a,", "[a=1],"} {
		text := "{" + strings.Repeat(piece, 1000*limit)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := parser.ParseExpr(text)
		runtime.ReadMemStats(&after)
		if !errors.Is(err, classad.ErrLimit) || !strings.Contains(err.Error(), "1:1025: over the limit of 1024") {
			t.Errorf("%s: got %v", piece, err)
		}
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 1000*limit {
			t.Errorf("%s: allocated %d bytes", piece, allocated)
		}
	}
}

// A parser remembers the outlines of ads, which must change no result.
func TestOneParseLeavesNothingToTheNext(t *testing.T) {
	for range 2 {
		for _, c := range []struct {
			parser     classad.Parser
			text, want string
		}{
			{text: "[a = 1; b = 2]", want: "[a = 1; b = 2]"},
			{text: "[a = [a = 3; b = 4]; b = 5]", want: "[a = [a = 3; b = 4]; b = 5]"},
			{text: "[a = 1; B = 2]", want: "[a = 1; B = 2]"},
			{text: "[a = 1; a = 2]", want: "[a = 2]"},
			{text: `['\t' = 1]`, want: `['\t' = 1]`},
			{classad.Parser{OldSyntax: true}, `['\t' = 1]`, `['\\t' = 1]`},
			{text: "[a = 1; b = +]"},
			{text: "[a = 1 b = 2]"},
			{parser: classad.Parser{Limits: classad.Limits{Attributes: 1}}, text: "[a = 1; b = 2]"},
			{text: "['long' = 1]", want: "[long = 1]"},
			{parser: classad.Parser{Limits: classad.Limits{LineBytes: 3}}, text: "['long' = 1]"},
		} {
			x, err := c.parser.ParseExpr(c.text)
			if (err != nil) != (c.want == "") || err == nil && x.String() != c.want {
				t.Errorf("%s parses as %v, %v", c.text, x, err)
			}
		}
	}
}

func TestParseTakesOneAdInAnyFormat(t *testing.T) {
	want := classad.NewAd(classad.NewAttr("A", 1), classad.NewAttr("B", "x"))
	for _, text := range []string{"A = 1\nB = \"x\"", ` [a = 1; b = "x";]`, `{"A": 1, "B": "x"}`} {
		if diff := cmp.Diff(want, classad.MustParse(text)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", text, diff)
		}
	}
	if _, err := classad.Parse("A = 1\n\nA = 2"); err == nil || !strings.HasPrefix(err.Error(), "3: expected one ad") {
		t.Errorf("two ads: got %v", err)
	}
	if ad, err := (classad.Parser{}).ParseAd("A = 1"); err == nil || ad != nil {
		t.Errorf("ParseAd of the long format: got %v, %v", ad, err)
	}
}

func TestQuotedNameIsOnlyASpelling(t *testing.T) {
	quoted, plain := classad.MustParseExpr("('a')"), classad.MustParseExpr("a")
	if !quoted.Equal(plain) || quoted.WithParens(0).Identical(plain) {
		t.Error("a quoted name should be equal to the plain one, and not identical")
	}
}
