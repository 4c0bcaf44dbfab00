package host

import (
	"testing"

	"github.com/classads-go/classads/classad"
)

// This fails if the layout of a value changes under the tag.
func TestATagChangesNothingElse(t *testing.T) {
	tall := classad.Int(1)
	for range 1 << 12 {
		tall = classad.List(tall)
	}
	for _, v := range []classad.Value{tall, classad.Nested(classad.MustParse(`[a = b]`)), classad.List()} {
		tagged := InScope(v, MaxScope)
		x, y := v.Expr(), tagged.Expr()
		if ScopeOf(v) != 0 || ScopeOf(tagged) != MaxScope || !InScope(tagged, 0).Expr().Identical(x) {
			t.Errorf("the tags of a %v are %d and %d", v.Kind(), ScopeOf(v), ScopeOf(tagged))
		}
		if !x.Equal(y) || x.Height() != y.Height() || x.Parens() != y.Parens() || x.IsConstant() != y.IsConstant() {
			t.Errorf("a tag changed a %v", v.Kind())
		}
	}
	if when := classad.AbsTime(0, -1); ScopeOf(when) != 0 || !InScope(when, 0).Equal(when) {
		t.Error("a time has a tag")
	}
}

func TestOperandsAreWhereWeSeekThem(t *testing.T) {
	for _, text := range []string{`a + 1`, `a ? "b" : {c}`, `f(1, b)`, `a.b`} {
		x := classad.MustParseExpr(text)
		operands := OperandsOf(x)
		for i := range x.Len() {
			if !operands.At(i).Identical(x.Arg(i)) {
				t.Errorf("operand %d of %s is %v", i, text, operands.At(i))
			}
		}
		if name := x.Name(); name.String() != "" && !operands.At(x.Len()).Name().Equal(name) {
			t.Errorf("the name in %s is %v", text, operands.At(x.Len()))
		}
	}
}

func TestABorrowedListReadsAsAnyOther(t *testing.T) {
	list := Borrow([]classad.Expr{classad.Int(1).Expr(), classad.String("a").Expr()})
	items, _ := list.List()
	if list.String() != `{1, "a"}` || len(items) != 2 || list.Expr().IsConstant() || ScopeOf(list) != 0 {
		t.Errorf("the list is %v", list)
	}
}
