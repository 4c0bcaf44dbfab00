package startd

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
)

// A slotType is the slots that NUM_SLOTS_TYPE_n and SLOT_TYPE_n describe.
type slotType struct {
	id, count               int
	partitionable, backfill bool
	prefix                  string
	knob                    config.Knob // the one to blame

	shares []share // by resource
}

// A slot is one slot's part of a machine.
type slot struct {
	*slotType
	amounts []float64  // by resource
	devices [][]device // by resource
}

const maxSlotTypes = 1000

// typeIDs returns the numbers of the slot types that a startd looks at.
func (r *reader) typeIDs() ([]int, error) {
	knob, highest, err := r.whole("MAX_SLOT_TYPES", 0)
	if highest > maxSlotTypes {
		return nil, knob.Errorf("%w: more than %d slot types", classad.ErrLimit, maxSlotTypes)
	}
	var ids []int
	for id := 1; id <= int(highest); id++ {
		ids = append(ids, id)
	}
	return ids, err
}

// slotTypes returns the types that have any slots.
func (r *reader) slotTypes(resources []resource) ([]*slotType, error) {
	ids, err := r.typeIDs()
	if err != nil {
		return nil, err
	}
	var types []*slotType
	for _, id := range ids {
		t := &slotType{id: id}
		if err := cmp.Or(r.readFlags(t), r.readCount(t, "NUM_SLOTS_TYPE_"+strconv.Itoa(id), 0)); err != nil {
			return nil, err
		}
		if t.count == 0 {
			r.checkUnused(t)
			continue
		}
		if err := r.readShares(t, resources); err != nil {
			return nil, err
		}
		types = append(types, t)
	}
	if len(types) > 0 {
		return types, nil
	}
	t := &slotType{partitionable: true, shares: make([]share, len(resources))}
	if err := r.readFlags(t); err != nil {
		return nil, err
	}
	count := 1.0
	if !t.partitionable {
		count = resources[cpus].total
	}
	return []*slotType{t}, r.readCount(t, "NUM_SLOTS", count)
}

func (r *reader) checkUnused(t *slotType) {
	count, _ := r.knob(t.knob.Name)
	if knob, _ := r.knob("SLOT_TYPE_" + strconv.Itoa(t.id)); knob.Defined() && !count.Set {
		r.warn(faultf(UnusedSlotType, knob, "%s makes no slots, as %s is not set", knob.Name, count.Name))
	}
}

func (r *reader) readCount(t *slotType, name string, fallback float64) error {
	knob, count, err := r.whole(name, fallback)
	switch {
	case err != nil:
		return err
	case count < 0:
		return faultf(BadSlotType, knob, "%s is negative", knob.Name)
	case count > MaxSlots:
		return knob.Errorf("%w", errTooManySlots())
	}
	t.knob, t.count = knob, int(count)
	return nil
}

func (r *reader) readFlags(t *slotType) error {
	typed := fmt.Sprintf("SLOT_TYPE_%d_", t.id)
	flag := func(name string, value *bool) error {
		knob, err := r.knob(typed + name)
		if err == nil && !isBlank(knob) {
			*value, err = knob.Bool()
		}
		return err
	}
	prefix, err := r.firstOf(typed+"NAME_PREFIX", "STARTD_RESOURCE_PREFIX")
	t.prefix = cmp.Or(strings.TrimSpace(prefix.Value), "slot")
	return cmp.Or(err, flag("PARTITIONABLE", &t.partitionable), flag("BACKFILL", &t.backfill))
}

func (r *reader) readShares(t *slotType, resources []resource) error {
	knob, err := r.sizeKnob("SLOT_TYPE_" + strconv.Itoa(t.id))
	if err != nil {
		return err
	}
	if knob.Defined() {
		t.knob = knob
	}
	shares, err := r.shares(knob)
	if err != nil {
		return err
	}
	t.shares = make([]share, len(resources))
	for _, s := range shares {
		i := slices.IndexFunc(resources, func(res resource) bool { return strings.EqualFold(res.name, s.name) })
		if i < 0 {
			i = standardIndex(s.name)
		}
		switch {
		case s.name == "":
			for i := range t.shares {
				if t.shares[i].name == "" {
					t.shares[i] = s
				}
			}
		case i >= 0:
			t.shares[i] = s
		case i == notStandard && s.kind == absolute && s.amount > 0:
			return faultf(BadSlotType, writtenAt(knob, s.text),
				"%s: %q asks for a resource that the machine lacks, which has %s", knob.Name, s.text,
				listResources(resources))
		}
	}
	return nil
}

func listResources(resources []resource) string {
	var names []string
	for _, res := range resources {
		names = append(names, res.name)
	}
	return strings.Join(names, ", ")
}

// expand returns the slots of the types, with nothing in them yet.
func expand(types []*slotType, resources int) ([]*slot, error) {
	var slots []*slot
	for _, t := range types {
		if len(slots)+t.count > MaxSlots {
			return nil, t.knob.Errorf("%w", errTooManySlots())
		}
		for range t.count {
			slots = append(slots, &slot{t, make([]float64, resources), make([][]device, resources)})
		}
	}
	return slots, nil
}

// divideAll gives each slot its part. Backfill slots divide the whole again,
// among themselves.
func (res *resource) divideAll(index int, slots []*slot) error {
	normal := slices.DeleteFunc(slices.Clone(slots), func(s *slot) bool { return s.backfill })
	backfill := slices.DeleteFunc(slices.Clone(slots), func(s *slot) bool { return !s.backfill })
	return cmp.Or(res.divide(index, normal), res.divide(index, backfill))
}

// divide hands out the stated shares, and then the rest in equal parts.
func (res *resource) divide(index int, slots []*slot) error {
	var smallest float64
	if index < standardResources {
		smallest = 1
	}
	var autos []*slot
	var stated float64
	var firstOver *slot
	for _, s := range slots {
		if s.shares[index].kind == auto {
			autos = append(autos, s)
			continue
		}
		s.amounts[index] = max(s.shares[index].of(index, res.total), smallest)
		stated += s.amounts[index]
		if firstOver == nil && exceeds(stated, res.total) {
			firstOver = s
		}
	}
	if needed := stated + smallest*float64(len(autos)); exceeds(needed, res.total) {
		if firstOver == nil {
			firstOver = autos[0]
		}
		return faultf(Overcommitted, firstOver.knob,
			"%s: the slots need %s and the machine has %s%s, so the startd would not start",
			firstOver.knob.Name, res.amount(needed), res.amount(res.total), res.origin())
	}
	res.shareEqually(index, autos, max(res.total-stated, 0))
	return nil
}

// exceeds forgives the rounding in, say, three thirds.
func exceeds(needed, total float64) bool { return needed > total*(1+1e-12) }

func (res *resource) shareEqually(index int, slots []*slot, left float64) {
	for i, s := range slots {
		switch {
		case index == cpus || index == disk:
			s.amounts[index] = left / float64(len(slots))
		case index == memory:
			s.amounts[index] = math.Floor(left / float64(len(slots)))
		case left >= 1:
			// Units of a custom resource stay whole, and go to the first slots.
			s.amounts[index] = math.Ceil(left / float64(len(slots)-i))
			left -= s.amounts[index]
		}
	}
}
