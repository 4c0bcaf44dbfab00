package host

import (
	"unsafe"

	"github.com/classads-go/classads/classad"
)

// A cell is a Value or an Expr as classad/cell.go lays it out. The evaluator reaches
// into it from here, so that what only it needs is no part of package classad's API.
type cell struct {
	head, bits uint64
	ptr        unsafe.Pointer
}

// A shallow list or ad carries the number of the scope where it was written, in
// the top bits of its head.
const (
	// MaxScope is the greatest number of a scope.
	MaxScope   = 1<<20 - 1
	scopeShift = 44
)

func head(v *classad.Value) *uint64 { return &(*cell)(unsafe.Pointer(v)).head }

// InScope tags a list or an ad. Values of other kinds are returned as they are.
func InScope(v classad.Value, scope int) classad.Value {
	if v.Kind() >= classad.ListKind {
		*head(&v) = *head(&v)&^(MaxScope<<scopeShift) | uint64(scope)<<scopeShift
	}
	return v
}

// ScopeOf returns the tag that [InScope] set, or 0.
func ScopeOf(v classad.Value) int {
	if v.Kind() < classad.ListKind {
		return 0
	}
	return int(*head(&v) >> scopeShift)
}

// Operands are those of an operator or a call. They take one register where an
// Expr takes three, and are not checked, which makes evaluation a tenth faster.
type Operands struct{ first unsafe.Pointer }

// OperandsOf returns the operands of x.
func OperandsOf(x classad.Expr) Operands { return Operands{(*cell)(unsafe.Pointer(&x)).ptr} }

// At returns operand i, which must exist. After the last operand of a call or a
// selection comes a reference to its name.
func (o Operands) At(i int) classad.Expr {
	return *(*classad.Expr)(unsafe.Add(o.first, uintptr(i)*unsafe.Sizeof(cell{})))
}

// listHead is the head of a list of literals that is not known to be constant.
var listHead = func() uint64 {
	list, _ := classad.ListOf(classad.Ref(classad.Name{})).Value()
	return *head(&list)
}()

// Borrow returns a shallow list of literals that neither copies nor hashes them.
// It lasts as long as they do, and Equal does not work on it. Exporting copies it.
func Borrow(literals []classad.Expr) classad.Value {
	list := cell{listHead, uint64(len(literals)), unsafe.Pointer(unsafe.SliceData(literals))}
	return *(*classad.Value)(unsafe.Pointer(&list))
}
