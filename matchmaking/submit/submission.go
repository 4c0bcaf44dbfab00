package submit

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/suggest"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/internal/macro"
)

// A submission is one run of condor_submit.
type submission struct {
	*queue
	job    Job
	owner  owner
	file   *File
	reader *macro.Reader
	exprs  macro.Exprs

	// What the macros of the job at hand stand for.
	cluster, proc, row, step number
	variables                map[string]*macro.Entry // those of the queue statement, by key
	sawVariable              bool                    // whether any of them has been asked for

	clusterAd  *classad.Ad // the first job of the latest cluster
	universe   universe
	executable string // as written, when that cluster began
	statements int
	inForce    int   // how many definitions came before the latest queue statement
	count      int64 // of the jobs so far

	used   map[*macro.Entry]bool
	values map[*macro.Entry]string // as first taken for a command
	sizes  *sizes

	spellings map[string]spelling
}

func newSubmission(q *queue, job Job, o owner) *submission {
	s := &submission{
		queue: q, job: job, owner: o, file: job.File,
		spellings: make(map[string]spelling),
		used:      make(map[*macro.Entry]bool),
		values:    make(map[*macro.Entry]string),
	}
	if s.file == nil || s.file.files == nil {
		s.file = &File{directory: "/", files: macro.NoFiles()}
	}
	s.sizes = newSizes(s.file.files)
	s.reader = &macro.Reader{
		Settings:  macro.DefaultSettings(q.site.env, q.site.submit.Release()),
		Files:     s.file.files,
		Scope:     s.find,
		Templates: q.site.templates,
		Statement: s.statement,
	}
	s.reader.LookupEnv = s.file.lookupEnv
	return s
}

func (s *submission) run() error {
	err := s.read()
	s.listCommands(err == nil)
	for _, w := range s.reader.List {
		s.warnings.Add(w)
	}
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal
	}
	return cmp.Or(s.ctx.Err(), err)
}

func (s *submission) read() error {
	defined := maps.Clone(s.job.Commands)
	if defined == nil {
		defined = make(map[string]string)
	}
	if s.job.Group != "" {
		defined["accounting_group"] = strings.ReplaceAll(s.job.Group, "$", "$(DOLLAR)")
	}
	for _, name := range slices.Sorted(maps.Keys(defined)) {
		if err := s.reader.Define(name, macro.Definition{Text: defined[name]}); err != nil {
			return err
		}
	}
	start := classad.Position{}
	if s.job.File != nil {
		start = classad.Position{File: s.file.name, Line: 1}
	}
	if err := s.reader.ReadText(s.file.name, s.file.text); err != nil {
		return macro.At(start, err)
	}
	if s.statements > 0 {
		return nil
	}
	if s.job.File != nil {
		s.reader.Warn(config.Remark, classad.Position{File: s.file.name},
			"the file has no queue statement, so one job is queued", "")
	}
	return macro.At(start, s.enqueue(&queueStatement{count: int64(cmp.Or(s.job.Count, 1)), position: start}))
}

// statement is given each line that is no definition.
func (s *submission) statement(line string, position classad.Position, rest *macro.Scanner) error {
	word, arguments := macro.CutWord(line)
	switch macro.Key(word) {
	case "QUEUE", "ITERATE":
	case "JOB", "NODE", "PARENT", "SUBDAG", "SPLICE", "VARS":
		return macro.Fixable(fmt.Errorf("%s is a line of a DAG", macro.Quote(line)), "give the submit file of one node")
	default:
		return macro.StrayLine(line, "is neither NAME = value nor a queue statement")
	}
	s.statements++
	s.variables, s.inForce = nil, s.reader.Count()
	st, err := s.readQueue(arguments, position, rest)
	if err != nil {
		return err
	}
	return s.enqueue(st)
}

// enqueue makes the jobs of one queue statement.
func (s *submission) enqueue(st *queueStatement) error {
	rows := st.rows()
	total := int64(len(rows)) * min(st.count, MaxJobs+1)
	if err := s.reserve(total); err != nil || total == 0 {
		return err
	}
	if err := cmp.Or(s.startCluster(), s.checkCount(total, st.position)); err != nil {
		return err
	}
	variables := s.declare(st)
	b := newBuilder(s, st.position)
	for _, row := range rows {
		s.row.set(int64(row))
		st.assign(variables, row)
		s.checkFilled(st, variables, row)
		for step := range st.count {
			s.step.set(step)
			job, err := b.build()
			if err != nil {
				return st.blame(err, row)
			}
			if err := s.add(job, st.position); err != nil {
				return err
			}
			s.proc.set(s.proc.value + 1)
		}
	}
	return nil
}

// checkFilled warns of an item with too few columns, as when a file has the wrong
// separator.
func (s *submission) checkFilled(st *queueStatement, variables []*macro.Entry, row int) {
	if n := len(variables); n > 1 && variables[n-1].Raw == "" && !st.warnedOfShortItem {
		st.warnedOfShortItem = true
		s.reader.Warn(config.Remark, st.position,
			fmt.Sprintf("the item %s leaves %s empty", macro.Quote(st.items[row]), variables[n-1].Name), "")
	}
}

// blame adds to a fault in a command which item it showed with.
func (st *queueStatement) blame(err error, row int) error {
	fault, ok := errors.AsType[*config.Error](err)
	if !ok || len(st.items) == 0 {
		return err
	}
	cause := fmt.Errorf("for the item %s, %w", macro.Quote(st.items[row]), fault.Err)
	return &config.Error{Position: fault.Position, Err: cause, Fix: fault.Fix}
}

func (s *submission) declare(st *queueStatement) []*macro.Entry {
	s.variables = make(map[string]*macro.Entry)
	var entries []*macro.Entry
	for _, name := range st.variables {
		e := &macro.Entry{Name: name, Written: macro.Definition{Position: st.position}}
		s.variables[macro.Key(name)] = e
		entries = append(entries, e)
	}
	return entries
}

// startCluster begins a cluster, unless the executable is written as before.
func (s *submission) startCluster() error {
	var executable string
	if e := cmp.Or(s.reader.Get("EXECUTABLE"), s.reader.Get("CMD")); e != nil {
		executable = e.Raw
	}
	if s.clusterAd != nil && executable == s.executable {
		return nil
	}
	id, err := s.newCluster()
	s.executable = executable
	s.cluster.set(id)
	s.proc.set(0)
	return err
}

// checkCount applies MAX_JOBS_PER_SUBMISSION to a submit file. Only a limit that
// the configuration sets refuses, since with none the schedd is not known.
func (s *submission) checkCount(added int64, position classad.Position) error {
	s.count += added
	if s.job.File == nil {
		return nil
	}
	for _, key := range []string{"MAX_MATERIALIZE", "MAX_IDLE", "MATERIALIZE_MAX_IDLE"} {
		if e := s.reader.Get(key); e != nil && e.Raw != "" {
			s.reader.Warn(config.Remark, e.Written.Position,
				"with "+e.Name+" a schedd adds these jobs to its queue a few at a time, and here all are in it", "")
			return nil
		}
	}
	knob, err := s.site.schedd.Lookup("MAX_JOBS_PER_SUBMISSION")
	if err != nil || !knob.Defined() {
		return err
	}
	limit, err := knob.Number()
	if err != nil || float64(s.count) <= limit {
		return err
	}
	const fix = "submit fewer at once, or set max_idle"
	if knob.Set {
		why := fmt.Errorf("the schedd refuses %d jobs at once, as %s is %s (%v)",
			s.count, knob.Name, knob.Value, knob.Position)
		return s.refuse(macro.At(position, macro.Fixable(why, fix)))
	}
	s.reader.Warn(config.Remark, position, fmt.Sprintf("a schedd with the default %s refuses more than %s jobs at once",
		knob.Name, knob.Value), fix)
	return nil
}

// listCommands adds the file's definitions to the result. If all of the file was
// read, it warns of those that nothing used.
func (s *submission) listCommands(whole bool) {
	first := len(s.result.Commands)
	for key, latest := range s.reader.All() {
		// DAGMan defines the last four in every node's file.
		used := isCommand(key) || strings.HasPrefix(key, "MY.") ||
			slices.Contains([]string{"DAG_STATUS", "FAILED_COUNT", "JOB", "RETRY"}, key)
		for e := latest; e != nil; e = e.Previous {
			used = used || s.used[e]
		}
		for e := latest; e.IsWritten(); e = e.Previous {
			s.result.Commands = append(s.result.Commands, Command{
				Position: e.Written.Position, Name: e.Name, Text: e.Written.Text, Value: s.values[e], Used: used,
			})
		}
		switch {
		case !whole || !latest.IsWritten() || latest.Written.Template != "":
		case s.statements > 0 && latest.Serial >= s.inForce:
			s.warnOf(latest, latest.Name+" comes after the last queue statement, so no job gets it",
				"move it above that")
		case !used && s.count > 0:
			s.warnOfUnused(latest)
		}
	}
	slices.SortStableFunc(s.result.Commands[first:], func(a, b Command) int {
		return cmp.Or(cmp.Compare(a.Position.File, b.Position.File), cmp.Compare(a.Position.Line, b.Position.Line))
	})
}

func (s *submission) warnOfUnused(e *macro.Entry) {
	if s.reader.IsFull(config.Ignored) {
		return
	}
	fix := "to give the job an attribute, write +" + e.Name
	if meant, ok := suggest.Nearest(e.Name, Commands()); ok {
		fix = "did you mean " + meant + "?"
	}
	s.warnOf(e, e.Name+" is no command, and nothing refers to it", fix)
}

func (s *submission) warnOf(e *macro.Entry, cause, fix string) {
	w := macro.NewWarning(config.Ignored, e.Written.Position, cause, fix)
	w.Knob = e.Name
	s.reader.Add(w)
}
