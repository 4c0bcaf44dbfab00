package operand

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/classads-go/classads/classad"
)

// Related returns a value of the sort that bears on another operand: the same, or
// just beside it, an item of it, a list that holds it, text that it matches, and
// so on. It reports false if the two sorts have nothing to do with each other.
// [Any] asks for the operand's own type.
func (s *Source) Related(to Operand, sort Sort) (v classad.Value, ok bool) {
	if sort == Any {
		sort = SortOf(to.Value)
	}
	if text, isText := to.Value.Text(); isText {
		return s.relatedToText(text, to.Sort, sort)
	}
	if items, isList := to.Value.List(); isList {
		return s.relatedToList(items, sort)
	}
	if sort.IsList() {
		return s.listAround(to, sort)
	}
	switch to.Value.Kind() {
	case classad.BoolKind, classad.IntKind, classad.RealKind:
		return s.relatedToNumber(to.Value, sort)
	case classad.AbsTimeKind:
		unix, offset, _ := to.Value.AbsTime()
		return absTime(unix+s.step(), Pick(s, offset, s.offset())), sort == AbsTime
	case classad.RelTimeKind:
		seconds, _ := to.Value.RelTime()
		if sort == RelTime {
			return classad.RelTime(s.nearReal(seconds)), true
		}
		return s.relatedToNumber(classad.Real(seconds), sort)
	}
	return to.Value, sort == SortOf(to.Value)
}

func (s *Source) relatedToNumber(to classad.Value, sort Sort) (v classad.Value, ok bool) {
	f, _ := to.Number()
	n, isInt := to.Int()
	if !isInt && math.Abs(f) < 1<<62 {
		n = int64(Pick(s, math.Floor(f), math.Ceil(f)))
	}
	if sort == Number {
		sort = Pick(s, Int, Real, Int, Real, SortOf(to))
	}
	switch sort {
	case Int, Seconds, Moment:
		return classad.Int(s.nearInt(n)), true
	case Real:
		return classad.Real(s.nearReal(f)), true
	case Bool:
		return classad.Bool(to.IsTrue() != s.OneIn(2)), true
	case RelTime:
		return classad.RelTime(s.nearReal(f)), true
	case String, Numeral:
		return classad.String(Pick(s, to.String(), strconv.FormatInt(s.nearInt(n), 10))), true
	}
	return v, false
}

func (s *Source) nearInt(n int64) int64 {
	factor := Pick[int64](s, 2, 3, 10, -2)
	switch s.Intn(13) {
	case 12: // The difference of the two overflows, or the sum does.
		return Pick[int64](s, math.MaxInt64, math.MinInt64+1)
	case 4, 5:
		return n + 1
	case 6, 7:
		return n - 1
	case 8:
		return -n
	case 9:
		return n * factor
	case 10:
		return n*factor + s.step()
	case 11:
		return n / factor
	}
	return n
}

func (s *Source) nearReal(f float64) float64 {
	switch s.Intn(11) {
	case 10: // These have no place, or an extreme one, in the order of reals.
		return Pick(s, math.NaN(), math.NaN(), math.Inf(1), math.Inf(-1))
	case 4, 5:
		return s.nextReal(f)
	case 6, 7:
		return f + Pick(s, 0.5, -0.5, 1, -1)
	case 3, 8:
		return -f
	case 9:
		return f * Pick(s, 2, 0.5, 3)
	}
	return f
}

// position returns an offset at or near either end of something of that length,
// counted from the start or from the end.
func (s *Source) position(length int) int64 {
	return s.sign() * (Pick(s, 0, int64(length), int64(length), int64(s.Intn(length+1))) + s.step())
}

func (s *Source) relatedToList(items []classad.Value, sort Sort) (v classad.Value, ok bool) {
	switch {
	case sort == Small:
		return classad.Int(s.position(len(items))), true
	case len(items) == 0:
		return classad.List(), sort.IsList()
	case !sort.IsList():
		return s.Related(Of(Pick(s, items[0], items[len(items)-1], Pick(s, items...))), sort)
	}
	return classad.List(rearranged(s, items, func() classad.Value { return s.like(items, SortOf(items[0])) })...), true
}

// rearranged returns the items, perhaps reversed, with one more or with fewer.
func rearranged[T any](s *Source, items []T, another func() T) []T {
	items = slices.Clone(items)
	switch at := s.Intn(len(items) + 1); s.Intn(6) {
	case 1:
		slices.Reverse(items)
	case 2:
		return slices.Insert(items, at, another())
	case 3:
		return items[:at]
	case 4:
		return items[at:]
	case 5:
		return append(items[:at], another())
	}
	return items
}

// listAround returns a list with one or more values related to an operand.
func (s *Source) listAround(to Operand, sort Sort) (v classad.Value, ok bool) {
	item := sort.item()
	first, ok := s.Related(to, item)
	if !ok {
		return v, false
	}
	items := []classad.Value{first}
	for range s.Intn(4) {
		other := s.like([]classad.Value{first}, item)
		if s.OneIn(10) {
			other = s.Odd(item)
		}
		items = slices.Insert(items, s.Intn(len(items)+1), other)
	}
	return classad.List(items...), true
}

func (s *Source) relatedToText(text string, from, sort Sort) (v classad.Value, ok bool) {
	switch {
	case from == Options || from == Template || from == Comparison || from == TimeFormat:
		return v, false
	case sort.IsList():
		return s.listAround(Operand{classad.String(text), from}, sort)
	case sort == Small:
		return classad.Int(s.position(len(text))), true
	case sort.isText():
		related, ok := s.relatedText(text, from, sort)
		return classad.String(related), ok
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return s.relatedToNumber(classad.Int(n), sort)
	}
	return v, false
}

func (s *Source) relatedText(text string, from, sort Sort) (related string, ok bool) {
	switch {
	case from == Delimiters:
		return strings.Join(s.some(s.word), text), sort == StringList || sort == String
	case from == Pattern && sort == String:
		return s.subjectFor(text)
	case from == Pattern && sort == StringList:
		subject, ok := s.subjectFor(text)
		return s.stringListAround(subject), ok
	case from == Pattern:
		return "", false
	}
	// Any string with delimiters in it may be meant as a list.
	items := itemsOf(text)
	isList := len(items) > 0 && (from == StringList || from == NumberList || len(items) > 1 && s.OneIn(2))
	switch sort {
	case Delimiters:
		return s.delimitersFor(text), true
	case StringList, NumberList:
		if !isList {
			return s.stringListAround(s.nearText(text)), true
		}
		list := s.stringList(rearranged(s, items, func() string { return s.nearText(Pick(s, items...)) }))
		if s.OneIn(4) {
			list = s.otherCase(list)
		}
		return list, true
	case Options, Template, Comparison, TimeFormat:
		return "", false
	}
	if isList {
		text = Pick(s, items...)
	}
	switch {
	case sort == Pattern:
		return s.patternFor(text), true
	case sort == Version && s.OneIn(4):
		return Pick(s, text+".0", text+".1", text[:max(strings.LastIndex(text, "."), 0)]), true
	case digits.MatchString(text) && s.OneIn(3):
		return s.otherNumeral(text), true
	}
	return s.nearText(text), true
}

func (s *Source) stringListAround(item string) string {
	items := []string{item}
	for range s.Intn(3) {
		items = slices.Insert(items, s.Intn(len(items)+1), s.word())
	}
	return s.stringList(items)
}

// delimitersFor returns some of the punctuation in text, or else one of its bytes.
func (s *Source) delimitersFor(text string) string {
	var marks []string
	for _, mark := range [...]string{",", " ", ";", ":", "\t", "@", "-", "."} {
		if strings.Contains(text, mark) {
			marks = append(marks, mark)
		}
	}
	if len(marks) == 0 {
		return Pick(s, ",", text[:min(len(text), 1)])
	}
	return Pick(s, "", "", "|", Pick(s, marks...)) + Pick(s, marks...)
}

// Varied returns a value with the look of a sample: the same, or with a few
// changes that leave most of its shape.
func (s *Source) Varied(sample classad.Value) classad.Value {
	for range s.Intn(3) {
		if text, ok := sample.Text(); ok && digits.MatchString(text) && !s.OneIn(4) {
			sample = classad.String(s.otherNumeral(text))
		} else if v, ok := s.Related(Of(sample), Any); ok {
			sample = v
		}
	}
	return sample
}
