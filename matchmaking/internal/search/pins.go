package search

import (
	"cmp"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/ascii"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/search/internal/recent"
)

// A job that names its machine is refused by every other, each time for a reason that
// helps no later job. So when a walk has been refused often, it looks for a pin that
// leaves few slots, and tries just those.

const (
	// initialPatience is how many refusals a walk takes before it looks for pins.
	initialPatience = 4

	// fewSlots are always worth trying one by one, and manySlots never.
	fewSlots  = 16
	manySlots = 2048

	maxPinNames = 32

	// maxContaining bounds the values that a pin on part of a string may stand for.
	maxContaining = 512
)

type pinState uint8

const (
	pinsUnknown pinState = iota
	unpinned
	pinned // to walk.pinned
)

// A pinIndex lists slots by the values of the attributes that jobs have pinned.
type pinIndex struct {
	byName []*slotsByValue
	likely bool // the last job to be looked at was pinned to a few slots
	folded []byte
}

// slotsByValue may also list a slot under a value that it no longer has.
type slotsByValue struct {
	name   classad.Name
	ids    map[string][]int32 // by value, in lower case
	others []int32            // those whose value needs evaluation
	bases  []*classad.Ad      // by slot id: the ad that it was filed from
	filed  int

	values substrings // the keys of ids
}

func (pi *pinIndex) follow(ix *Index, id int32) {
	for _, index := range pi.byName {
		index.file(ix, id)
	}
	// One that is mostly out of date is made again when it is next wanted.
	pi.byName = slices.DeleteFunc(pi.byName, func(index *slotsByValue) bool { return ix.isMostlyStale(index.filed) })
}

func (index *slotsByValue) file(ix *Index, id int32) {
	extend(&index.bases, len(ix.entries))
	s := ix.entries[id].slot
	if s == nil || index.bases[id] == s.Base() {
		return
	}
	index.bases[id] = s.Base()
	index.filed++
	x, _ := s.Base().Get(index.name)
	if text, ok := exprs.Text(x); ok {
		value := string(ascii.AppendLower(ix.pins.folded[:0], text))
		if index.ids[value] == nil {
			index.values.values = append(index.values.values, value)
		}
		index.ids[value] = append(index.ids[value], id)
	} else if !x.IsConstant() {
		index.others = append(index.others, id)
	}
}

// named returns the index of an attribute, or nil if claims can change its value.
func (pi *pinIndex) named(ix *Index, name classad.Name) *slotsByValue {
	at := slices.IndexFunc(pi.byName, func(index *slotsByValue) bool { return index.name.Equal(name) })
	if at >= 0 {
		return recent.Use(pi.byName, at)
	}
	if ix.inv.PartsOf(name)&^inventory.Identity != 0 {
		return nil
	}
	index := &slotsByValue{name: name, ids: map[string][]int32{}}
	for id := range int32(len(ix.entries)) {
		index.file(ix, id)
	}
	pi.byName = recent.Add(pi.byName, index, maxPinNames)
	return index
}

// complete gives a partial pin the whole values that contain its own, and reports false if
// those are too many.
func (index *slotsByValue) complete(pin *judge.Pin) bool {
	var whole []string
	for _, part := range pin.Values {
		var ok bool
		whole, ok = index.values.appendContaining(whole, part, maxContaining)
		if !ok {
			return false
		}
	}
	pin.Values = whole
	return true
}

// isCommon reports whether several of a few slots from all over the pool meet a pin, as they do
// Arch == "X86_64". Such a pin would not repay an index.
func (ix *Index) isCommon(pin judge.Pin) bool {
	const samples, several = 8, 2
	if len(ix.entries) <= samples*fewSlots {
		return false
	}
	met := 0
	for i := 0; i < samples && met < several; i++ {
		if s := ix.entries[i*len(ix.entries)/samples].slot; s != nil && mayMeet(s, pin) {
			met++
		}
	}
	return met == several
}

// mayMeet reports whether a slot meets a pin, or has an attribute that needs evaluation to tell.
func mayMeet(s *inventory.Slot, pin judge.Pin) bool {
	x, _ := s.Base().Get(pin.Name)
	text, _ := exprs.Text(x)
	meets := func(value string) bool {
		if pin.Partial {
			return strings.Contains(strings.ToLower(text), strings.ToLower(value))
		}
		return strings.EqualFold(text, value)
	}
	return !x.IsConstant() || slices.ContainsFunc(pin.Values, meets)
}

// appendPinned fills ids with a short list that includes every slot that the job could accept.
// It reports false if the job's pins give no such list.
func (ix *Index) appendPinned(ids []int32, r *queue.Request) ([]int32, bool) {
	pi, shortest := &ix.pins, manySlots+1
	reads := ix.judge.Pins(r, func(pin judge.Pin) {
		if ix.isCommon(pin) {
			return
		}
		index := pi.named(ix, pin.Name)
		if index == nil || pin.Partial && !index.complete(&pin) {
			return
		}
		listFor := func(value string) []int32 {
			pi.folded = ascii.AppendLower(pi.folded[:0], value)
			return index.ids[string(pi.folded)]
		}
		length := len(index.others)
		for _, value := range pin.Values {
			length += len(listFor(value))
		}
		if length >= shortest {
			return
		}
		shortest, ids = length, append(ids[:0], index.others...)
		for _, value := range pin.Values {
			ids = append(ids, listFor(value)...)
		}
	})
	ix.jobs.Note(reads)
	slices.Sort(ids)
	return slices.Compact(ids), shortest <= manySlots
}

// Pinned returns the few static and partitionable slots that a job's Requirements name, in
// the order of the input, or nil if they leave it many or none.
func (ix *Index) Pinned(r *queue.Request) []*inventory.Slot {
	ix.begin(r)
	var fewest []*inventory.Slot
	ix.jobs.Note(ix.judge.Pins(r, func(pin judge.Pin) {
		if slots := ix.fewNamedBy(pin); len(slots) > 0 && (fewest == nil || len(slots) < len(fewest)) {
			fewest = slots
		}
	}))
	slices.SortFunc(fewest, func(a, b *inventory.Slot) int { return cmp.Compare(a.Order(), b.Order()) })
	return fewest
}

// fewNamedBy leaves out what the index has that is out of date, since a reason for a job's
// being idle must not depend on that.
func (ix *Index) fewNamedBy(pin judge.Pin) []*inventory.Slot {
	index := ix.pins.named(ix, pin.Name)
	if index == nil || pin.Partial {
		return nil
	}
	var slots []*inventory.Slot
	for _, value := range pin.Values {
		for _, ids := range [...][]int32{index.others, index.ids[string(ascii.AppendLower(nil, value))]} {
			for _, id := range ids {
				s := ix.entries[id].slot
				if s == nil || s.Host() != nil || slices.Contains(slots, s) {
					continue
				}
				if mayMeet(s, pin) {
					slots = append(slots, s)
				}
				if len(slots) > fewSlots {
					return nil
				}
			}
		}
	}
	return slots
}

func (w *walk) lookForPins() {
	var ok bool
	w.pinned, ok = w.ix.appendPinned(w.pinned[:0], w.ix.request)
	w.pinned = slices.DeleteFunc(w.pinned, func(id int32) bool { return w.ix.entries[id].tiers == 0 })
	w.pinState, w.patience = unpinned, 0
	if ok {
		w.pinState = pinned
	}
	// A longer list is used only once the walk has cost about as much.
	if len(w.pinned) > fewSlots {
		w.patience = len(w.pinned) / 2
	}
	w.ix.pins.likely = w.usesPins()
}

func (w *walk) usesPins() bool { return w.pinState == pinned && w.patience <= 0 }

// losePatience counts a refusal, and restarts the walk if it should now go by pins.
func (w *walk) losePatience() {
	if w.pinState == unpinned || w.usesPins() {
		return
	}
	w.patience--
	if w.patience == 0 && w.pinState == pinsUnknown {
		w.lookForPins()
	}
	w.restart = w.restart || w.usesPins()
}

// tryPinned tries each of the pinned slots that the tier has.
func (w *walk) tryPinned() {
	w.columns, w.order = columnSet{}, columnSet{}
	for _, id := range w.pinned {
		if e := &w.ix.entries[id]; e.tiers&w.tier.id.bit() != 0 && !w.ix.interrupted() {
			w.terms = w.terms[:0]
			w.try(&Place{order: e.order, stamp: e.stamp, id: id})
		}
	}
}
