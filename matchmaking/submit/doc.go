// Package submit makes the job ads that HTCondor would queue, so that a policy
// can be tried without a dump of a real queue.
//
// A [Job] is one submission: a submit file from [Load], a one-line description
// from [ParseJob], or the output of condor_submit -dry-run. [Schedd.Submit] does
// with it what condor_submit does, and then applies the schedd's transforms and
// requirements (package rules).
//
// The ads hold what bears on matching and on job policy. No executable or input
// need exist, and nothing is ever run. A fault in a file is a [config.Error],
// with the file and the line.
package submit
