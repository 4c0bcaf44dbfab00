package classad

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Format is a way of keeping ads in a file.
type Format uint8

// The formats of HTCondor's tools. Each comment gives the name by which
// condor_status -long:NAME, [ParseFormat] and [Format.String] know it.
const (
	Long      Format = iota + 1 // long: a line for each attribute, in old syntax
	Bracket                     // new: [ name = expression; ... ]
	JSON                        // json: an array of objects
	JSONLines                   // jsonl: an object on each line
	XML                         // xml
)

var formatNames = []string{"long", "new", "json", "jsonl", "xml"}

// ParseFormat returns the format with the given name.
func ParseFormat(name string) (Format, error) {
	i := slices.Index(formatNames, strings.ToLower(name))
	if i < 0 {
		return 0, fmt.Errorf("unknown format %q: choose one of %s", name, strings.Join(formatNames, ", "))
	}
	return Long + Format(i), nil
}

// String returns the format's name.
func (f Format) String() string {
	if !f.valid() {
		return "Format(" + strconv.Itoa(int(f)) + ")"
	}
	return formatNames[f-Long]
}

func (f Format) valid() bool { return Long <= f && f <= XML }

// recognise tells the format from the first characters that are not filler.
func recognise(c *cursor) Format {
	for afterEmpty := false; ; afterEmpty = true {
		switch first := c.nextMark(); first {
		case '<':
			return XML
		case '{':
			if c.nextMark() == '[' {
				return Bracket
			}
			return JSONLines
		case '[':
			if second := c.nextMark(); second == '{' {
				return JSON
			} else if second != ']' {
				return Bracket
			}
			// [] is an empty array or an empty ad: what follows decides.
		default:
			if afterEmpty {
				return JSON
			}
			return Long
		}
	}
}
