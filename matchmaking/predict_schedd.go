package matchmaking

import (
	"slices"
	"strconv"
	"strings"

	"github.com/classads-go/classads/classad"
)

// A schedd is the queue's side of a prediction.
type schedd struct {
	runs    map[*submitter][]*run
	matched []match // in the order in which their claims reach the startds

	mentioned map[uint32]mentions // by the hash of the expression

	// turns and scans number the negotiator's turns and the schedd's searches.
	turns, scans int
}

// An autocluster is the jobs that agree on every attribute that HTCondor takes
// to matter for matching.
type autocluster struct {
	premise
	rejectedIn int // the last turn in which the negotiator found it no slot
	passedIn   int // the last scan in which the schedd found that it does not match

	clauses []classad.Expr
	need    room // of slots of needOf
	needOf  *family
}

// A run is consecutive jobs of one autocluster. Those from next on have no match.
type run struct {
	cluster *autocluster
	jobs    []*job
	next    int
}

// A resourceRequest is how the schedd asks for slots for a run.
type resourceRequest struct {
	*run
	named *job
	count int
}

type match struct {
	job      *job
	run      *run
	offer    *offer
	leftover bool
}

// requestsOf lists a submitter's requests as they stand at the start of its turn.
func (p *prediction) requestsOf(s *submitter) []resourceRequest {
	var requests []resourceRequest
	for _, r := range p.runs[s] {
		if r.next < len(r.jobs) {
			requests = append(requests, resourceRequest{r, r.jobs[r.next], len(r.jobs) - r.next})
		}
	}
	return requests
}

// deliver puts a job on a match. The job that the request named takes the first
// unchecked. A later one goes to any job that matches the slot ad as it was sent.
func (p *prediction) deliver(ask resourceRequest, o *offer) {
	r := ask.run
	if ask.named.settled {
		sent := o.slot
		if o.emptied != nil {
			sent = o.emptied
		}
		if r = p.runFor(ask.named.submitter, sent, o.limits); r == nil {
			p.waste(ask.named, o.slot, nil)
			return
		}
	}
	p.assign(r, o, false)
}

func (p *prediction) assign(r *run, o *offer, leftover bool) {
	j := r.jobs[r.next]
	j.settled = true
	r.next++
	p.matched = append(p.matched, match{j, r, o, leftover})
}

// requeue makes the job of a refused claim idle again.
func (m *match) requeue() {
	r := m.run
	m.job.settled = false
	r.next--
	i := r.next
	for ; i+1 < len(r.jobs) && r.jobs[i+1].position < m.job.position; i++ {
		r.jobs[i] = r.jobs[i+1]
	}
	r.jobs[i] = m.job
}

// refuseCluster names the jobs of a run that cannot be evaluated.
func (p *prediction) refuseCluster(ask resourceRequest, err error) {
	for _, j := range ask.jobs[ask.next:] {
		p.drop(j, err)
	}
	ask.jobs = ask.jobs[:ask.next]
	p.list = nil
}

// runFor returns the run of the submitter's first idle job that matches the slot
// and has the given limits, or nil.
func (p *prediction) runFor(submitter *submitter, s *slot, limits limitList) *run {
	p.scans++
	for _, r := range p.runs[submitter] {
		if r.next == len(r.jobs) || r.cluster.passedIn == p.scans {
			continue
		}
		r.cluster.passedIn = p.scans
		// The schedd knows nothing of usage or priority.
		bare := request{job: r.jobs[r.next]}
		if !p.mayFit(&bare, r.cluster, s) || p.limitsForSchedd(&bare, s) != limits.text {
			continue
		}
		pair := p.pair(&bare, s, nil)
		p.reads.clear()
		if !p.eval(&pair, slotSide, p.lookUp(&pair, slotSide, nameRequirements)).IsTrue() {
			if len(p.reads.job) == 0 && p.reads.depends&(1<<onCall|1<<onRequest) == 0 {
				return nil // whatever the job
			}
		} else if p.evalAttr(&pair, jobSide, nameRequirements).IsTrue() && p.ranksHighEnough(&pair) {
			return r
		}
		if bare.fault != nil {
			p.refuseCluster(resourceRequest{run: r}, bare.fault)
		}
	}
	return nil
}

// mayFit rules out, without evaluation, a slot that is too small for the autocluster.
func (p *prediction) mayFit(r *request, cluster *autocluster, s *slot) bool {
	if cluster.needOf != s.family {
		p.reads.clear()
		cluster.need, cluster.needOf = p.statedNeed(r, cluster.clauses, s.family), s.family
	}
	return s.room.holds(&cluster.need)
}

func (p *prediction) ranksHighEnough(pair *pairing) bool {
	c := pair.slot.holder
	return c == nil || numberOrZero(p.evalAttr(pair, slotSide, nameRank)) >= c.rank
}

// limitsForSchedd returns the job's limits as its schedd reads them. Before
// version 25, a schedd takes anything but a plain string for no limits at all.
func (p *prediction) limitsForSchedd(r *request, s *slot) string {
	list, plain := literal(r.job.ad, nameConcurrencyLimits).Text()
	if _, has := r.job.ad.Get(nameConcurrencyLimits); !plain && (has || s.holder != nil) && majorVersion(r.job.ad) >= 25 {
		return inheritLimits(r.job, s, p.limitsOn(r, s)).text
	}
	return strings.ToLower(list)
}

// majorVersion reads a CondorVersion such as "$CondorVersion: 25.7.2 ... $", or gives 0.
func majorVersion(ad *classad.Ad) int {
	version, _ := literal(ad, nameCondorVersion).Text()
	major, _, _ := strings.Cut(strings.TrimPrefix(version, "$CondorVersion: "), ".")
	n, _ := strconv.Atoi(major)
	return n
}

// formAutoclusters cuts each submitter's queue into runs.
func (p *prediction) formAutoclusters() {
	p.mentioned = map[uint32]mentions{}
	names := p.significantNames()
	clusters := map[uint64][]*autocluster{}
	p.runs = make(map[*submitter][]*run, len(p.active))
	for _, s := range p.active {
		var runs []*run
		for i, j := range s.queue {
			bare := request{job: j}
			if n := len(runs); n > 0 && runs[n-1].cluster.holds(&bare, &p.moment) {
				runs[n-1].jobs = runs[n-1].jobs[:len(runs[n-1].jobs)+1]
				continue
			}
			runs = append(runs, &run{cluster: p.autoclusterOf(&bare, names, clusters), jobs: s.queue[i : i+1]})
		}
		p.runs[s] = runs
	}
}

func (p *prediction) autoclusterOf(r *request, names []classad.Name, clusters map[uint64][]*autocluster) *autocluster {
	ad := r.job.ad
	c := &autocluster{}
	c.bindings = make([]binding, 0, len(names)+4)
	seen := map[classad.NameKey]bool{}
	note := func(name classad.Name) {
		if !seen[name.Key()] {
			seen[name.Key()] = true
			x, present := ad.Get(name)
			c.bindings = append(c.bindings, binding{name: name, expr: x, present: present})
		}
	}
	for _, name := range names {
		note(name)
	}
	var hash uint64
	for i := 0; i < len(c.bindings); i++ { //nolint:intrange // the list grows
		hash = mixHash(hash, c.bindings[i].expr.Hash())
		for _, ref := range p.referencesIn(c.bindings[i].expr) {
			if ref.scope != inTarget {
				note(ref.name)
			}
		}
	}
	if i := slices.IndexFunc(clusters[hash], func(old *autocluster) bool { return old.holds(r, &p.moment) }); i >= 0 {
		return clusters[hash][i]
	}
	var list clauseList
	requirements, _ := ad.Get(nameRequirements)
	list.add(requirements, ad, 0)
	c.clauses = list.clauses
	clusters[hash] = append(clusters[hash], c)
	return c
}
