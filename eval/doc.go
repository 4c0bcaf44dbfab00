// Package eval evaluates ClassAd expressions as HTCondor does.
//
// An expression is evaluated as if it were an attribute of one ad, MY, which may
// be paired with a second, TARGET. A name is sought in MY and then in TARGET, and
// an attribute found in TARGET sees the two the other way round:
//
//	v, err := eval.Env{}.Attr("Requirements", slot, job)
//	if err == nil && v.IsTrue() {
//		// The slot accepts the job.
//	}
//
// An [Env] supplies the functions, the clock and the limits, and its zero value
// works. Evaluation changes nothing, so goroutines can share an Env and any ads.
// It allocates nothing for numbers and booleans.
//
// # Values and errors
//
// A missing attribute gives the value undefined, and an operation that makes no
// sense, such as "a" + 1, gives the value error. Both are ordinary results. A Go
// error means that evaluation was cut short, by a reference cycle, a spent budget
// or a function that failed. Every evaluation has a budget, so expressions that
// strangers wrote are safe to evaluate. The budget counts work and never time, so
// the same input always gives the same result, and no goroutine is started.
//
// # Go values
//
//   - [Compile] makes a [Rule] that is evaluated straight on a struct or a map.
//   - [Env.Unmarshal] fills a struct from an ad whose attributes are expressions.
//   - [Get] returns one attribute as a Go value.
//
// # Looking inside
//
//   - [Env.Trace] shows the value of each part of an expression.
//   - [Env.References] lists the attributes that an expression mentions.
//   - [Env.Partial] folds in what one ad decides, and leaves the rest.
//   - [Evaluator.Watch] records what evaluations read, for callers that cache results.
//
// The language is described in docs/language.md, and the few places where results
// differ from HTCondor's in docs/differences.md.
package eval
