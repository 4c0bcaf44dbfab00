// Package classad holds HTCondor's ClassAds: their values, expressions and ads,
// and their text in every file format. Package eval evaluates them.
//
// # The model
//
// An [Ad] is a set of attributes, each a [Name] and an [Expr]. Names ignore ASCII
// case. An expression is a tree, such as Memory >= TARGET.RequestMemory; a
// [Value] is what one evaluates to: undefined, error, a boolean, an integer, a
// real, a string, a time, a list or an ad. The values undefined and error are
// results like any other, and not Go errors.
//
// Nothing here changes once it is made, so all of it is safe to share between
// goroutines. [Ad.With] and [Ad.Without] return a changed copy, which costs only
// its changes. Compare with the Equal methods, which go-cmp finds by itself.
//
// # Making ads
//
// [Parse] and [ParseExpr] read text, and String writes text that they read back.
// To put data from outside into an ad, never paste it into text: use [NewAttr],
// the constructors such as [Binary] and [Call], or [Marshal], which converts a
// struct or a map. [Unmarshal] converts back. To hand an expression to
// HTCondor's tools, print it with [Constraint].
//
// # Files
//
// A [Reader] streams ads from the output of condor_status, condor_q or
// condor_history, and recognises the [Format]. A [Writer] writes any of them.
//
// The language has two spellings of a string. In bracket syntax, a backslash
// starts an escape, as in Go. In old syntax, which the long format and
// configuration files use, it is an ordinary character except before a quote.
// [Parser] and [Printer] take either.
//
// # Untrusted input
//
// Parsing and reading stop at [Limits]. What they refuse, for its size or its
// syntax, is a [*SyntaxError] that gives the place and the cause.
package classad
