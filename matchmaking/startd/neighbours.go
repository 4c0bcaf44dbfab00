package startd

import (
	"fmt"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
)

// maxShared bounds the attributes that STARTD_SLOT_ATTRS adds in all, which grow
// with the square of a machine's slots.
const maxShared = 20_000_000

// A sharing is what a configuration says of STARTD_SLOT_ATTRS.
type sharing struct {
	names     []classad.Name
	evaluates bool // STARTD_EVAL_SLOT_ATTRS
}

func (r *reader) sharing() (sharing, error) {
	list, err := r.knob("STARTD_SLOT_ATTRS")
	if r.lacksFact(&list) || err != nil || isBlank(list) {
		return sharing{}, err
	}
	var s sharing
	for _, name := range list.List() {
		s.names = append(s.names, classad.NewName(name))
	}
	evaluate, err := r.knob("STARTD_EVAL_SLOT_ATTRS")
	if err == nil && !isBlank(evaluate) {
		s.evaluates, err = evaluate.Bool()
	}
	return s, err
}

// shareSlotAttrs gives every slot the attributes of STARTD_SLOT_ATTRS from each
// slot of its startd, under names such as slot1_State. It changes slots in place.
func (v *View) shareSlotAttrs(slots []*classad.Ad) error {
	if knob, _ := v.root.config.Lookup("STARTD_SLOT_ATTRS"); !knob.Set && len(v.root.config.MissingFacts()) == 0 {
		return nil
	}
	added := 0
	for _, indexes := range byStartd(slots) {
		s, err := ask(v, slots[indexes[0]], question{kind: askSharing}, (*reader).sharing)
		if err != nil {
			return err
		}
		added += len(indexes) * len(indexes) * len(s.names)
		if added > maxShared {
			return fmt.Errorf("%w: STARTD_SLOT_ATTRS adds more than %d attributes", classad.ErrLimit, maxShared)
		}
		var shared []classad.Attr
		for _, i := range indexes {
			shared = v.appendShared(shared, slots[i], s)
		}
		for _, i := range indexes {
			if !hasAll(slots[i], shared) {
				slots[i] = slots[i].With(shared...)
			}
		}
	}
	return nil
}

// byStartd returns the indexes of each startd's slots, which agree in the part of
// their names after the @.
func byStartd(slots []*classad.Ad) [][]int {
	var groups [][]int
	places := make(map[string]int)
	for i, slot := range slots {
		name, _ := ads.Literal(slot, attrName).Text()
		_, startd, isNamed := strings.Cut(name, "@")
		if !isNamed {
			continue
		}
		if _, known := places[startd]; !known {
			places[startd], groups = len(groups), append(groups, nil)
		}
		groups[places[startd]] = append(groups[places[startd]], i)
	}
	return groups
}

func (v *View) appendShared(shared []classad.Attr, slot *classad.Ad, s sharing) []classad.Attr {
	slotName, _ := ads.Literal(slot, attrName).Text()
	prefix, _, _ := strings.Cut(slotName, "@")
	for _, name := range s.names {
		// Unless it is told to evaluate, a startd copies the expression, which then
		// reads the other slot's attributes (Resource.cpp).
		x, ok := slot.Get(name)
		if ok && s.evaluates {
			value, _ := v.root.config.Env().Eval(classad.Ref(name), slot, nil)
			x, ok = value.Expr(), value.Kind() != classad.UndefinedKind && value.Kind() != classad.ErrorKind
		}
		if ok {
			shared = append(shared, classad.NewAttr(prefix+"_"+name.String(), x))
		}
	}
	return shared
}

func hasAll(slot *classad.Ad, attrs []classad.Attr) bool {
	for _, attr := range attrs {
		if x, ok := slot.Get(attr.Name); !ok || !x.Equal(attr.Expr) {
			return false
		}
	}
	return true
}
