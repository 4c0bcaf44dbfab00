package main

import (
	"math"
	"slices"
	"strings"

	"github.com/classads-go/classads/internal/terminal"
	"github.com/classads-go/classads/internal/words"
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
	l.bars(forecast.Machine{Name: "all " + words.Number(len(machines)), Uses: f.Usage()})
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
		words.Number(empty), words.Number(len(machines)-empty-full), words.Number(full))
}

func isBasic(u forecast.Use) bool { return u.Resource == "Cpus" || u.Resource == "Memory" }

// isSpareDisk reports disk that is too plentiful to be worth a line.
func isSpareDisk(u forecast.Use) bool {
	return u.Resource == "Disk" && u.Used.Float64() < u.Total.Float64()/100
}

func (l listing) bars(machines ...forecast.Machine) {
	t := terminal.NewTable("Machine", "Resource", ">", ">Used", ">Left")
	for _, m := range machines {
		name := m.Name
		for _, use := range m.Uses {
			if isSpareDisk(use) {
				continue
			}
			used := use.Used.Float64()
			cell := terminal.Cell{Text: bar(used / use.Total.Float64()), Style: terminal.Green}
			t.Row(name, use.Resource, cell, words.Figure(use.Resource, used),
				words.Figure(use.Resource, use.Left().Float64()))
			name = ""
		}
	}
	l.Table(t)
}

// bar is empty only for nothing, and full only for all.
func bar(fraction float64) string {
	const width = 20
	filled := min(max(int(math.Round(fraction*width)), 1), width-1)
	if fraction <= 0 {
		filled = 0
	} else if fraction >= 1 {
		filled = width
	}
	return strings.Repeat("#", filled) + strings.Repeat(".", width-filled)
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
			where = words.Count(len(strand.Slots), "slot")
		}
		if left := amounts(inOrder(resources, func(r string) float64 { return strand.Left[r].Float64() })); left != "" {
			l.Item(terminal.Plain, "  ", "%s ran out first on %s, which strands %s.", strand.Behind, where, left)
		}
	}
}
