package config

import (
	"io"
	"io/fs"

	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/matchmaking/internal/macro"
	"github.com/classads-go/classads/matchmaking/release"
)

// Options are the surroundings in which a configuration is read. The zero
// Options read the operating system's files and know nothing else.
type Options struct {
	// FS holds the files. Its root stands for both / and the working directory.
	// Nil means the operating system's files.
	FS fs.FS
	// Root is the directory at which the absolute paths in the files start, for a
	// configuration that was checked out or copied. It does not apply to the paths
	// given to [Load], and does not confine the reading: for that, set FS.
	Root string
	// Streams are read in place of the paths given to [LoadAll] that are their keys.
	Streams map[string]io.Reader
	// Settings override the files, as _CONDOR_ variables in a daemon's environment
	// do. Each is KNOB=VALUE, with or without that prefix.
	Settings []string
	// Release is the HTCondor that reads the files. It decides "if version", what
	// += does and which templates there are.
	Release release.Version
	// SkipCommands makes a program whose output HTCondor would read a warning,
	// where it would be [ErrCommand]. The program is not run in either case.
	SkipCommands bool
	// LookupEnv answers $ENV, as [os.LookupEnv] would. Nil means that no
	// variable is set.
	LookupEnv func(name string) (value string, ok bool)
	// Seed decides $RANDOM_CHOICE and $RANDOM_INTEGER. With one seed, a knob
	// has the same value every time it is asked for.
	Seed uint64
	// Env evaluates $INT, $EVAL and the like, and knobs that are numbers.
	Env eval.Env
	// Facts describe the machine. See also [Config.WithFacts].
	Facts  Facts
	Limits Limits
}

// Facts are the knobs that HTCondor detects on a machine, such as
// DETECTED_CPUS, DETECTED_MEMORY and FULL_HOSTNAME, with their values. They beat
// the values in a condor_config_val -dump, so that it can describe another
// machine.
type Facts map[string]string

// Limits bound the work that a configuration can cause. A zero field has its
// default.
type Limits struct {
	// IncludeDepth is how deep includes may nest. The default is 20.
	IncludeDepth int
	// Files is how many files one load may read, counting repeats. The
	// default is 10,000.
	Files int
	// InputBytes is the size of all those files. The default is 64 MiB.
	InputBytes int
	// ValueBytes is the size of a line, and of a value before and after macro
	// expansion. The default is 16 MiB. One load or lookup may handle 16 times
	// as much text in all.
	ValueBytes int
	// Depth is how deep conditionals may nest, and how long a chain of knobs
	// that refer to each other may be. The default is 1,000.
	Depth int
}

func (o *Options) settings() macro.Settings {
	return macro.Settings{
		Limits:    macro.Limits(o.Limits),
		Env:       o.Env,
		LookupEnv: o.LookupEnv,
		Seed:      o.Seed,
		Release:   o.Release,
	}
}
