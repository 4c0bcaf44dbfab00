package classad

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A SyntaxError says where and why a text was refused.
type SyntaxError struct {
	Position Position
	Message  string

	cause error
}

// Error returns the position and the message.
func (e *SyntaxError) Error() string { return e.Position.prefix() + e.Message }

// Unwrap returns [ErrLimit] if the text was refused for its size.
func (e *SyntaxError) Unwrap() error { return e.cause }

// A fault is a syntax error that knows only its byte offset. Lines and columns
// are counted once it is certain to be reported.
type fault struct {
	offset  int
	message string
	cause   error
}

func faultf(offset int, format string, args ...any) *fault {
	return &fault{offset: offset, message: fmt.Sprintf(format, args...)}
}

func (f *fault) at(position Position) *SyntaxError {
	return &SyntaxError{Position: position, Message: f.message, cause: f.cause}
}

// after returns the position that is reached from p by reading text.
func (p Position) after(text string) Position {
	if last := strings.LastIndexByte(text, '\n'); last >= 0 {
		p.Line += strings.Count(text, "\n")
		p.Column, text = 1, text[last+1:]
	}
	p.Column += utf8.RuneCountInString(text)
	return p
}

const maxExcerptBytes = 40

// excerpt quotes the start of a piece of input for a message.
func excerpt(text string) string {
	if len(text) > maxExcerptBytes {
		text = strings.ToValidUTF8(text[:maxExcerptBytes], "") + "..."
	}
	if strings.Contains(text, `"`) && strconv.CanBackquote(text) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}

// Messages that more than one scanner gives.
const (
	unclosedComment = "this comment has no closing */"
	emptyName       = "an attribute's name cannot be empty"
	loneReturn      = "lines end in a carriage return alone: save the file with Unix or Windows line ends"
)

// mismatch says that rest does not begin with what is wanted.
func mismatch(wanted, rest string) string {
	switch {
	case rest == "":
		return "expected " + wanted + ", but reached the end of the text"
	case isSpace(rest[0]):
		return "expected " + wanted + ", but reached the end of the line"
	case rest[0] < ' ' || rest[0] > '~':
		return strayCharacter(rest)
	}
	line, _, _ := strings.Cut(rest, "\n")
	return "expected " + wanted + ", found " + excerpt(strings.TrimSpace(line))
}

// strayCharacter explains why text cannot begin with its first character.
func strayCharacter(text string) string {
	r, size := utf8.DecodeRuneInString(text)
	unexpected := "unexpected character " + excerpt(text[:size])
	switch {
	case r == 0:
		return unexpected + ": this is binary data, or UTF-16 with no byte-order mark"
	case unicode.In(r, unicode.Pi, unicode.Pf) || r == '„':
		return unexpected + `: strings take straight quotes (")`
	case unicode.Is(unicode.Zs, r):
		return unexpected + ": use an ordinary space"
	case unicode.Is(unicode.Pd, r) || r == '−':
		return unexpected + ": use an ordinary minus sign (-)"
	case strings.HasPrefix(text, "$("):
		return unexpected + ": $(...) is a configuration macro, which must be expanded first"
	}
	return unexpected
}
