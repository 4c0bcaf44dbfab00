package pcre

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestFragments(t *testing.T) {
	for pattern, want := range map[string][]Choice{
		`^node0*(12|34)[.]`:  {{"node"}, {"12.", "34."}},
		`Host1.org|host2.de`: {{"host1", "host2"}},
		`gpu[1-3]$`:          {{"gpu1", "gpu2", "gpu3"}},
		`a|b*`:               nil,
		`(?!bad)`:            nil,
		`(`:                  nil,
	} {
		if diff := cmp.Diff(want, Fragments(pattern, 0)); diff != "" {
			t.Errorf("%s: %s", pattern, diff)
		}
	}
}

func TestEveryMatchContainsTheFragments(t *testing.T) {
	pieces := strings.Fields(`a b A ab Ba . [ab] [^a] ( ( ) ) | | * ? + {2} ^ $ (?= (?! (?<= (?> (?i) \1 \K \b \x00`)
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from []string, most int) (text string) {
		for range random.IntN(most + 1) {
			text += from[random.IntN(len(from))]
		}
		return text
	}
	checked := 0
	for range 5000 {
		pattern, flags := pick(pieces, 8), Flags(random.IntN(16))
		re, err := Compile(pattern, flags)
		if err != nil {
			continue
		}
		choices := Fragments(pattern, flags)
		for range 20 {
			subject := pick([]string{"a", "b", "A", "B", "c", "\x00"}, 6)
			if matched, _ := re.Match(ample(), subject); !matched {
				continue
			}
			for _, choice := range choices {
				checked++
				isInSubject := func(s string) bool { return strings.Contains(strings.ToLower(subject), s) }
				if !slices.ContainsFunc(choice, isInSubject) {
					t.Fatalf("%q matches %q, which has none of %q", pattern, subject, choice)
				}
			}
		}
	}
	if checked < 1000 {
		t.Errorf("only %d matches had fragments", checked)
	}
}
