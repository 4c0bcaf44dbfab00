package operand

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/classads-go/classads/classad"
)

// Fresh returns a value of the sort that owes nothing to other operands.
func (s *Source) Fresh(sort Sort) classad.Value {
	sort = s.Concrete(sort)
	if v, ok := s.learnt(sort); ok {
		return v
	}
	switch sort {
	case Int:
		return classad.Int(s.integer())
	case Real:
		return classad.Real(s.real())
	case Number:
		return s.Fresh(Pick(s, Int, Real))
	case Small:
		return classad.Int(Pick[int64](s, 1, 2, 0, 1, 2, 3, -1, -2, -3, 4, 7, 39))
	case Seconds:
		return classad.Int(s.seconds())
	case Moment:
		return classad.Int(s.moment())
	case Offset:
		return classad.Int(int64(s.offset()))
	case Bool:
		return classad.Bool(s.OneIn(2))
	case AbsTime:
		return absTime(s.moment(), s.offset())
	case RelTime:
		return classad.RelTime(float64(s.seconds()) + Pick(s, 0, 0, 0, 0.5, -0.25, 0.75))
	case Numbers:
		return s.list(Pick(s, Int, Int, Real, Number, Number))
	case Strings:
		return s.list(String)
	case Ads:
		return s.list(Ad)
	case Ad:
		return classad.Nested(classad.NewAd())
	}
	return classad.String(s.text(sort))
}

// Edge returns one of the few values of a type that code tends to treat apart: the
// empty, the zero, the least and the greatest. For other sorts it is [Source.Fresh].
func (s *Source) Edge(sort Sort) classad.Value {
	switch sort {
	case Any:
		return s.Edge(Pick(s, Int, Real, Real, Real, Bool, String, Numbers, RelTime))
	case Number:
		return s.Edge(Pick(s, Int, Real))
	case Int:
		return classad.Int(Pick[int64](s, 0, 0, 1, -1, 1<<53+1, -1<<53-1, math.MaxInt64, math.MinInt64+1))
	case Real:
		negativeZero, belowHalf, nan := math.Copysign(0, -1), math.Nextafter(0.5, 0), math.NaN()
		return classad.Real(Pick(s, 0, 0, negativeZero, negativeZero, 1, -0.5, belowHalf, nan, nan, math.Inf(1)))
	case String:
		return classad.String(Pick(s, "", "", " ", "0", "9", "10"))
	case StringList, NumberList, Delimiters, Arguments, Environment:
		return classad.String("")
	case Numbers, Strings, Ads:
		return classad.List()
	case RelTime:
		return classad.RelTime(Pick[float64](s, 0, minute, hour, day))
	}
	return s.Fresh(sort)
}

// Odd returns a value that a parameter of the sort does not expect.
func (s *Source) Odd(sort Sort) classad.Value {
	if s.Intn(5) < 3 {
		return Pick(s, classad.Undefined(), classad.Undefined(), classad.Error())
	}
	if sort.Type() == Int || sort.Type() == Real {
		return s.Fresh(Pick(s, Bool, Bool, Number, Numeral, Any))
	}
	if s.OneIn(3) {
		return s.Edge(Any)
	}
	return s.Fresh(Pick(s, Any, Any, Any, Small, TruthText))
}

func (s *Source) sign() int64 { return Pick[int64](s, 1, 1, -1) }

// step returns 0, or one either side of it.
func (s *Source) step() int64 { return Pick[int64](s, 0, 1, -1) }

func (s *Source) integer() int64 {
	switch s.Intn(12) {
	case 0, 1, 2, 3:
		return Pick[int64](s, 0, 0, 1, 1, 2, -1)
	case 8:
		return s.sign() * int64(s.Intn(1<<16))
	case 9:
		return Pick[int64](s, 10, 16, 100, 128, 256, 1000, 1024, 1<<15, 1<<16, 1e6, 1<<20, 1<<24) + s.step()
	case 7, 10:
		return s.sign() * (Pick[int64](s, 1<<31, 1<<32, 1<<53, 1<<53, 1e15, 1<<62, math.MaxInt64-1) + s.step())
	case 11:
		return s.sign() * int64(s.Intn(100))
	}
	return s.sign() * int64(s.Intn(10))
}

func (s *Source) real() float64 {
	whole := float64(s.Intn(8))
	sign := float64(s.sign())
	switch s.Intn(12) {
	case 0:
		return sign * Pick[float64](s, 0, 0, 1)
	case 1, 8:
		return sign * whole
	case 2, 3, 4:
		return sign * (whole + 0.5)
	case 5:
		return sign * s.nextReal(whole+Pick(s, 0.5, 1))
	case 6:
		return float64(s.integer()) + Pick(s, 0, 0.5)
	case 7:
		return sign * Pick(s, 1e-9, 1e-5, 1e-300, 1e15, 1e18, 1e19, math.MaxFloat64)
	}
	return sign * float64(s.Intn(200)) / Pick[float64](s, 10, 10, 100, 3, 4, 1000)
}

// nextReal returns the real just above or below f.
func (s *Source) nextReal(f float64) float64 { return math.Nextafter(f, math.Inf(Pick(s, 1, -1))) }

const (
	minute = 60
	hour   = 60 * minute
	day    = 24 * hour
)

func (s *Source) seconds() int64 {
	if s.OneIn(3) {
		return s.sign() * int64(s.Intn(Pick(s, minute, hour, day, 40*day)))
	}
	return s.sign() * (Pick[int64](s, 0, minute, hour, day)*Pick[int64](s, 1, 1, 1, 1, 2, 10, 12, 100) + s.step())
}

// moment favours the turn of a day, a month, a year and a February.
func (s *Source) moment() int64 {
	if s.OneIn(4) {
		return int64(s.Intn(30000)-6000)*day + int64(s.Intn(day))
	}
	// The second before a turn shows the end of a leap year, or of its February.
	leapYear := Pick(s, 2024, 2000, 2020, 1968)
	month := Pick(s, time.January, time.January, time.March, time.March, time.Month(1+s.Intn(12)))
	year := Pick(s, leapYear, leapYear+1, Pick(s, 1970, 2038, 2100, 1960+s.Intn(70)))
	start := time.Date(year, month, Pick(s, 1, 1, 1, 10), Pick(s, 0, 0, 0, 12, 13), 0, 0, 0, time.UTC)
	return start.Unix() + Pick[int64](s, 0, -1, -1, 1)
}

// absTime steps over the one time whose literal HTCondor cannot parse, which would
// spoil all else in its case.
func absTime(unix int64, offset int32) classad.Value {
	if unix+int64(offset) == -1 {
		unix--
	}
	return classad.AbsTime(unix, offset)
}

func (s *Source) offset() int32 {
	return Pick[int32](s, 0, 0, 0, hour, -8*hour, 330*minute, -210*minute)
}

// list returns items that are often related, so that some tie or repeat.
func (s *Source) list(item Sort) classad.Value {
	items := make([]classad.Value, s.length())
	for i := range items {
		items[i] = s.like(items[:i], item)
	}
	// One odd item is enough, since it often spoils the whole list.
	if len(items) > 0 && s.OneIn(3) {
		items[s.Intn(len(items))] = Pick(s, s.Odd(item), s.Odd(item), s.Odd(item), s.Fresh(Bool))
	}
	return classad.List(items...)
}

func (s *Source) length() int { return Pick(s, 0, 1, 1, 2, 2, 2, 3, 3, 4, 5, 9, 10+s.Intn(10)) }

// like returns a value of the sort that may be related to one of the others.
func (s *Source) like(others []classad.Value, sort Sort) classad.Value {
	if len(others) > 0 && s.OneIn(2) {
		if v, ok := s.Related(Of(Pick(s, others...)), sort); ok {
			return v
		}
	}
	return s.Fresh(sort)
}

// Sized returns a string, a string list or a list of n items, if the sort is one
// of those and n is not too great.
func (s *Source) Sized(sort Sort, n int64) (v classad.Value, ok bool) {
	if n < 0 || n > LongestMade {
		return v, false
	}
	switch {
	case sort.IsList():
		return classad.List(slices.Repeat([]classad.Value{s.Fresh(sort.item())}, int(n))...), true
	case sort == StringList || sort == NumberList:
		return classad.String(strings.TrimSuffix(strings.Repeat("1,", int(n)), ",")), true
	}
	return classad.String(strings.Repeat("a", int(n))), sort == String
}
