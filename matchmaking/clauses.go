package matchmaking

import (
	"strings"

	"github.com/classads-go/classads/classad"
)

// Past these, the rest of an expression counts as one clause.
const (
	maxClauses    = 256
	maxClauseRefs = 8
)

// A clauseList is the operands of && in an expression, followed through
// references to its own ad. The expression is true only if all of them are.
type clauseList struct {
	clauses  []classad.Expr
	followed []classad.Name
}

func (l *clauseList) add(x classad.Expr, ad *classad.Ad, depth int) {
	if len(l.clauses) < maxClauses && x.Height() < maxClauses {
		if x.Op() == classad.OpAnd {
			l.add(x.Arg(0), ad, depth)
			l.add(x.Arg(1), ad, depth)
			return
		}
		// A reference to a constant is kept: "START" says more than "false".
		if name, ok := ownReference(x); ok && depth < maxClauseRefs {
			if y, _ := ad.Get(name); !y.IsConstant() {
				l.followed = append(l.followed, name)
				l.add(y, ad, depth+1)
				return
			}
		}
	}
	l.clauses = append(l.clauses, x)
}

// ownReference returns the name in name or MY.name, unless matchmaking may
// replace that attribute.
func ownReference(x classad.Expr) (classad.Name, bool) {
	name, ok := scoped(x, nameMy)
	if x.Op() == classad.OpRef {
		name, ok = x.Name(), true
	}
	return name, ok && !isStanding(name) && slotTrait(name.Lower()) == 0 && !strings.HasPrefix(name.Lower(), "request")
}

// requires reports whether one side's Requirements hold.
func (m *matcher) requires(p *pairing, from side, cause Cause) bool {
	my, _ := p.ads(from)
	x, _ := my.Get(nameRequirements)
	return m.holds(p, from, x, cause)
}

// holds reports whether x is true. If it is not, the refusal names the first
// clause that fails, and only what that clause read is added to m.reads.
func (m *matcher) holds(p *pairing, from side, x classad.Expr, cause Cause) bool {
	start := m.reads.bookmark()
	whole := m.eval(p, from, x)
	if whole.IsTrue() {
		return true
	}
	list := &m.memo.scratch
	list.clauses, list.followed = list.clauses[:0], list.followed[:0]
	my, _ := p.ads(from)
	list.add(x, my, 0)

	clause, value := x, whole
	for _, clause = range list.clauses {
		m.reads.rewind(start)
		if value = m.eval(p, from, clause); !value.IsTrue() {
			break
		}
	}
	if value.IsTrue() { // x is impure, and would not fail again
		clause, value = x, whole
		m.reads.depends |= 1 << onRequest
	}
	my, target := p.ads(from)
	return m.refuse(Refusal{Cause: cause, Clause: clause, Value: value, My: my, Target: target})
}

// refuse records why a judgement failed, and returns false.
func (m *matcher) refuse(r Refusal) bool {
	m.refusal = r
	return false
}
