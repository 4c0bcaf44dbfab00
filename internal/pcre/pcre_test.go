package pcre

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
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
		{"a.c\\.\x00.?", "a\nc.\x00 abc.x a-c.\x00", "<a-c.\x00>"},
		{`a\Kb|c\K`, "abcc", "<b><><>"},
		{`(a\1?){3}`, "aaaaaa", "<aaaaaa/aaa>"},
		{`(?<=(a|bc))d`, "bcd ad", "<d/bc><d/a>"},
		{`(?<!a{1,2})b`, "ab b", "<b>"},
		{`(a)?(?(1)b|c)`, "ab c", "<ab/a><c/>"},
		{`(?i)n1|n10|(N2)\.x|^n3|n4+`, "n3 N10 n2.X n44 n3", "<n3/><N1/><n2.X/n2><n44/>"},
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
			`\X`, `(a)(?1)`, `(?R)`, `(?|a)`, `(*UTF)a`, `(?xx)a`, `(?(DEFINE)a)`, `\p{Greek}`, `[[:<:]]`,
			`(?<=a+)`, `((a{1000}){1000}){1000}`, strings.Repeat("(", 1e5), strings.Repeat("a", 1e6),
		},
	} {
		for _, pattern := range patterns {
			if _, err := new(Cache).Compile(ample(), pattern, 0); !errors.Is(err, want) {
				t.Errorf("%.30s: %v, want %v", pattern, err, want)
			}
		}
	}
}

func TestNestedLoopsTakeLinearTime(t *testing.T) {
	subject := strings.Repeat("a", 10_000) + "!"
	for _, pattern := range []string{`^(a+)+$`, `(a|aa)*b`, `.*.*.*b`, `(\w+\s?)+$`, `(a+?)+?b`, `(?=a)(a{1,3})+b`} {
		re, _ := Compile(pattern, 0)
		if found, err := re.Match(new(budget(20*len(subject))), subject); found || err != nil {
			t.Errorf("%s: %v, %v", pattern, found, err)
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
	const patterns = 2 * maxCacheWeight / 1000
	var workers sync.WaitGroup
	for worker := range 4 {
		workers.Go(func() {
			for i := range patterns {
				if _, err := cache.Compile(ample(), fmt.Sprintf("(?:a){250}%d-%d", worker, i), 0); err != nil {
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

// readsAlike matches the patterns that mean the same to Go's regexp.
var readsAlike = regexp.MustCompile(`^([a-d1 .|^$()*+?]|\[\^?[a-d]+\]|\{\d(,\d?)?\}|\\[bBdw.])*$`)

func FuzzAgainstGo(f *testing.F) {
	f.Add(`^(a|ab)(c|bcd)*\b`, "abcd a")
	f.Add(`ab|ac|(ad)|b\.|^ca|[^a]+?$`, "cad b. 1")
	f.Add(`(a+|b{2,3})+c`, strings.Repeat("abb", 40)+" aabbc")
	f.Fuzz(func(t *testing.T, pattern, subject string) {
		peer, err := regexp.Compile(pattern)
		hasOddBytes := strings.ContainsFunc(subject, func(r rune) bool { return r < ' ' || r > '~' })
		if err != nil || !readsAlike.MatchString(pattern) || hasOddBytes {
			return
		}
		re, err := Compile(pattern, 0)
		if err != nil {
			return // such as ^*, which only Go accepts
		}
		var got []int
		for spans, err := range re.All(new(budget(1e6)), subject) {
			if err != nil {
				return
			}
			got = slices.Clone(spans)
			break
		}
		want := peer.FindStringSubmatchIndex(subject)
		// The two end a loop that matches nothing in different places.
		loopsOnNothing := slices.ContainsFunc(re.program, func(in instruction) bool { return in.action == doIfStuck })
		if (got == nil) != (want == nil) || !loopsOnNothing && !slices.Equal(got, want) {
			t.Errorf("%q on %q: %v, but Go's regexp gives %v", pattern, subject, got, want)
		}
	})
}

// randomPattern uses every construct that the memo must allow for.
func randomPattern(r *rand.Rand, depth int) string {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	if depth == 0 {
		return pick("a", "b", "ab", ".", "", "c", `\b`, "$", "a*", "[ab]+", ".{0,2}", "b*?")
	}
	left, right := randomPattern(r, depth-1), randomPattern(r, r.IntN(depth))
	opening := pick("(", "(", "(?:", "(?:", "(?>", "(?=", "(?!")
	return pick(left+right, opening+left+pick("", "|")+right+")"+pick("", "*", "+", "?", "*?", "+?", "{1,2}", "*+"))
}

func TestMemoChangesNoMatch(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		pattern := randomPattern(r, 4) + "c"
		subject := make([]byte, 40)
		for i := range subject {
			subject[i] = "aaaaabbbb c"[r.IntN(11)]
		}
		re, err := Compile(pattern, 0)
		if err != nil {
			t.Fatalf("%s: %v", pattern, err)
		}
		forgetful := *re
		forgetful.rows = 0
		want, err := matches(new(budget(2e4)), &forgetful, string(subject))
		if got, _ := matches(new(budget(1e5)), re, string(subject)); err == nil && got != want {
			t.Errorf("%s on %q: %s with the memo, %s without", pattern, subject, got, want)
		}
	}
}
