package model

import (
	"encoding/json"
	"iter"
	"slices"
	"strings"
)

// Resources are amounts by resource name, such as Cpus, Memory (MB), Disk (KB)
// and GPUs, in the order in which their slot lists them. They never change.
type Resources struct {
	names   []string
	amounts []Amount
}

// NewResources pairs names with amounts, as far as both go. It keeps the slices,
// which must not change afterwards.
func NewResources(names []string, amounts []Amount) Resources {
	n := min(len(names), len(amounts))
	return Resources{names[:n], amounts[:n]}
}

// Get returns the amount of the named resource, ignoring case, or 0.
func (r Resources) Get(name string) Amount {
	for resource, amount := range r.All() {
		if strings.EqualFold(resource, name) {
			return amount
		}
	}
	return Amount{}
}

// All returns each resource's name and amount.
func (r Resources) All() iter.Seq2[string, Amount] {
	return func(yield func(string, Amount) bool) {
		for i, amount := range r.amounts {
			if !yield(r.names[i], amount) {
				return
			}
		}
	}
}

// Equal reports whether both hold the same amounts of the same resources.
func (r Resources) Equal(other Resources) bool {
	return slices.EqualFunc(r.amounts, other.amounts, Amount.Equal) &&
		slices.EqualFunc(r.names, other.names, strings.EqualFold)
}

// String lists the amounts other than 0, as in "Cpus=2 Memory=5371".
func (r Resources) String() string {
	var parts []string
	for name, amount := range r.All() {
		if amount.float != 0 {
			parts = append(parts, name+"="+amount.String())
		}
	}
	return strings.Join(parts, " ")
}

// MarshalJSON writes an object of numbers.
func (r Resources) MarshalJSON() ([]byte, error) {
	object := append(make([]byte, 0, 64), '{')
	for i, name := range r.names {
		if i > 0 {
			object = append(object, ',')
		}
		object = appendJSONName(object, name)
		object = append(object, ':')
		object = append(object, r.amounts[i].String()...)
	}
	return append(object, '}'), nil
}

// appendJSONName spares the usual names a call of the encoder, which a cycle's
// output would make for every resource of every start.
func appendJSONName(dst []byte, name string) []byte {
	switch name {
	case "Cpus", "Memory", "Disk", "GPUs":
		dst = append(dst, '"')
		dst = append(dst, name...)
		return append(dst, '"')
	}
	quoted, _ := json.Marshal(name) // a string always can be
	return append(dst, quoted...)
}
