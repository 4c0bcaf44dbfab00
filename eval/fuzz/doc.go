// Package fuzz tests ClassAd policies, functions and evaluators on generated
// input. Its parts also work alone:
//
//   - A [Search] looks for a TARGET ad that makes an expression true, such as a job
//     that gets past a cap or tells a policy from its rewrite.
//   - A [Generator] makes well-formed expressions and ads, from a seed or from the
//     bytes of go test -fuzz. Most are well typed, and their operands are often
//     equal or nearly so, which is where faults show.
//   - [Shrink] cuts a failing [Case] down to one that a person can read.
//   - A [Runner] puts cases to this module's evaluator and to a [Peer], such as a
//     program that speaks the protocol of package oracle, and returns each
//     [Disagreement], shrunk.
//
// The command classad fuzz is a shell over them, and docs/fuzzing.md is the guide.
package fuzz
