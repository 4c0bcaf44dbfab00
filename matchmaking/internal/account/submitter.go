package account

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/model"
)

// These are HTCondor's (Accountant.cpp).
const (
	minRealPriority = 0.5
	niceUserPrefix  = "nice-user"
)

// AdType is the MyType of a submitter's ad.
const AdType = "Accounting"

// A Submitter is a user, or a user within an accounting group.
type Submitter struct {
	Name  string
	Group *Group

	ShownUsage, ShownPriority, ShownFloor Gauge

	usage  model.Amount
	booked booking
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
}

// Priority returns the effective priority. Lower is better.
func (s *Submitter) Priority() float64 { return s.real * s.factor }

// Factor returns what its past usage is multiplied by to give its priority.
func (s *Submitter) Factor() float64 { return s.factor }

// Usage returns the weight of its claims.
func (s *Submitter) Usage() float64 { return s.usage.Float64() }

// HasClaims reports whether anything is charged to it.
func (s *Submitter) HasClaims() bool { return s.claims > 0 }

// Ceiling returns the most that it may use, or a negative number for no limit.
func (s *Submitter) Ceiling() float64 { return s.ceiling }

// Floor returns the usage below which it is served first.
func (s *Submitter) Floor() float64 { return s.floor }

// Use describes the submitter.
func (s *Submitter) Use() model.SubmitterUse {
	use := model.SubmitterUse{Name: s.Name, Priority: s.Priority(), Usage: s.usage}
	if s.Group.Parent != nil {
		use.Group = s.Group.Name
	}
	return use
}

// Qualify gives a name the domain of user, or the policy's, unless it has one.
func (l *Ledger) Qualify(name, user string) string {
	if strings.Contains(name, "@") {
		return name
	}
	domain := l.shares.Domain
	if at := strings.LastIndexByte(user, '@'); at >= 0 {
		domain = user[at+1:]
	}
	if domain == "" {
		return name
	}
	return name + "@" + domain
}

// Submitter returns the named account, opening it if need be.
func (l *Ledger) Submitter(name string) *Submitter {
	if l.last != nil && l.last.Name == name {
		return l.last
	}
	s := l.submitters[name]
	if s == nil {
		s = l.newSubmitter(name)
		l.submitters[name], l.sorted = s, nil
	}
	l.last = s
	return s
}

// Submitters returns the accounts, by name.
func (l *Ledger) Submitters() []*Submitter {
	if l.sorted == nil {
		byName := func(a, b *Submitter) int { return strings.Compare(a.Name, b.Name) }
		l.sorted = slices.SortedFunc(maps.Values(l.submitters), byName)
	}
	return slices.Clone(l.sorted)
}

// InEveryDomain returns the accounts of a user that is named without a domain.
func (l *Ledger) InEveryDomain(user string) []*Submitter {
	if strings.Contains(user, "@") {
		return nil
	}
	return slices.DeleteFunc(l.Submitters(), func(s *Submitter) bool { return !strings.HasPrefix(s.Name, user+"@") })
}

func (l *Ledger) newSubmitter(name string) *Submitter {
	s := &Submitter{Name: name, Group: l.groupOf(name), real: minRealPriority, ceiling: -1}
	s.factor = l.defaultFactor(s)
	// An ad that names a user with no domain speaks for that user in every domain.
	if user, _, ok := strings.Cut(name, "@"); ok {
		if bare := l.submitters[user]; bare != nil && bare.fromAd {
			s.real, s.factor, s.ceiling, s.floor = bare.real, bare.factor, bare.ceiling, bare.floor
		}
	}
	l.show(s)
	return s
}

func (l *Ledger) show(s *Submitter) {
	l.move(&s.ShownPriority, s.Priority())
	l.move(&s.ShownFloor, s.floor)
}

func (l *Ledger) defaultFactor(s *Submitter) float64 {
	if strings.HasPrefix(s.Name, niceUserPrefix) {
		return l.shares.NiceUserFactor
	}
	return cmp.Or(s.Group.Factor, l.shares.DefaultFactor)
}

// ReadSubmitter applies an ad such as condor_userprio -long -modular prints.
func (l *Ledger) ReadSubmitter(fields ads.Fields, now time.Time) error {
	name, named := fields.Value(ads.Name).Text()
	if !named {
		return errors.New("a submitter's ad has no Name; condor_userprio needs -long -modular")
	}
	if fields.Flag(ads.IsAccountingGroup) {
		return nil // a group's usage comes from its submitters
	}
	s := l.Submitter(l.Qualify(name, ""))
	factor := fields.Number(ads.PriorityFactor, s.factor)
	past := s.real
	if priority, ok := fields.Value(ads.Priority).Number(); ok {
		past = priority / factor
	}
	past = fields.Number(ads.RealPriority, past)
	ceiling, floor := fields.Number(ads.Ceiling, s.ceiling), fields.Number(ads.Floor, s.floor)

	switch {
	case fields.Err != nil:
		return fmt.Errorf("submitter %s: %w", name, fields.Err)
	case !ads.InRange(factor) || factor == 0 || !ads.InRange(past):
		return fmt.Errorf("submitter %s: Priority and PriorityFactor must be positive and finite", name)
	case !ads.InRange(math.Abs(ceiling)) || !ads.InRange(floor):
		return fmt.Errorf("submitter %s: Ceiling or Floor is out of range", name)
	}
	s.factor, s.real, s.ceiling, s.floor = factor, cmp.Or(past, minRealPriority), ceiling, floor
	s.configured = s.factor != l.defaultFactor(s) || s.ceiling >= 0 || s.floor > 0
	s.fromAd, s.aged = true, now
	if seconds, ok := fields.Value(ads.LastUpdate).Int(); ok && seconds < now.Unix() {
		s.aged = time.Unix(seconds, 0)
	}
	l.show(s)
	return nil
}

// Ad is the inverse of [Ledger.ReadSubmitter].
func (s *Submitter) Ad() *classad.Ad {
	return classad.NewAd(
		ads.Text(ads.MyType, AdType),
		ads.Text(ads.Name, s.Name),
		ads.Real(ads.Priority, s.Priority()),
		ads.Real(ads.RealPriority, s.real),
		ads.Real(ads.PriorityFactor, s.factor),
		ads.Real(ads.Ceiling, s.ceiling),
		ads.Real(ads.Floor, s.floor),
		ads.Int(ads.LastUpdate, s.aged.Unix()),
	)
}

// Inherit opens an account with the history and settings that s has in another
// ledger. A factor that was only that ledger's default is not carried over.
func (l *Ledger) Inherit(s *Submitter, from *Ledger) {
	heir := l.Submitter(s.Name)
	heir.real, heir.aged, heir.ceiling, heir.floor = s.real, s.aged, s.ceiling, s.floor
	heir.fromAd, heir.configured = s.fromAd, s.configured
	if s.factor != from.defaultFactor(s) {
		heir.factor = s.factor
	}
	l.show(heir)
}

// realAt returns the real priority at a later time: it closes half the gap to
// the usage in each half-life. Time counts in whole seconds, as it does in ads.
func (l *Ledger) realAt(s *Submitter, now time.Time) float64 { return l.drift(s, s.Usage(), now) }

func (l *Ledger) drift(s *Submitter, usage float64, now time.Time) float64 {
	elapsed := now.Unix() - s.aged.Unix()
	if s.aged.IsZero() || elapsed <= 0 {
		return s.real
	}
	kept := math.Exp2(-float64(elapsed) / l.shares.HalfLife.Seconds())
	return max(s.real*kept+usage*(1-kept), minRealPriority)
}

// PriorityAt returns the effective priority that a submitter will have at a later time.
func (l *Ledger) PriorityAt(s *Submitter, now time.Time) float64 { return l.realAt(s, now) * s.factor }

// Age brings a priority up to date. Where time passes, it must precede any change
// of the submitter's usage.
func (l *Ledger) Age(s *Submitter, now time.Time) { l.age(s, s.Usage(), now) }

func (l *Ledger) age(s *Submitter, usage float64, now time.Time) {
	s.real = l.drift(s, usage, now)
	if now.After(s.aged) {
		s.aged = now
	}
	l.show(s)
}

// AgeAll brings every priority up to date.
func (l *Ledger) AgeAll(now time.Time) {
	for _, s := range l.submitters {
		l.Age(s, now)
	}
}

// A booking is the usage that the books have shown since some time, and the real priority then.
type booking struct {
	usage, real float64
	since       time.Time
}

// CloseBooks notes each submitter's usage, for [Ledger.AgeByBooks].
func (l *Ledger) CloseBooks() {
	for _, s := range l.submitters {
		if s.booked.usage != s.Usage() || s.booked.since.IsZero() {
			s.booked = booking{s.Usage(), s.real, s.aged}
		}
	}
}

// AgeByBooks brings every priority up to date as an accountant does, who learns of no change
// in usage between cycles (UpdatePriorities in Accountant.cpp).
func (l *Ledger) AgeByBooks(now time.Time) {
	for _, s := range l.Submitters() {
		// To start from the booking each time rounds alike, however many cycles are skipped.
		s.real, s.aged = s.booked.real, s.booked.since
		l.age(s, s.booked.usage, now)
	}
}

// Remembered returns the accounts that are not as new ones would be, by name.
func (l *Ledger) Remembered(now time.Time) []*Submitter {
	return slices.DeleteFunc(l.Submitters(), func(s *Submitter) bool { return l.isForgettable(s, now) })
}

func (l *Ledger) isForgettable(s *Submitter, now time.Time) bool {
	return s.claims == 0 && !s.configured && l.realAt(s, now) <= minRealPriority
}

// Sweep closes the accounts that are forgettable, at a constant cost per call.
func (l *Ledger) Sweep(now time.Time) {
	const slack = 64
	if len(l.submitters) <= l.sweepAt {
		return
	}
	maps.DeleteFunc(l.submitters, func(_ string, s *Submitter) bool { return l.isForgettable(s, now) })
	l.last, l.sorted, l.sweepAt = nil, nil, 2*len(l.submitters)+slack
}
