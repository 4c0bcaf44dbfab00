package fuzz

import (
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval/oracle"
)

// A Case is an [oracle.Request] as trees rather than text.
type Case struct {
	Op   oracle.Op
	Expr classad.Expr
	// My and Target may be nil. With no Target there is no pairing.
	My, Target *classad.Ad
}

// Request returns the case as text.
func (c Case) Request() oracle.Request {
	request := oracle.Request{Op: c.Op}
	if c.Op != oracle.Match {
		request.Expr = c.Expr.String()
	}
	if c.My != nil {
		request.My = c.My.String()
	}
	if c.Target != nil {
		request.Target = c.Target.String()
	}
	return request
}

// String returns the case on one line, for people.
func (c Case) String() string {
	request := c.Request()
	s := request.Expr
	if c.Op != "" && c.Op != oracle.Eval {
		s = strings.TrimSpace(string(c.Op) + " " + s)
	}
	if c.My != nil {
		s += " with MY " + request.My
	}
	if c.Target != nil {
		s += " with TARGET " + request.Target
	}
	return s
}
