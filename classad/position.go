package classad

import "strconv"

// A Position is a place in a source text. Lines and columns count from 1; 0
// means unknown.
type Position struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

// String returns file:line:column, less whichever parts are unknown.
func (p Position) String() string {
	s := p.File
	for _, n := range [...]int{p.Line, p.Column} {
		if n == 0 {
			break
		}
		if s != "" {
			s += ":"
		}
		s += strconv.Itoa(n)
	}
	return s
}

// A Warning is a doubt about input that was accepted.
type Warning struct {
	Position Position `json:"position"`
	Message  string   `json:"message"`
}

// String returns the position, if known, and the message.
func (w Warning) String() string { return w.Position.prefix() + w.Message }

func (p Position) prefix() string {
	if s := p.String(); s != "" {
		return s + ": "
	}
	return ""
}
