package operand

import (
	"regexp"
	"strconv"
	"strings"
)

// nearText returns the text, or what a careless comparison would take for it.
func (s *Source) nearText(text string) string {
	at := s.Intn(len(text) + 1)
	switch s.Intn(16) {
	case 4, 5, 6, 7:
		return s.otherCase(text)
	case 8:
		return text[:max(len(text)-1, 0)]
	case 9:
		return Pick(s, text[:at], text[at:])
	case 10:
		return text + Pick(s, "a", "0", ".0", text)
	case 11:
		return Pick(s, "a", "0", "_") + text
	case 12:
		return Pick(s, text+" ", " "+text, text+"\n")
	case 13, 14:
		return s.otherByte(text, Pick(s, len(text)-1, at))
	case 15:
		return s.otherNumeral(text)
	}
	return text
}

// otherCase changes the case of all the letters or of one, beyond ASCII too.
func (s *Source) otherCase(text string) string {
	if s.OneIn(3) {
		at := s.Intn(len(text) + 1)
		if i := strings.IndexFunc(text[at:], isLetter); i >= 0 {
			return withByte(text, at+i, text[at+i]^caseBit)
		}
	}
	if upper := strings.ToUpper(text); upper != text {
		return upper
	}
	return strings.ToLower(text)
}

const caseBit = 'a' - 'A'

func isLetter(r rune) bool { return 'a' <= r|caseBit && r|caseBit <= 'z' }

// otherByte moves a byte to its neighbour, or to its other case were it a letter,
// or to the byte that sorts between the two cases.
func (s *Source) otherByte(text string, at int) string {
	if at < 0 || at >= len(text) {
		return text
	}
	b := text[at]
	return withByte(text, at, max(1, Pick(s, b+1, b-1, b^caseBit, (b+1)^caseBit, '_')))
}

func withByte(text string, at int, b byte) string { return text[:at] + string([]byte{b}) + text[at+1:] }

var digits = regexp.MustCompile(`[0-9]{1,18}`)

// otherNumeral changes one of the numbers in text, as in a version or an address.
func (s *Source) otherNumeral(text string) string {
	runs := digits.FindAllStringIndex(text, -1)
	if runs == nil {
		return text + "1"
	}
	run := Pick(s, runs...)
	n, _ := strconv.ParseInt(text[run[0]:run[1]], 10, 64)
	other := strconv.FormatInt(Pick(s, n+1, max(n-1, 0), n+1, n*10, n/2, 9, 10), 10)
	if s.OneIn(8) {
		other = "0" + text[run[0]:run[1]]
	}
	return text[:run[0]] + other + text[run[1]:]
}
