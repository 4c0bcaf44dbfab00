package trial

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/faults"
	"github.com/classads-go/classads/matchmaking/internal/known"
	"github.com/classads-go/classads/matchmaking/lint/internal/expression"
	"github.com/classads-go/classads/matchmaking/lint/internal/report"
)

// checkConsumption splits each consumption slot for jobs of several sizes.
func (t *trial) checkConsumption() {
	var base *classad.Ad
	for _, slot := range t.sorts {
		if !slot.consumes() || t.report.Stopped() {
			continue
		}
		if base == nil {
			base = t.usualJob()
		}
		for _, job := range sizedJobs(base, slot) {
			_, err := t.policy.Split(slot.Ad, job)
			r, isRefused := errors.AsType[*matchmaking.Refusal](err)
			if isRefused && r.Cause == matchmaking.BadSize && t.noteBadSize(slot, job, r) {
				break
			}
		}
	}
}

// usualJob returns a small job with what all of the site's jobs have, since a policy
// may count on that.
func (t *trial) usualJob() *classad.Ad {
	var common []classad.Attr
	if jobs := t.pool.Jobs; !jobs.IsEmpty() {
		for name, x := range jobs.Ads()[0].All() {
			isData := expression.RoleOf(name, known.JobSide) == expression.Data
			if isData && x.IsConstant() && jobs.Count(name) == len(jobs.Ads()) {
				common = append(common, classad.Attr{Name: name, Expr: x})
			}
		}
	}
	job := expression.Underlay(smallJob, classad.NewAd(common...))
	return expression.Queued(expression.Underlay(job, t.site.JobAttrs))
}

// sizedJobs returns jobs from the least that one can ask to the whole slot.
func sizedJobs(base *classad.Ad, slot sort) []*classad.Ad {
	jobs := []*classad.Ad{base, base.With(classad.NewAttr("RequestMemory", 1), classad.NewAttr("RequestDisk", 1))}
	for _, name := range resourcesOf(slot.Ad) {
		jobs = append(jobs, base.With(classad.NewAttr("Request"+name, exprs.Literal(slot.Ad, name))))
	}
	return jobs
}

// noteBadSize reports whether the refusal is the fault of the policy.
func (t *trial) noteBadSize(slot sort, job *classad.Ad, r *matchmaking.Refusal) bool {
	var requests []string
	for _, name := range resourcesOf(slot.Ad) {
		requests = append(requests, "Request"+name)
	}
	asking := describe(job, requests)
	name, at := t.consumptionOf(slot, cmp.Or(r.Name, "Cpus"))
	var cause, fix string
	switch {
	case t.report.HasFindingAt(at):
		return true
	case r.Name == "":
		cause = "the consumption policy is all zero for a job with " + asking + ", so the negotiator refuses the job"
		fix = "make every job consume something, such as one cpu"
	case exprs.IsNumber(r.Value):
		cause = fmt.Sprintf("%s is %v for a job with %s, and the negotiator refuses a negative amount",
			name, r.Value, asking)
		fix = "write max({0, " + exprs.Show(r.Clause) + "})"
	case slot.lacksFor(r.Clause):
		return false
	default:
		cause = fmt.Sprintf("%s is %s for a job with only %s, so the negotiator refuses the job",
			name, exprs.Show(r.Value.Expr()), asking)
		fix = "give a number for every job, as in (TARGET.Name ?: 0) for an attribute that may be missing"
	}
	t.add(report.BadConsumption, cause, fix, at)
	return true
}

// lacksFor reports whether x needs what a real slot may have and a made-up one lacks.
func (s sort) lacksFor(x classad.Expr) bool {
	for ref := range exprs.References(x) {
		if exprs.ScopeOf(ref) == exprs.My && s.original == nil && !exprs.Has(s.Ad, ref.Name()) {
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
	name := "Consumption" + resource
	inAd := t.pool.PositionOf(slot.original, classad.NewName(name))
	return name, cmp.Or(inAd, t.where("STARTD", "CONSUMPTION_POLICY"))
}

// checkChunks finds a consumption policy whose chunks the startd's own rounding
// spills over.
func (t *trial) checkChunks() {
	for _, slot := range t.sorts {
		if slot.consumes() && !t.report.Stopped() {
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
		chunk = charged(chunk + 1)
		if chunk == 0 {
			return
		}
		if charged(chunk) != chunk || charged(chunk+1) <= chunk+1 {
			continue
		}
		started := t.negotiate(t.policy, []*classad.Ad{slot.Ad}, cluster(1, asking(chunk))).Started
		if len(started) == 0 || started[0].Resources.Get(resource).Float64() < chunk+usualRounding {
			continue
		}
		name, at := t.consumptionOf(slot, resource)
		fault := faults.List{{Kind: faults.RoundedTwice, Subject: resource}}
		cause := fmt.Sprintf("%s charges a job that asks for %.0f %s just that, but the job takes %v, because %s",
			name, chunk, unit, started[0].Resources.Get(resource), fault.Cause())
		t.add(report.DoubledChunk, cause, fault.Fix(), at)
		return
	}
}
