package policy

import (
	"cmp"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/funcs"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// matchmakers are the daemons that evaluate a match.
var matchmakers = []string{"NEGOTIATOR", "SCHEDD", "STARTD"}

// userMaps are the tables of userMap. Each daemon loads those that it lists, but a
// Policy has one set of functions, so it gets them all.
type userMaps struct {
	tables   map[string][]funcs.Mapping // by name in lower case
	loadedBy map[string][]string
}

func readUserMaps(cfg *config.Config) (userMaps, []classad.Warning, error) {
	maps := userMaps{map[string][]funcs.Mapping{}, map[string][]string{}}
	var warnings []classad.Warning
	for _, daemon := range matchmakers {
		tables, doubts, err := cfg.For(daemon).UserMaps()
		if err != nil {
			return maps, nil, err
		}
		for name, table := range tables {
			name = strings.ToLower(name)
			if maps.loadedBy[name] == nil {
				maps.tables[name] = table
			}
			maps.loadedBy[name] = append(maps.loadedBy[name], daemon)
		}
		for _, w := range doubts {
			if !slices.Contains(warnings, w.Warning) {
				warnings = append(warnings, w.Warning)
			}
		}
	}
	return maps, warnings, nil
}

// env returns the configuration's Env, with its tables if it has any.
func (r *reading) env() eval.Env {
	maps, warnings, err := readUserMaps(r.cfg)
	r.fail(err)
	r.notes = append(r.notes, warnings...)
	env := r.cfg.Env()
	if len(maps.tables) > 0 {
		env.Funcs = cmp.Or(env.Funcs, funcs.Standard()).With(funcs.UserMapOf(maps.tables))
	}
	return env
}

// lack says what is wrong if the given daemons call userMap with this first
// argument, in words that follow the call. It returns "" if nothing is.
func (m userMaps) lack(table classad.Expr, daemons []string) string {
	name, isWritten := exprs.Text(table)
	name, _, _ = strings.Cut(strings.ToLower(name), ".") // a method may follow
	if len(m.tables) == 0 || isWritten && m.loadedBy[name] == nil {
		return "has no table, so it maps nobody; give the configuration that defines one"
	}
	var lacking []string
	for _, daemon := range daemons {
		if isWritten && !slices.Contains(m.loadedBy[name], daemon) {
			lacking = append(lacking, daemon+"_CLASSAD_USER_MAP_NAMES")
		}
	}
	if len(lacking) == 0 {
		return ""
	}
	return "is taken to have its table in every daemon, but that is missing from " + words.List(lacking)
}
