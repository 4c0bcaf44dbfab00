package submit

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/macro"
	"github.com/classads-go/classads/matchmaking/release"
)

// find is the scope of the submit file's macros.
func (s *submission) find(key string) (*macro.Entry, bool) {
	if e := s.variables[key]; e != nil {
		s.sawVariable = true
		return e, false
	}
	if e := s.reader.Get(key); e != nil {
		s.used[e] = true
		return e, false
	}
	if n := s.number(key); n != nil {
		s.sawVariable = s.sawVariable || n != &s.cluster
		return n.entry(), false
	}
	if text, ok := s.builtIn(key); ok {
		return &macro.Entry{Name: key, Raw: text}, false
	}
	return nil, false
}

// builtIn returns any other macro that condor_submit defines. The configuration's knobs
// are not among them.
func (s *submission) builtIn(key string) (string, bool) {
	switch key {
	case "JOBLISTID":
		return "$(ClusterId)", s.reader.Release.Has(release.JobListID)
	case "JOBID":
		return "$(ClusterId).$(ProcId)", true
	case "NODE":
		return s.universe.node(), true
	case "REQUEST_CPUS":
		return "$(RequestCpus)", true
	case "REQUEST_MEMORY":
		return "$(RequestMemory)", true
	case "ARCH", "OPSYS", "OPSYSANDVER", "OPSYSMAJORVER", "OPSYSVER", "SPOOL", "ISLINUX", "ISWINDOWS":
		return s.hostMacro(key), true
	case "SUBMIT_FILE":
		return s.file.name, true
	case "SUBMIT_TIME":
		return strconv.FormatInt(s.Now.Unix(), 10), true
	case "YEAR", "MONTH", "DAY":
		layout := map[string]string{"YEAR": "2006", "MONTH": "01", "DAY": "02"}[key]
		return s.Now.In(cmp.Or(s.site.env.Zone, time.Local)).Format(layout), true
	}
	return "", false
}

func (s *submission) hostMacro(key string) string {
	if system, ok := strings.CutPrefix(key, "IS"); ok {
		if s.site.knob("OPSYS").is(system) {
			return "1"
		}
		return "0"
	}
	knob, _ := s.site.submit.Lookup(key)
	if len(knob.Missing) > 0 {
		s.reader.Warn(config.NeedsFact, classad.Position{File: s.file.name},
			fmt.Sprintf("$(%s) depends on the submitting host, which is not known", key),
			"set "+knob.Missing[0]+" in the configuration")
	}
	return knob.Value
}

// A number is a macro that tells a job's place, such as $(Process).
type number struct {
	value int64
	macro macro.Entry // with no text until it is asked for
}

func (n *number) set(value int64) { n.value, n.macro.Raw = value, "" }

func (n *number) entry() *macro.Entry {
	if n.macro.Raw == "" {
		n.macro.Raw = strconv.FormatInt(n.value, 10)
	}
	return &n.macro
}

func (s *submission) number(key string) *number {
	switch key {
	case "CLUSTER", "CLUSTERID":
		return &s.cluster
	case "PROCESS", "PROCID":
		return &s.proc
	case "ROW", "ITEMINDEX":
		return &s.row
	case "STEP":
		return &s.step
	}
	return nil
}
