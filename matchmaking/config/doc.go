// Package config reads HTCondor's configuration language.
//
// A configuration is a set of knobs. A knob's value is text, in which macros
// such as $(OTHER) and functions such as $INT(OTHER) are replaced when the knob
// is asked for, so the last definition of each wins wherever it stands. Only a
// knob's references to itself, conditions and file names are expanded while
// the files are read.
//
// [Load] and [Parse] read a main file and all that it leads to. [Config.Lookup]
// returns a [Knob], with its value and the lines behind it; [Config.Expr],
// [Config.Bool], [Config.Number] and [Config.List] convert as the daemons do. A
// knob that the files do not set has HTCondor's default.
//
// One set of files serves a whole pool, and each daemon on each machine reads
// it a little differently. [Config.For] and [Config.Named] choose the daemon,
// and [Config.WithFacts] the machine. Nothing is detected from the machine that
// this code runs on: a value that needs a fact which was not given says so.
//
// Where HTCondor misreads a line without a word, the value is HTCondor's and
// [Config.Warnings] has the line. A configuration that names a command to run
// is refused, as is one that passes its [Limits].
package config
