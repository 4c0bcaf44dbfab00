package operator

import "github.com/classads-go/classads/classad"

// A Truth is a value as the logical operators see it.
type Truth uint8

// The four truths.
const (
	False Truth = iota
	True
	Undefined
	Error
)

// TruthOf returns what v counts as in a condition. Numbers count as booleans;
// strings, times, lists and ads as error.
func TruthOf(v classad.Value) Truth {
	switch v.Kind() {
	case classad.BoolKind, classad.IntKind, classad.RealKind:
		return truth(v.IsTrue())
	case classad.UndefinedKind:
		return Undefined
	}
	return Error
}

func truth(b bool) Truth {
	if b {
		return True
	}
	return False
}

// Value returns the truth as a boolean, undefined or error.
func (t Truth) Value() classad.Value {
	switch t {
	case Undefined:
		return classad.Undefined()
	case Error:
		return classad.Error()
	}
	return classad.Bool(t == True)
}

// DecidesAnd reports whether t && u is t whatever u is.
func (t Truth) DecidesAnd() bool { return t == False || t == Error }

// DecidesOr reports whether t || u is t whatever u is.
func (t Truth) DecidesOr() bool { return t == True || t == Error }

// And returns t && u.
func (t Truth) And(u Truth) Truth {
	if t.DecidesAnd() || u == True {
		return t
	}
	return u
}

// Or returns t || u.
func (t Truth) Or(u Truth) Truth {
	if t.DecidesOr() || u == False {
		return t
	}
	return u
}

// Not returns !t.
func (t Truth) Not() Truth {
	if t > True {
		return t
	}
	return True - t
}
