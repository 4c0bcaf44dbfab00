package macro

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
)

// A Definition is one line or block that sets a name.
type Definition struct {
	Position classad.Position
	// Text is the value as written. An append is written out, as $(NAME) more.
	Text string
	// Template names the template, if Position is that of a "use" line.
	Template string
}

// An Entry is the latest definition of a name.
type Entry struct {
	Name string
	// Raw is the value with only its references to itself replaced.
	Raw      string
	Written  Definition
	Previous *Entry
	// Serial counts the definitions that the table had before this one.
	Serial int
	// Lines has the number of each line of Raw, if that is a block as written.
	Lines []int
}

// IsWritten reports whether the entry was read, as opposed to built in.
func (e *Entry) IsWritten() bool { return e != nil && e.Written.Position.Line > 0 }

// A Table holds entries by [Key]. The zero Table is empty.
type Table struct {
	entries map[string]*Entry
	order   []string
	count   int
}

// Get returns the entry with a key, or nil.
func (t *Table) Get(key string) *Entry { return t.entries[key] }

// All returns the keys and their entries, in the order they were first set.
func (t *Table) All() iter.Seq2[string, *Entry] {
	return func(yield func(string, *Entry) bool) {
		for _, key := range t.order {
			if !yield(key, t.entries[key]) {
				return
			}
		}
	}
}

// Count returns how many definitions there have been.
func (t *Table) Count() int { return t.count }

// DeleteFunc removes the entries of which unwanted is true.
func (t *Table) DeleteFunc(unwanted func(key string, e *Entry) bool) {
	maps.DeleteFunc(t.entries, unwanted)
	t.order = slices.DeleteFunc(t.order, func(key string) bool { return t.entries[key] == nil })
}

func (t *Table) set(key string, e *Entry) {
	if t.entries == nil {
		t.entries = make(map[string]*Entry)
	}
	e.Previous, e.Serial = t.entries[key], t.count
	t.count++
	if e.Previous == nil {
		t.order = append(t.order, key)
	} else {
		e.Previous.Raw = "" // Only the history needs that entry now.
	}
	t.entries[key] = e
}

// A Scope finds the entry in force for a key, or nil. It reports as missing a
// name that has a value on every machine, when that value was not given.
type Scope func(key string) (e *Entry, missing bool)

// Key returns a name in ASCII upper case, as tables hold it.
func Key(name string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' {
			return r - 'a' + 'A'
		}
		return r
	}, name)
}

// IsName reports whether s can be the name in a definition.
func IsName(s string) bool {
	for i := range len(s) {
		if !isNameByte(s[i]) {
			return false
		}
	}
	return s != ""
}

func isNameByte(c byte) bool { return isWordByte(c) || c == '.' || c == '/' }

func isWordByte(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_'
}

// SplitList splits a value at commas and white space.
func SplitList(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return r == ',' || strings.ContainsRune(Blanks, r) })
}

// IsAttrName reports whether s can be an attribute's name without quotes.
func IsAttrName(s string) bool {
	return IsName(s) && !strings.ContainsAny(s, "./") && (s[0] < '0' || s[0] > '9')
}
