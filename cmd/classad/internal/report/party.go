package report

import (
	"cmp"
	"slices"

	"github.com/classads-go/classads/internal/duration"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/simulate"
)

// A party is some jobs that are summed up together: all, or those of a submitter, group or size.
type party struct {
	name string

	// lots has an entry for each result, which is zero if the party had no part in it.
	lots []lot
}

// A lot is how a party fared in one result.
type lot struct {
	simulate.Tally
	simulate.Share
}

func (l lot) isEmpty() bool { return l.Jobs == 0 && l.Used == 0 }

// A division is one way to divide the jobs into parties, of which the most notable come first.
type division struct {
	noun      string
	hasShares bool
	parties   []party
}

func (r Report) allJobs() party {
	return party{"All jobs", each(r.Results, func(result *simulate.Result) lot { return lot{Tally: result.Total} })}
}

func (r Report) bySubmitter() division {
	return division{"submitter", true, r.parties(func(result *simulate.Result, add func(string, lot)) {
		for _, s := range result.Submitters {
			add(s.Name, lot{s.Tally, s.Share})
		}
	})}
}

func (r Report) byGroup() division {
	return division{"group", true, r.parties(func(result *simulate.Result, add func(string, lot)) {
		for _, g := range result.Groups {
			add(g.Name, lot{g.Tally, g.Share})
		}
	})}
}

func (r Report) bySize() division {
	return division{"size", false, r.parties(func(result *simulate.Result, add func(string, lot)) {
		for _, s := range result.Sizes {
			add(sizeName(s.Cpus, s.GPUs), lot{Tally: s.Tally})
		}
	})}
}

// parties gathers those that list adds for each result, unless their lots are empty.
func (r Report) parties(list func(result *simulate.Result, add func(name string, l lot))) (parties []party) {
	positions := map[string]int{}
	for side, result := range r.Results {
		list(result, func(name string, l lot) {
			if l.isEmpty() {
				return
			}
			if _, ok := positions[name]; !ok {
				positions[name] = len(parties)
				parties = append(parties, party{name, make([]lot, len(r.Results))})
			}
			parties[positions[name]].lots[side] = l
		})
	}
	slices.SortStableFunc(parties, func(a, b party) int {
		return cmp.Or(cmp.Compare(b.notability(), a.notability()), b.lots[0].Jobs-a.lots[0].Jobs)
	})
	return parties
}

// notability is the length of the waits or, with two results, how much they change.
func (p party) notability() int64 {
	var before simulate.Waits
	if len(p.lots) > 1 {
		before = p.lots[0].Wait
	}
	after := p.lots[len(p.lots)-1].Wait
	distance := func(a, b int64) int64 { return max(a-b, b-a) }
	return distance(before.Median, after.Median) + distance(before.P95, after.P95)
}

// shares returns what the party used, and what it was due, in each result.
func (r Report) shares(p party) (used, due []curve) {
	for side, l := range p.lots {
		used = append(used, curve{l.Usage, r.Results[side]})
		due = append(due, curve{l.Entitlement, r.Results[side]})
	}
	return used, due
}

// A column is one figure about each party.
type column struct {
	title   string
	figure  func(lot) string
	isShare bool

	// importance decides which columns a narrow screen keeps. With none, only the page has it.
	importance int
}

func usedColumn() column {
	return column{title: "Used", importance: 4, isShare: true, figure: func(l lot) string { return round(l.Used) }}
}

func dueColumn() column {
	return column{title: "Due", importance: 3, isShare: true, figure: func(l lot) string { return round(l.Entitled) }}
}

func columns() []column {
	return []column{
		{title: "Jobs", importance: 1, figure: func(l lot) string { return words.Number(l.Jobs) }},
		{title: "Done", importance: 7, figure: func(l lot) string { return words.Number(l.Completed) }},
		{title: "Idle", figure: func(l lot) string { return words.Number(l.Idle) }},
		{title: "Median wait", importance: 6, figure: func(l lot) string { return duration.Format(l.Wait.Median) }},
		{title: "95th", importance: 2, figure: func(l lot) string { return duration.Format(l.Wait.P95) }},
		{title: "Worst", importance: 5, figure: func(l lot) string { return duration.Format(l.Wait.Worst) }},
		usedColumn(),
		dueColumn(),
		{title: "Evictions", figure: func(l lot) string { return words.Number(l.Evictions) }},
		{title: "Work lost", figure: func(l lot) string { return percent(l.Lost, l.Work) }},
	}
}

// of returns a party's figures, with "n/a" for a result that lacks it, as one lacks the
// groups that only the other configuration names.
func (c column) of(p party) string {
	return change(each(p.lots, func(l lot) string {
		if l.isEmpty() && len(p.lots) > 1 {
			return "n/a"
		}
		return c.figure(l)
	}))
}
