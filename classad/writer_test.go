package classad_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/classads-go/classads/classad"
)

func TestWhatAFormatCannotCarry(t *testing.T) {
	good := classad.MustParse("[A = 1; Z = 2]")
	huge := classad.String(strings.Repeat("x", 100)).Expr()
	for range 60 {
		huge = classad.ListOf(huge, huge)
	}
	long := []classad.Format{classad.Long}
	for _, c := range []struct {
		attr    classad.Attr
		refused []classad.Format
	}{
		{classad.NewAttr("B", "two\nlines"), long},
		{classad.NewAttr("B", classad.MustParseExpr(`{"C:\\"}`)), long},
		{classad.NewAttr("two words", 1), long},
		{classad.NewAttr("\x1b", 1), []classad.Format{classad.Long, classad.XML}},
		{classad.NewAttr("\xff", 1), []classad.Format{classad.Long, classad.JSON, classad.JSONLines, classad.XML}},
		{classad.NewAttr("", 1), allFormats},
		{classad.NewAttr("B", "\x00"), allFormats},
		{classad.NewAttr("B", huge), allFormats},
		{classad.NewAttr("B", "\xff\x1b\u009b \"]</s>&\\/Expr(1)/\\"), nil},
		{classad.NewAttr("B", classad.MustParseExpr(`[a = ("x"); b = {error, 1e999}]`)), nil},
	} {
		ad := good.With(c.attr)
		for _, format := range allFormats {
			var text strings.Builder
			w := classad.NewWriter(&text, format)
			w.Limits.AdBytes = 1 << 16
			var want []*classad.Ad
			for _, next := range []*classad.Ad{ad, good, ad, ad, good} {
				refused := next == ad && slices.Contains(c.refused, format)
				if err := w.Write(next); (err != nil) != refused {
					t.Errorf("%v, attribute %q: got error %v", format, c.attr.Name, err)
				} else if err == nil {
					want = append(want, next)
				}
			}
			if err := w.Close(); err != nil || !equalAds(mustRead(t, text.String()), want) {
				t.Errorf("%v, attribute %q: wrote %q, %v", format, c.attr.Name, text.String(), err)
			}
			if format != classad.Long && strings.ContainsAny(text.String(), "\x1b\u009b") {
				t.Errorf("%v holds a control code: %q", format, text.String())
			}
		}
	}
}

func TestNoAdsAndEmptyAds(t *testing.T) {
	for _, format := range allFormats {
		for count := range 3 {
			ads := make([]*classad.Ad, count)
			text, err := write(format, ads...)
			if format == classad.Long && count > 0 {
				if err == nil {
					t.Errorf("the long format wrote an empty ad as %q", text)
				}
			} else if err != nil || !equalAds(mustRead(t, text), ads) {
				t.Errorf("%d empty ads as %v: got %q, %v", count, format, text, err)
			}
		}
	}
}

// A Reader and a Writer both lean on the previous ad. Whatever that was, each ad
// must come out as it does alone.
func TestEachAdIsIndependentOfThoseBefore(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	values := []string{"1", "12", "-1", "1.5", `"a"`, `"a" == b`, "(1)", "{1, 2}", "[a = 1]", "undefined"}
	ad := classad.MustParse("[Keep = 1]")
	var ads []*classad.Ad
	for range 1500 {
		for range 1 + random.IntN(4) {
			name := fmt.Sprintf("%c%d", "aA"[random.IntN(2)], random.IntN(20))
			if random.IntN(8) == 0 {
				ad = ad.Without(classad.NewName(name))
			} else {
				ad = ad.With(classad.NewAttr(name, classad.MustParseExpr(values[random.IntN(len(values))])))
			}
		}
		ads = append(ads, ad)
	}
	for _, format := range allFormats {
		text, err := write(format, ads...)
		back := mustRead(t, text)
		if again, _ := write(format, back...); err != nil || !equalAds(back, ads) || again != text {
			t.Fatalf("%v does not read back, or is then written differently: %v", format, err)
		}
	}
	var alone strings.Builder
	for _, ad := range ads {
		text, _ := write(classad.Long, ad)
		alone.WriteString(text)
	}
	if together, _ := write(classad.Long, ads...); together != alone.String() {
		t.Error("ads written together differ from the same ads written alone")
	}
}

type fullDisk struct{}

var errFull = errors.New("no space left")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestAFailedWriteIsReported(t *testing.T) {
	w := classad.NewWriter(fullDisk{}, classad.JSON)
	ad := classad.MustParse("A = 1")
	if err := errors.Join(w.Write(ad), w.Close()); !errors.Is(err, errFull) {
		t.Errorf("got %v", err)
	}
	if err := w.Write(ad); !errors.Is(err, errFull) {
		t.Errorf("after the failure: got %v", err)
	}
}

func TestBareAds(t *testing.T) {
	ads := mustRead(t, "[A = 1] [B = {2}]")
	for count, want := range []string{"", "[ A = 1 ]\n", "[ A = 1 ]\n[ B = { 2 } ]\n"} {
		var text strings.Builder
		w := classad.NewWriter(&text, classad.Bracket)
		w.Bare = true
		for _, ad := range ads[:count] {
			if err := w.Write(ad); err != nil {
				t.Fatal(err)
			}
		}
		if err := w.Close(); err != nil || text.String() != want || !equalAds(mustRead(t, want), ads[:count]) {
			t.Errorf("got %q, %v; want %q", text.String(), err, want)
		}
	}
}

func TestZeroReaderAndWriter(t *testing.T) {
	if ads, err := new(classad.Reader).ReadAll(); ads != nil || err != nil {
		t.Errorf("the zero Reader gives %v, %v", ads, err)
	}
	for _, w := range []*classad.Writer{{}, classad.NewWriter(nil, classad.JSON)} {
		if w.Write(classad.MustParse("A = 1")) == nil || w.Close() == nil {
			t.Error("a Writer with no output reports success")
		}
	}
}
