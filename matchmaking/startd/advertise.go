package startd

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/macro"
)

// MaxSlots is the most slots that one call of [Advertise] makes.
const MaxSlots = 1_000_000

func errTooManySlots() error { return fmt.Errorf("%w: more than %d slots", classad.ErrLimit, MaxSlots) }

// Advertise returns the ads of the idle slots that startds with this
// configuration would make of the machines, and the faults that would not stop
// them. A fault that would is the error, as a [*Fault]; the others found up to
// then are returned with it.
func Advertise(cfg *config.Config, machines ...Machine) ([]*classad.Ad, []*Fault, error) {
	a := &advertiser{editor: newEditor(NewView(cfg)), hosts: make(map[string]bool)}
	for _, m := range machines {
		if err := a.add(&m); err != nil {
			return nil, a.view.faults.list, err
		}
	}
	if err := a.view.shareSlotAttrs(a.ads); err != nil {
		return nil, a.view.faults.list, asFault(err)
	}
	return a.ads, a.view.faults.list, nil
}

type advertiser struct {
	*editor
	ads     []*classad.Ad
	hosts   map[string]bool
	unnamed int
}

func (a *advertiser) add(m *Machine) error {
	if err := m.check(); err != nil {
		return err
	}
	var first *startd
	for i := range cmp.Or(m.Count, 1) {
		number := i + 1
		if m.Name == "" {
			a.unnamed++
			number = a.unnamed
		}
		host := m.host(number)
		if a.hosts[strings.ToLower(host)] {
			return fmt.Errorf("two machines are named %s", host)
		}
		a.hosts[strings.ToLower(host)] = true

		// Machines that differ only in name share their ads, unless a knob minds.
		if first == nil || a.view.asked["FULL_HOSTNAME"] || a.view.asked["HOSTNAME"] {
			started, err := a.start(m, host)
			if err != nil {
				return asFault(err)
			}
			first = started
		}
		if len(a.hosts) > MaxSlots || len(a.ads)+len(first.ads) > MaxSlots {
			return errTooManySlots()
		}
		a.ads = first.appendAds(a.ads, host)
	}
	return nil
}

// A startd is one machine's slots, but for the machine's name.
type startd struct {
	ads      []*classad.Ad
	names    []string       // such as slot1
	hostAttr []classad.Name // those whose value is the host's name
}

func (s *startd) appendAds(ads []*classad.Ad, host string) []*classad.Ad {
	attrs := []classad.Attr{{Name: attrName}}
	for _, name := range s.hostAttr {
		attrs = append(attrs, classad.Attr{Name: name, Expr: classad.String(host).Expr()})
	}
	for i, ad := range s.ads {
		attrs[0].Expr = classad.String(s.names[i] + "@" + host).Expr()
		ads = append(ads, ad.With(attrs...))
	}
	return ads
}

func (a *advertiser) start(m *Machine, host string) (*startd, error) {
	detected := m.detected(host)
	l, err := ask(a.view, detected, question{kind: askLayout, text: host}, func(r *reader) (*layout, error) {
		return r.layout(m)
	})
	if err != nil {
		return nil, err
	}
	s := &startd{hostAttr: []classad.Name{attrMachine}}
	for _, domain := range [...]struct {
		attr  string
		value string
	}{{"UidDomain", l.uidDomain}, {"FileSystemDomain", l.fileSystemDomain}} {
		if _, given := m.Attrs.Lookup(domain.attr); given {
			continue
		}
		detected = detected.With(classad.NewAttr(domain.attr, domain.value))
		if domain.value == "" {
			s.hostAttr = append(s.hostAttr, classad.NewName(domain.attr))
		}
	}
	for i, slot := range l.slots {
		ad, err := a.reconfigure(l.ad(a.view, detected, i))
		if err != nil {
			return nil, err
		}
		s.ads = append(s.ads, classad.NewAd(append(exprs.Attrs(ad), exprs.Attrs(m.Attrs)...)...))
		s.names = append(s.names, slot.prefix+strconv.Itoa(i+1))
	}
	return s, nil
}

// A layout is how a configuration divides one machine.
type layout struct {
	resources []resource
	slots     []*slot
	// Empty domains are the host's name.
	uidDomain, fileSystemDomain string
}

func (r *reader) layout(m *Machine) (*layout, error) {
	resources, err := r.resources(m)
	if err != nil {
		return nil, err
	}
	types, err := r.slotTypes(resources)
	if err != nil {
		return nil, err
	}
	l := &layout{resources: resources}
	l.slots, err = expand(types, len(resources))
	for i := 0; i < len(resources) && err == nil; i++ {
		err = resources[i].divideAll(i, l.slots)
		if err == nil {
			err = r.assignDevices(&resources[i], i, l.slots)
		}
	}
	if err != nil {
		return nil, err
	}
	r.showMisreadTypes(l)
	var uidErr, fileSystemErr error
	l.uidDomain, uidErr = r.domain("UID_DOMAIN")
	l.fileSystemDomain, fileSystemErr = r.domain("FILESYSTEM_DOMAIN")
	return l, cmp.Or(uidErr, fileSystemErr)
}

func (r *reader) domain(name string) (string, error) {
	if knob, _ := r.scope.config.Lookup(name); knob.Raw == "$(FULL_HOSTNAME)" {
		return "", nil
	}
	knob, err := r.knob(name)
	return strings.TrimSpace(knob.Value), err
}

// showMisreadTypes adds to each warning of a misread share what came of it.
func (r *reader) showMisreadTypes(l *layout) {
	for _, f := range r.faults {
		for _, s := range l.slots {
			if f.Knob == s.knob.Name && (f.Kind == MissingComma || f.Kind == MisreadShare) {
				amount := func(i int) string { return l.resources[i].amount(s.amounts[i]) }
				f.Cause += fmt.Sprintf(", so each slot gets %s, %s and %s", amount(cpus), amount(memory), amount(disk))
				f.Message = macro.WithFix(f.Cause, f.Fix)
				break
			}
		}
	}
}
