package startd

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/config"
)

// A resource is something that a machine divides among its slots.
type resource struct {
	name  string
	total float64
	knob  config.Knob // what set the total, if anything did

	devices []device // if its units have ids
}

// Indexes of the standard resources. Custom ones follow, by name.
const (
	cpus = iota
	memory
	disk
	standardResources
)

const maxDevices = 10_000

// resources returns what the startd takes a machine to have.
func (r *reader) resources(m *Machine) ([]resource, error) {
	all := []resource{
		cpus:   {name: "Cpus", total: float64(m.Cpus)},
		memory: {name: "Memory", total: float64(m.Memory)},
		disk:   {name: "Disk", total: float64(cmp.Or(m.Disk, defaultDisk))},
	}
	for i, name := range [...]string{cpus: "NUM_CPUS", memory: "MEMORY", disk: "DISK"} {
		knob, n, err := r.whole(name, all[i].total)
		if err != nil {
			return nil, err
		}
		all[i].knob, all[i].total = knob, n
	}
	if err := r.reserve(all); err != nil {
		return nil, err
	}
	for _, res := range all {
		if res.total < 1 {
			return nil, faultf(Overcommitted, res.knob, "the machine is left with %s%s", res.amount(res.total),
				res.origin())
		}
	}
	custom, err := r.customResources(m)
	return append(all, custom...), err
}

func (r *reader) reserve(all []resource) error {
	_, maxCpus, cpusErr := r.whole("MAX_NUM_CPUS", 0)
	if maxCpus > 0 {
		all[cpus].total = min(all[cpus].total, maxCpus)
	}
	memoryKnob, reservedMemory, memoryErr := r.whole("RESERVED_MEMORY", 0)
	all[memory].subtract(memoryKnob, reservedMemory)
	diskKnob, reservedDisk, diskErr := r.whole("RESERVED_DISK", 0)
	if !all[disk].knob.Defined() {
		all[disk].subtract(diskKnob, reservedDisk*1024)
	}
	return cmp.Or(cpusErr, memoryErr, diskErr)
}

func (res *resource) subtract(knob config.Knob, amount float64) {
	res.total -= amount
	if amount != 0 && !res.knob.Set {
		res.knob = knob
	}
}

// whole reads a knob as a whole number.
func (r *reader) whole(name string, fallback float64) (config.Knob, float64, error) {
	knob, err := r.sizeKnob(name)
	if err != nil || isBlank(knob) {
		return knob, fallback, err
	}
	n, err := knob.Number()
	const largest = 1 << 53
	if err == nil && math.Abs(n) > largest {
		err = knob.Errorf("%g is too large", n)
	}
	return knob, math.Trunc(n), err
}

// sizeKnob is knob for one that slots' sizes depend on.
func (r *reader) sizeKnob(name string) (config.Knob, error) {
	knob, err := r.knob(name)
	if r.lacksFact(&knob) {
		return config.Knob{Name: name}, nil
	}
	if macro := undefinedMacro(knob); macro != "" && err == nil {
		r.warn(faultf(UndefinedMacro, knob, "$(%s) is not defined, so %s expands to %q", macro, knob.Name,
			words.Clip(knob.Value)))
	}
	return knob, err
}

func undefinedMacro(knob config.Knob) string {
	for _, use := range knob.Uses {
		if !use.Defined && !use.HasDefault {
			return use.Name
		}
	}
	return ""
}

// amount returns a quantity of the resource, for a message.
func (res *resource) amount(n float64) string {
	text := strconv.FormatFloat(math.Round(n*1000)/1000, 'f', -1, 64)
	switch res.name {
	case "Memory":
		return text + " MiB of memory"
	case "Disk":
		return text + " KiB of disk"
	case "Cpus":
		return text + " cpus"
	}
	return text + " " + res.name
}

// origin says which knob gave the total, for a message.
func (res *resource) origin() string {
	if !res.knob.Set {
		return ""
	}
	text := fmt.Sprintf(" (%s = %s at %s", res.knob.Name, words.Clip(strings.TrimSpace(res.knob.Value)),
		res.knob.Where())
	if macro := undefinedMacro(res.knob); macro != "" {
		text += ", where $(" + macro + ") is not defined"
	}
	return text + ")"
}

func isReserved(resource string) bool {
	return slices.Contains([]string{"cpu", "cpus", "disk", "swap", "mem", "memory", "ram"}, strings.ToLower(resource))
}

// customResources merges the machine's with those of MACHINE_RESOURCE_*.
func (r *reader) customResources(m *Machine) ([]resource, error) {
	byName := map[string]resource{"gpus": {name: gpus}}
	for name, amount := range m.Resources {
		folded := strings.ToLower(name)
		byName[folded] = resource{name: cmp.Or(byName[folded].name, name), total: amount}
	}
	for name := range r.scope.config.Names() {
		if err := r.configureResource(byName, name); err != nil {
			return nil, err
		}
	}
	allowed, err := r.knob("MACHINE_RESOURCE_NAMES")
	var all []resource
	for _, res := range byName {
		isIt := func(name string) bool { return strings.EqualFold(name, res.name) }
		if isBlank(allowed) || slices.ContainsFunc(allowed.List(), isIt) {
			all = append(all, res)
		}
	}
	slices.SortFunc(all, func(a, b resource) int { return compareFolded(a.name, b.name) })
	for i, res := range all {
		if strings.EqualFold(res.name, gpus) && !res.knob.Defined() {
			for n := range int(min(res.total, maxDevices)) {
				all[i].devices = append(all[i].devices, device{id: "GPU-" + strconv.Itoa(n)})
			}
		}
		for n, d := range all[i].devices {
			if res.name == gpus {
				d.properties = m.gpu(n)
			}
			all[i].devices[n] = newDevice(d.id, d.properties)
		}
	}
	return all, err
}

func cutPrefixFold(s, prefix string) (string, bool) {
	if len(s) > len(prefix) && strings.EqualFold(s[:len(prefix)], prefix) {
		return s[len(prefix):], true
	}
	return s, false
}

// configureResource applies the named knob, if it declares a resource.
func (r *reader) configureResource(byName map[string]resource, knobName string) error {
	name, ok := cutPrefixFold(knobName, "MACHINE_RESOURCE_")
	if !ok || strings.EqualFold(name, "NAMES") {
		return nil
	}
	name, isInventory := cutPrefixFold(name, "INVENTORY_")
	folded := strings.ToLower(name)
	res, known := byName[folded]
	if folded != "gpus" {
		res.name = name
	}
	if isInventory {
		// What the program would find is the machine's to say.
		knob, _ := r.scope.config.Lookup(knobName)
		if knob.Defined() && !known {
			r.warn(faultf(Ignored, knob, "%s names a program, which is never run", knob.Name).
				withFix(fmt.Sprintf("describe the machine with %s=AMOUNT", name)))
			byName[folded] = res
		}
		return nil
	}
	knob, err := r.sizeKnob(knobName)
	switch {
	case err != nil || isBlank(knob):
		return err
	case isReserved(name):
		return faultf(BadSlotType, knob, "%s: %s is reserved, and cannot be a custom resource", knob.Name, name)
	}
	described := res.total
	if err := r.readAmount(&res, knob); err != nil {
		return err
	}
	if described > 0 && described != res.total {
		r.warn(faultf(Ignored, knob, "%s gives the machine %s, not the %g it was described with", knob.Name,
			res.amount(res.total), described))
	}
	byName[folded] = res
	return nil
}

// readAmount reads a number, or else a list of devices' ids.
func (r *reader) readAmount(res *resource, knob config.Knob) error {
	res.knob = knob
	if n, err := knob.Number(); err == nil && !math.IsInf(n, 0) {
		res.total = max(n, 0)
		return nil
	}
	offline, err := r.knob("OFFLINE_" + knob.Name)
	ids := knob.List()
	if len(ids) > maxDevices {
		return knob.Errorf("%w: more than %d devices", classad.ErrLimit, maxDevices)
	}
	offlineIDs := offline.List()
	res.devices = nil
	for _, id := range ids {
		if !slices.Contains(offlineIDs, id) {
			res.devices = append(res.devices, device{id: id})
		}
	}
	res.total = float64(len(res.devices))
	return err
}
