// Package matchmaking places jobs on slots by their ClassAds, as HTCondor does.
//
// A slot ad describes a machine or part of one, and a job ad what a job needs.
// Each has Requirements, which see the other ad as TARGET. A static slot is taken
// whole. A partitionable slot is split: the job gets a dynamic slot of the size
// that the slot's policy gives it, and the rest stays on offer.
//
// There are four ways in, from the smallest:
//
//   - [Match] says whether two ads accept each other.
//   - [Split] divides one slot for one job.
//   - [Negotiate] runs a cycle over a pool and a queue, with ranks, limits,
//     fair share, group quotas and preemption. [Policy.Cycles] runs several.
//   - A [Pool] keeps slots and claims for a long time, for a scheduler of your
//     own. It places one job, a gang or a whole queue, and plans preemptions.
//
// The three functions use HTCondor's default settings. For others, call the
// methods of the same names on a [Policy]. When a job does not get a slot, a
// [Refusal] says why.
//
// # Strict and predicted
//
// Matchmaking is strict unless you ask otherwise: each job gets the best-ranked
// slot as the pool stands at that moment, and no limit, quota or START clause is
// ever exceeded. With [Policy.Predict] set, a cycle instead gives what HTCondor
// would start, mistakes included.
//
// # Subpackages
//
// Subpackages read configuration files (config, policy, release), make ads from
// descriptions of machines and from submit files (startd, submit), and answer an
// admin's questions (forecast, simulate, explain, lint, compare). Package model
// documents the fields of [Policy], and the other plain types that have aliases here.
package matchmaking
