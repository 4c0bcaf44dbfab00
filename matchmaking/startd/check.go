package startd

import (
	"errors"
	"slices"
	"strconv"

	"github.com/classads-go/classads/matchmaking/config"
)

// Check returns the faults in how cfg describes slots that show without a
// machine: misread and refused slot types, sizes built from undefined macros,
// advertised knobs that are not expressions, and shares that add up to more than
// the whole or than a size that cfg itself gives. [Advertise] finds the rest.
func Check(cfg *config.Config) []*Fault {
	view := NewView(cfg)
	if err := view.root.config.Err(); err != nil {
		return []*Fault{asFault(err)}
	}
	syntax := &reader{view: view, scope: view.root}
	// How a slot type is read does not depend on the numbers in it.
	sample := view.root.config.WithFacts(config.Facts{
		"DETECTED_CPUS": "256", "DETECTED_CORES": "256", "DETECTED_MEMORY": "1048576",
	})
	if sample.Err() == nil {
		syntax.scope = &scope{config: sample}
	}
	syntax.checkSyntax()
	sizes := &reader{view: view, scope: view.root}
	sizes.checkSizes()
	view.faults.add(slices.DeleteFunc(slices.Concat(syntax.faults, sizes.faults), func(f *Fault) bool {
		return f.Kind == MissingFact || f.Kind == Ignored || errors.Is(f, config.ErrMissingFact)
	})...)
	return view.faults.list
}

func (r *reader) checkSyntax() {
	ids, err := r.typeIDs()
	r.fail(err)
	for _, id := range append(ids, 0) {
		r.slotType, r.slotID = int64(id), int64(id)
		knob, err := r.sizeKnob("SLOT_TYPE_" + strconv.Itoa(id))
		if err == nil {
			_, err = r.shares(knob)
		}
		r.fail(err)
		advertised, err := r.advertised(nil)
		r.fail(err)
		_, err = r.requirements(advertised)
		r.fail(err)
	}
}

func (r *reader) fail(err error) {
	if err != nil {
		r.faults = append(r.faults, asFault(err))
	}
}

// checkSizes divides a machine on which only shares of the whole and the
// configuration's own sizes can fall short.
func (r *reader) checkSizes() {
	const ample = 1 << 12
	resources, err := r.resources(&Machine{Cpus: ample, Memory: ample << 20, Disk: ample << 30})
	if err != nil {
		r.fail(err)
		return
	}
	types, err := r.slotTypes(resources)
	if err != nil {
		// Only a machine can tell whether a slot type's resources exist.
		if asFault(err).Kind == BadValue {
			r.fail(err)
		}
		return
	}
	slots, err := expand(types, len(resources))
	for i := 0; i < len(resources) && err == nil; i++ {
		if res := &resources[i]; res.knob.Set && len(res.knob.Facts) == 0 && !isReservation(res.knob) {
			err = res.divideAll(i, slots)
		} else {
			err = checkFractions(res, i, types)
		}
	}
	r.fail(err)
}

func isReservation(knob config.Knob) bool {
	_, ok := cutPrefixFold(knob.Name, "RESERVED_")
	return ok
}

func checkFractions(res *resource, index int, types []*slotType) error {
	var sum float64
	for _, t := range types {
		if s := t.shares[index]; s.kind == fraction && !t.backfill {
			sum += s.amount * float64(t.count)
			if exceeds(sum, 1) && (index < standardResources || s.name != "") {
				return faultf(Overcommitted, t.knob,
					"%s: with it the slots need %.4g%% of the machine's %s, so the startd would not start",
					t.knob.Name, sum*100, res.name)
			}
		}
	}
	return nil
}
