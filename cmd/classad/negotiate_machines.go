package main

import (
	"slices"
	"strings"

	"github.com/classads-go/classads/internal/terminal"
	"github.com/classads-go/classads/matchmaking/forecast"
)

// machines prints bars for each machine or, if they are too many, for the pool.
func (l listing) machines(f *forecast.Forecast) {
	machines := f.Machines()
	if len(machines) == 0 {
		l.Heading("The pool has no usable slots.")
		return
	}
	l.Heading("Machines after cycle %d", len(f.Cycles))
	if l.fits(len(machines)) {
		l.bars(machines...)
		return
	}
	l.bars(forecast.Machine{Name: "all " + terminal.Number(len(machines)), Uses: f.Usage()})
	var empty, full int
	for _, m := range machines {
		switch {
		case !slices.ContainsFunc(m.Uses, func(u forecast.Use) bool { return u.Used.Float64() > 0 }):
			empty++
		case slices.ContainsFunc(m.Uses, func(u forecast.Use) bool { return isBasic(u) && u.Left().Float64() <= 0 }):
			full++
		}
	}
	l.Item(terminal.Plain, "  ", "%s empty, %s partly used, %s out of cpus or memory; --all lists them",
		terminal.Number(empty), terminal.Number(len(machines)-empty-full), terminal.Number(full))
}

func isBasic(u forecast.Use) bool { return u.Resource == "Cpus" || u.Resource == "Memory" }

// isSpareDisk reports disk that is too plentiful to be worth a line.
func isSpareDisk(u forecast.Use) bool {
	return u.Resource == "Disk" && u.Used.Float64() < u.Total.Float64()/100
}

func (l listing) bars(machines ...forecast.Machine) {
	const barWidth = 20
	t := terminal.NewTable("Machine", "Resource", ">", ">Used", ">Left")
	for _, m := range machines {
		name := m.Name
		for _, use := range m.Uses {
			if isSpareDisk(use) {
				continue
			}
			used, all := use.Used.Float64(), use.Total.Float64()
			filled := scale(used, all, barWidth)
			bar := terminal.Cell{Text: strings.Repeat("#", filled) + strings.Repeat(".", barWidth-filled), Style: terminal.Green}
			t.Row(name, use.Resource, bar, quantity(use.Resource, used), quantity(use.Resource, use.Left().Float64()))
			name = ""
		}
	}
	l.Table(t)
}

// losses says what is neither free for other jobs nor asked for by those that hold it.
func (l listing) losses(f *forecast.Forecast, strands []forecast.Strand) {
	var resources []string
	for _, use := range f.Usage() {
		if !isSpareDisk(use) {
			resources = append(resources, use.Resource)
		}
	}
	rounding := f.Rounding()
	if extra := amounts(inOrder(resources, func(r string) float64 { return rounding[r] })); extra != "" {
		l.Item(terminal.Plain, "  ", "The started jobs hold more than they asked for, by %s.", extra)
	}
	for _, strand := range strands {
		where := strand.Slots[0]
		if len(strand.Slots) > 1 {
			where = terminal.Count(len(strand.Slots), "slot")
		}
		if left := amounts(inOrder(resources, func(r string) float64 { return strand.Left[r].Float64() })); left != "" {
			l.Item(terminal.Plain, "  ", "%s ran out first on %s, which strands %s.", strand.Behind, where, left)
		}
	}
}
