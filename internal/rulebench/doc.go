// Package rulebench times eval.Rule against cel-go and expr-lang/expr, on the same
// rules and the same values. It is a module of its own, so that the library does
// not depend on either.
//
//	go test -bench . -cpu 1
package rulebench
