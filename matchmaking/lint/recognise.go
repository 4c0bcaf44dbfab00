package lint

import (
	"bytes"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/known"
)

var (
	assignedName = regexp.MustCompile(`(?m)^\W*([\w.]+)[ \t]*[+@]?=`)
	configSyntax = regexp.MustCompile(
		`(?im)^[ \t]*(use +\w+ *:|include\b[^=]*:|endif\s*$)|^[^"\n]*[^$"]\$\(\w`)
)

// submitSyntax matches a queue statement, or a command that only a submit file has.
var submitSyntax = regexp.MustCompile(
	`(?im)^[ \t]*(queue([ \t]+[^=\s].*)?\s*$|(executable|universe|request_(cpus|memory|disk|gpus))[ \t]*=)`)

type fileKind uint8

const (
	unknownFile fileKind = iota
	adFile
	configFile
	submitFile
)

// kindByName returns what a file's name says that it is.
func kindByName(name string) fileKind {
	name = strings.ToLower(name)
	switch filepath.Ext(name) {
	case ".ad", ".ads", ".classad", ".classads", ".json", ".jsonl", ".xml", ".gz":
		return adFile
	case ".conf", ".config", ".cfg":
		return configFile
	case ".sub", ".submit":
		return submitFile
	}
	if strings.HasPrefix(filepath.Base(name), "condor_config") || filepath.Base(filepath.Dir(name)) == "config.d" {
		return configFile
	}
	return unknownFile
}

// IsSubmitFile guesses whether a file is for condor_submit, from its name or else
// from head, its first bytes. A megabyte is plenty.
func IsSubmitFile(name string, head []byte) bool {
	kind := kindByName(name)
	return kind == submitFile || kind == unknownFile && submitSyntax.Match(head)
}

// IsConfig is [IsSubmitFile] for a configuration. A file that is neither has ads.
func IsConfig(name string, head []byte) bool {
	if kind := kindByName(name); kind != unknownFile || submitSyntax.Match(head) {
		return kind == configFile
	}
	r := classad.NewReader(bytes.NewReader(head), name)
	ad, err := r.Read()
	if r.Format != classad.Long && (err == nil || r.Format != classad.Bracket) {
		return r.Format == 0
	}
	if err != nil && configSyntax.Match(head) {
		return true
	}
	// NAME = value is both languages, so the names decide.
	votes := 0
	for name := range ad.All() {
		votes += knobLikeness(name.String())
	}
	if err != nil {
		for _, match := range assignedName.FindAllSubmatch(head, 1000) {
			votes += knobLikeness(string(match[1]))
		}
	}
	return votes > 0 || votes == 0 && r.Format == classad.Long
}

func knobLikeness(name string) int {
	const sure = 4
	upper := strings.ToUpper(name)
	isKnob, isAttribute := known.IsKnob(upper), known.Attributes().Has(name)
	switch {
	case isKnob && (!isAttribute || name == upper):
		return sure
	case isAttribute && name != upper:
		return -sure
	case name == upper:
		return 1
	}
	return -1
}
