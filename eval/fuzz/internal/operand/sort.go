package operand

import "github.com/classads-go/classads/classad"

// A Sort is a type of value, or a narrower class that some parameter expects. Its
// letter stands for it in the table of signatures.
type Sort byte

// The types.
const (
	Int     Sort = 'i'
	Real    Sort = 'r'
	Bool    Sort = 'b'
	String  Sort = 's'
	Numbers Sort = 'l' // a list, as are the next two
	Strings Sort = 'w'
	Ads     Sort = 'g'
	Ad      Sort = 'a'
	AbsTime Sort = 't'
	RelTime Sort = 'd'
	Any     Sort = '*'
)

// The sorts of number.
const (
	Number  Sort = 'n' // an integer or a real
	Small   Sort = 'k' // a position, a count or a choice
	Seconds Sort = 'p' // a length of time
	Moment  Sort = 'u' // seconds since 1970
	Offset  Sort = 'z' // seconds east of UTC
)

// The sorts of string, which alone have capital letters.
const (
	Comparison  Sort = 'C'
	Delimiters  Sort = 'D'
	Environment Sort = 'E'
	TimeFormat  Sort = 'F'
	Arguments   Sort = 'G'
	StringList  Sort = 'L'
	NumberList  Sort = 'M'
	Numeral     Sort = 'N'
	Options     Sort = 'O'
	Pattern     Sort = 'P'
	Template    Sort = 'R'
	TruthText   Sort = 'T'
	UserName    Sort = 'U'
	Version     Sort = 'V'
)

// The parameters that take an expression rather than a value.
const (
	Reference Sort = '&'
	Code      Sort = 'e' // an expression in a string
)

// IsList reports whether the sort is a list.
func (sort Sort) IsList() bool { return sort == Numbers || sort == Strings || sort == Ads }

// item returns the sort of a list's items.
func (sort Sort) item() Sort {
	switch sort {
	case Strings:
		return String
	case Ads:
		return Ad
	}
	return Number
}

// IsType reports whether the sort is a whole type, or [Any].
func (sort Sort) IsType() bool { return sort.Type() == sort }

// Type returns the type that values of the sort have.
func (sort Sort) Type() Sort {
	switch sort {
	case Number:
		return Real
	case Small, Seconds, Moment, Offset:
		return Int
	case Reference:
		return Any
	}
	if sort.isText() || sort == Code {
		return String
	}
	return sort
}

func (sort Sort) isText() bool { return sort == String || 'A' <= sort && sort <= 'Z' }

// SortOf returns a value's type, or [Any] for undefined and error.
func SortOf(v classad.Value) Sort {
	switch v.Kind() {
	case classad.BoolKind:
		return Bool
	case classad.IntKind:
		return Int
	case classad.RealKind:
		return Real
	case classad.StringKind:
		return String
	case classad.AbsTimeKind:
		return AbsTime
	case classad.RelTimeKind:
		return RelTime
	case classad.AdKind:
		return Ad
	case classad.ListKind:
		first, _ := v.Expr().Arg(0).Value()
		switch first.Kind() {
		case classad.StringKind:
			return Strings
		case classad.AdKind:
			return Ads
		}
		return Numbers
	}
	return Any
}

// Concrete returns the sort, or for [Any] some type.
func (s *Source) Concrete(sort Sort) Sort {
	if sort != Any {
		return sort
	}
	if s.OneIn(3) {
		return Pick(s, Numbers, Strings, Ads, Ad, AbsTime, RelTime)
	}
	return Pick(s, Int, Real, Bool, String)
}

// An Operand is a value and the part that it plays: a string may be a pattern or
// a list, and is then related to other strings.
type Operand struct {
	Value classad.Value
	Sort  Sort
}

// Of returns an operand that plays no special part.
func Of(v classad.Value) Operand { return Operand{v, SortOf(v)} }
