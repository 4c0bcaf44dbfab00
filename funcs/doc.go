// Package funcs holds the functions that ClassAd expressions can call: all those
// of HTCondor 25.7.2, and any that you add.
//
// A [Table] maps names to functions. An evaluator uses [Standard] unless it is
// given another; [Table.With] adds or replaces functions, and [UserMap] or
// [UserMapOf] makes a userMap that knows your tables.
//
// A [Func] turns values into a value. It reports a bad argument by returning the
// value error, and a fault of its own with [Context.Fail]. It reaches the clock,
// randomness and ads only through its [Context]. One that does work in proportion
// to its input pays for it first with [Context.Charge]. The standard functions
// read no files, environment variables or password database.
package funcs
