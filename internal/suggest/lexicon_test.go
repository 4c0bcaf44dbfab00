package suggest_test

import (
	"fmt"
	"testing"

	"github.com/classads-go/classads/internal/suggest"
)

func TestSpeller(t *testing.T) {
	var x suggest.Lexicon
	x.Add("Memory", "Rank", "Slot1_State")
	x.Accept("Action")
	for name, want := range map[string]string{
		"memroy": "Memory", "Rnak": "Rank", "Rack": "", "Slot2_State": "", "Actoin": "", "Nemory": "", "": "",
	} {
		if got := suggest.NewSpeller(&x).Correct(name); got != want {
			t.Errorf("Correct(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestASpellerThatGivesUpStillKnowsShortLists(t *testing.T) {
	var short, long suggest.Lexicon
	short.Add("Memory")
	for i := range 100_000 {
		long.Add(fmt.Sprint("m", i))
	}
	s := suggest.NewSpeller(&short, &long)
	for i := 0; !s.GaveUp(); i++ {
		s.Correct(fmt.Sprint("MuchLongerThanAny", i))
	}
	if got := s.Correct("Memroy"); got != "Memory" {
		t.Errorf("got %q", got)
	}
}
