package startd

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/spec"
)

// A Machine is the hardware that a startd would detect, for one or more
// machines that are alike.
type Machine struct {
	// Name is the host's name. With a Count above 1 a number follows its first
	// part. If it is empty the hosts are node1, node2 and so on.
	Name string
	// Count is the number of such machines; 0 means 1.
	Count int

	Cpus int
	// Memory is in MiB.
	Memory int64
	// Disk is in KiB; 0 means 1 TiB.
	Disk int64
	// Resources are the amounts of GPUs and of custom resources, by name.
	Resources map[string]float64
	// GPU holds the properties of each GPU, such as Capability.
	GPU *classad.Ad
	// GPUs hold those of single GPUs, from the first, which come before the ones
	// in GPU. There may be fewer of these than the machine has GPUs.
	GPUs []*classad.Ad
	// Attrs go into every slot's ad, over anything that the configuration says.
	Attrs *classad.Ad
}

const (
	defaultDisk = 1 << 30
	gpus        = "GPUs"
)

// ParseMachine reads a description such as
//
//	cpus=24,memory=128G,disk=2T,gpus=2,gpu.Capability=8.0,count=3,name=big,tokens=5,+Rack="r1"
//
// It needs cpus and memory. Sizes without a unit are in MiB for memory and KiB
// for disk. Any other key with a number is a custom resource. A property of some
// GPUs only is written gpu0.Capability=7.5 or gpu2-3.Capability=9.0.
func ParseMachine(text string) (Machine, error) {
	var m Machine
	if err := spec.Parse(text, m.set); err != nil {
		return Machine{}, err
	}
	return m, m.check()
}

func (m *Machine) set(f spec.Field) (err error) {
	var attr classad.Attr
	switch key := f.Lower(); {
	case key == "name":
		m.Name = f.Text()
	case key == "count":
		m.Count, err = f.Int(1, MaxSlots)
	case key == "cpus":
		m.Cpus, err = f.Int(1, math.MaxInt32)
	case key == "memory":
		m.Memory, err = f.Size(spec.MiB)
	case key == "disk":
		m.Disk, err = f.Size(spec.KiB)
		if err == nil && m.Disk == 0 {
			err = errors.New("a machine needs some disk")
		}
	case key == "gpus":
		var n int
		n, err = f.Int(0, maxDevices)
		m.addResource(gpus, float64(n))
	case strings.HasPrefix(key, "gpu."):
		attr, err = f.Attr(len("gpu."))
		m.GPU = m.GPU.With(attr)
	case someGPUs.MatchString(key):
		err = m.setOnSomeGPUs(f)
	case strings.HasPrefix(key, "+"):
		attr, err = f.Attr(len("+"))
		m.Attrs = m.Attrs.With(attr)
	default:
		var amount float64
		amount, err = f.Resource("cpus, memory, disk, gpus, gpu.Property, gpu0.Property, count, name")
		m.addResource(f.Key, amount)
	}
	return err
}

// someGPUs matches the start of a key such as gpu2-3.Capability.
var someGPUs = regexp.MustCompile(`^gpu(\d{1,4})(?:-(\d{1,4}))?\.`)

func (m *Machine) setOnSomeGPUs(f spec.Field) error {
	parts := someGPUs.FindStringSubmatch(f.Lower())
	first, _ := strconv.Atoi(parts[1])
	last, _ := strconv.Atoi(cmp.Or(parts[2], parts[1]))
	if last < first {
		return errors.New("the range of GPUs is empty")
	}
	attr, err := f.Attr(len(parts[0]))
	m.GPUs = append(m.GPUs, make([]*classad.Ad, max(last+1-len(m.GPUs), 0))...)
	for i := first; i <= last; i++ {
		m.GPUs[i] = m.GPUs[i].With(attr)
	}
	return err
}

// gpu returns the properties of one GPU.
func (m *Machine) gpu(index int) *classad.Ad {
	if index >= len(m.GPUs) {
		return m.GPU
	}
	return m.GPU.With(exprs.Attrs(m.GPUs[index])...)
}

func (m *Machine) addResource(name string, amount float64) {
	if m.Resources == nil {
		m.Resources = make(map[string]float64)
	}
	m.Resources[name] = amount
}

func (m *Machine) check() error {
	switch {
	case m.Cpus < 1 || m.Memory < 1:
		return errors.New("a machine needs cpus and memory, as in cpus=8,memory=16G")
	case m.Disk < 0 || m.Count < 0:
		return errors.New("a machine's disk and count cannot be negative")
	case !isPlain(m.Name) || strings.ContainsAny(m.Name, " @"):
		return errors.New(strconv.Quote(m.Name) + " is not a host's name")
	case float64(len(m.GPUs)) > m.Resources[gpus]:
		return fmt.Errorf("gpu%d is described, but the machine has gpus=%g, numbered from 0", len(m.GPUs)-1,
			m.Resources[gpus])
	}
	for name, amount := range m.Resources {
		if math.IsNaN(amount) || math.IsInf(amount, 0) || amount < 0 || isReserved(name) {
			return fmt.Errorf("a machine cannot have %g of the custom resource %s", amount, name)
		}
	}
	return nil
}

// Facts returns what a startd would detect on the first of the machines.
func (m *Machine) Facts() config.Facts {
	ad := m.detected(m.host(1))
	facts := make(config.Facts)
	for name := range factAttrs {
		if value := fact(ad, name); value != "" {
			facts[name] = value
		}
	}
	return facts
}

// host returns the name of one of the machines, numbered from 1.
func (m *Machine) host(number int) string {
	if m.Name != "" && m.Count <= 1 {
		return m.Name
	}
	name := cmp.Or(m.Name, "node")
	first, _, _ := strings.Cut(name, ".")
	return first + strconv.Itoa(number) + name[len(first):]
}

// detected returns what a startd advertises before it reads any knob.
func (m *Machine) detected(host string) *classad.Ad {
	ad := classad.NewAd(
		classad.NewAttr("MyType", classad.String("Machine")),
		classad.NewAttr("TargetType", classad.String("Job")),
		classad.NewAttr("Machine", classad.String(host)),
		classad.NewAttr("Arch", classad.String("X86_64")),
		classad.NewAttr("OpSys", classad.String("LINUX")),
		classad.NewAttr("DetectedCpus", classad.Int(int64(m.Cpus))),
		classad.NewAttr("DetectedMemory", classad.Int(m.Memory)),
	)
	return ad.With(exprs.Attrs(m.Attrs)...)
}
