//go:build unix

package main

import (
	"math"
	"runtime/debug"
	"syscall"
)

// Go lets the heap grow to twice what is in use, and dies if the system refuses.
// Under ulimit -d, collect sooner instead. A quarter is left for the runtime's own
// memory and for holes in the heap.
func init() {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_DATA, &limit) == nil && limit.Cur < math.MaxInt64 {
		chosen := debug.SetMemoryLimit(-1) // by GOMEMLIMIT
		debug.SetMemoryLimit(min(chosen, int64(limit.Cur/4*3)))
	}
}
