package matchmaking

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
)

// A device is one unit of a resource whose units have names and properties, such
// as a GPU. A slot lists its free ones, as in AvailableGPUs = { GPUs_GPU_a }.
type device struct {
	id      string
	element classad.Expr // of that list
}

var nameEvalInEach = classad.NewName("evalInEachContext")

// freeDevices returns the slot's free devices by resource. The list for a
// resource that has no named devices is nil.
func (m *matcher) freeDevices(s *slot) [][]device {
	if s.devices == nil {
		s.devices = m.readDevices(s.base, s.family)
	}
	return s.devices
}

// noDevices serves every slot that names none.
var noDevices = [][]device{}

func (m *matcher) readDevices(ad *classad.Ad, f *family) [][]device {
	all := noDevices
	fields := m.record(ad)
	for i, r := range f.resources {
		list, _ := ad.Get(r.available)
		if list.Op() != classad.OpList || list.Len() == 0 && fields.number(r.name, 0) > 0 {
			continue
		}
		ids := map[string]string{}
		for _, id := range splitList(fields.text(r.assigned)) {
			ids[propertyName(r, id)] = id
		}
		if list.Len() == 0 && len(ids) == 0 && fields.number(r.total, 0) == 0 {
			continue
		}
		if len(all) == 0 {
			all = make([][]device, len(f.resources))
		}
		all[i] = make([]device, 0, list.Len())
		for element := range list.Args() {
			id, _ := fields.eval(classad.Select(element, nameDeviceID), nil).Text()
			v, _ := element.Value()
			bare, _ := v.Text()
			all[i] = append(all[i], device{cmp.Or(id, bare, ids[element.Name().Lower()], element.String()), element})
		}
	}
	return all
}

// propertyName returns the lower-case name of the attribute that describes a device.
func propertyName(r *resource, id string) string {
	return r.name.Lower() + "_" + strings.Map(func(c rune) rune {
		if 'a' <= c && c <= 'z' || '0' <= c && c <= '9' {
			return c
		}
		return '_'
	}, strings.ToLower(id))
}

// chooseDevices gives the cut the first free devices that the job's Require
// expression accepts. A device is never shared, so part of one takes it whole.
func (m *matcher) chooseDevices(p *pairing, c *cut) bool {
	s := p.slot
	for i, free := range m.freeDevices(s) {
		if free == nil || c.sizes[i].float == 0 {
			continue
		}
		wanted := amountOf(math.Ceil(c.sizes[i].float))
		usable := m.usableDevices(p, s.family.resources[i], free)
		if have := amountOf(min(float64(len(usable)), s.free[i].float)); wanted.Cmp(have) > 0 {
			return m.refuseShort(s, i, wanted, have)
		}
		if c.devices == nil {
			c.sizes, c.devices = slices.Clone(c.sizes), make([][]device, len(c.sizes))
		}
		c.sizes[i], c.devices[i] = wanted, slices.Clone(usable[:int(wanted.float)])
	}
	return true
}

func (m *matcher) usableDevices(p *pairing, r *resource, free []device) []device {
	if m.ignoresRequire(p.slot) || m.lookUp(p, jobSide, r.require).Equal(classad.Expr{}) {
		return free
	}
	verdicts, _ := m.eval(p, jobSide, classad.Call(nameEvalInEach,
		classad.Select(classad.Ref(nameMy), r.require),
		classad.Select(classad.Ref(nameTarget), r.available),
	)).List()
	var usable []device
	for i, verdict := range verdicts[:min(len(verdicts), len(free))] {
		if verdict.IsTrue() {
			usable = append(usable, free[i])
		}
	}
	return usable
}

// takeDevices removes the given devices of resource i from the free ones.
func (m *matcher) takeDevices(s *slot, i int, taken []device) {
	if free := m.freeDevices(s); len(taken) > 0 && len(free) > 0 {
		for _, d := range taken {
			if at := slices.IndexFunc(free[i], func(e device) bool { return e.id == d.id }); at >= 0 {
				free[i] = slices.Delete(free[i], at, at+1)
			}
		}
	}
}

// returnDevices frees devices of resource i, in the order of the slot's Assigned list.
func (m *matcher) returnDevices(s *slot, i int, returned []device, inHost bool) {
	if len(returned) == 0 {
		return
	}
	// An update may have changed or removed a device since it was given out.
	if !inHost && len(s.departed) == 0 {
		listed := (&cut{devices: m.readDevices(s.base, s.family)}).of(i)
		current := make([]device, 0, len(returned))
		for _, d := range returned {
			if at := slices.IndexFunc(listed, func(e device) bool { return e.id == d.id }); at >= 0 {
				current = append(current, listed[at])
			}
		}
		if returned = current; listed == nil {
			return
		}
	}
	if len(m.freeDevices(s)) == 0 {
		s.devices = make([][]device, len(s.free))
	}
	fields := m.record(s.base)
	order := splitList(fields.text(s.family.resources[i].assigned))
	for _, d := range returned {
		if len(order) > 0 && !slices.Contains(order, d.id) {
			continue // the machine no longer has it
		}
		at := slices.IndexFunc(s.devices[i], func(e device) bool {
			return cmp.Or(cmp.Compare(slices.Index(order, e.id), slices.Index(order, d.id)), cmp.Compare(e.id, d.id)) > 0
		})
		if at < 0 {
			at = len(s.devices[i])
		}
		s.devices[i] = slices.Insert(s.devices[i], at, d)
	}
}

func deviceList(devices []device) classad.Expr {
	elements := make([]classad.Expr, len(devices))
	for i, d := range devices {
		elements[i] = d.element
	}
	return classad.ListOf(elements...)
}

func deviceIDs(devices []device) classad.Expr {
	ids := make([]string, len(devices))
	for i, d := range devices {
		ids[i] = d.id
	}
	return text(strings.Join(ids, ","))
}

// of returns the cut's devices of resource i.
func (c *cut) of(i int) []device {
	if i >= len(c.devices) {
		return nil
	}
	return c.devices[i]
}
