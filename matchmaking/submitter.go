package matchmaking

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/classads-go/classads/classad"
)

// These are HTCondor's.
const (
	minRealPriority = 0.5
	niceUserPrefix  = "nice-user"
	niceUserFactor  = 1e10
)

// A submitter is a user, or a user within an accounting group.
type submitter struct {
	gauge
	name   string
	group  *group
	claims int

	// real is past usage, as of aged. It is what priority grows from.
	real    float64
	aged    time.Time
	factor  float64
	ceiling float64 // negative for none
	floor   float64

	// fromAd is set once an ad has described it, and configured if that gave it
	// more than a priority.
	fromAd, configured bool

	// In a cycle:
	queue    []*job // idle jobs, in the order they are tried
	next     int
	running  bool
	heldBack bool // its last turn ended for want of share
}

// priority is the effective priority. Lower is better.
func (s *submitter) priority() float64 { return s.real * s.factor }

// submitter returns the named account, opening it if need be.
func (l *ledger) submitter(name string) *submitter {
	if l.last != nil && l.last.name == name {
		return l.last
	}
	s := l.submitters[name]
	if s == nil {
		s = l.newSubmitter(name)
		l.keep(s)
	}
	l.last = s
	return s
}

func (l *ledger) keep(s *submitter) {
	if l.submitters == nil {
		l.submitters = map[string]*submitter{}
	}
	l.submitters[s.name] = s
}

func (l *ledger) newSubmitter(name string) *submitter {
	s := &submitter{name: name, group: l.groupOf(name), real: minRealPriority, ceiling: -1}
	s.factor = l.defaultFactor(s)
	// An ad that names a user with no domain speaks for that user in every domain.
	if user, _, ok := strings.Cut(name, "@"); ok {
		if bare := l.submitters[user]; bare != nil && bare.fromAd {
			s.real, s.factor, s.ceiling, s.floor = bare.real, bare.factor, bare.ceiling, bare.floor
		}
	}
	return s
}

func (l *ledger) defaultFactor(s *submitter) float64 {
	if strings.HasPrefix(s.name, niceUserPrefix) {
		return niceUserFactor
	}
	return cmp.Or(s.group.Factor, l.shares.DefaultFactor)
}

// readSubmitter applies an ad such as condor_userprio -long -modular prints.
func (m *matcher) readSubmitter(ad *classad.Ad) error {
	fields := m.record(ad)
	name, named := fields.value(nameName).Text()
	if !named {
		return errors.New("a submitter's ad has no Name; condor_userprio needs -long -modular")
	}
	if fields.flag(nameIsGroup) {
		return nil // a group's usage comes from its submitters
	}
	s := m.ledger.submitter(m.qualify(name, ""))
	factor := fields.number(namePriorityFactor, s.factor)
	past := s.real
	if priority, ok := fields.value(namePriority).Number(); ok {
		past = priority / factor
	}
	past = fields.number(nameRealPriority, past)
	ceiling, floor := fields.number(nameCeiling, s.ceiling), fields.number(nameFloor, s.floor)

	switch {
	case fields.err != nil:
		return fmt.Errorf("submitter %s: %w", name, fields.err)
	case !inRange(factor) || factor == 0 || !inRange(past):
		return fmt.Errorf("submitter %s: Priority and PriorityFactor must be positive and finite", name)
	case !inRange(math.Abs(ceiling)) || !inRange(floor):
		return fmt.Errorf("submitter %s: Ceiling or Floor is out of range", name)
	}
	s.factor, s.real, s.ceiling, s.floor = factor, cmp.Or(past, minRealPriority), ceiling, floor
	s.configured = s.factor != m.ledger.defaultFactor(s) || s.ceiling >= 0 || s.floor > 0
	s.fromAd, s.aged = true, m.now
	if seconds, ok := fields.value(nameLastUpdate).Int(); ok && seconds < m.now.Unix() {
		s.aged = time.Unix(seconds, 0)
	}
	return nil
}

// ad is the inverse of readSubmitter.
func (s *submitter) ad() *classad.Ad {
	return classad.NewAd(
		attr(nameMyType, text(accountingType)),
		attr(nameName, text(s.name)),
		attr(namePriority, float(s.priority())),
		attr(nameRealPriority, float(s.real)),
		attr(namePriorityFactor, float(s.factor)),
		attr(nameCeiling, float(s.ceiling)),
		attr(nameFloor, float(s.floor)),
		attr(nameLastUpdate, integer(s.aged.Unix())),
	)
}

const accountingType = "Accounting"

// realAt returns the real priority at a later time: it closes half the gap to
// the usage in each half-life. Time counts in whole seconds, as it does in ads.
func (s *submitter) realAt(now time.Time, halfLife time.Duration) float64 {
	elapsed := now.Unix() - s.aged.Unix()
	if s.aged.IsZero() || elapsed <= 0 {
		return s.real
	}
	kept := math.Exp2(-float64(elapsed) / halfLife.Seconds())
	return max(s.real*kept+s.usage.float*(1-kept), minRealPriority)
}

// age brings the real priority up to date. It must precede any change of usage.
func (s *submitter) age(now time.Time, halfLife time.Duration) {
	s.real = s.realAt(now, halfLife)
	if now.After(s.aged) {
		s.aged = now
	}
}
