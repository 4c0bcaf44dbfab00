package classad

import (
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/classads-go/classads/internal/ascii"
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
		c := s.text[s.start]
		switch {
		case isLetter(c):
			s.end = skipWord(s.text, s.start)
			return wordType(s.token())
		case c == '"' || c == '\'':
			return s.scanQuoted(c)
		case isDigit(c), c == '.' && s.startsNumber(s.start):
			return s.scanNumber()
		case c == '-' && !endsOperand(s.latest) && s.startsNumber(s.start+1):
			return s.scanNumber()
		case c != '/':
			return s.scanSymbol(c)
		}
		end, closed := commentEnd(s.text, s.start)
		switch {
		case end == s.start:
			return s.take(1, lexer.TokenType(OpDiv))
		case !closed:
			return s.fail(unclosedComment)
		}
		s.end = end
	}
}

// reservedWords are listed by their length.
var reservedWords = [...][]struct {
	word string
	kind lexer.TokenType
}{
	2: {{"is", lexer.TokenType(OpIs)}},
	4: {{"true", tokenTrue}, {"isnt", lexer.TokenType(OpIsnt)}},
	5: {{"false", tokenFalse}, {"error", tokenError}},
	9: {{"undefined", tokenUndefined}},
}

func wordType(word string) lexer.TokenType {
	if len(word) < len(reservedWords) {
		for _, reserved := range reservedWords[len(word)] {
			if ascii.EqualFold(word, reserved.word) {
				return reserved.kind
			}
		}
	}
	return tokenName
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
	if c := ascii.Lower(s.at(s.end)); c != '.' && c != 'e' {
		if s.at(first) == '0' && (s.end > first+1 || c == 'x') {
			return s.fail("an integer cannot start with 0: there are no octal or hexadecimal numbers")
		}
		return tokenInt
	}
	if s.at(s.end) == '.' {
		s.end++
		if !s.takeDigits() {
			return s.fail("a digit must follow the point in %s", excerpt(s.token()))
		}
	}
	if ascii.Lower(s.at(s.end)) == 'e' {
		s.end++
		if s.at(s.end) == '+' || s.at(s.end) == '-' {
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
		closing := closingQuote(s.text, open, s.oldSyntax)
		if closing < 0 {
			s.start, s.end = open, open
			return s.fail("this string has no closing %c", quote)
		}
		s.end = closing + 1
		open = skipSpace(s.text, s.end)
		if s.oldSyntax || s.at(open) != quote {
			break
		}
	}
	if quote == '\'' {
		return tokenName
	}
	return tokenString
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
	rest, second := s.text[s.start:], s.at(s.start+1)
	for _, op := range longOperators[c] {
		symbol := opSymbols[op]
		if symbol[1] == second && (len(symbol) == 2 || symbol[2] == s.at(s.start+2)) {
			return s.take(len(symbol), lexer.TokenType(op))
		}
	}
	if t := singleSymbols[c]; t != 0 {
		return s.take(1, t)
	}
	return s.fail("%s", strayCharacter(rest))
}
