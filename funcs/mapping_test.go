package funcs_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
	"github.com/classads-go/classads/funcs"
)

func ExampleUserMapOf() {
	var teams []funcs.Mapping
	for line := range strings.Lines("* ann optics\n* /^lab([0-9]+)$/ bench\\1\n") {
		m, err := funcs.ParseMapping(line)
		if err != nil {
			fmt.Println(err)
		}
		teams = append(teams, m)
	}
	env := eval.Env{Funcs: funcs.Standard().With(funcs.UserMapOf(map[string][]funcs.Mapping{"Teams": teams}))}
	fmt.Println(env.Eval(classad.MustParseExpr(`userMap("Teams", "lab7")`), nil, nil))
	// Output: "bench7" <nil>
}

func TestUserMapFollowsTheLines(t *testing.T) {
	table := func(parse func(string) (funcs.Mapping, error), text string) (lines []funcs.Mapping) {
		for line := range strings.Lines(text) {
			m, err := parse(line)
			if err != nil {
				t.Fatal(line, err)
			}
			lines = append(lines, m)
		}
		return lines
	}
	userMap := funcs.UserMapOf(map[string][]funcs.Mapping{
		"Teams": table(funcs.ParseMapping, `
			# The first line that matches wins.
			* lab1 first ignored`+"\r"+`
			* lab1 second
			* /^LAB(\d+)(x)?$/i "bench\1, spare\2"
			* lab2 hidden
			* "Ann \"B\" Lee" \0
			* /^(a+)\/?/U \1
			SSL bo secure`),
		"Paths": table(funcs.ParsePrefixMapping, "* /data short\n* /data/big long:\\0"),
	})
	check(t, eval.Env{Funcs: funcs.Standard().With(userMap)}, [][2]string{
		{`userMap("teams", "lab1")`, `"first"`},
		{`userMap("Teams", "lab2")`, `"bench2, spare\\2"`},
		{`userMap("Teams", "Lab3x", "SPAREX")`, `"sparex"`},
		{`userMap("Teams", "Ann \"B\" Lee")`, `"Ann \"B\" Lee"`},
		{`userMap("Teams", "aaa/")`, `"a"`},
		{`userMap("Teams", "bo")`, `undefined`},
		{`userMap("Teams.ssl", "bo")`, `"secure"`},
		{`userMap("Teams", "")`, `undefined`},
		{`userMap("Paths", "/data/bigger")`, `"long:/data/big"`},
		{`userMap("Paths", "/data/x")`, `"short"`},
		{`userMap("Paths", "/dat", "a", "none")`, `"none"`},
	})
}

func TestBadMappingsAreRefused(t *testing.T) {
	for _, line := range []string{"ann optics", "* /(/ x", `* "" x`, "* /ann optics", "@include more"} {
		if _, err := funcs.ParseMapping(line); err == nil {
			t.Errorf("%q was accepted", line)
		}
	}
}
