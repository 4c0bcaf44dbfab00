package matchmaking

import (
	"context"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
)

// A matcher holds slots, the claims on them, and what it has learnt about both.
// Split, a cycle and a Pool are all built on it. It is for one goroutine.
type matcher struct {
	policy Policy

	// predicting makes it judge as HTCondor's negotiator does. live marks a Pool,
	// which never preempts.
	predicting, live bool

	evaluator *eval.Evaluator
	reads     reads
	fields    *eval.Evaluator // unwatched, for attributes read outside any pairing

	ctx     context.Context
	halted  error // the context's error, once seen
	unpaid  int   // steps since the context was last asked
	now     time.Time
	moment  moment
	refusal Refusal // why the last judgement failed

	inventory
	ledger   ledger
	index    index
	memo     memo
	problems []Problem
}

func newMatcher(policy Policy) (*matcher, error) {
	m := &matcher{policy: policy.withDefaults(), ctx: context.Background()}
	if err := m.ledger.open(&m.policy); err != nil {
		return nil, err
	}
	env := m.policy.Env
	env.Now = func() time.Time { return m.now }
	m.fields = env.NewEvaluator()
	m.evaluator = env.NewEvaluator()
	m.evaluator.Watch(&m.reads.watched)
	return m, nil
}

// begin starts a piece of work for a caller. All of it sees one moment.
func (m *matcher) begin(ctx context.Context) {
	m.resume(ctx)
	m.now = m.policy.Env.Now()
	m.moment[onClock] = m.now.Unix()
	m.moment[onCall]++
}

// resume goes on at the same moment under another context.
func (m *matcher) resume(ctx context.Context) {
	if m.halted != nil {
		m.memo.forgetKinds() // one may have been sized by evaluations that never ran
	}
	m.ctx, m.halted = ctx, ctx.Err()
}

// stepsPerAd is roughly what reading an ad costs.
const stepsPerAd = 100

// spend counts work, and looks at the context about once a millisecond.
func (m *matcher) spend(steps int) {
	const stepsPerLook = 100_000
	if m.unpaid += steps; m.unpaid >= stepsPerLook {
		m.unpaid, m.halted = 0, m.ctx.Err()
	}
}

// A record reads the plain attributes of one ad, and keeps the first evaluation
// that was cut short. After that, every attribute is undefined.
type record struct {
	m   *matcher
	ad  *classad.Ad
	err error
}

func (m *matcher) record(ad *classad.Ad) record { return record{m: m, ad: ad} }

func (r *record) eval(x classad.Expr, target *classad.Ad) classad.Value {
	if v, ok := x.Value(); ok && x.IsConstant() {
		return v
	}
	if r.err != nil {
		return classad.Undefined()
	}
	v, err := r.m.fields.Eval(x, r.ad, target)
	r.m.spend(r.m.fields.Steps())
	r.err = err
	return v
}

func (r *record) value(name classad.Name) classad.Value {
	x, _ := r.ad.Get(name)
	return r.eval(x, nil)
}

func (r *record) flag(name classad.Name) bool { return r.value(name).IsTrue() }

// text returns the first of the named attributes that is a string, or "".
func (r *record) text(names ...classad.Name) string {
	for _, name := range names {
		if s, ok := r.value(name).Text(); ok {
			return s
		}
	}
	return ""
}

func (r *record) number(name classad.Name, fallback float64) float64 {
	if f, ok := r.value(name).Number(); ok {
		return f
	}
	return fallback
}

func (r *record) integer(name classad.Name, fallback int64) int64 {
	if n, ok := r.value(name).Int(); ok {
		return n
	}
	return fallback
}
