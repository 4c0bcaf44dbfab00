package suggest

import "strings"

// A Lexicon is a set of names that ignore case. The zero Lexicon is empty.
type Lexicon struct {
	names map[string]bool // in lower case; true of those that are offered

	// byStart has the names that can be offered, by first letter in lower case.
	byStart map[byte][]string
}

// Add adds names, and offers them as corrections.
func (x *Lexicon) Add(names ...string) {
	for _, name := range names {
		if name == "" || x.Offers(name) {
			continue
		}
		x.Accept(name)
		lower := strings.ToLower(name)
		x.names[lower], x.byStart[lower[0]] = true, append(x.byStart[lower[0]], name)
	}
}

// Accept adds names that are right as they are, but never what a slip meant.
func (x *Lexicon) Accept(names ...string) {
	if x.names == nil {
		x.names, x.byStart = map[string]bool{}, map[byte][]string{}
	}
	for _, name := range names {
		if !x.Has(name) {
			x.names[strings.ToLower(name)] = false
		}
	}
}

// Has reports whether a name is in the lexicon.
func (x *Lexicon) Has(name string) bool {
	_, ok := x.names[strings.ToLower(name)]
	return ok
}

// Offers reports whether a name is among the corrections.
func (x *Lexicon) Offers(name string) bool { return x.names[strings.ToLower(name)] }

// StartingWith returns the corrections that start with prefix.
func (x *Lexicon) StartingWith(prefix string) []string {
	var names []string
	for _, name := range x.like(prefix) {
		if len(name) >= len(prefix) && strings.EqualFold(name[:len(prefix)], prefix) {
			names = append(names, name)
		}
	}
	return names
}

// like returns the corrections that start with the same letter as name, since a
// slip seldom changes that.
func (x *Lexicon) like(name string) []string {
	if name == "" {
		return nil
	}
	return x.byStart[strings.ToLower(name)[0]]
}

// A Speller finds slips for the names in some lexicons. It is for one goroutine.
type Speller struct {
	lexicons []*Lexicon
	answers  map[string]string
	work     int
}

// Comparing every unknown name with every known one is quadratic. After mostWork
// comparisons, a name is compared only with lists of up to shortList names.
const (
	mostWork  = 10_000_000
	shortList = 500
)

// NewSpeller returns a speller of the given lexicons.
func NewSpeller(lexicons ...*Lexicon) *Speller {
	return &Speller{lexicons: lexicons, answers: map[string]string{}}
}

// Correct returns the name that an unknown one is a [Slip] for, or "".
func (s *Speller) Correct(name string) string {
	lower := strings.ToLower(name)
	answer, wasAsked := s.answers[lower]
	if wasAsked {
		return answer
	}
	var candidates []string
	for _, x := range s.lexicons {
		if like := x.like(name); len(like) <= shortList {
			candidates = append(candidates, like...)
		} else if !s.GaveUp() {
			candidates, s.work = append(candidates, like...), s.work+len(like)
		}
	}
	answer, _ = Slip(name, candidates)
	s.answers[lower] = answer
	return answer
}

// GaveUp reports whether there were too many names to compare them all.
func (s *Speller) GaveUp() bool { return s.work > mostWork }
