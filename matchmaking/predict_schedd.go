package matchmaking

import (
	"strconv"
	"strings"

	"github.com/classads-go/classads/classad"
)

// A schedd is the queue's side of a prediction.
type schedd struct {
	queues  map[*submitter]*runQueue
	matched []match // in the order in which their claims reach the startds

	bare      request             // reused, or each job tried would allocate one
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
	clauses    []classad.Expr
}

// A run is consecutive jobs of one autocluster. Those from next on have no match.
type run struct {
	cluster *autocluster
	jobs    []*job
	next    int
	needs   []familyNeed

	inAll, inUnlimited int // its position in each lane, or where it would be
}

func (r *run) isEmpty() bool { return r.next == len(r.jobs) }

type familyNeed struct {
	family *family
	need   room
}

const maxNeeds = 8

// A runQueue is a submitter's runs. Leftovers are for jobs with no limits, so
// those that may have none are listed apart too.
type runQueue struct{ all, unlimited lane }

type lane struct {
	runs  []*run
	first int // those before it are empty
}

func (l *lane) open() []*run {
	for l.first < len(l.runs) && l.runs[l.first].isEmpty() {
		l.first++
	}
	return l.runs[l.first:]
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
	for _, r := range p.queues[s].all.open() {
		if !r.isEmpty() {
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
func (p *prediction) requeue(m *match) {
	r, q := m.run, p.queues[m.job.submitter]
	if r.isEmpty() {
		q.all.first, q.unlimited.first = min(q.all.first, r.inAll), min(q.unlimited.first, r.inUnlimited)
	}
	m.job.settled = false
	r.next--
	i := r.next
	for ; i+1 < len(r.jobs) && r.jobs[i+1].position < m.job.position; i++ {
		r.jobs[i] = r.jobs[i+1]
	}
	r.jobs[i] = m.job
}

// refuseRun names the jobs of a run that cannot be evaluated.
func (p *prediction) refuseRun(r *run, err error) {
	for _, j := range r.jobs[r.next:] {
		p.drop(j, err)
	}
	r.jobs = r.jobs[:r.next]
}

// runFor returns the run of the submitter's first idle job that matches the slot
// and has the given limits, or nil.
func (p *prediction) runFor(submitter *submitter, s *slot, limits limitList) *run {
	p.scans++
	q := p.queues[submitter]
	lane := &q.all
	if limits.text == "" {
		lane = &q.unlimited
	}
	for _, r := range lane.open() {
		if r.isEmpty() || !p.mayFit(r, s) || r.cluster.passedIn == p.scans {
			continue
		}
		r.cluster.passedIn = p.scans
		switch matches, never := p.scheddMatches(r, s, limits); {
		case matches:
			return r
		case never:
			return nil
		}
	}
	return nil
}

// scheddMatches tries a run's first job on a slot, knowing nothing of usage or
// priority. never says that the slot refuses whatever the job.
func (p *prediction) scheddMatches(r *run, s *slot, limits limitList) (matches, never bool) {
	bare := &p.bare
	*bare = request{job: r.jobs[r.next]}
	if p.limitsForSchedd(bare, s) == limits.text {
		pair := p.pair(bare, s, nil)
		p.reads.clear()
		if p.evalAttr(&pair, slotSide, nameRequirements).IsTrue() {
			matches = p.evalAttr(&pair, jobSide, nameRequirements).IsTrue() && p.ranksHighEnough(&pair)
		} else {
			never = len(p.reads.job) == 0 && p.reads.depends&(1<<onCall|1<<onRequest) == 0
		}
	}
	if bare.fault != nil {
		p.refuseRun(r, bare.fault)
		return false, false
	}
	return matches, never
}

// mayFit rules out, without evaluation, a slot that is too small for the run's jobs.
func (p *prediction) mayFit(r *run, s *slot) bool {
	for i := range r.needs {
		if r.needs[i].family == s.family {
			return s.room.holds(&r.needs[i].need)
		}
	}
	if len(r.needs) == maxNeeds {
		return true
	}
	p.bare = request{job: r.jobs[r.next]}
	p.reads.clear()
	r.needs = append(r.needs, familyNeed{s.family, p.statedNeed(&p.bare, r.cluster.clauses, s.family)})
	return s.room.holds(&r.needs[len(r.needs)-1].need)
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
