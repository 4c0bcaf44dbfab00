// Package submit makes the job ads that condor_submit would queue, from a short
// description, so that a policy can be tried without a dump of a real queue.
//
// [ParseJob] reads a description and [Queue] gives its ads, with the default
// requests and the clauses that condor_submit adds to Requirements. The ads
// hold what matchmaking looks at, and nothing about programs or files.
package submit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/config"
)

// MaxJobs is the most jobs that one call of [Queue] makes.
const MaxJobs = 1_000_000

// defaultDomain stands in for the submitting host's name.
const defaultDomain = "example"

// Queue returns the ads of idle vanilla jobs, submitted at the given time. Each
// Job is a cluster, and clusters are numbered from 1.
//
// From cfg come JOB_DEFAULT_REQUEST*, APPEND_REQUIREMENTS, DEFAULT_RANK,
// APPEND_RANK, SUBMIT_ATTRS and the domains. Where it has no facts, the
// submitting host is an X86_64 LINUX machine named "example".
func Queue(cfg *config.Config, now time.Time, jobs ...Job) ([]*classad.Ad, error) {
	s, err := newSubmitter(cfg, now)
	if err != nil {
		return nil, err
	}
	var ads []*classad.Ad
	procID := classad.NewName("ProcId")
	for i, job := range jobs {
		count := cmp.Or(job.Count, 1)
		if count < 0 || count > MaxJobs-len(ads) {
			return nil, fmt.Errorf("%w: a queue holds from 0 to %d jobs", classad.ErrLimit, MaxJobs)
		}
		cluster, err := s.cluster(job, i+1)
		if err != nil {
			return nil, err
		}
		for proc := range count {
			ads = append(ads, cluster.With(classad.Attr{Name: procID, Expr: classad.Int(int64(proc)).Expr()}))
		}
	}
	return ads, nil
}

// A submitter is condor_submit, having read its configuration.
type submitter struct {
	config *config.Config
	common []classad.Attr
	err    error // the first from config

	domain, arch, opSys string
	appendRequirements  []classad.Expr // none or one, as are the next two
	defaultRank         []classad.Expr
	appendRank          []classad.Expr
}

func newSubmitter(cfg *config.Config, now time.Time) (*submitter, error) {
	facts := config.Facts{"FULL_HOSTNAME": defaultDomain, "HOSTNAME": defaultDomain, "ARCH": "X86_64", "OPSYS": "LINUX"}
	for name := range facts {
		if knob, _ := cfg.Lookup(name); knob.Defined() {
			delete(facts, name)
		}
	}
	s := &submitter{config: cfg.For("SUBMIT").WithFacts(facts)}
	s.domain, s.arch, s.opSys = s.text("UID_DOMAIN"), s.text("ARCH"), s.text("OPSYS")
	s.appendRequirements = s.expr("APPEND_REQ_VANILLA", "APPEND_REQUIREMENTS")
	s.defaultRank = s.expr("DEFAULT_RANK_VANILLA", "DEFAULT_RANK")
	s.appendRank = s.expr("APPEND_RANK_VANILLA", "APPEND_RANK")
	const vanilla, idle = 5, 1
	s.common = []classad.Attr{
		classad.NewAttr("MyType", classad.String("Job")),
		classad.NewAttr("TargetType", classad.String("Machine")),
		classad.NewAttr("JobUniverse", classad.Int(vanilla)),
		classad.NewAttr("JobStatus", classad.Int(idle)),
		classad.NewAttr("JobPrio", classad.Int(0)),
		classad.NewAttr("QDate", classad.Int(now.Unix())),
		classad.NewAttr("EnteredCurrentStatus", classad.Int(now.Unix())),
		classad.NewAttr("NumJobStarts", classad.Int(0)),
		classad.NewAttr("FileSystemDomain", classad.String(s.text("FILESYSTEM_DOMAIN"))),
		// As for a tiny program with no input. The default requests use these.
		classad.NewAttr("ImageSize", classad.Int(1)),
		classad.NewAttr("DiskUsage", classad.Int(1)),
		classad.NewAttr("TransferInputSizeMB", classad.Int(0)),
	}
	for _, name := range [...]string{"RequestCpus", "RequestMemory", "RequestDisk"} {
		s.configure(name, "JOB_DEFAULT_"+name)
	}
	names, err := s.config.List("SUBMIT_ATTRS")
	for _, name := range names {
		name = strings.TrimPrefix(name, "+")
		s.configure(name, name)
	}
	return s, cmp.Or(s.err, err)
}

func (s *submitter) text(name string) string {
	knob, err := s.config.Lookup(name)
	s.err = cmp.Or(s.err, err)
	return strings.TrimSpace(knob.Value)
}

// expr returns the first of the knobs that is defined, if any is.
func (s *submitter) expr(names ...string) []classad.Expr {
	for _, name := range names {
		x, defined, err := s.config.Expr(name)
		if s.err = cmp.Or(s.err, err); defined {
			return []classad.Expr{x}
		}
	}
	return nil
}

func (s *submitter) configure(name, knob string) {
	for _, x := range s.expr(knob) {
		s.common = append(s.common, classad.Attr{Name: classad.NewName(name), Expr: x})
	}
}

func (s *submitter) cluster(job Job, id int) (*classad.Ad, error) {
	owner := cmp.Or(job.Owner, "user")
	if strings.ContainsAny(owner+job.Group, "@ \t\n") {
		return nil, fmt.Errorf("an owner or a group cannot hold a space or @: %q", strings.TrimSpace(owner+" "+job.Group))
	}
	attrs := append(slices.Clip(s.common),
		classad.NewAttr("ClusterId", classad.Int(int64(id))),
		classad.NewAttr("Owner", classad.String(owner)),
		classad.NewAttr("User", classad.String(owner+"@"+s.domain)),
	)
	if job.Group != "" {
		attrs = append(attrs,
			classad.NewAttr("AcctGroup", classad.String(job.Group)),
			classad.NewAttr("AcctGroupUser", classad.String(owner)),
			classad.NewAttr("AccountingGroup", classad.String(job.Group+"."+owner)),
		)
	}
	for name, x := range job.Attrs.All() {
		attrs = append(attrs, classad.Attr{Name: name, Expr: x})
	}
	ad := classad.NewAd(attrs...)
	requirements, err := s.requirements(ad)
	return classad.NewAd(append(attrs,
		classad.Attr{Name: classad.NewName("Requirements"), Expr: requirements},
		classad.Attr{Name: classad.NewName("Rank"), Expr: s.rank(ad)},
	)...), err
}

func (s *submitter) rank(job *classad.Ad) classad.Expr {
	terms := s.defaultRank
	if own, ok := job.Lookup("Rank"); ok {
		terms = []classad.Expr{own}
	}
	switch terms = slices.Concat(terms, s.appendRank); len(terms) {
	case 0:
		return classad.Real(0).Expr()
	case 1:
		return terms[0]
	}
	return join(classad.OpAdd, terms)
}
