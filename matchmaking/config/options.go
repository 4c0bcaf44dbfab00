package config

import (
	"cmp"
	"io/fs"

	"github.com/classads-go/classads/eval"
)

// Options are the surroundings in which a configuration is read. The zero
// Options read the operating system's files and know nothing else.
type Options struct {
	// FS holds the files. Its root stands for both / and the working directory.
	// Nil means the operating system's files.
	FS fs.FS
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
// DETECTED_CPUS, DETECTED_MEMORY and FULL_HOSTNAME, with their values.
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

const workPerValue = 16

func (l Limits) withDefaults() Limits {
	return Limits{
		IncludeDepth: cmp.Or(l.IncludeDepth, 20),
		Files:        cmp.Or(l.Files, 10_000),
		InputBytes:   cmp.Or(l.InputBytes, 64<<20),
		ValueBytes:   cmp.Or(l.ValueBytes, 16<<20),
		Depth:        cmp.Or(l.Depth, 1000),
	}
}
