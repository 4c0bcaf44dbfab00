// Package explain says where a job starts, or why it does not.
//
// [Job] runs negotiation cycles and returns a [Report] on one job. Its Answer gives
// the cause in one sentence. The rest is the evidence: how many slots each clause of
// either side's Requirements turns away, the resources that fall short, the slots
// that would take the job once free, and the limits in use.
//
// A report proposes a [Change] only where that keeps what the job and the policy
// mean: it mends a mistake, cures one of HTCondor's faults, or says on what
// condition it is safe. Many jobs have only to wait, and get none.
//
// [Expr] does the same for one expression: it follows references down to the
// part at fault, and names the missing attribute behind an undefined.
//
// The package holds no rules of its own about matching. Every value comes from
// package eval, and every decision from package matchmaking.
package explain
