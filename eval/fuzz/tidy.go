package fuzz

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/ascii"
)

// A tidier shrinks the ad that a search has found. Unlike [Shrink] it keeps each
// value's type and moves a number to its very bound, so that the ad still looks
// like a job and shows where a cap lies.
type tidier struct {
	sample *classad.Ad
	// spellings holds the policy's words, by their lower case.
	spellings map[string]string
}

func newTidier(goal classad.Expr, my, sample *classad.Ad) tidier {
	t := tidier{sample: sample, spellings: map[string]string{}}
	for _, root := range []classad.Expr{classad.Nested(my).Expr(), goal} {
		for x := range root.Walk() {
			v, _ := x.Value()
			text, _ := v.Text()
			for _, word := range append(strings.Fields(strings.ReplaceAll(text, ",", " ")), text) {
				t.spellings[string(ascii.AppendLower(nil, word))] = word
			}
		}
	}
	return t
}

// tidy returns an ad for which works is still true, and no single cut keeps it so.
// Its attributes are in order of name, not in the order that the search set them.
func (t tidier) tidy(ad *classad.Ad, works func(*classad.Ad) bool) *classad.Ad {
	ad = descend(ad, func(ad *classad.Ad) iter.Seq[*classad.Ad] { return t.plainerAds(ad, t.sample) }, works)
	var attrs []classad.Attr
	for name, x := range ad.All() {
		attrs = append(attrs, classad.Attr{Name: name, Expr: x})
	}
	slices.SortFunc(attrs, func(a, b classad.Attr) int { return cmp.Compare(a.Name.Lower(), b.Name.Lower()) })
	return classad.NewAd(attrs...)
}

// plainerAds yields ads that are one step nearer to the sample, or plainer.
func (t tidier) plainerAds(ad, sample *classad.Ad) iter.Seq[*classad.Ad] {
	return func(yield func(*classad.Ad) bool) {
		for name, x := range sample.All() {
			if now, ok := ad.Get(name); (!ok || !now.Equal(x)) && !yield(ad.With(classad.Attr{Name: name, Expr: x})) {
				return
			}
		}
		for name := range ad.All() {
			if _, inSample := sample.Get(name); !inSample && !yield(ad.Without(name)) {
				return
			}
		}
		for name, x := range ad.All() {
			original, inSample := sample.Get(name)
			if inSample && original.Equal(x) {
				continue
			}
			v, _ := x.Value()
			was, _ := original.Value()
			for _, plainer := range t.plainerValues(v, was) {
				if !yield(ad.With(classad.Attr{Name: name, Expr: plainer.Expr()})) {
					return
				}
			}
		}
	}
}

// plainerValues returns values to try in place of v, where the sample has was.
func (t tidier) plainerValues(v, was classad.Value) (values []classad.Value) {
	switch v.Kind() {
	case classad.ErrorKind:
		return []classad.Value{classad.String("a")}
	case classad.IntKind:
		n, _ := v.Int()
		anchor, ok := was.Int()
		if !ok {
			anchor = 1
		}
		return integersToward(n, anchor)
	case classad.RealKind:
		f, _ := v.Real()
		return rounderReals(f)
	case classad.StringKind:
		text, _ := v.Text()
		return t.plainerTexts(text)
	case classad.ListKind:
		items, _ := v.List()
		for from, to := range stretches(len(items)) {
			values = append(values, classad.List(slices.Concat(items[:from], items[to:])...))
		}
		for i, item := range items[:min(len(items), 16)] {
			for _, plainer := range t.plainerValues(item, classad.Undefined()) {
				values = append(values, classad.List(replaced(items, i, plainer)...))
			}
		}
	case classad.AdKind:
		ad, _ := v.Ad()
		for plainer := range t.plainerAds(ad, nil) {
			values = append(values, classad.Nested(plainer))
		}
	}
	return values
}

// integersToward returns the anchor, and then numbers from halfway to it up to the
// one next to n.
func integersToward(n, anchor int64) (values []classad.Value) {
	if n == anchor {
		return nil
	}
	values = append(values, classad.Int(anchor))
	for step := n/2 - anchor/2; step != 0; step /= 2 { // The whole difference may overflow.
		values = append(values, classad.Int(n-step))
	}
	return values
}

// rounderReals returns the integers beside f, and f with fewer digits.
func rounderReals(f float64) []classad.Value {
	values := []classad.Value{classad.Int(1)}
	if math.Abs(f) < 1<<62 {
		values = append(values, classad.Int(int64(math.Floor(f))), classad.Int(int64(math.Ceil(f))))
	}
	written := len(strconv.FormatFloat(f, 'e', -1, 64))
	for digits := range 16 {
		unit := math.Pow10(-digits)
		for _, near := range []float64{f, f + unit, f - unit} {
			rounder, _ := strconv.ParseFloat(strconv.FormatFloat(near, 'f', digits, 64), 64)
			if len(strconv.FormatFloat(rounder, 'e', -1, 64)) < written {
				values = append(values, classad.Real(rounder))
			}
		}
	}
	return values
}

// plainerTexts returns text as the policy spells it or in lower case, a plain letter, and text with
// parts left out. It keeps a letter where "" would do, which reads more like a job.
func (t tidier) plainerTexts(text string) (values []classad.Value) {
	lower := string(ascii.AppendLower(nil, text))
	if spelt := cmp.Or(t.spellings[lower], lower); spelt != text {
		values = append(values, classad.String(spelt))
	}
	if lower != "a" {
		values = append(values, classad.String("a"))
	}
	for from, to := range stretches(len(text)) {
		if to-from < len(text) {
			values = append(values, classad.String(text[:from]+text[to:]))
		}
	}
	return values
}
