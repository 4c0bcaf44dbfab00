package pcre

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"sync"
	"testing"
)

// A budget is a Meter with a number of steps.
type budget int

func (b *budget) Charge(steps, _ int) bool {
	if steps > int(*b) {
		*b = -1
		return false
	}
	*b -= budget(steps)
	return true
}

func ample() *budget { return new(budget(math.MaxInt32)) }

// matches returns each match, with its groups after slashes.
func matches(m Meter, re *Regexp, s string) (string, error) {
	var all []string
	for spans, err := range re.All(m, s) {
		if err != nil {
			return "", err
		}
		var groups []string
		for ; len(spans) > 0; spans = spans[2:] {
			groups = append(groups, s[max(spans[0], 0):max(spans[1], 0)])
		}
		all = append(all, "<"+strings.Join(groups, "/")+">")
	}
	return strings.Join(all, ""), nil
}

func TestMatchesAsPCREDoes(t *testing.T) {
	for _, c := range []struct{ pattern, subject, want string }{
		{`.`, "é", "<\xc3><\xa9>"},
		{`(?i)\xc9|k`, "\xe9K\u212a", "<K>"},
		{`\w+\b(?=)`, "aé b", "<a><b>"},
		{`a$`, "a\na\n", "<a>"},
		{`(?m)^`, "a\nb\n", "<><>"},
		{`\bx|^y`, "yyx x", "<y><x>"},
		{`|a`, "a", "<><a><>"},
		{`(a*)*`, "aa", "<aa/></>"},
		{`(a(?i)b|c)d`, "aBd Cd CD", "<aBd/aB><Cd/C>"},
		{`(?x) a\ [ ] + # note`, "a   ", "<a   >"},
		{`\Qa.\E+[\Q]\E-a]`, "a..^", "<a..^>"},
		{`a{,2}b{ 2 }c{x}`, "aaabbc{x}", "<aabbc{x}>"},
		{`[]a-][^]a][[:^alpha:]\d]`, "]b1-a1", "<]b1>"},
		{`(?i)[[:upper:]]\p{Lu}`, "ab", "<ab>"},
		{`\101\x42\o{103}\cJ\e[\b]`, "ABC\n\x1b\b", "<ABC\n\x1b\b>"},
		{`(?n)(a)(?<x>b)\k<x>\g{-1}\g1`, "abbbb", "<abbbb/b>"},
		{`(?i)(a)\1\R\h\N`, "aA\r\n x", "<aA\r\n x/a>"},
		{`(?U)a+|b+?`, "aabb", "<a><a><bb>"},
		{`[^\s\S]|a{1001}`, "aa", ""},
		// regexp2 gets these wrong as they are written.
		{`(?:[ab]?+)*b`, "b", "<b>"},
		{`(?>b*){0,2}.`, "bb", "<b><b>"},
		{`(?=)(?:a{2,3}){1,2}`, "aaaa", "<aaa>"},
		{`(?(?=a)b)(c*)\1x`, "x", "<x/>"},
		{`(?=)(a*?){2,3}$`, "a", "<a/a></>"},
	} {
		re, err := new(Cache).Compile(ample(), c.pattern, 0)
		if err != nil {
			t.Errorf("%s: %v", c.pattern, err)
			continue
		}
		got, err := matches(ample(), re, c.subject)
		if matched, _ := re.Match(ample(), c.subject); got != c.want || err != nil || matched != (c.want != "") {
			t.Errorf("%s on %q: %q, %v, %v; want %q", c.pattern, c.subject, got, matched, err, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, patterns := range map[error][]string{
		ErrMalformed: {`(`, `)`, `[a`, `a\`, `*a`, `a**`, `a{2}{3}`, `^*`, `a{2,1}`, `[z-a]`, `[\d-x]`, `(a)\2`},
		ErrUnsupported: {
			`a\Kb`, `\X`, `(a)(?1)`, `(?R)`, `(?|a)`, `(*UTF)a`, `(?xx)a`, `(?(DEFINE)a)`, `\p{Greek}`, `[[:<:]]`, `(a\1?)`,
			`(?<=a+)`, `(?<=(a|bc))`, `((a{1000}){1000}){1000}`, strings.Repeat("(", 1e5), strings.Repeat("a", 1e6),
		},
	} {
		for _, pattern := range patterns {
			if _, err := new(Cache).Compile(ample(), pattern, 0); !errors.Is(err, want) {
				t.Errorf("%.30s: %v, want %v", pattern, err, want)
			}
		}
	}
}

func TestOnlyWhatGoLacksBacktracks(t *testing.T) {
	for pattern, linear := range map[string]bool{
		`^(a+)+$`: true, `(?ix)\Q.\E\h[[:alpha:]]\Z`: true, `(?=a)`: false, `(a)\1`: false, `a++`: false, `a{1001}`: false,
	} {
		if re, err := compile(pattern, 0); err != nil || re.isLinearFor("a") != linear {
			t.Errorf("%s: %v, want linear = %v", pattern, err, linear)
		}
	}
}

func TestRunawaySearchesSpendTheBudget(t *testing.T) {
	for pattern, subject := range map[string]string{
		`^(a*)*\1$`:   strings.Repeat("a", 60) + "b", // exponential
		`^((?!b).)*$`: strings.Repeat("a", 1<<20),    // deep
		`a*b|a`:       strings.Repeat("a", 1<<16),    // quadratic
	} {
		re, _ := compile(pattern, 0)
		left := budget(1e6)
		if _, err := matches(&left, re, subject); !errors.Is(err, ErrBudget) || left >= 0 {
			t.Errorf("%s: %v, with %d steps left", pattern, err, left)
		}
	}
}

func TestCacheIsBoundedAndChargesAlike(t *testing.T) {
	var cache Cache
	cold, warm := ample(), ample()
	first, _ := cache.Compile(cold, `a{50}`, 0)
	if second, _ := cache.Compile(warm, `a{50}`, 0); first != second || *cold != *warm {
		t.Errorf("same pattern: %v; steps left: %d, %d", first == second, *cold, *warm)
	}
	const patterns = 2 * maxCacheSize / 1000
	var workers sync.WaitGroup
	for worker := range 4 {
		workers.Go(func() {
			for i := range patterns {
				if _, err := cache.Compile(ample(), fmt.Sprintf("a{1000}%d-%d", worker, i), 0); err != nil {
					t.Error(err)
				}
			}
		})
	}
	workers.Wait()
	kept := 0
	for range cache.entries.Range {
		kept++
	}
	if kept == 0 || kept > patterns {
		t.Errorf("the cache kept %d of %d patterns", kept, 4*patterns)
	}
}

// Where Go's regexp is trusted, regexp2 must agree with it.
func FuzzEnginesAgree(f *testing.F) {
	f.Add(`^(a|ab)(c|bcd)*\b`, "abcd é", uint8(0))
	f.Add(`(?m)[^\d-]+?$|(é){2,}`, "éé\n1", uint8(Caseless|Extended))
	f.Fuzz(func(t *testing.T, pattern, subject string, flags uint8) {
		re, err := new(Cache).Compile(new(budget(1e4)), pattern, Flags(flags))
		if err != nil || re.linear == nil {
			return
		}
		backtracking := *re
		backtracking.linear = nil
		want, wantErr := matches(new(budget(1e5)), re, subject)
		got, err := matches(new(budget(1e5)), &backtracking, subject)
		if wantErr == nil && !errors.Is(err, ErrBudget) && (err != nil || got != want) {
			t.Errorf("%q on %q: regexp2 gives %q (%v), regexp %q", pattern, subject, got, err, want)
		}
	})
}
