package classad_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/classad"
)

// TestAdAgainstAMap edits an ad at random, and compares it with a map.
func TestAdAgainstAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var ad *classad.Ad
	model := map[string]int{}
	for step := range 1000 {
		before, beforeText := ad, ad.String()
		var attrs []classad.Attr
		var names []classad.Name
		for range []int{1, 1, 1, 3, 60}[random.IntN(5)] {
			attr := classad.NewAttr(fmt.Sprintf("%c%d", "aA"[random.IntN(2)], random.IntN(150)), step)
			attrs, names = append(attrs, attr), append(names, attr.Name)
			model[attr.Name.Lower()] = step
		}
		ad = before.With(attrs...)
		if random.IntN(3) == 0 {
			ad = before.Without(names...)
			for _, name := range names {
				delete(model, name.Lower())
			}
		}
		checkAd(t, ad, model)
		if before.String() != beforeText {
			t.Fatalf("step %d changed the ad that it copied", step)
		}
	}
}

func checkAd(t *testing.T, ad *classad.Ad, model map[string]int) {
	t.Helper()
	listed := map[string]int{}
	for name, x := range ad.All() {
		v, _ := x.Value()
		n, _ := v.Int()
		listed[name.Lower()] = int(n)
	}
	if !maps.Equal(listed, model) || ad.Len() != len(model) {
		t.Fatalf("the ad of %d attributes is %v, want %v", ad.Len(), listed, model)
	}
	for i := range 150 {
		name := fmt.Sprintf("A%d", i)
		n, present := model[strings.ToLower(name)]
		x, found := ad.Lookup(name)
		y, got := ad.Get(classad.NewName(name))
		if found != present || got != present || present && (!x.Equal(y) || !x.Equal(classad.Int(int64(n)).Expr())) {
			t.Fatalf("%s: Lookup gives %v, %v and Get %v, %v; want %d, %v", name, x, found, y, got, n, present)
		}
	}
}

func TestAdsOfEverySize(t *testing.T) {
	for _, size := range []int{0, 1, 2, 63, 64, 4095, 4096, 70_000} {
		model := map[string]int{}
		var attrs []classad.Attr
		for i := range size {
			attrs = append(attrs, classad.NewAttr(fmt.Sprint("a", i), i))
			model[attrs[i].Name.String()] = i
		}
		checkAd(t, classad.NewAd(attrs...), model)
	}
}

func TestAdKeepsOrderAndFirstSpelling(t *testing.T) {
	ad := classad.MustParse("[b = 1; A = 2; a = 3]").With(classad.NewAttr("C", 4), classad.NewAttr("B", 5))
	if got, want := ad.String(), "[b = 5; A = 3; C = 4]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEqualAndHash(t *testing.T) {
	// The texts of one group are equal, and differ from all the others.
	groups := [][]string{
		{"1", "(1)"}, {"1.0", `relTime("1")`}, {"true"}, {"0.0"}, {"-0.0"}, {`"a"`}, {`"A"`}, {`real("NaN")`},
		{"a", "A"}, {".a"}, {"a.b", "(A).B"}, {"a.c"}, {"f(a)", "F((a))"}, {"g(a)"}, {"f()"}, {"g()"}, {"{a}"},
		{"a + b"}, {"b + a"}, {"a - b"}, {"[a = 1; b = 2]", "[B = 2; A = 1]"}, {"[a = 2; b = 1]"}, {"[]"}, {"{}"},
	}
	for i, group := range groups {
		x := classad.MustParseExpr(group[0])
		for j, other := range groups {
			for _, text := range other {
				y := classad.MustParseExpr(text)
				if x.Equal(y) != (i == j) || i == j && x.Hash() != y.Hash() {
					t.Errorf("%v and %v: Equal is %v, hashes are %x and %x", x, y, x.Equal(y), x.Hash(), y.Hash())
				}
			}
		}
	}
}

func TestIdenticalSeesHowExpressionsAreWritten(t *testing.T) {
	texts := []string{
		"1", "(1)", "1.0", `"a"`, `"A"`, "a", "A", "(a)", "a.b", "a.B", "f(a)", "F(a)", "f((a))", "{a}", "{A}",
		"[a = 1; b = 2]", "[A = 1; b = 2]", "[b = 2; a = 1]", "[a = x]", "[a = X]",
	}
	for _, a := range texts {
		for _, b := range texts {
			if got := classad.MustParseExpr(a).Identical(classad.MustParseExpr(b)); got != (a == b) {
				t.Errorf("%s and %s: Identical is %v", a, b, got)
			}
		}
	}
}

func TestValueAccessorsAnswerForTheirKindOnly(t *testing.T) {
	ad := classad.MustParse("[a = 1]")
	for _, c := range []struct {
		value classad.Value
		want  any
	}{
		{classad.Undefined(), nil},
		{classad.Error(), nil},
		{classad.Bool(true), true},
		{classad.Int(-3), int64(-3)},
		{classad.Real(math.Inf(1)), math.Inf(1)},
		{classad.String("x"), "x"},
		{classad.AbsTime(-5, -3600), [2]int64{-5, -3600}},
		{classad.RelTime(1.5), [1]float64{1.5}},
		{classad.List(classad.Int(1)), []classad.Value{classad.Int(1)}},
		{classad.Nested(ad), ad},
	} {
		var got, want []any
		note := func(answer any, ok bool) {
			if ok {
				got = append(got, answer)
			}
		}
		v := c.value
		note(v.Bool())
		note(v.Int())
		note(v.Real())
		note(v.Text())
		note(v.List())
		note(v.Ad())
		unix, offset, ok := v.AbsTime()
		note([2]int64{unix, int64(offset)}, ok)
		seconds, ok := v.RelTime()
		note([1]float64{seconds}, ok)
		if c.want != nil {
			want = []any{c.want}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%v (-want +got):\n%s", v.Kind(), diff)
		}
	}
}

func TestWalk(t *testing.T) {
	var got []string
	for x := range classad.MustParseExpr("f(a.b, {1}) + [c = -d]").Walk() {
		got = append(got, x.String())
	}
	want := []string{"f(a.b, {1}) + [c = -d]", "f(a.b, {1})", "a.b", "a", "{1}", "1", "[c = -d]", "-d", "d"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWithArgs(t *testing.T) {
	z := classad.MustParseExpr("z")
	for text, want := range map[string]string{
		"(a.b)": "(z.b)", "f(1, 2)": "f(z)", "{}": "{z}", "!a": "!z", "a + b": "error", "a": "error",
	} {
		if got := classad.MustParseExpr(text).WithArgs(z).String(); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestGoCmpNeedsNoOptionsAndShowsText(t *testing.T) {
	type slot struct {
		Ad    *classad.Ad
		Start classad.Expr
		Rank  classad.Value
	}
	diff := cmp.Diff(
		slot{classad.MustParse("[Cpus = 1]"), classad.MustParseExpr("a < b"), classad.Real(1)},
		slot{classad.MustParse("[Cpus = 2]"), classad.MustParseExpr("a > b"), classad.Real(2)})
	for _, want := range []string{"[Cpus = 1]", "[Cpus = 2]", "a < b", "a > b", "1.0", "2.0"} {
		if !strings.Contains(diff, want) {
			t.Errorf("the diff lacks %s:\n%s", want, diff)
		}
	}
}
