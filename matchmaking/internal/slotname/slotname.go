// Package slotname names dynamic slots after their parents, and finds the parents again.
package slotname

import (
	"strconv"
	"strings"
)

// plainPrefix starts the names of the dynamic slots of a slot whose own name has
// no @, which could otherwise collide with their parent's neighbours.
const plainPrefix = "slot"

// Dynamic returns slot1_3@host for slot1@host and 3, and slot_3@node for node and 3.
func Dynamic(parent string, number int) string {
	local, host, ok := strings.Cut(parent, "@")
	if !ok {
		local, host = plainPrefix, parent
	}
	return local + "_" + strconv.Itoa(number) + "@" + host
}

// Parents returns what a dynamic slot's parent may be called, likeliest first, and
// the slot's number: slot1@host for slot1_3@host, and node or slot@node for
// slot_3@node. A name of any other form has no parents.
func Parents(dynamic string) (parents []string, number int) {
	local, host, _ := strings.Cut(dynamic, "@")
	mark := strings.LastIndexByte(local, '_')
	number, err := strconv.Atoi(local[mark+1:])
	switch {
	case mark < 0 || err != nil:
		return nil, 0
	case local[:mark] == plainPrefix:
		return []string{host, plainPrefix + "@" + host}, number
	}
	return []string{local[:mark] + "@" + host}, number
}

// IsAmbiguous reports whether a dynamic slot's name could come from either of two parents.
func IsAmbiguous(dynamic string) bool { return strings.HasPrefix(dynamic, plainPrefix+"_") }

// Machine returns the name of the startd, which is what follows the first @:
// one host can run several.
func Machine(slot string) string {
	if _, startd, ok := strings.Cut(slot, "@"); ok {
		return startd
	}
	return slot
}
