// Package operand makes values for operators and functions to work on: fresh
// ones that favour the edges of their sort, and ones related to another operand.
// Faults live where operands are equal or nearly so, which chance seldom brings
// about.
package operand

import (
	"math/rand/v2"
	"slices"

	"github.com/classads-go/classads/classad"
)

// A Source makes choices, and values out of them. Every choice puts the simplest
// first, so that a run of zeros ends whatever is being made.
type Source struct {
	// Intn returns a number below n.
	Intn func(n int) int

	constants map[Sort][]classad.Value
}

// Seeded returns a source whose choices are fixed by the seed.
func Seeded(seed uint64) *Source { return &Source{Intn: rand.New(rand.NewPCG(seed, 0)).IntN} }

// FromBytes returns a source that takes each choice from the next bytes of data,
// and makes the simplest once they have run out.
func FromBytes(data []byte) *Source {
	return &Source{Intn: func(n int) int {
		choice := 0
		for span := n - 1; span > 0 && len(data) > 0; span >>= 8 {
			choice, data = choice<<8|int(data[0]), data[1:]
		}
		return choice % n
	}}
}

// Pick returns one of the choices.
func Pick[T any](s *Source, choices ...T) T { return choices[s.Intn(len(choices))] }

// OneIn is true once in n times, and false as the simplest choice.
func (s *Source) OneIn(n int) bool { return s.Intn(n) == n-1 }

// Learn makes [Source.Fresh] draw on the numbers, strings and times written in x.
func (s *Source) Learn(x classad.Expr) {
	if s.constants == nil {
		s.constants = map[Sort][]classad.Value{}
	}
	for part := range x.Walk() {
		v, _ := part.Value()
		if sort := SortOf(v); slices.Contains([]Sort{Int, Real, String, AbsTime, RelTime}, sort) {
			s.constants[sort] = append(s.constants[sort], v)
		}
	}
}

// learnt returns a value related to one of the constants.
func (s *Source) learnt(sort Sort) (v classad.Value, ok bool) {
	from := sort
	switch {
	case sort.isText():
		from = String
	case sort == Number || sort == Real:
		from = Pick(s, Int, Real)
	}
	if len(s.constants[from]) == 0 || s.OneIn(2) {
		return v, false
	}
	return s.Related(Of(Pick(s, s.constants[from]...)), sort)
}
