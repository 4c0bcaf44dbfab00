package operand

import (
	"strconv"
	"strings"
)

// text returns a fresh string of the sort.
func (s *Source) text(sort Sort) string {
	switch sort {
	case Comparison:
		return Pick(s, "==", "!=", "<", "<=", ">", ">=", "is", "isnt", "=?=", "IS")
	case Delimiters:
		return Pick(s, ",", ", ", " ", ";", ":;", "-@", "", "a")
	case Environment:
		return s.joined(s.variable, " ", " ", ";", ";", "\n", "|")
	case TimeFormat:
		return s.joined(func() string { return s.joined(s.conversion, " ", "") }, " ")
	case Arguments:
		return s.joined(s.argument, " ", " ", "  ", "\t", "\n", "")
	case StringList:
		return s.stringList(s.some(s.word))
	case NumberList:
		return s.stringList(s.some(s.listedNumeral))
	case Numeral:
		return s.numeral()
	case Options:
		return s.options()
	case Pattern:
		return s.pattern(2)
	case Template:
		return s.joined(s.templatePart, "")
	case TruthText:
		return s.nearText(Pick(s, "true", "false", "true", "false", "yes", "1", "0", "undefined"))
	case UserName:
		return s.joined(s.word, "@")
	case Version:
		return s.joined(s.versionPart, ".", ".", ".", "-", "")
	}
	return s.plainText()
}

func (s *Source) plainText() string {
	switch s.Intn(13) {
	case 5:
		return strconv.Itoa(s.Intn(Pick(s, 12, 120)))
	case 6:
		return s.numeral()
	case 7:
		return s.joined(s.word, ",", ", ", " ", "-", "@", "")
	case 8:
		return s.soup("a", "b", "A", "B", "1", "0", "-", ".", " ", "_", "\n")
	case 4, 9: // These lie at the ends of the alphabets, or just outside them.
		return s.soup("a", "z", "A", "Z", "@", "[", "`", "{", "_", "é", "É")
	case 10:
		return s.soup("a", " ", "\t", "\n", `"`, "'", `\`, ",", ";", "=", "@", "%", "é", "\xff", "\x01", "<", "&")
	case 11:
		return strings.Repeat(s.word(), Pick(s, 2, 3, 9, 33))
	}
	return s.word()
}

func (s *Source) word() string {
	return Pick(s, "a", "b", "A", "ab", "abab", "", "", "alice", "Bob", "gpu", "true", "FALSE", "Zoé", "x86_64", "10",
		"it's a", "slot1@node07.example.org")
}

func (s *Source) numeral() string {
	switch s.Intn(8) {
	case 4:
		return s.soup("1", "0", "25", ".", "e", "E", "-", "+", "0x", "p", "f", " ", "inf", "nan")
	case 2, 3:
		before, after := Pick(s, " ", "+", "0", "0", "\t", ""), Pick(s, "", "", "", " ", "abc", ",5")
		return before + Pick(s, "4", "10", "17", "2.5") + after
	case 5:
		return Pick(s, "1e3", "1E-2", "0x1F", ".5", "5.", "-0", "INF", "NaN")
	case 6, 7:
		return strconv.FormatFloat(s.real(), 'g', -1, 64)
	}
	return strconv.FormatInt(s.integer(), 10)
}

// listedNumeral is seldom odd, since one bad item spoils a whole list.
func (s *Source) listedNumeral() string {
	if s.OneIn(5) {
		return s.numeral()
	}
	return Pick(s, "1", "2", "0", "9", "9", "10", "10", "100", "-3", "2.5", "2.0", "-0.5")
}

func (s *Source) versionPart() string {
	return Pick(s, "1", "0", "2", "9", "10", "01", "00", "25", "100", "x", "rc1", "RC1")
}

func (s *Source) templatePart() string {
	return Pick(s, "X", `\0`, `\1`, `\1`, `\2`, "", "-", `\`, `\\`, "$1", "&")
}

func (s *Source) options() string {
	letter := func() string { return Pick(s, "i", "i", "m", "s", "x", "f", "g", "g", "I", "") }
	return s.joined(letter, "")
}

func (s *Source) variable() string {
	return Pick(s, "A=", "B=", "A=", "a=", "c=", "$$(x)") + Pick(s, s.word(), s.word(), "1", "x=y", "x y", "'x y'", `"`)
}

func (s *Source) argument() string {
	return Pick(s, "a", "-n", "b", "'x y'", "''", "'it''s'", "a'b c'", `"x y"`, `\`, "A=", "'")
}

func (s *Source) conversion() string {
	const letters = "YmdHMSaAbBcCDeFgGhIjklnpPrRstTuUVwWxXyzZ%Q"
	flags := ""
	if s.OneIn(4) {
		flags = Pick(s, "-", "_", "0", "^", "#", "5", "012", "E", "O")
	}
	return "%" + flags + string(letters[s.Intn(len(letters))])
}

// soup strings up to six of the pieces together.
func (s *Source) soup(pieces ...string) string {
	var b strings.Builder
	for range s.Intn(7) {
		b.WriteString(Pick(s, pieces...))
	}
	return b.String()
}

// some returns from one to four items.
func (s *Source) some(item func() string) []string {
	items := make([]string, Pick(s, 1, 2, 2, 3, 3, 4))
	for i := range items {
		items[i] = item()
	}
	return items
}

// joined puts one of the separators between some items.
func (s *Source) joined(item func() string, separators ...string) string {
	return strings.Join(s.some(item), Pick(s, separators...))
}

// stringList writes items as people do, tidily or not.
func (s *Source) stringList(items []string) string {
	list := strings.Join(items, Pick(s, ",", ",", ",", ", ", ", ", " ", " , ", ",,", ";", "; ", "\t"))
	if s.OneIn(8) {
		return Pick(s, "", " ", ",", " "+list, ","+list, list+" ", list+",", list+"\n")
	}
	return list
}

// itemsOf splits a string at whatever might delimit a string list.
func itemsOf(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune(", ;\t\n", r) })
}
