package fuzz

import (
	"math"
	"strings"

	"github.com/classads-go/classads/classad"
)

func (g *Generator) literal(t valueType, r room) classad.Expr {
	if g.oneIn(32) {
		return pick(g, classad.Undefined(), classad.Undefined(), classad.Error()).Expr()
	}
	switch t {
	case intType:
		return classad.Int(g.integer()).Expr()
	case realType:
		if g.oneIn(32) { // this literal is a real
			return classad.MustParseExpr(`relTime("` + pick(g, "1:00", "1+02:03:04", "-1h", "1.5") + `")`)
		}
		return classad.Real(g.real()).Expr()
	case boolType:
		return classad.Bool(g.oneIn(2)).Expr()
	case numbersType:
		return g.list(pick(g, intType, intType, realType, anyType), r)
	case stringsType:
		return g.list(stringType, r)
	case adsType:
		return g.list(adType, r)
	case adType:
		return classad.Nested(classad.NewAd(g.attrs(room{r.depth - 1, min(r.names, 8+2*r.depth)}, 4)...)).Expr()
	case absTimeType:
		return classad.AbsTime(g.unixTime(), pick[int32](g, 0, 0, 3600, -28800, 19800)).Expr()
	case relTimeType:
		return classad.RelTime(pick(g, 0, 1, 59.5, 90, -90, 3600, 86399, 90061.25, -0.25, -1e6)).Expr()
	}
	return classad.String(g.text()).Expr()
}

func (g *Generator) integer() int64 {
	if g.oneIn(12) {
		return pick[int64](g, math.MaxInt32, math.MinInt32, 1<<32+1, 1<<53+1, math.MaxInt64, math.MinInt64+1)
	}
	return pick(g, int64(g.intn(10)), int64(g.intn(10)), -int64(g.intn(10)), int64(g.intn(1<<16)), 1<<g.intn(20))
}

func (g *Generator) real() float64 {
	if g.oneIn(12) {
		return pick(g, math.Copysign(0, -1), 1e-9, 1e15, 1e19, 1e-300, math.MaxFloat64, math.Inf(1), math.Inf(-1), math.NaN())
	}
	return float64(g.intn(200)) / pick[float64](g, 1, 2, -2, 10, -10, 3, 1000, 0.001)
}

func (g *Generator) unixTime() int64 {
	const day = 24 * 60 * 60
	return int64(g.intn(30000)-6000)*day + int64(g.intn(day))
}

func (g *Generator) text() string {
	switch g.intn(8) {
	case 4:
		return g.numeral()
	case 5:
		return g.joined(g.word, ",", ", ", " ", "-", "@", "")
	case 6:
		return g.soup("a", "b", "A", "B", "1", "0", "-", ".", " ", "_", "\n")
	case 7:
		return g.soup("a", " ", "\t", "\n", `"`, "'", `\`, ",", ";", "=", "@", "%", "é", "\xff", "\x01", "<", "&")
	}
	return g.word()
}

func (g *Generator) word() string {
	return pick(g, "a", "b", "A", "ab", "abab", "", "alice", "Bob", "gpu", "true", "FALSE", "slot1@node07.example.org", "x86_64")
}

func (g *Generator) numeral() string {
	if g.oneIn(4) {
		return g.soup("1", "0", "25", ".", "e", "E", "-", "+", "0x", "p", "f", " ", "inf", "nan")
	}
	return pick(g, "1", "0", "12", "-3", "+7", "2.5", "-0.5", "1e3", "007", "12abc", " 4")
}

// soup strings up to six of the pieces together.
func (g *Generator) soup(pieces ...string) string {
	var b strings.Builder
	for range g.intn(7) {
		b.WriteString(pick(g, pieces...))
	}
	return b.String()
}

// joined puts one of the separators between up to four items.
func (g *Generator) joined(item func() string, separators ...string) string {
	items := make([]string, pick(g, 1, 2, 2, 3, 3, 4))
	for i := range items {
		items[i] = item()
	}
	return strings.Join(items, pick(g, separators...))
}

// special returns a string of the sort that a letter in a signature names.
func (g *Generator) special(letter byte) string {
	switch letter {
	case 'C':
		return pick(g, "==", "!=", "<", "<=", ">", ">=", "is", "isnt", "=?=")
	case 'D':
		return pick(g, ",", ", ", " ", ";", "-@", "", "a")
	case 'E':
		return g.joined(func() string { return pick(g, "A=", "B=", "c=", "$$(x)") + g.word() }, " ", ";", "\n", "|")
	case 'F':
		return g.joined(g.conversion, " ", "")
	case 'G':
		return g.soup("a", "b c", " ", "'", "''", "'x y'", "\t", `"`, "A=")
	case 'L':
		return g.joined(g.word, ",", ", ", " ", " ;", ",,")
	case 'M':
		return g.joined(g.numeral, ",", ", ", " ")
	case 'O':
		return g.soup("i", "", "m", "s", "x", "", "f", "g", "I", "")
	case 'P':
		return g.pattern(2)
	case 'R':
		return g.soup("", "-", "X", `\0`, `\1`, "", `\`, "$1", "")
	case 'S':
		return g.soup("a", "b", "ab", "A", "1", "-", " ", ".", "\n", "é")
	}
	return g.joined(func() string { return pick(g, "1", "0", "9", "10", "01", "00", "25", "x", "rc1") }, ".", ".", "-", "")
}

func (g *Generator) conversion() string {
	const letters = "YmdHMSaAbBcCDeFgGhIjklnpPrRstTuUVwWxXyzZ%Q"
	flags := pick(g, "", "", "", "", "", "", "-", "_", "0", "^", "#", "5", "012", "E", "O")
	return "%" + flags + string(letters[g.intn(len(letters))])
}

func (g *Generator) pattern(depth int) string {
	return g.joined(func() string { return g.patternItem(depth) }, "", "", "", "|")
}

func (g *Generator) patternItem(depth int) string {
	var atom string
	switch choice := g.intn(12); {
	case choice == 7:
		return pick(g, "^", "$", `\b`, `\B`, `\A`, `\z`, `\Z`, "(?i)", "(?s)", "(?m)", "(?<=a)", "(?<!b|ab)")
	case choice > 7 && depth > 0:
		atom = pick(g, "(", "(", "(", "(?:", "(?:", "(?i:", "(?=", "(?!", "(?>") + g.pattern(depth-1) + ")"
	default:
		atom = pick(g, "a", "b", "a", ".", "ab", "A", "1", "-", " ", `\.`, `\d`, `\w`, `\W`, `\s`, `\n`,
			"[ab]", "[^a]", "[a-c1]", "[[:upper:]]", "é", `\xc3`, `\1`)
	}
	return atom + pick(g, "", "", "", "", "", "", "*", "+", "+", "?", "*?", "+?", "??", "{2}", "{1,2}", "{2,}", "*+")
}
