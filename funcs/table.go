package funcs

import (
	"iter"
	"math/bits"
	"slices"
	"strings"
	"sync"

	"github.com/classads-go/classads/classad"
)

// A Table is a set of functions, found by name without regard to ASCII case.
// Tables never change, and are safe to share between goroutines. The zero Table
// is empty.
type Table struct {
	// slots is open-addressed and at most a quarter full.
	slots []slot
}

type slot struct {
	key classad.NameKey
	fn  *Func
}

// Standard returns the functions of HTCondor 25.7.2.
func Standard() *Table { return standard() }

var standard = sync.OnceValue(func() *Table {
	patterns := new(patterns)
	return new(Table).With(slices.Concat(
		typeFuncs(), mathFuncs(), listFuncs(), stringFuncs(), versionFuncs(), stringListFuncs(),
		timeFuncs(), argumentFuncs(), userFuncs(), controlFuncs(patterns), patterns.funcs(),
	)...)
})

// Lookup returns the named function, which must not be changed, or nil.
func (t *Table) Lookup(name classad.Name) *Func {
	if len(t.slots) == 0 {
		return nil
	}
	return t.probe(name).fn
}

// probe returns the slot that holds name, or the empty one that would.
func (t *Table) probe(name classad.Name) *slot {
	key, mask := name.Key(), uint32(len(t.slots)-1)
	for i := name.Hash(); ; i++ {
		if s := &t.slots[i&mask]; s.key == key || s.fn == nil {
			return s
		}
	}
}

// With returns a copy of the table that also has the given functions. Each
// replaces any earlier function of its name.
func (t *Table) With(fns ...Func) *Table {
	all := append(slices.Collect(t.All()), fns...)
	with := &Table{slots: make([]slot, 4<<bits.Len(uint(len(all))))}
	for i := range all {
		name := classad.NewName(all[i].Name)
		*with.probe(name) = slot{name.Key(), &all[i]}
	}
	return with
}

// All returns the functions, in order of name.
func (t *Table) All() iter.Seq[Func] {
	var all []Func
	for _, s := range t.slots {
		if s.fn != nil {
			all = append(all, *s.fn)
		}
	}
	slices.SortFunc(all, func(a, b Func) int {
		return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
	})
	return slices.Values(all)
}
