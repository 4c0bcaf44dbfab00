package plugin

import (
	"errors"
	"maps"
	"runtime"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// A namespace's slow annotations can have one part in timeShare of the scheduler's time.
	timeShare = 10

	// A namespace can be this far ahead of its share, so that a few slow pods do not wait.
	maxDebt = 2 * time.Second
)

var errOverShare = errors.New("the pod waits its turn: ClassAd annotations in its namespace are slow to evaluate")

// A pacer keeps one namespace's annotations from taking up the scheduler. The step
// budget bounds one attempt, but a tenant can make any number of pods. The pacer
// decides only when a pod is tried, and never the answer.
//
// It holds, for each namespace in debt, the time at which the debt is paid off.
type pacer map[string]time.Time

func (p pacer) allows(namespace string, now time.Time) bool {
	return p[namespace].Sub(now) <= maxDebt
}

// charge records what [timeExcess] found.
func (p pacer) charge(namespace string, now time.Time, excess time.Duration) {
	if excess == 0 {
		return
	}
	maps.DeleteFunc(p, func(_ string, paidOff time.Time) bool { return paidOff.Before(now) })
	paidOff, inDebt := p[namespace]
	if !inDebt {
		paidOff = now
	}
	p[namespace] = paidOff.Add(excess * timeShare)
}

// ordinaryTime is the processor time that any pod may take. It is enough for a pod
// with plain expressions that is unlike all others, so that no answer can be reused.
func ordinaryTime(nodes int) time.Duration {
	return time.Millisecond + time.Duration(nodes)*15*time.Microsecond
}

// timeExcess runs an attempt, and returns how long it held up the scheduler beyond
// what is ordinary. Processor time decides what part of the wait that is, so that
// an ordinary pod is never blamed for a busy machine.
func timeExcess(ordinary time.Duration, attempt func()) time.Duration {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	start, busyAtStart := time.Now(), threadTime()
	attempt()
	wait, busy := time.Since(start), threadTime()-busyAtStart
	if busy <= ordinary {
		return 0
	}
	return time.Duration(float64(wait) * float64(busy-ordinary) / float64(busy))
}

func threadTime() time.Duration {
	var t unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &t) // It fails only for an unknown clock.
	return time.Duration(t.Nano())
}
