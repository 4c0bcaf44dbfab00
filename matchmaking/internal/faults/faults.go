// Package faults words HTCondor's faults and their cures, once, for every package
// that predicts, finds or explains one. It decides nothing about when a fault shows.
package faults

import (
	"slices"
	"strings"

	"github.com/classads-go/classads/internal/words"
)

// A Kind is one of HTCondor's faults.
type Kind uint8

// The kinds of fault. A comment says what the Subject of such a [Fault] is.
const (
	// These let jobs start past a bound.

	UncountedLeftovers Kind = iota + 1
	UntestedCache
	UnseenLimit
	LastMatch

	// These start jobs slowly, or in the wrong place.

	LimitForgoesLeftovers
	OneMatchPerSlot
	UnorderedCache
	UnrankedLeftovers

	// These waste matches.

	RankOfJob
	UnguardedUsage // the attribute
	UncountedNewSlot
	StartOnNewSlot
	StaleSlot
	FractionalConsumption // the resource
	RoundedTwice          // the resource, or "" for all three
	RoundedPastSlot       // the resource
	PromisedLeftovers
	LeftoversRace
	SharedRoom
	UncomparedLimit
	MissingSubstitution
	OtherAds
	SpareMatch
)

// A Setting is a line of configuration.
type Setting string

// The settings that cures are made of.
const (
	NoLeftovers Setting = "CLAIM_PARTITIONABLE_LEFTOVERS = False"
	NoCache     Setting = "NEGOTIATOR_MATCHLIST_CACHING = False"
	Consumption Setting = "CONSUMPTION_POLICY = True"
	OneClaim    Setting = "NUM_CLAIMS = 1"
	NoRank      Setting = "RANK = 0"
)

// Knob returns the name of the knob that is set.
func (s Setting) Knob() string {
	knob, _, _ := strings.Cut(string(s), " = ")
	return knob
}

// Value returns what the knob is set to.
func (s Setting) Value() string {
	_, value, _ := strings.Cut(string(s), " = ")
	return value
}

// CountedSlots is what START must read in place of TotalSlots, to cure [UncountedNewSlot].
const CountedSlots = "(TotalSlots + (PartitionableSlot =?= true))"

// A wording is a fault's row in the table. In its text, {} stands for the subject,
// and {KNOB} for the subject in capitals.
type wording struct {
	cause    string
	rewrite  string
	caveat   string
	settings []Setting
}

var wordings = [...]wording{
	UncountedLeftovers: {
		cause:    "the schedd puts jobs on a slot's leftovers without asking the negotiator, which keeps the count",
		settings: []Setting{NoLeftovers},
	},
	UntestedCache: {
		cause:    "the negotiator goes on with its cached candidates without testing Requirements again",
		settings: []Setting{NoCache},
	},
	UnseenLimit: {
		cause:    "the job's ConcurrencyLimits is an expression, which the schedd takes for no limit at all",
		settings: []Setting{NoLeftovers},
	},
	LastMatch: {cause: "the negotiator lets a last match cross the line, and no knob stops that"},

	LimitForgoesLeftovers: {
		cause: "jobs with a concurrency limit cannot use a slot's leftovers, " +
			"so each slot starts one of them a cycle",
		caveat:   "under a consumption policy the negotiator splits slots itself, and the schedd must leave that to it",
		settings: []Setting{Consumption, NoLeftovers},
	},
	OneMatchPerSlot: {
		cause:    "with leftovers off and no consumption policy, each slot starts one job a cycle",
		caveat:   "under a consumption policy the negotiator splits slots itself, and the schedd must leave that to it",
		settings: []Setting{Consumption, NoLeftovers},
	},
	UnorderedCache: {
		cause:    "the negotiator's cached list of candidates loses its order after each match",
		settings: []Setting{NoCache},
	},
	UnrankedLeftovers: {
		cause:    "the schedd fills a slot's leftovers whatever the ranks say",
		settings: []Setting{NoLeftovers},
	},

	RankOfJob: {
		cause:    "a startd with no RANK ranks a claim by the job's own Rank, which the negotiator does not expect",
		settings: []Setting{NoRank},
	},
	UnguardedUsage: {
		cause:   "only the negotiator knows {}",
		rewrite: "write (isUndefined({}) || ...) around the clause that reads it",
	},
	UncountedNewSlot: {
		cause:   "the new dynamic slot counts itself in TotalSlots, and its parent does not count it",
		rewrite: "in START, write " + CountedSlots + " in place of TotalSlots",
	},
	StartOnNewSlot: {
		cause:   "START is tested again on the new dynamic slot, which has the job's size",
		rewrite: "in START, write (DynamicSlot =?= true || ...) around this clause",
	},
	StaleSlot: {
		cause:    "within a cycle a consumption policy matches on a slot ad that has gone stale",
		caveat:   "one claim a cycle stops that, but fills machines slowly",
		settings: []Setting{OneClaim},
	},
	FractionalConsumption: {
		cause:   "the negotiator counts fractions of {}, and the startd does not",
		rewrite: "write ceiling(...) around CONSUMPTION_{KNOB}",
	},
	RoundedTwice: {
		cause: "the startd rounds requests up before it applies the consumption policy, " +
			"and so gives out more than the negotiator counted",
	},
	RoundedPastSlot: {
		cause:   "the startd rounds the request for {} up, and the negotiator matches it as submitted",
		rewrite: "make MODIFY_REQUEST_EXPR_REQUEST{KNOB} round no further than START and the machines allow",
	},
	PromisedLeftovers: {
		cause:    "the schedd claims leftovers that the negotiator has promised to other jobs",
		settings: []Setting{NoLeftovers},
	},
	LeftoversRace: {
		cause: "two schedds race for one slot's leftovers: one gets them all, " +
			"and the other's claim is refused even if there is room",
		settings: []Setting{NoLeftovers},
	},
	SharedRoom: {
		cause: "a schedd offers jobs for each of its submitters as if that one had all the room under " +
			"MAX_JOBS_RUNNING, and the slots that it then turns down stay idle for the cycle",
		rewrite: "raise MAX_JOBS_RUNNING, if the schedd's host has the memory",
	},
	UncomparedLimit: {
		cause:   "the job's ConcurrencyLimits is an expression, which the schedd cannot compare with the match's",
		rewrite: "submit with concurrency_limits in place of concurrency_limits_expr",
	},
	MissingSubstitution: {
		cause:   "the job has a $$(NAME) for an attribute that the slot lacks, and is held only once it is matched",
		rewrite: "write $$(NAME:default), or add TARGET.NAME =!= undefined to the job's requirements",
	},
	OtherAds: {cause: "the startd sees other ads than the negotiator did, and no knob is known to stop that"},
	SpareMatch: {
		cause: "the schedd has given the job another match, or has none that fits the slot as it sees it, " +
			"and no knob is known to stop that",
	},
}

// A Fault is a kind of fault, and the attribute or resource that it concerns, if any.
// The zero Fault has no words and no cure.
type Fault struct {
	Kind    Kind
	Subject string
}

// Of returns the faults of the given kinds, none of which has a subject.
func Of(kinds ...Kind) List {
	list := make(List, len(kinds))
	for i, kind := range kinds {
		list[i].Kind = kind
	}
	return list
}

func (f Fault) filled(text string) string {
	return strings.NewReplacer("{}", f.Subject, "{KNOB}", strings.ToUpper(f.Subject)).Replace(text)
}

func (f Fault) settings() []Setting {
	if f.Kind != RoundedTwice {
		return wordings[f.Kind].settings
	}
	resources := []string{f.Subject}
	if f.Subject == "" {
		resources = []string{"Cpus", "Memory", "Disk"}
	}
	var settings []Setting
	for _, name := range resources {
		settings = append(settings, Setting("MODIFY_REQUEST_EXPR_REQUEST"+strings.ToUpper(name)+" = Request"+name))
	}
	return settings
}

// A List is the faults that together lie behind one symptom. All of their cures
// are needed.
type List []Fault

// Has reports whether one of the faults is of the given kind.
func (l List) Has(kind Kind) bool {
	return slices.ContainsFunc(l, func(f Fault) bool { return f.Kind == kind })
}

// Cause says what goes wrong, in words that can follow "because".
func (l List) Cause() string {
	var causes []string
	for _, f := range l {
		causes = append(causes, f.filled(wordings[f.Kind].cause))
	}
	return strings.Join(causes, "; and ")
}

// Settings returns the lines that the cure adds to the configuration.
func (l List) Settings() []Setting {
	var all []Setting
	for _, f := range l {
		for _, setting := range f.settings() {
			if !slices.Contains(all, setting) {
				all = append(all, setting)
			}
		}
	}
	return all
}

// Fix gives the whole cure as an order, such as "set A = 1 and B = 2". It is ""
// if no cure is known.
func (l List) Fix() string {
	var steps, lines []string
	for _, f := range l {
		if rewrite := wordings[f.Kind].rewrite; rewrite != "" {
			steps = append(steps, f.filled(rewrite))
		}
	}
	for _, setting := range l.Settings() {
		lines = append(lines, string(setting))
	}
	if len(lines) > 0 {
		steps = append(steps, "set "+words.List(lines))
	}
	return strings.Join(steps, ", and ")
}

// Advice gives the causes in sentences, with all of the cure that is not in [List.Settings].
func (l List) Advice() string {
	var sentences []string
	for _, f := range l {
		w := wordings[f.Kind]
		for _, text := range []string{w.cause, w.rewrite, w.caveat} {
			if text != "" {
				sentences = append(sentences, strings.ToUpper(text[:1])+f.filled(text[1:])+".")
			}
		}
	}
	return strings.Join(sentences, " ")
}
