package rawad

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/classads-go/classads/classad"
)

func TestTheLayoutIsThatOfAnAd(t *testing.T) {
	ours, theirs := reflect.TypeFor[layout](), reflect.TypeFor[classad.Ad]()
	if ours.NumField() != theirs.NumField() {
		t.Fatalf("an Ad has %d fields, and a layout %d", theirs.NumField(), ours.NumField())
	}
	for i := range ours.NumField() {
		a, b := ours.Field(i), theirs.Field(i)
		if a.Name != b.Name || a.Offset != b.Offset || a.Type.Size() != b.Type.Size() {
			t.Errorf("field %d of an Ad is %s %v, and of a layout %s %v", i, b.Name, b.Type, a.Name, a.Type)
		}
	}
}

func randomAttrs(random *rand.Rand, most int) []classad.Attr {
	attrs := make([]classad.Attr, random.IntN(most+1))
	for i := range attrs {
		attrs[i] = classad.NewAttr(fmt.Sprintf("%c%d", "aA"[random.IntN(2)], random.IntN(80)), random.Int())
	}
	return attrs
}

func TestAnOverlayGivesWhatWithGives(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var o Overlay
	for range 500 {
		removed := randomAttrs(random, 1)
		base := classad.NewAd(randomAttrs(random, 60)...).With(randomAttrs(random, 30)...)
		for _, attr := range removed {
			base = base.Without(attr.Name)
		}
		before, attrs := base.String(), randomAttrs(random, 30)
		got, want := o.With(base, attrs), base.With(attrs...)
		if got.String() != want.String() || !want.Equal(got) || base.String() != before {
			t.Fatalf("%v with %v is %v, want %v", before, attrs, got, want)
		}
	}
}

func TestAKeptAdOutlastsItsOverlay(t *testing.T) {
	var o Overlay
	base := classad.MustParse(`[a = 1; b = 2]`)
	kept := Keep(o.With(base, []classad.Attr{classad.NewAttr("a", 3)}))
	o.With(classad.MustParse(`[c = 1]`), []classad.Attr{classad.NewAttr("d", 4)})
	if want := classad.MustParse(`[a = 3; b = 2]`); !kept.Equal(want) {
		t.Errorf("the kept ad is %v, want %v", kept, want)
	}
	if Keep(base) != base {
		t.Error("an ordinary ad was copied")
	}
}

func TestAnOverlayDoesNotAllocate(t *testing.T) {
	var o Overlay
	base, attrs := classad.MustParse(`[a = 1; b = 2]`), []classad.Attr{classad.NewAttr("a", 3)}
	if n := testing.AllocsPerRun(10, func() { o.With(base, attrs) }); n != 0 {
		t.Errorf("it allocates %v times", n)
	}
}

func TestSharesNames(t *testing.T) {
	read, err := classad.NewReader(strings.NewReader("a = 1\nb = 2\n\na = 3\nb = 4\n\nA = 5\nb = 6\n"), "").ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	b, c := classad.NewAttr("b", 7), classad.NewAttr("c", 8)
	groups := [][]*classad.Ad{
		{read[0], read[1]},
		{read[2]},
		{read[0].With(b), read[1].With(b)},
		{read[0].Without(b.Name), read[1].Without(b.Name)},
		{read[0].With(c), read[1].With(c)},
		{read[0].With(classad.NewAttr("C", 9))},
	}
	for i, group := range groups {
		for j, others := range groups {
			if x, y := group[0], others[len(others)-1]; SharesNames(x, y) != (i == j) {
				t.Errorf("SharesNames(%v, %v) is %v", x, y, i != j)
			}
		}
	}
}
