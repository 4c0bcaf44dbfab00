package startd

import (
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
)

// A device is one unit of a resource that has ids, such as a GPU.
type device struct {
	id         string
	properties *classad.Ad // with its Id
}

func newDevice(id string, properties *classad.Ad) device {
	return device{id, properties.With(classad.NewAttr("Id", id))}
}

// assignDevices gives each slot the first free devices that meet its constraint,
// as in GPUs=2:Capability>=8. Backfill slots take them all again, from the last
// (AllocateDevId in ResAttributes.cpp).
func (r *reader) assignDevices(res *resource, index int, slots []*slot) error {
	free := map[bool][]device{false: slices.Clone(res.devices), true: slices.Clone(res.devices)}
	slices.Reverse(free[true])
	for _, s := range slots {
		wanted := int(s.amounts[index])
		if wanted == 0 || len(res.devices) == 0 {
			continue
		}
		suits, err := r.constraint(s, index)
		if err != nil {
			return err
		}
		free[s.backfill] = slices.DeleteFunc(free[s.backfill], func(d device) bool {
			taken := len(s.devices[index]) < wanted && suits(d)
			if taken {
				s.devices[index] = append(s.devices[index], d)
			}
			return taken
		})
		if found := len(s.devices[index]); found < wanted {
			return faultf(Overcommitted, s.knob, "%s: a slot needs %s for which %q is true, and has %d to take",
				s.knob.Name, words.Quantity(res.name, float64(wanted)), words.Clip(s.shares[index].constraint), found).
				withFix("if the machine has more, describe it with gpu.PROPERTY=VALUE")
		}
	}
	return nil
}

// constraint returns the test of a device for a slot.
func (r *reader) constraint(s *slot, index int) (func(device) bool, error) {
	knob := s.knob
	knob.Value = s.shares[index].constraint
	if knob.Value == "" {
		return func(device) bool { return true }, nil
	}
	x, err := r.view.parse(knob)
	return func(d device) bool {
		v, _ := r.scope.config.Env().Eval(x, d.properties, nil)
		return v.IsTrue()
	}, err
}

// deviceAttrs lists a slot's devices, with an ad of properties for each, and the
// properties that they all agree in.
func (res *resource) deviceAttrs(devices []device) []classad.Attr {
	if len(devices) == 0 {
		return nil
	}
	var attrs []classad.Attr
	var ids []string
	var available []classad.Expr
	for _, d := range devices {
		attr := classad.NewAttr(res.name+"_"+strings.Map(nameRune, d.id), d.properties)
		attrs, ids, available = append(attrs, attr), append(ids, d.id), append(available, classad.Ref(attr.Name))
	}
	for name, x := range devices[0].properties.All() {
		differs := func(d device) bool {
			y, ok := d.properties.Get(name)
			return !ok || !x.Equal(y)
		}
		if name.Lower() != "id" && !slices.ContainsFunc(devices, differs) {
			attrs = append(attrs, classad.NewAttr(res.name+"_"+name.String(), x))
		}
	}
	return append(attrs,
		classad.NewAttr("Assigned"+res.name, strings.Join(ids, ",")),
		classad.NewAttr("Available"+res.name, classad.ListOf(available...)))
}

func nameRune(r rune) rune {
	if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
		return r
	}
	return '_'
}
