package lint

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
)

// checkConsumption splits each consumption slot for jobs of several sizes.
func (t *trial) checkConsumption() {
	for _, slot := range t.sorts {
		if !slot.consumes() {
			continue
		}
		for _, job := range t.sizedJobs(slot) {
			_, err := t.policy.Split(slot.Ad, job)
			if r, ok := errors.AsType[*matchmaking.Refusal](err); ok && r.Cause == matchmaking.BadSize && t.noteBadSize(slot, job, r) {
				break
			}
		}
	}
}

// sizedJobs returns jobs from the least that one can ask to the whole slot.
func (t *trial) sizedJobs(slot sort) []*classad.Ad {
	base := smallJob
	if !t.jobs.isEmpty() {
		// What all the pool's jobs have, a policy may count on.
		var common []classad.Attr
		for name, x := range t.jobs.ads[0].All() {
			if !t.jobs.values(name).isPartial && x.IsConstant() && roleOfAttribute(name, jobSide) == noRole {
				common = append(common, classad.Attr{Name: name, Expr: x})
			}
		}
		base = underlay(base, classad.NewAd(common...))
	}
	base = underlay(underlay(base, t.advertised[jobSide]), queuedJob)
	jobs := []*classad.Ad{base, base.With(classad.NewAttr("RequestMemory", 1), classad.NewAttr("RequestDisk", 1))}
	for _, name := range resourcesOf(slot.Ad) {
		jobs = append(jobs, base.With(classad.NewAttr("Request"+name, exprs.Literal(slot.Ad, name))))
	}
	return jobs
}

func (t *trial) noteBadSize(slot sort, job *classad.Ad, r *matchmaking.Refusal) bool {
	var requests []string
	for _, name := range resourcesOf(slot.Ad) {
		requests = append(requests, "Request"+name)
	}
	asking := describeResources(job, requests)
	name, at := t.consumptionOf(slot, r.Name)
	switch {
	case t.hasFindingAt(at):
	case r.Name == "":
		_, at = t.consumptionOf(slot, "Cpus")
		t.report(BadConsumption, fmt.Sprintf("the consumption policy is all zero for a job with %s, so the negotiator refuses the job", asking),
			"make every job consume something, such as one cpu", at)
	case isNumber(r.Value):
		t.report(BadConsumption, fmt.Sprintf("%s is %v for a job with %s, and the negotiator refuses a negative amount", name, r.Value, asking),
			fmt.Sprintf("write max({0, %s})", show(r.Clause)), at)
	case t.lacksSlotAttribute(slot, r.Clause):
		return false
	default:
		t.report(BadConsumption, fmt.Sprintf("%s is %s for a job with only %s, so the negotiator refuses the job", name, show(r.Value.Expr()), asking),
			"give a number for every job, as in (TARGET.Name ?: 0) for an attribute that may be missing", at)
	}
	return true
}

func (l *linter) hasFindingAt(at classad.Position) bool {
	return slices.ContainsFunc(l.findings, func(f Finding) bool { return f.Position == at })
}

// lacksSlotAttribute reports whether x needs what a real slot may have and a
// made-up one lacks.
func (t *trial) lacksSlotAttribute(slot sort, x classad.Expr) bool {
	for r := range references(x) {
		if r.scope == inMy && slot.original == nil && !has(slot.Ad, r.name) {
			return true
		}
	}
	return false
}

// consumptionOf returns the knob or else the attribute that says how much of a
// resource a slot's jobs take, and its line.
func (t *trial) consumptionOf(slot sort, resource string) (string, classad.Position) {
	knob := "CONSUMPTION_" + resource
	for _, name := range []string{fmt.Sprintf("SLOT_TYPE_%v_%s", exprs.Literal(slot.Ad, "SlotTypeID"), knob), knob} {
		if at := t.where("STARTD", name); at.Line > 0 {
			return strings.ToUpper(name), at
		}
	}
	name := classad.NewName("Consumption" + resource)
	for _, file := range t.in.AdFiles {
		for _, ad := range file.ads {
			if ad.Ad != slot.original {
				continue
			}
			if i := slices.IndexFunc(ad.attrs, func(a placedAttr) bool { return a.name.Equal(name) }); i >= 0 {
				return name.String(), classad.Position{File: ad.at.File, Line: ad.attrs[i].line}
			}
		}
	}
	return name.String(), t.where("STARTD", "CONSUMPTION_POLICY")
}

// checkChunks finds a consumption policy whose chunks the startd's own rounding
// spills over.
func (t *trial) checkChunks() {
	for _, slot := range t.sorts {
		if slot.consumes() {
			t.checkChunk(slot, "Memory", "MB", 128)
			t.checkChunk(slot, "Disk", "KB", 1024)
		}
	}
}

// checkChunk asks for exactly each of the first few chunks. To gain less than
// the usual rounding is no surprise.
func (t *trial) checkChunk(slot sort, resource, unit string, usualRounding float64) {
	asking := func(amount float64) classad.Attr { return classad.NewAttr("Request"+resource, int64(amount)) }
	charged := func(amount float64) float64 {
		division, _ := t.policy.Split(slot.Ad, smallJob.With(asking(amount))) // a refusal takes nothing
		return division.Taken.Get(resource).Float64()
	}
	chunk := 0.0
	for range 4 {
		if chunk = charged(chunk + 1); chunk == 0 {
			return
		}
		started := t.started(t.policy, []*classad.Ad{slot.Ad}, cluster(1, asking(chunk)))
		if len(started) == 0 || charged(chunk) != chunk || charged(chunk+1) <= chunk+1 {
			continue
		}
		if got := started[0].Resources.Get(resource); got.Float64() >= chunk+usualRounding {
			name, at := t.consumptionOf(slot, resource)
			knob := strings.ToUpper("MODIFY_REQUEST_EXPR_REQUEST" + resource)
			rounding := "by " + knob
			if t.where("STARTD", knob).Line == 0 {
				rounding = fmt.Sprintf("to a multiple of %v %s", usualRounding, unit)
			}
			t.report(DoubledChunk, fmt.Sprintf("the startd rounds a request up %s before it applies %s, so a job that asks for exactly %.0f %s is charged that but takes %v",
				rounding, name, chunk, unit, got), fmt.Sprintf("set %s = Request%s", knob, resource), at)
			return
		}
	}
}
