package macro

import (
	"cmp"

	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/matchmaking/release"
)

// Settings are the surroundings of reading and expanding. Package config
// documents each of them, as its Options.
type Settings struct {
	Limits    Limits // with its defaults filled in
	Env       eval.Env
	LookupEnv func(name string) (value string, ok bool)
	Seed      uint64
	Release   release.Version
}

// DefaultSettings returns those for a text that a configuration leads to.
func DefaultSettings(env eval.Env, running release.Version) Settings {
	return Settings{Limits: Limits{}.WithDefaults(), Env: env, Release: running}
}

// Limits bound the work that a text can cause. Package config documents them.
type Limits struct {
	IncludeDepth int
	Files        int
	InputBytes   int
	ValueBytes   int
	Depth        int
}

// workPerValue is how many times ValueBytes one expansion may handle in all.
const workPerValue = 16

// WithDefaults returns the limits with each zero replaced by its default.
func (l Limits) WithDefaults() Limits {
	return Limits{
		IncludeDepth: cmp.Or(l.IncludeDepth, 20),
		Files:        cmp.Or(l.Files, 10_000),
		InputBytes:   cmp.Or(l.InputBytes, 64<<20),
		ValueBytes:   cmp.Or(l.ValueBytes, 16<<20),
		Depth:        cmp.Or(l.Depth, 1000),
	}
}
