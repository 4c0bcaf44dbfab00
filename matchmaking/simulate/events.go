package simulate

import "container/heap"

// A phase is a kind of thing that happens. Within a second, they happen in this order. Jobs end
// after a cycle of the same second because real ones start a moment late.
type phase uint8

const (
	arriving     phase = iota
	givingUp           // the owner of a replayed job removes it
	testingIdle        // a schedd tests the policies of an idle or held job
	retrying           // a schedd looks again at a job that it withheld
	defragging         // defrag polls
	negotiating        // a cycle runs
	finishing          // a job has run for as long as it needs
	evicting           // a job's retirement is over
	testingRun         // a shadow tests the policies of a running job
	testingClaim       // a startd tests PREEMPT
)

// A moment is a phase of a second.
type moment struct {
	at    int64
	phase phase
}

func (m moment) before(other moment) bool {
	return m.at < other.at || m.at == other.at && m.phase < other.phase
}

// An event is something that will happen to a job, unless its status changes first.
type event struct {
	moment
	job     *job
	changes int32 // the job's, when the event was planned
	order   int32 // breaks ties
}

func (ev *event) isOff() bool {
	if ev.phase == givingUp {
		return ev.job.hasEnded()
	}
	return ev.changes != ev.job.changes
}

// An agenda is a heap of events.
type agenda []event

func (a agenda) Len() int      { return len(a) }
func (a agenda) Swap(i, j int) { a[i], a[j] = a[j], a[i] }
func (a agenda) Less(i, j int) bool {
	return a[i].before(a[j].moment) || a[i].moment == a[j].moment && a[i].order < a[j].order
}

// Push and Pop only make and drop the last place, since an event in an interface would allocate.
func (a *agenda) Push(any) { *a = append(*a, event{}) }
func (a *agenda) Pop() any {
	*a = (*a)[:len(*a)-1]
	return nil
}

func (a *agenda) plan(j *job, at int64, p phase) {
	if at <= maxSeconds {
		*a = append(*a, event{moment{at, p}, j, j.changes, j.order})
		heap.Fix(a, len(*a)-1)
	}
}

// first returns the next event that is still on, or nil.
func (a *agenda) first() *event {
	for len(*a) > 0 {
		if ev := &(*a)[0]; !ev.isOff() {
			return ev
		}
		heap.Pop(a)
	}
	return nil
}

func (a *agenda) take() event {
	ev := (*a)[0]
	heap.Pop(a)
	return ev
}

// nextTick returns the first tick at or after a time, of a timer that started at another.
func nextTick(started, interval, notBefore int64) int64 {
	return started + max(notBefore-started+interval-1, 0)/interval*interval
}
