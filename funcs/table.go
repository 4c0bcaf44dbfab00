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
	all := slices.Concat(
		typeFuncs(), mathFuncs(), listFuncs(), stringFuncs(), versionFuncs(), stringListFuncs(),
		timeFuncs(), argumentFuncs(), userFuncs(), controlFuncs(patterns), patterns.funcs(),
	)
	fns := make([]*Func, len(all))
	for i := range all {
		fns[i] = &all[i]
	}
	return tableOf(fns)
})

// Lookup returns the named function, which must not be changed, or nil.
func (t *Table) Lookup(name classad.Name) *Func {
	// This runs on every call, and is just small enough to be inlined.
	key, slots := name.Key(), t.slots
	for i := name.Hash(); len(slots) > 0; i++ {
		if s := slots[int(i)&(len(slots)-1)]; s.key == key || s.fn == nil {
			return s.fn
		}
	}
	return nil
}

// With returns a copy of the table that also has the given functions. Each
// replaces any earlier function of its name.
func (t *Table) With(fns ...Func) *Table {
	var all []*Func
	for _, s := range t.slots {
		if s.fn != nil {
			all = append(all, s.fn)
		}
	}
	for _, f := range fns {
		f.direct = direct{} // a copy of a standard function may have been changed
		all = append(all, f.prepared())
	}
	return tableOf(all)
}

// tableOf makes a table in which the last function of each name wins.
func tableOf(all []*Func) *Table {
	with := &Table{slots: make([]slot, 4<<bits.Len(uint(len(all))))}
	for _, f := range slices.Backward(all) {
		if name := classad.NewName(f.Name); with.Lookup(name) == nil {
			with.insert(name, f)
		}
	}
	return with
}

func (t *Table) insert(name classad.Name, fn *Func) {
	mask := len(t.slots) - 1
	i := int(name.Hash()) & mask
	for t.slots[i].fn != nil {
		i = (i + 1) & mask
	}
	t.slots[i] = slot{name.Key(), fn}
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
