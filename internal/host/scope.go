package host

import (
	"unsafe"

	"github.com/classads-go/classads/classad"
)

// A shallow list or ad carries the number of the scope where it was written, in
// bits of its first word that classad/cell.go keeps free. They are reached from
// here so that they are no part of package classad's API.
const (
	// MaxScope is the greatest number of a scope.
	MaxScope   = 1<<20 - 1
	scopeShift = 44
)

func head(v *classad.Value) *uint64 { return (*uint64)(unsafe.Pointer(v)) }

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
