package classad

import (
	"fmt"
	"strconv"
	"strings"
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

// in places the fault in text, which begins at start.
func (f *fault) in(text string, start Position) *SyntaxError {
	return &SyntaxError{Position: start.after(text[:min(f.offset, len(text))]), Message: f.message, cause: f.cause}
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

// excerpt quotes the start of a piece of input for a message.
func excerpt(text string) string {
	const maxBytes = 40
	if len(text) > maxBytes {
		text = strings.ToValidUTF8(text[:maxBytes], "") + "..."
	}
	if strings.Contains(text, `"`) && strconv.CanBackquote(text) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}
