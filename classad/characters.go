package classad

import (
	"bytes"
	"strings"
)

// This file says where white space, words, strings and comments end. The scanner
// works on strings and a Reader's cursor on bytes, and they must agree.

type characters interface{ string | []byte }

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || c == '_' }
func isSpace(c byte) bool  { return c == ' ' || '\t' <= c && c <= '\r' }

// inWord says which bytes are letters or digits.
var inWord = byteTable(func(c byte) bool { return isLetter(c) || isDigit(c) })

// byteTable answers a question for every byte in advance, for loops over long text.
func byteTable(question func(byte) bool) (answers [256]bool) {
	for c := range answers {
		answers[c] = question(byte(c))
	}
	return answers
}

func isPlainWord(s string) bool { return s != "" && isLetter(s[0]) && skipWord(s, 0) == len(s) }

func skipSpace[T characters](text T, i int) int {
	for i < len(text) && isSpace(text[i]) {
		i++
	}
	return i
}

func skipWord[T characters](text T, i int) int {
	for i < len(text) && inWord[text[i]] {
		i++
	}
	return i
}

func trimSpaceRight(text []byte) []byte {
	for len(text) > 0 && isSpace(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text
}

func hasPrefixAt[T characters](text T, i int, prefix string) bool {
	return len(text)-i >= len(prefix) && string(text[i:i+len(prefix)]) == prefix
}

// findByte returns the offset of the first c at or after from, or else len(text).
func findByte[T characters](text T, from int, c byte) int {
	i := -1
	switch rest := any(text[from:]).(type) {
	case string:
		i = strings.IndexByte(rest, c)
	case []byte:
		i = bytes.IndexByte(rest, c)
	}
	if i < 0 {
		return len(text)
	}
	return from + i
}

// closingQuote returns the offset of the quote that matches the one at open, or -1.
func closingQuote[T characters](text T, open int, oldSyntax bool) int {
	quote := text[open]
	for i := findByte(text, open+1, quote); i < len(text); i = findByte(text, i+1, quote) {
		if text[i-1] != '\\' || !isEscaped(text, i, oldSyntax) {
			return i
		}
	}
	return -1
}

// isEscaped reports whether the backslash before the quote at i escapes it.
func isEscaped[T characters](text T, i int, oldSyntax bool) bool {
	if oldSyntax {
		// It does unless the quote ends the line: see tokenizeStringOld in HTCondor's lexer.cpp.
		return i+1 < len(text) && text[i+1] != '\n' && !hasPrefixAt(text, i+1, "\r\n")
	}
	backslashes := 1
	for text[i-1-backslashes] == '\\' {
		backslashes++
	}
	return backslashes%2 == 1
}

// commentEnd returns the offset after the comment that begins at start, which is
// start if there is none. A /* comment that runs to the end of the text is not closed.
func commentEnd[T characters](text T, start int) (end int, closed bool) {
	switch {
	case hasPrefixAt(text, start, "//"):
		return findByte(text, start, '\n'), true
	case hasPrefixAt(text, start, "/*"):
		for i := findByte(text, start+len("/*"), '*'); i < len(text); i = findByte(text, i+1, '*') {
			if hasPrefixAt(text, i, "*/") {
				return i + len("*/"), true
			}
		}
		return len(text), false
	}
	return start, true
}
