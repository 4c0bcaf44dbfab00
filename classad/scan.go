package classad

import (
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/classads-go/classads/internal/byteset"
)

// The types of token. An operator's type is its [Op], with + and - as infix.
const (
	tokenName lexer.TokenType = iota + 64
	tokenInt
	tokenReal
	tokenString
	tokenTrue
	tokenFalse
	tokenUndefined
	tokenError
	tokenCloseParen
	tokenCloseBracket
	tokenCloseBrace // the last type that can end an operand

	tokenOpenParen
	tokenOpenBracket
	tokenOpenBrace
	tokenDot
	tokenQuestion
	tokenColon
	tokenComma
	tokenSemicolon
	tokenAssign
	tokenInvalid // see scanner.fault
)

func endsOperand(t lexer.TokenType) bool { return tokenName <= t && t <= tokenCloseBrace }

// A scanner cuts a text into tokens. It checks their form, and leaves decoding
// them to literal.go.
type scanner struct {
	text      string
	oldSyntax bool

	start, end int             // of the latest token
	latest     lexer.TokenType // decides whether - is a sign
	fault      *fault          // why the latest token is tokenInvalid
}

// scan moves to the next token and returns its type.
func (s *scanner) scan() lexer.TokenType {
	s.latest = s.scanToken()
	return s.latest
}

func (s *scanner) token() string { return s.text[s.start:s.end] }

// at returns the byte at offset i, or 0 past the end.
func (s *scanner) at(i int) byte {
	if i < len(s.text) {
		return s.text[i]
	}
	return 0
}

func (s *scanner) fail(format string, args ...any) lexer.TokenType {
	s.fault = faultf(s.start, format, args...)
	return tokenInvalid
}

func (s *scanner) scanToken() lexer.TokenType {
	for {
		s.start = skipSpace(s.text, s.end)
		s.end = s.start
		if s.start == len(s.text) {
			return lexer.EOF
		}
		switch c := s.text[s.start]; {
		case isLetter(c):
			s.end = skipWord(s.text, s.start)
			return wordType(s.token())
		case c == '"' || c == '\'':
			return s.scanQuoted(c)
		case isDigit(c), c == '.' && s.startsNumber(s.start), c == '-' && !endsOperand(s.latest) && s.startsNumber(s.start+1):
			return s.scanNumber()
		case c != '/':
			return s.scanSymbol(c)
		}
		length := commentLength(s.text[s.start:])
		switch {
		case length < 0:
			return s.fail(unclosedComment)
		case length == 0:
			return s.take(1, lexer.TokenType(OpDiv))
		}
		s.end += length
	}
}

// commentLength returns the length of the comment that begins text: 0 if there
// is none, and -1 if it does not end.
func commentLength(text string) int {
	switch {
	case strings.HasPrefix(text, "//"):
		line, _, _ := strings.Cut(text, "\n")
		return len(line)
	case strings.HasPrefix(text, "/*"):
		if i := strings.Index(text[2:], "*/"); i >= 0 {
			return i + len("/**/")
		}
		return -1
	}
	return 0
}

func wordType(word string) lexer.TokenType {
	switch n := len(word); {
	case n == 2 && isWord(word, "is"):
		return lexer.TokenType(OpIs)
	case n == 4 && isWord(word, "true"):
		return tokenTrue
	case n == 4 && isWord(word, "isnt"):
		return lexer.TokenType(OpIsnt)
	case n == 5 && isWord(word, "false"):
		return tokenFalse
	case n == 5 && isWord(word, "error"):
		return tokenError
	case n == 9 && isWord(word, "undefined"):
		return tokenUndefined
	}
	return tokenName
}

// isWord reports whether word, of the same length as lower, is lower in any case.
func isWord(word, lower string) bool {
	for i := range len(lower) {
		if word[i]|0x20 != lower[i] {
			return false
		}
	}
	return true
}

func (s *scanner) startsNumber(i int) bool {
	return isDigit(s.at(i)) || s.at(i) == '.' && isDigit(s.at(i+1))
}

func (s *scanner) scanNumber() lexer.TokenType {
	first := s.start
	if s.at(first) == '-' {
		first++
	}
	s.end = first
	s.takeDigits()
	if c := s.at(s.end); c != '.' && c|0x20 != 'e' {
		if s.at(first) == '0' && (s.end > first+1 || c|0x20 == 'x') {
			return s.fail("an integer cannot start with 0: there are no octal or hexadecimal numbers")
		}
		return tokenInt
	}
	if s.at(s.end) == '.' {
		if s.end++; !s.takeDigits() {
			return s.fail("a digit must follow the point in %s", excerpt(s.token()))
		}
	}
	if s.at(s.end)|0x20 == 'e' {
		if s.end++; s.at(s.end) == '+' || s.at(s.end) == '-' {
			s.end++
		}
		if !s.takeDigits() {
			return s.fail("the exponent of %s has no digits", excerpt(s.token()))
		}
	}
	return tokenReal
}

func (s *scanner) takeDigits() bool {
	from, end := s.end, s.end
	for isDigit(s.at(end)) {
		end++
	}
	s.end = end
	return end > from
}

// scanQuoted scans a string or a quoted name. In bracket syntax, neighbours with
// the same quotes are one token.
func (s *scanner) scanQuoted(quote byte) lexer.TokenType {
	for open := s.start; ; {
		if s.end = closingQuote(s.text, open, s.oldSyntax) + 1; s.end == 0 {
			s.start, s.end = open, open
			return s.fail("this string has no closing %c", quote)
		}
		if open = skipSpace(s.text, s.end); s.oldSyntax || s.at(open) != quote {
			break
		}
	}
	if quote == '\'' {
		return tokenName
	}
	return tokenString
}

// closingQuote returns the offset of the quote that matches the one at open, or -1.
func closingQuote(text string, open int, oldSyntax bool) int {
	for i := open; ; {
		next := strings.IndexByte(text[i+1:], text[open])
		if next < 0 {
			return -1
		}
		i += 1 + next
		if text[i-1] != '\\' {
			return i
		}
		if oldSyntax {
			// A backslash escapes a quote unless the quote ends the line.
			if rest := text[i+1:]; rest == "" || rest[0] == '\n' || strings.HasPrefix(rest, "\r\n") {
				return i
			}
		} else if backslashes := i - len(strings.TrimRight(text[:i], `\`)); backslashes%2 == 0 {
			return i
		}
	}
}

func (s *scanner) take(length int, t lexer.TokenType) lexer.TokenType {
	s.end += length
	return t
}

// singleSymbols gives the type of each symbol of one character.
var singleSymbols = [256]lexer.TokenType{
	'(': tokenOpenParen, ')': tokenCloseParen, '[': tokenOpenBracket, ']': tokenCloseBracket,
	'{': tokenOpenBrace, '}': tokenCloseBrace, '.': tokenDot, '?': tokenQuestion, ':': tokenColon,
	',': tokenComma, ';': tokenSemicolon, '=': tokenAssign,
	'+': lexer.TokenType(OpAdd), '-': lexer.TokenType(OpSub), '*': lexer.TokenType(OpMul),
	'%': lexer.TokenType(OpMod), '!': lexer.TokenType(OpNot), '~': lexer.TokenType(OpBitNot),
	'&': lexer.TokenType(OpBitAnd), '|': lexer.TokenType(OpBitOr), '^': lexer.TokenType(OpBitXor),
	'<': lexer.TokenType(OpLt), '>': lexer.TokenType(OpGt),
}

// longOperators lists, by first character, the operators that are longer. One
// that begins another comes after it.
var longOperators = [256][]Op{
	'=': {OpEq, OpIs, OpIsnt}, '!': {OpNe}, '<': {OpLe, OpShl}, '>': {OpGe, OpUshr, OpShr},
	'&': {OpAnd}, '|': {OpOr}, '?': {OpElvis},
}

func (s *scanner) scanSymbol(c byte) lexer.TokenType {
	rest := s.text[s.start:]
	for _, op := range longOperators[c] {
		if symbol := op.String(); strings.HasPrefix(rest, symbol) {
			return s.take(len(symbol), lexer.TokenType(op))
		}
	}
	if t := singleSymbols[c]; t != 0 {
		return s.take(1, t)
	}
	return s.fail("%s", strayCharacter(rest))
}

func isDigit(c byte) bool  { return c-'0' < 10 }
func isLetter(c byte) bool { return (c|0x20)-'a' < 26 || c == '_' }
func isSpace(c byte) bool  { return c == ' ' || c-'\t' <= '\r'-'\t' }

var wordBytes = byteset.Ranges("AZaz09__")

func isPlainWord(s string) bool { return s != "" && isLetter(s[0]) && skipWord(s, 0) == len(s) }

func skipSpace[T string | []byte](text T, i int) int {
	for i < len(text) && isSpace(text[i]) {
		i++
	}
	return i
}

func skipWord[T string | []byte](text T, i int) int {
	for i < len(text) && wordBytes.Has(text[i]) {
		i++
	}
	return i
}
