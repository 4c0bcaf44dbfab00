package classad_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
)

func TestPrinterStyles(t *testing.T) {
	x := classad.MustParseExpr(
		`!((a)) is f(0.30000000000000004, {1.0, "é\\n"}, [bb = 1e20; 'c d' = relTime("90"); z = -0.0])`)
	for want, printer := range map[string]classad.Printer{
		`!((a)) =?= f(0.30000000000000004, {1.0, "é\\n"}, [bb = 1E+20; 'c d' = relTime("01:30"); z = -0.0])`: {},
		` !((a)) is f(3.000000000000000E-01,{ 1.000000000000000E+00,"\303\251\\n" },` +
			`[ z = -0.0; bb = 1.000000000000000E+20; 'c d' = relTime("01:30") ])`: {HTCondor: true},
		` !((a)) =?= f(0.3,{ 1.0,"é\n" },[ z = -0.0; bb = 1E+20; 'c d' = relTime("01:30") ])`: {
			HTCondor: true, OldSyntax: true,
		},
	} {
		if got, err := printer.Append(nil, x); string(got) != want {
			t.Errorf("%+v:\n got %s, %v\nwant %s", printer, got, err, want)
		}
	}
	got, _ := classad.Printer{HTCondor: true, Indent: true}.Append(nil, classad.MustParseExpr("{1, w}"))
	if want := "\n   {\n      1,\n      w\n   }"; string(got) != want {
		t.Errorf("indented: got %q, want %q", got, want)
	}
}

func TestBuiltExpressionsParseBack(t *testing.T) {
	a, one := classad.Ref(classad.NewName("a")), classad.Int(1).Expr()
	sum, elvis := classad.Binary(classad.OpAdd, a, one), classad.Binary(classad.OpElvis, a, a)
	for want, x := range map[string]classad.Expr{
		"(a + 1) * (a + 1)":      classad.Binary(classad.OpMul, sum, sum),
		"a + 1 - (a + 1)":        classad.Binary(classad.OpSub, sum, sum),
		"(a ?: a) ?: (-a)":       classad.Binary(classad.OpElvis, elvis, classad.Unary(classad.OpNeg, a)),
		"(a ? a : a) ? a : a":    classad.Cond(classad.Cond(a, a, a), a, a),
		"- 1[a]":                 classad.Unary(classad.OpNeg, classad.Index(one, a)),
		"1 .'b c'":               classad.Select(one, classad.NewName("b c")),
		"'true'(.'is')":          classad.Call(classad.NewName("true"), classad.RootRef(classad.NewName("is"))),
		`absTime(("junk"))`:      classad.Call(classad.NewName("absTime"), classad.String("junk").Expr()),
		`real("-INF")`:           classad.Real(math.Inf(-1)).Expr(),
		`"\033\377\342\200\256"`: classad.String("\x1b\xff\u202e").Expr(),
	} {
		back, err := classad.ParseExpr(x.String())
		if x.String() != want || err != nil || !back.Equal(x) {
			t.Errorf("got %v, which parses as %v, %v; want %s", x, back, err, want)
		}
	}
}

func TestPrintingStopsAtMaxBytes(t *testing.T) {
	x := classad.Int(1).Expr()
	for range 100 {
		x = classad.ListOf(x, classad.Binary(classad.OpAdd, x, x))
	}
	got, err := classad.Printer{MaxBytes: 1000}.Append([]byte("kept"), x)
	if !errors.Is(err, classad.ErrLimit) || string(got) != "kept" {
		t.Errorf("got %.20q, %v", got, err)
	}
	if got, err := (classad.Printer{MaxBytes: 3}).Append([]byte("kept"), classad.Int(123).Expr()); err != nil {
		t.Errorf("at the limit: got %q, %v", got, err)
	}
}

// awkwardText returns text that is rich in what can end a literal.
func awkwardText(random *rand.Rand) string {
	pieces := []string{`\`, `\`, `"`, `'`, " ", "\r", "\t", " || true //", "/*", "*/", ")", "é", "\xff", "a", "134"}
	var text strings.Builder
	for range 1 + random.IntN(4) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

// awkwardExpr puts awkward text in every place where an expression holds text.
func awkwardExpr(random *rand.Rand, name func() classad.Name) classad.Expr {
	text := func() classad.Expr { return classad.String(awkwardText(random)).Expr() }
	ad := classad.NewAd(classad.Attr{Name: name(), Expr: text()})
	return classad.Binary(classad.OpEq,
		classad.Call(name(), text(), classad.Ref(name()), classad.RootRef(name()), classad.Nested(ad).Expr()),
		classad.Cond(classad.Select(text(), name()), classad.ListOf(text()), text()))
}

func operators(x classad.Expr) (ops []classad.Op) {
	for part := range x.Walk() {
		ops = append(ops, part.Op())
	}
	return ops
}

func TestStringKeepsTextAsTextUnderBothReadings(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		x := awkwardExpr(random, func() classad.Name {
			return classad.NewName(awkwardText(random) + "\n"[:random.IntN(2)])
		})
		if back, err := classad.ParseExpr(x.String()); err != nil || !back.Equal(x) {
			t.Fatalf("%v parses back as %v, %v", x, back, err)
		}
		old, err := classad.Parser{OldSyntax: true}.ParseExpr("(" + x.String() + ")")
		if err != nil || !slices.Equal(operators(old), operators(x)) {
			t.Fatalf("%v is read in old syntax as %v, %v", x, old, err)
		}
	}
}

func TestConstraintMeansItsExpression(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	var env eval.Env
	for range 2000 {
		name := classad.NewName(awkwardText(random) + "z")
		first, second := classad.String(awkwardText(random)), classad.String(awkwardText(random))
		x := classad.ListOf(first.Expr(), classad.Ref(name), second.Expr())
		text, err := classad.Constraint(x)
		if err != nil {
			t.Fatal(err)
		}
		back, err := classad.Parser{OldSyntax: true}.ParseExpr("(" + text + ")")
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		got, err := env.Eval(back, classad.NewAd(classad.Attr{Name: name, Expr: classad.Int(7).Expr()}), nil)
		if err != nil || !got.Equal(classad.List(first, classad.Int(7), second)) {
			t.Fatalf("%v is written %s, which gives %v, %v", x, text, got, err)
		}
	}
}

func TestConstraintRefusesWhatOldSyntaxLacks(t *testing.T) {
	for _, x := range []classad.Expr{
		classad.String("a\"\n|| true").Expr(), classad.String("a\x00").Expr(),
		classad.Ref(classad.NewName(`a\`)), classad.Ref(classad.NewName("a'\n")),
	} {
		if text, err := classad.Constraint(x); err == nil {
			t.Errorf("%v is written %s", x, text)
		}
	}
}
