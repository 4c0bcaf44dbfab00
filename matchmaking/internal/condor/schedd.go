package condor

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/classads-go/classads/matchmaking/internal/autocluster"
	"github.com/classads-go/classads/matchmaking/internal/deal"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
	"github.com/classads-go/classads/matchmaking/internal/judge"
	"github.com/classads-go/classads/matchmaking/internal/queue"
	"github.com/classads-go/classads/matchmaking/internal/share"
	"github.com/classads-go/classads/matchmaking/model"
)

// schedds is the queues' side of a cycle (schedd_negotiate.cpp and qmgmt.cpp).
type schedds struct {
	table  *deal.Table
	queue  *queue.Queue
	sorter *autocluster.Sorter
	lists  map[*queue.Line]*runList

	log     *deal.Log
	bands   []band  // by party
	matched []match // in the order in which their claims reach the startds

	// rooms has the room of each schedd that has had a turn in one spin of a round.
	rooms map[*queue.Schedd]int
	round *share.Round
	spin  int

	// cutOff has the first job of a line that there was no room to offer in its last turn.
	cutOff map[*queue.Line]*queue.Job

	finder      jobFinder
	substituter substituter
}

// A band is the runs of a line whose JobPrio is in some range.
type band struct {
	line            *queue.Line
	lowest, highest int64
}

// A match is a slot on which a schedd means to run a job.
type match struct {
	job     *queue.Job
	run     *queue.Run
	slot    *inventory.Slot
	victims []*inventory.Claim

	// leftover says that the schedd made it by itself.
	leftover bool
}

func (ss *schedds) init(t *deal.Table, q *queue.Queue) {
	ss.table, ss.queue, ss.sorter = t, q, autocluster.New(t)
	ss.lists, ss.rooms = map[*queue.Line]*runList{}, map[*queue.Schedd]int{}
	ss.cutOff, ss.substituter.table = map[*queue.Line]*queue.Job{}, t
	q.SortBy(ss.sorter.KindOf)
}

// begin starts a cycle. Each line is a party, as it has a submitter ad of its own.
func (ss *schedds) begin(log *deal.Log) []*share.Party {
	ss.log, ss.matched, ss.bands = log, ss.matched[:0], ss.bands[:0]
	clear(ss.cutOff)
	for lines := range queue.BySubmitter(ss.queue.Lines()) {
		ss.bands = append(ss.bands, ss.bandsOf(lines)...)
	}
	parties := make([]*share.Party, len(ss.bands))
	for i, b := range ss.bands {
		parties[i] = share.NewParty(b.line.Submitter, b.runs(), i)
	}
	return parties
}

// bandsOf returns a band for each of one submitter's lines. With global job priorities, it
// cuts them so that the highest priorities come first, whichever schedd has them.
func (ss *schedds) bandsOf(lines []*queue.Line) []band {
	var whole, cut []band
	for _, l := range lines {
		whole = append(whole, band{l, math.MinInt64, math.MaxInt64})
	}
	if !ss.table.Policy.Predict.GlobalJobPrios || len(lines) == 1 {
		return whole
	}
	for _, b := range whole {
		for r := range b.runs() {
			if !r.IsEmpty() {
				cut = append(cut, band{b.line, r.Sample.Prio(), r.Sample.Prio()})
			}
		}
	}
	if len(cut) == 0 {
		return whole
	}
	slices.SortStableFunc(cut, func(a, b band) int { return cmp.Compare(b.highest, a.highest) })
	merged := cut[:1]
	for _, b := range cut[1:] {
		if last := &merged[len(merged)-1]; last.line == b.line {
			last.lowest = b.lowest
		} else {
			merged = append(merged, b)
		}
	}
	return merged
}

// runs returns the band's runs that are offered to the negotiator, but for some that are empty.
func (b band) runs() iter.Seq[*queue.Run] {
	return func(yield func(*queue.Run) bool) {
		for _, r := range b.line.Runs[b.line.First():] {
			inBand := b.lowest == math.MinInt64 && b.highest == math.MaxInt64 ||
				b.lowest <= r.Sample.Prio() && r.Sample.Prio() <= b.highest
			if !r.Excluded && inBand && !yield(r) {
				return
			}
		}
	}
}

// A resourceRequest is how a schedd asks for slots for a run.
type resourceRequest struct {
	*queue.Run
	named *queue.Job
	count int
}

// requestsPerList is the default of NEGOTIATOR_RESOURCE_REQUEST_LIST_SIZE.
const requestsPerList = 200

// requests returns a party's requests as they stood at the start of the given turn.
//
// They come in lists. Each is for no more jobs than the schedd has room to run, whether or
// not those will match, and only a full one is followed by another (schedd_negotiate.cpp).
func (ss *schedds) requests(t *share.Turn, turn int) iter.Seq[resourceRequest] {
	return func(yield func(resourceRequest) bool) {
		b := ss.bands[t.Index]
		room, listed, isFirstList := ss.roomAtSpin(t, b.line.Schedd), 0, true
		delete(ss.cutOff, b.line)
		for r := range b.runs() {
			jobs := r.JobsAt(turn)
			if len(jobs) == 0 {
				continue
			}
			if listed == requestsPerList {
				room, listed, isFirstList = b.line.Schedd.Room(), 0, false
			}
			if r.Kind.RejectedIn == turn && !isFirstList {
				continue // the schedd has been told
			}
			count := min(len(jobs), room)
			if count < len(jobs) && ss.cutOff[b.line] == nil {
				ss.cutOff[b.line] = jobs[count]
			}
			if count == 0 || !yield(resourceRequest{r, jobs[0], count}) {
				return
			}
			room -= count
			listed++
		}
	}
}

// roomAtSpin returns the room that a schedd had when the spin began. The negotiator fetches
// every submitter's first list then, so several can count on the same room (matchmaker.cpp).
func (ss *schedds) roomAtSpin(t *share.Turn, s *queue.Schedd) int {
	if ss.round != t.Round || ss.spin != t.Spin {
		ss.round, ss.spin = t.Round, t.Spin
		clear(ss.rooms)
	}
	if _, known := ss.rooms[s]; !known {
		ss.rooms[s] = s.Room()
	}
	return ss.rooms[s]
}

// deliver puts a job on a match. The job that the request named takes the first unchecked.
// A later one goes to any job that matches the slot ad as it was sent.
func (ss *schedds) deliver(ask resourceRequest, o *judge.Offer, turn int) {
	if full := ask.Line.Schedd.CheckRoom(); full != nil {
		ss.waste(ask.named, o.Slot, full)
		return
	}
	r := ask.Run
	if ask.named.Settled {
		var leastRank float64
		if c := o.Slot.Holder(); c != nil {
			leastRank = c.Rank()
		}
		r = ss.runFor(ask.Line, cmp.Or(o.Emptied, o.Slot), o.Limits.Text, leastRank)
	}
	if r == nil {
		ss.waste(ask.named, o.Slot, nil)
		return
	}
	ss.assign(match{run: r, slot: o.Slot, victims: o.Victims}, turn)
}

// assign gives a match the next job of its run, during a turn or after them all.
func (ss *schedds) assign(m match, turn int) {
	m.job = m.run.Take(turn)
	m.job.CountRunning()
	ss.matched = append(ss.matched, m)
}

// refuseRun names the jobs of a run that cannot be evaluated.
func (ss *schedds) refuseRun(r *queue.Run, err error) {
	for !r.IsEmpty() {
		ss.queue.Refuse(r.Take(0), err)
	}
}

func (ss *schedds) waste(job *queue.Job, s *inventory.Slot, refusal *model.Refusal) {
	ss.log.Wasted = append(ss.log.Wasted, model.Waste{Job: job.ID(), Slot: s.Name(), Ad: job.Ad, Refusal: refusal})
}
