// Package lint finds mistakes in HTCondor configurations, submit files and ad files.
//
// [Check] takes configurations from package config, submit files from package submit
// and ad files from [ReadAdFile], and returns a [Finding] for each mistake: where it
// is, its [Rule], the cause and the fix. A pool's slots and jobs, if given, tell it
// which names and values exist. What it cannot check, it names in a warning.
//
// Sound policies give no findings, so where the input leaves a doubt there is
// none. What an expression gives is asked of the evaluator, and what a policy
// starts is asked of the matcher, in trials on made-up jobs.
//
// The rules are listed in docs/lint.md. They are in the packages under internal:
// expression, knobs, submission and trial.
package lint
