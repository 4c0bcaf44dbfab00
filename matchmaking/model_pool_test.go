package matchmaking_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/classads-go/classads/classad"
	mm "github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/account"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/model"
)

// A trial makes the same random calls on a live pool and on the model.
type trial struct {
	*testing.T
	d      *dice
	now    int64
	policy mm.Policy
	pool   *mm.Pool
	model  *plainPool

	jobs    []*classad.Ad
	at      int // in jobs
	removed []*classad.Ad
	// plan is for a job, and was made some calls ago.
	plan    *mm.Plan
	planned *plainOffer
}

const trialHalfLife = 8 * time.Second

func TestPoolsEqualTheModel(t *testing.T) {
	eachSeed(t, 30, func(t *testing.T, d *dice) { //nolint:thelper // a test's body
		tr := &trial{T: t, d: d, now: testNow, jobs: d.jobs(1, pick(d, 40, 120))}
		tr.policy = tr.newPolicy()
		slots, submitters := d.slots(pick(d, 2, 5, 16)), d.submitters()
		tr.pool, tr.model = newPool(t, tr.policy, slots...), newPlainPool(tr.policy, slots, submitters)
		tr.model.policy.Preemption.Early = false
		for _, ad := range submitters {
			tr.must(tr.pool.SetSubmitter(ad))
		}
		calls := []func(){
			tr.claim, tr.claim, tr.claim, tr.claim, tr.preempt, tr.preempt, tr.preempt, tr.release, tr.tick,
		}
		// Each pool gets only some of the rest, since a restart, say, also empties every cache.
		for _, call := range []func(){
			tr.claimSlot, tr.candidates, tr.claimAll, tr.negotiate, tr.commitLate, tr.checkUsage, tr.checkAds,
			tr.update, tr.updateFromAds, tr.removeOrAdd, tr.drain, tr.setSubmitter, tr.setPolicy, tr.restart,
		} {
			if d.oneIn(2) {
				calls = append(calls, call)
			}
		}
		for range 150 {
			tr.model.openBooks()
			pick(d, calls...)()
		}
		tr.checkAds()
	})
}

func (tr *trial) newPolicy() mm.Policy {
	p := tr.d.policy()
	p.Env.Now = func() time.Time { return time.Unix(tr.now, 0) }
	p.Shares.HalfLife = trialHalfLife
	return p
}

func (tr *trial) must(err error) {
	tr.Helper()
	if err != nil {
		tr.Fatal(err)
	}
}

// agree logs a call, and ends the trial unless it had the outcome that the model gives.
func (tr *trial) agree(call string, want, got any) {
	tr.Helper()
	tr.Log(call, want)
	if diff := cmp.Diff(want, got); diff != "" {
		tr.Fatalf("%s (-model +pool):\n%s", call, diff)
	}
}

// idleJob mostly returns the last job or the next, to which what has been remembered applies.
func (tr *trial) idleJob() *classad.Ad {
	for tr.at = pick(tr.d, tr.at, tr.at+1, tr.d.IntN(len(tr.jobs))); ; tr.at++ {
		if tr.at == len(tr.jobs) {
			tr.jobs = append(tr.jobs, tr.d.jobs(1000+len(tr.jobs), 1)...)
		}
		if job := tr.jobs[tr.at]; tr.model.claimOf(mm.JobID(job)) == nil {
			return job
		}
	}
}

func (tr *trial) question(job *classad.Ad, idleOnly bool) (plainQuestion, account.Bounds) {
	s := tr.model.books.Submitter(submitterOf(job))
	q := plainQuestion{submitted: job, job: tr.model.withStanding(job, s.Group), idleOnly: idleOnly}
	return q, account.StandingBounds(s)
}

func (tr *trial) best(job *classad.Ad, idleOnly bool) *plainOffer {
	o, _ := tr.model.best(tr.question(job, idleOnly))
	return o
}

func jobsOf(claims []*mm.Claim) []string {
	var ids []string
	for _, c := range claims {
		ids = append(ids, c.Job)
	}
	return ids
}

func (tr *trial) describe(c *mm.Claim, ended []*mm.Claim, err error) string {
	if refusal, ok := errors.AsType[*mm.Refusal](err); ok && refusal.Cause != mm.BadJob {
		return "none"
	}
	tr.must(err)
	return describeStart(c.Job, c.Slot, c.Resources, c.Cost, jobsOf(ended))
}

// grant checks that the pool made the claim that the model offers, if any, and has the model make it.
func (tr *trial) grant(call string, o *plainOffer, got string) {
	tr.Helper()
	tr.agree(call, o.String(), got)
	if o != nil {
		tr.model.grant(o)
	}
}

func (tr *trial) claim() {
	job := tr.idleJob()
	c, err := tr.pool.Claim(tr.Context(), job)
	tr.grant("Claim "+mm.JobID(job), tr.best(job, true), tr.describe(c, nil, err))
}

func (tr *trial) claimSlot() {
	job, s := tr.idleJob(), pick(tr.d, tr.model.slots...)
	q, bounds := tr.question(job, true)
	c, err := tr.pool.ClaimSlot(tr.Context(), job, s.name())
	tr.grant("ClaimSlot "+mm.JobID(job), tr.firstWithin(bounds, tr.model.idleOffer(q, s)), tr.describe(c, nil, err))
}

func (tr *trial) firstWithin(bounds account.Bounds, offers ...*plainOffer) *plainOffer {
	for _, o := range offers {
		if o != nil && tr.model.isWithin(bounds, o) {
			return o
		}
	}
	return nil
}

func (tr *trial) candidates() {
	// Answers are kept for a class of jobs, so a few are asked about again and again.
	for _, job := range tr.jobs[:3] {
		candidates, err := tr.pool.Candidates(tr.Context(), job)
		tr.must(err)
		var want, got []string
		for _, c := range candidates {
			if c.Refusal == nil {
				got = append(
					got,
					fmt.Sprint(c.Slot, c.Resources, c.Cost, []float64{c.PreJobRank, c.JobRank, c.PostJobRank}),
				)
			}
		}
		q, bounds := tr.question(job, true)
		for _, o := range tr.model.offers(q) {
			if tr.model.isWithin(bounds, o) {
				want = append(want, fmt.Sprint(o.slot.name(), o.cut, o.cost, o.ranks[:3]))
			}
		}
		tr.agree("Candidates "+mm.JobID(job), want, got)
		tr.agree("slots asked", len(tr.model.slots), len(candidates))
	}
}

func (tr *trial) claimAll() {
	gang := slices.Compact([]*classad.Ad{tr.idleJob(), tr.idleJob()})
	var want, got []string
	var granted []*plainClaim
	for _, job := range gang {
		o := tr.best(job, true)
		if o == nil {
			want = nil
			for _, c := range granted {
				tr.model.release(c)
			}
			break
		}
		want, granted = append(want, o.String()), append(granted, o.plainClaim)
		tr.model.grant(o)
	}
	claims, err := tr.pool.ClaimAll(tr.Context(), gang...)
	for _, c := range claims {
		got = append(got, tr.describe(c, nil, err))
	}
	tr.agree("ClaimAll", want, got)
	tr.agree("it failed", want == nil, err != nil)
}

func (tr *trial) negotiate() {
	var jobs []*classad.Ad
	for range 8 {
		if job := tr.idleJob(); !slices.Contains(jobs, job) {
			jobs = append(jobs, job)
		}
	}
	claims, problems, err := tr.pool.Negotiate(tr.Context(), jobs)
	if err != nil || len(problems) > 0 {
		tr.Fatal(problems, err)
	}
	var got []string
	for _, c := range claims {
		got = append(got, tr.describe(c, nil, nil))
	}
	tr.agree("Negotiate", tr.model.negotiate(jobs, true), got)
}

// makePlan returns a plan for an idle job and the model's offer, or else nil for both.
func (tr *trial) makePlan() (*mm.Plan, *plainOffer) {
	job := tr.idleJob()
	plan, err := tr.pool.Plan(tr.Context(), job)
	o := tr.best(job, false)
	want, got := "none", "none"
	if o != nil {
		want = fmt.Sprint(o.slot.name(), o.victimIDs())
	}
	if err == nil {
		got = fmt.Sprint(plan.Slot, jobsOf(plan.Victims))
	}
	tr.agree("Plan "+mm.JobID(job), want, got)
	return plan, o
}

func (tr *trial) preempt() {
	if plan, o := tr.makePlan(); o != nil {
		tr.grant("Commit", o, tr.describe(tr.pool.Commit(tr.Context(), plan)))
	}
}

// commitLate commits a plan after other calls have come between.
func (tr *trial) commitLate() {
	m, planned := tr.model, tr.planned
	if planned != nil && m.claimOf(planned.id()) == nil && slices.Contains(m.slots, planned.slot) {
		q, bounds := tr.question(planned.job, false)
		o := tr.firstWithin(bounds, m.idleOffer(q, planned.slot), m.eviction(q, planned.slot))
		if planned.takesOver && slices.Contains(m.claims(), planned.victims[0]) {
			o = tr.firstWithin(bounds, m.takeOver(q, planned.victims[0]))
		}
		isUnplanned := func(c *plainClaim) bool { return !slices.Contains(planned.victims, c) }
		if o != nil && slices.ContainsFunc(o.victims, isUnplanned) {
			o = nil
		}
		tr.grant("a late Commit", o, tr.describe(tr.pool.Commit(tr.Context(), tr.plan)))
		m.openBooks()
	}
	tr.plan, tr.planned = tr.makePlan()
}

func (tr *trial) release() {
	if claims := tr.model.claims(); len(claims) > 0 {
		c := pick(tr.d, claims...)
		tr.model.release(c)
		tr.agree("Release "+c.id(), true, tr.pool.Release(tr.pool.ClaimOf(c.id())))
	}
}

// tick moves the clock. The model then takes the pool's priorities, once they are seen to be
// right, lest a difference in the last digit decide a tie.
func (tr *trial) tick() {
	elapsed := pick(tr.d, 1, 1, 2, 5)
	tr.now += int64(elapsed)
	tr.Log("the time is", tr.now-testNow)
	kept := math.Exp2(-float64(elapsed) / trialHalfLife.Seconds())
	for i, name := range owners {
		s := tr.model.books.Submitter(name)
		want, got := max(s.Priority()*kept+1000*s.Usage()*(1-kept), 500), tr.pool.Priority(name)
		if math.Abs(got-want) > 1e-6 {
			tr.Fatalf("%s has the priority %v, want %v", name, got, want)
		}
		tr.model.submitters[i] = tr.model.submitters[i].With(
			classad.NewAttr("RealPriority", 1.0), classad.NewAttr("PriorityFactor", got))
	}
}

func (tr *trial) setSubmitter() {
	i := tr.d.IntN(len(owners))
	tr.model.submitters[i] = tr.d.submitters()[i]
	tr.Log("SetSubmitter", tr.model.submitters[i])
	tr.must(tr.pool.SetSubmitter(tr.model.submitters[i]))
}

func (tr *trial) update() {
	s := pick(tr.d, tr.model.slots...)
	var identity []string
	for _, name := range []string{"Name", "SlotID", "TotalSlots"} {
		if has(s.ad, name) {
			identity = append(identity, name+" = "+exprs.Literal(s.ad, name).Expr().String())
		}
	}
	identity = append(identity, fmt.Sprintf(`Machine = "m%d"`, tr.d.IntN(8)))
	s.ad = tr.d.slot(strings.Join(identity, ";"), s.isPartitionable() || len(s.claims) == 0 && tr.d.oneIn(2))
	tr.Log("Update", s.name())
	tr.must(tr.pool.Update(s.ad))
}

// updateFromAds must change nothing.
func (tr *trial) updateFromAds() {
	name := pick(tr.d, tr.model.slots...).name()
	tr.Log("Update from Ads", name)
	for _, ad := range slotAds(tr.pool) {
		if textOf(ad, "Name") == name {
			tr.must(tr.pool.Update(ad))
		}
	}
}

func (tr *trial) removeOrAdd() {
	m := tr.model
	if n := len(tr.removed); n > 0 && (len(m.slots) == 1 || tr.d.oneIn(2)) {
		s := &plainSlot{ad: tr.removed[n-1]}
		m.slots, tr.removed = append(m.slots, s), tr.removed[:n-1]
		tr.Log("Add", s.name())
		tr.must(tr.pool.Add(s.ad))
		return
	}
	at := tr.d.IntN(len(m.slots))
	s := m.slots[at]
	m.slots, tr.removed = slices.Delete(m.slots, at, at+1), append(tr.removed, s.ad)
	if !slices.ContainsFunc(m.slots, func(other *plainSlot) bool { return other.machine() == s.machine() }) {
		delete(m.draining, s.machine())
	}
	if tr.planned != nil && tr.planned.slot == s {
		tr.planned = nil
	}
	ended, err := tr.pool.Remove(s.name())
	tr.must(err)
	tr.agree("Remove "+s.name(), len(s.claims), len(ended))
}

func (tr *trial) drain() {
	name, draining := pick(tr.d, tr.model.slots...).machine(), tr.d.oneIn(3)
	tr.model.draining[name] = draining
	tr.must(tr.pool.SetDraining(name, draining))

	want := []string{fmt.Sprint(draining)}
	var jobs []string
	for _, s := range tr.model.slots {
		if s.machine() != name {
			continue
		}
		free := s.free()
		if !s.isPartitionable() && len(s.claims) > 0 {
			free = plainCut{}
		}
		want = append(want, fmt.Sprint(s.name(), free))
		for _, c := range s.claims {
			jobs = append(jobs, c.id())
		}
	}
	machine, err := tr.pool.Machine(name)
	tr.must(err)
	got := []string{fmt.Sprint(machine.Draining)}
	for _, use := range machine.Slots {
		got = append(got, fmt.Sprint(use.Name, use.Free))
	}
	tr.agree("SetDraining "+name, append(want, jobs...), append(got, jobsOf(machine.Claims)...))
}

func (tr *trial) setPolicy() {
	evicted := tr.model.evicts()
	tr.policy = tr.newPolicy()
	tr.model.policy = ads.WithDefaults(model.Policy(tr.policy))
	tr.model.policy.Preemption.Early = false
	if evicted != tr.model.evicts() {
		tr.planned = nil // it is a plan of another sort
	}
	tr.Log("SetPolicy")
	tr.must(tr.pool.SetPolicy(tr.policy))
}

func (tr *trial) restart() {
	tr.Log("restart")
	tr.pool, tr.planned = restart(tr.T, tr.policy, tr.pool), nil
}

func (tr *trial) checkAds() {
	tr.Helper()
	tr.model.checkAds(tr.T, slotAds(tr.pool))
}

func (tr *trial) checkUsage() {
	want, got := map[string]mm.Amount{}, map[string]mm.Amount{}
	add := func(to map[string]mm.Amount, key string, amount mm.Amount) {
		if amount.Float64() != 0 {
			to[key] = to[key].Add(amount)
		}
	}
	for _, c := range tr.model.claims() {
		name, cost := submitterOf(c.job), tr.model.weigh(tr.model.vacant(c))
		add(want, "submitter "+name, cost)
		for _, g := range tr.policy.Shares.Groups {
			if strings.HasPrefix(name, g.Name+".") {
				add(want, "group "+g.Name, cost)
			}
		}
	}
	for name, inUse := range tr.model.limitsInUse() {
		add(want, "limit "+name, inUse)
	}
	usage := tr.pool.Usage()
	for _, use := range usage.Submitters {
		add(got, "submitter "+use.Name, use.Usage)
	}
	for _, use := range usage.Groups {
		add(got, "group "+use.Name, use.Usage)
	}
	for _, use := range usage.Limits {
		add(got, "limit "+use.Name, use.InUse)
	}
	tr.agree("Usage", want, got)
}
