package steer

import (
	"math"
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval/fuzz/internal/operand"
	"github.com/classads-go/classads/eval/fuzz/internal/shape"
	"github.com/classads-go/classads/internal/operator"
)

// steer changes the target so that n is likely to give want. It works from the
// top down: it settles on a value for an operand that would do, and steers that.
// It promises nothing, and may undo what another part of the goal needs.
func (s *search) steer(n *node, want classad.Value) {
	if n.form == constant || s.effort <= 0 || s.read(n).value.Equal(want) {
		return
	}
	s.effort--
	switch n.form {
	case attribute:
		s.set(n.expr.Name(), want)
	case chain:
		s.steerChain(n, operator.TruthOf(want))
	case choice:
		s.steerChoice(n, want)
	case operation:
		s.steerOperation(n, want)
	case opaque:
		if _, reads := s.watch(n.expr, s.target); len(reads.Target) > 0 {
			s.set(pick(s, reads.Target...), pick(s, want, s.source.Fresh(operand.Any)))
		}
	}
}

// set leaves an attribute out for undefined.
func (s *search) set(name classad.Name, v classad.Value) {
	switch {
	case !s.allows(name, v):
	case v.Kind() == classad.UndefinedKind:
		s.target = s.target.Without(name)
	default:
		s.target = s.target.With(classad.Attr{Name: name, Expr: v.Expr()})
	}
}

// allows never takes NaN or an infinity, which no job has and by which many sound
// rewrites would differ. Huge numbers, which tend to work only by overflow, and the
// loss of what the sample has must wait until the search is wild.
func (s *search) allows(name classad.Name, v classad.Value) bool {
	const huge = 1 << 50
	f, _ := v.Number()
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return false
	}
	_, inSample := s.Start.Get(name)
	isLoss := inSample && v.Kind() == classad.UndefinedKind
	return s.wild || math.Abs(f) <= huge && !isLoss
}

func (s *search) steerTruth(n *node, want operator.Truth) {
	if s.read(n).truth() != want {
		s.steer(n, want.Value())
	}
}

func (s *search) steerChain(n *node, want operator.Truth) {
	neutral := n.neutral()
	deciding := -1 // the link that is to give the chain its truth
	if want != neutral {
		deciding = pick(s, n.open...)
	}
	// Links may compete for an attribute, so none is always the last to be served.
	first := s.source.Intn(len(n.open))
	for _, i := range slices.Concat(n.open[first:], n.open[:first]) {
		link := n.parts[i]
		isHarmless := want == neutral.Not() && (i > deciding || s.read(link).truth() != operator.Error)
		if i != deciding && !isHarmless {
			s.steerTruth(link, neutral)
		}
	}
	if deciding >= 0 {
		s.steerTruth(n.parts[deciding], want)
	}
}

func (s *search) steerChoice(n *node, want classad.Value) {
	condition, then, otherwise := n.parts[0], n.parts[1], n.parts[2]
	var ways []operator.Truth
	if then.mayGive(want) && condition.mayGive(classad.Bool(true)) {
		ways = append(ways, operator.True)
	}
	if otherwise.mayGive(want) && condition.mayGive(classad.Bool(false)) {
		ways = append(ways, operator.False)
	}
	if operand.SortOf(want) == operand.Any { // Undefined and error pass through from the condition.
		ways = append(ways, operator.TruthOf(want))
	}
	if ways == nil {
		ways = []operator.Truth{operator.True, operator.False}
	}
	way := pick(s, ways...)
	s.steerTruth(condition, way)
	switch way {
	case operator.True:
		s.steer(then, want)
	case operator.False:
		s.steer(otherwise, want)
	}
}

func (n *node) mayGive(want classad.Value) bool {
	return !n.closed || slices.ContainsFunc(n.outcomes, func(v classad.Value) bool {
		if want.Kind() == classad.BoolKind {
			return operator.TruthOf(v) == operator.TruthOf(want)
		}
		return v.Equal(want)
	})
}

// steerOperation serves the open operands in turn, since one may be of no use
// until another has a value.
func (s *search) steerOperation(n *node, want classad.Value) {
	const most = 4
	first := s.source.Intn(len(n.open))
	for turn := range min(2*len(n.open)-1, most) {
		i := n.open[(first+turn)%len(n.open)]
		s.steer(n.parts[i], s.bestGuess(n, i, want))
		if s.read(n).value.Equal(want) {
			return
		}
	}
}

// bestGuess returns a value for operand i with which n gives want, or comes
// nearest. It asks the evaluator, so it needs no inverse of any function.
func (s *search) bestGuess(n *node, i int, want classad.Value) (best classad.Value) {
	const guesses = 24
	args, values := make([]classad.Expr, len(n.parts)), make([]classad.Value, len(n.parts))
	for j, part := range n.parts {
		values[j] = s.read(part).value
		args[j] = values[j].Expr()
	}
	if shape.IsCall(n.expr, "countMatches", "evalInEachContext") && len(args) > 0 { // The first has no one value.
		args[0] = n.expr.Arg(0)
	}
	g := guesser{search: s, node: n, at: i, values: values, want: want}
	best, nearest := values[i], math.Inf(1)
	for range guesses {
		guess := g.guess()
		if guess.Equal(values[i]) {
			continue
		}
		args[i] = guess.Expr()
		result := s.evaluate(n.expr.WithArgs(args...), s.target)
		if result.Equal(want) {
			return guess
		}
		gap := distance(result, want)
		if operand.SortOf(guess) == operand.Any { // Where no guess helps, a value is a better start than none.
			gap += 0.01
		}
		if gap < nearest {
			best, nearest = guess, gap
		}
	}
	return best
}
