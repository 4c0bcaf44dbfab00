// Package fuzz tests ClassAd evaluators, functions and policies on generated
// input. It has three parts, which also work alone:
//
//   - A [Generator] makes well-formed expressions and ads, from a seed or from the
//     bytes of go test -fuzz. Most are well typed, so that few results are error.
//   - [Shrink] cuts a failing [Case] down to one that a person can read.
//   - A [Runner] puts cases to this module's evaluator and to a [Peer], such as a
//     program that speaks the protocol of package oracle, and returns each
//     [Disagreement], shrunk.
//
// The command classad fuzz joins the three.
package fuzz
