package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/policy"
	"github.com/classads-go/classads/matchmaking/startd"
)

// MaxSlotSorts is how many ways of splitting slots are tried, of those in a pool.
const MaxSlotSorts = 64

// A trial runs the real matcher on made-up jobs, under a site's policy.
type trial struct {
	*site
	policy matchmaking.Policy // predicts HTCondor, with no limits, groups or constraints
	sorts  []sort
}

// A sort is an idle slot that stands for all that are split as it is.
type sort struct {
	*classad.Ad
	original *classad.Ad // as given, if the pool has it
}

func (s sort) isPartitionable() bool { return exprs.Literal(s.Ad, "PartitionableSlot").IsTrue() }

func (s sort) consumes() bool { return s.isPartitionable() && hasAny(s.Ad, "ConsumptionCpus") }

// hasConfig reports whether the site is a real configuration, and not the defaults.
func (s *site) hasConfig() bool { return len(s.in.Configs) > 0 }

func (s *site) checkMatchmaking() {
	if s.stopped() {
		return
	}
	sorts := s.sorts()
	var ads []*classad.Ad
	for _, each := range sorts {
		ads = append(ads, each.Ad)
	}
	read, err := policy.Apply(s.cfg, ads)
	if s.fail(err, BadValue, "correct the value") {
		return
	}
	s.checkPolicyWarnings()
	t := &trial{site: s, policy: read.Predicting(), sorts: sorts}
	for i, slot := range read.Slots {
		t.sorts[i].Ad = openToAll(slot)
	}
	t.policy.Env, t.policy.Shares.Groups = s.in.Env, nil
	t.policy.SlotConstraint, t.policy.JobConstraint = classad.Expr{}, classad.Expr{}
	limits := t.policy.Limits
	t.policy.Limits = nil

	t.checkConsumption()
	t.checkLimitExpression(limits)
	// With neither a configuration nor both sides, all else would be a guess.
	if s.hasConfig() || !s.slots.isEmpty() && !s.jobs.isEmpty() {
		t.checkSlowLimit()
		t.checkQuota()
		t.checkChunks()
		t.checkRanks()
	}
}

// checkPolicyWarnings reports the settings that the negotiator passes over.
func (s *site) checkPolicyWarnings() {
	read, err := policy.Read(s.cfg)
	if err != nil {
		return
	}
	unmodelled := policy.Unmodelled(s.cfg)
	for _, w := range read.Warnings {
		knob, _, _ := strings.Cut(w.Message, " ")
		isList := strings.EqualFold(knob, "GROUP_NAMES")
		if !slices.Contains(unmodelled, w) && !s.broken[w.Position] && (isList || s.isLimit(knob)) {
			fix := map[bool]string{true: "list the parent too", false: "write a number"}[isList]
			s.add(w.Position, IgnoredSetting, w.Message, fix)
			s.broken[w.Position] = true
		}
	}
}

// sorts returns one slot for each way in which the pool splits its slots or, with
// no pool, for each slot type on a sample machine.
func (s *site) sorts() []sort {
	slots, areGiven := s.slots.ads, true
	if len(slots) == 0 {
		slots, areGiven = s.sampleSlots(), false
	}
	var sorts []sort
	seen := map[string]bool{}
	for _, slot := range slots {
		if exprs.Literal(slot, "DynamicSlot").IsTrue() || len(sorts) == MaxSlotSorts {
			continue
		}
		resources := resourcesOf(slot)
		traits := []any{exprs.Literal(slot, "SlotTypeID"), exprs.Literal(slot, "PartitionableSlot")}
		for _, name := range resources {
			if x, ok := slot.Lookup("Consumption" + name); ok {
				traits = append(traits, x.Hash())
			}
		}
		if key := fmt.Sprint(traits...); !seen[key] {
			seen[key] = true
			sorts = append(sorts, sort{Ad: emptied(slot, resources)})
			if areGiven {
				sorts[len(sorts)-1].original = slot
			}
		}
	}
	return sorts
}

// sampleSlots returns the slots of the given machines, or else of the smallest
// made-up machine that the configuration fits.
func (s *site) sampleSlots() []*classad.Ad {
	var slots []*classad.Ad
	for _, machine := range s.in.Machines {
		machine.Count = 1
		ads, _, _ := startd.Advertise(s.given, machine) // checkSlots reports the faults
		slots = append(slots, ads...)
	}
	resources := map[string]float64{"GPUs": 8}
	for _, name := range s.customResources() {
		if !strings.EqualFold(name, "GPUs") {
			resources[name] = 8
		}
	}
	for cpus := 32; len(slots) == 0 && cpus <= 2048 && !s.stopped(); cpus *= 8 {
		slots, _, _ = startd.Advertise(s.given, startd.Machine{Cpus: cpus, Memory: int64(cpus) << 13, Resources: resources})
	}
	return slots
}

// emptied returns a slot as it is with nothing running.
func emptied(slot *classad.Ad, resources []string) *classad.Ad {
	attrs := []classad.Attr{classad.NewAttr("State", "Unclaimed"), classad.NewAttr("Activity", "Idle")}
	for _, name := range resources {
		if total := exprs.Literal(slot, "TotalSlot"+name); isNumber(total) {
			attrs = append(attrs, classad.NewAttr(name, total))
		}
	}
	return slot.With(attrs...).Without(classad.NewName("RemoteUser"), classad.NewName("RemoteOwner"), classad.NewName("JobId"), concurrencyLimits)
}

// openToAll returns a slot that takes any job that fits.
func openToAll(slot *classad.Ad) *classad.Ad {
	requirements := classad.Bool(true).Expr()
	if limits := classad.NewName("WithinResourceLimits"); has(slot, limits) {
		requirements = classad.Ref(limits)
	}
	return slot.With(classad.NewAttr("Name", "slot1@trial"), classad.NewAttr("Requirements", requirements))
}

// machines returns copies of a slot on as many machines. Each has its number in
// the given attributes, and if partitionable is that many times the size.
func machines(slot sort, count int, numbered ...classad.Name) []*classad.Ad {
	var ads []*classad.Ad
	for n := int64(1); n <= int64(count); n++ {
		host := fmt.Sprint("trial", n)
		attrs := []classad.Attr{classad.NewAttr("Name", "slot1@"+host), classad.NewAttr("Machine", host)}
		for _, name := range numbered {
			attrs = append(attrs, classad.Attr{Name: name, Expr: classad.Int(n).Expr()})
		}
		for _, name := range []string{"Cpus", "Memory"} {
			if size, _ := exprs.Literal(slot.Ad, name).Number(); slot.isPartitionable() {
				for _, prefix := range []string{"", "Total", "TotalSlot"} {
					attrs = append(attrs, classad.NewAttr(prefix+name, int64(size)*n))
				}
			}
		}
		ads = append(ads, slot.With(attrs...))
	}
	return ads
}

var smallJob = classad.MustParse(`[MyType = "Job"; Owner = "trial"; User = "trial@trial"; ClusterId = 1; ProcId = 0; JobStatus = 1; JobUniverse = 5;
	RequestCpus = 1; RequestMemory = 128; RequestDisk = 1024; Requirements = true]`)

// cluster returns small jobs that have the given attributes.
func cluster(count int, attrs ...classad.Attr) []*classad.Ad {
	jobs := make([]*classad.Ad, count)
	for i := range jobs {
		jobs[i] = smallJob.With(attrs...).With(classad.NewAttr("ProcId", i))
	}
	return jobs
}

// negotiate runs a cycle. One that fails starts nothing.
func (t *trial) negotiate(p matchmaking.Policy, slots, jobs []*classad.Ad) *matchmaking.Result {
	result, err := p.Negotiate(t.ctx, matchmaking.State{Slots: slots, Jobs: jobs})
	if err != nil {
		return nil
	}
	return result
}

// started returns the jobs that a cycle starts.
func (t *trial) started(p matchmaking.Policy, slots, jobs []*classad.Ad) []matchmaking.Start {
	if result := t.negotiate(p, slots, jobs); result != nil {
		return result.Started
	}
	return nil
}

// with returns the trial's policy with some knobs changed.
func (t *trial) with(change func(*matchmaking.Prediction)) matchmaking.Policy {
	p := t.policy
	p.Predict = new(*p.Predict)
	change(p.Predict)
	return p
}

// where returns the line that sets a knob for a daemon, or no position.
func (t *trial) where(daemon, knob string) classad.Position {
	return lastDefinition(t.view(daemon).cfg, knob).Position
}

func lastDefinition(cfg *config.Config, name string) config.Definition {
	if all := cfg.Definitions(name); len(all) > 0 {
		return all[len(all)-1]
	}
	return config.Definition{}
}

// report adds a finding at the first of the positions that is known.
func (t *trial) report(rule Rule, cause, fix string, positions ...classad.Position) {
	if !t.hasConfig() && rule != BadConsumption {
		fix += " (with no configuration to check, HTCondor's defaults were assumed)"
	}
	for _, at := range append(positions, t.given.Start()) {
		if at.Line > 0 {
			t.add(at, rule, cause, fix)
			return
		}
	}
}
