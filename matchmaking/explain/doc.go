// Package explain says where a job starts, or why it does not and what would
// let it.
//
// [Job] runs negotiation cycles and returns a [Report] on one job. Its Answer is
// one sentence. The rest is the evidence: how many slots each clause of either
// side's Requirements turns away, the resources that fall short, and the limits
// in use. A [Change] in the report has been tried: the same cycles were run with
// it, and the job started.
//
// [Expr] does the same for one expression: it follows references down to the
// part at fault, and names the missing attribute behind an undefined.
//
// The package holds no rules of its own about matching. Every value comes from
// package eval, and every decision from package matchmaking.
package explain
