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
	// spellings holds the policy's words, by their lower case.
	spellings map[string]string
}

func newTidier(goal classad.Expr, my *classad.Ad) tidier {
	t := tidier{spellings: map[string]string{}}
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

// passes bounds the rounds over an ad. Two numbers that must stay close would
// otherwise take turns at tiny steps without end.
const passes = 6

// tidy returns an ad that is nearer to the sample, or plainer, and still works.
// Its attributes are in order of name, not in the order that the search set them.
func (t tidier) tidy(ad, sample *classad.Ad, works func(*classad.Ad) bool) *classad.Ad {
	ad = sorted(ad)
	for range passes {
		before := ad
		ad = restore(ad, sample, works)
		for name, x := range ad.All() {
			original, inSample := sample.Get(name)
			if inSample && original.Equal(x) {
				continue
			}
			with := func(v classad.Value) *classad.Ad { return ad.With(classad.Attr{Name: name, Expr: v.Expr()}) }
			v, _ := x.Value()
			was, _ := original.Value()
			ad = with(t.tidyValue(v, was, func(v classad.Value) bool { return works(with(v)) }))
		}
		if ad.Equal(before) {
			break
		}
	}
	return sorted(ad)
}

func sorted(ad *classad.Ad) *classad.Ad {
	var attrs []classad.Attr
	for name, x := range ad.All() {
		attrs = append(attrs, classad.Attr{Name: name, Expr: x})
	}
	slices.SortFunc(attrs, func(a, b classad.Attr) int { return cmp.Compare(a.Name.Lower(), b.Name.Lower()) })
	return classad.NewAd(attrs...)
}

// restore undoes each change to the sample that is not needed.
func restore(ad, sample *classad.Ad, works func(*classad.Ad) bool) *classad.Ad {
	for name, x := range sample.All() {
		if now, ok := ad.Get(name); ok && now.Equal(x) {
			continue
		}
		if restored := ad.With(classad.Attr{Name: name, Expr: x}); works(restored) {
			ad = restored
		}
	}
	for name := range ad.All() {
		if _, inSample := sample.Get(name); !inSample && works(ad.Without(name)) {
			ad = ad.Without(name)
		}
	}
	return ad
}

// tidyValue returns a plainer value that works, where the sample has was.
func (t tidier) tidyValue(v, was classad.Value, works func(classad.Value) bool) classad.Value {
	if ad, ok := v.Ad(); ok {
		sample, _ := was.Ad()
		return classad.Nested(t.tidy(ad, sample, func(ad *classad.Ad) bool { return works(classad.Nested(ad)) }))
	}
	items, isList := v.List()
	if !isList {
		cuts := func(v classad.Value) iter.Seq[classad.Value] { return slices.Values(t.plainer(v, was)) }
		return descend(v, cuts, works)
	}
	items = descend(items, shorter, func(items []classad.Value) bool { return works(classad.List(items...)) })
	for i, item := range items[:min(len(items), 16)] { // The rest of a long list stays as it is.
		items[i] = t.tidyValue(item, classad.Undefined(), func(v classad.Value) bool {
			return works(classad.List(replaced(items, i, v)...))
		})
	}
	return classad.List(items...)
}

// shorter yields the items with a stretch left out. It stops early for very many,
// since each cut copies them.
func shorter[T any](items []T) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		const most = 256
		cuts := 0
		for from, to := range stretches(len(items)) {
			cuts++
			if cuts > most || !yield(slices.Concat(items[:from], items[to:])) {
				return
			}
		}
	}
}

// plainer returns values to try in place of one that is no list or ad.
func (t tidier) plainer(v, was classad.Value) []classad.Value {
	if n, ok := v.Int(); ok {
		anchor, ok := was.Int()
		if !ok {
			anchor = 1
		}
		return integersToward(n, anchor)
	}
	if f, ok := v.Real(); ok {
		return rounderReals(f)
	}
	if text, ok := v.Text(); ok {
		return t.plainerTexts(text)
	}
	if v.Kind() == classad.ErrorKind { // A string has the same effect on most operators.
		return []classad.Value{classad.String("a")}
	}
	return nil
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
	for part := range shorter([]byte(text)) {
		if len(part) > 0 {
			values = append(values, classad.String(string(part)))
		}
	}
	return values
}
