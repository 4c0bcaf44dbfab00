package report

import (
	"math"
	"slices"

	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/simulate"
)

// A curve is a series, with the result that tells the time of its values.
type curve struct {
	values simulate.Series
	result *simulate.Result
}

// mean returns the mean between two times, or NaN if the curve does not reach them.
func (c curve) mean(from, to float64) float64 {
	from, to = max(from, 0), min(to, float64(c.result.Seconds))
	if to <= from || len(c.values) == 0 {
		return math.NaN()
	}
	step, sum := float64(c.result.Step), 0.0
	for i := int(from / step); i < len(c.values) && float64(i)*step < to; i++ {
		sum += c.values[i] * (min(to, float64(i+1)*step) - max(from, float64(i)*step))
	}
	return sum / (to - from)
}

// peak returns the largest value of any of the curves.
func peak(curves ...curve) (most float64) {
	for _, c := range curves {
		for _, value := range c.values {
			most = max(most, value)
		}
	}
	return most
}

// A trend is one figure of the whole pool over time, with a curve for each result.
type trend struct {
	name   string
	curves []curve

	// full is the value that fills a chart.
	full float64

	// summaries sum up each curve by a measure, which is "mean" or "peak".
	measure   string
	summaries []string

	// capacity is how much there is of a resource.
	capacity string
}

// resources returns how much of each was used. Disk is left out while under 1% is used, as
// every job has some.
func (r Report) resources() (trends []trend) {
	var names []string
	for _, result := range r.Results {
		for _, resource := range result.Resources {
			if !slices.Contains(names, resource.Name) {
				names = append(names, resource.Name)
			}
		}
	}
	for _, name := range names {
		t := trend{name: name, full: 100, measure: "mean"}
		var capacities []string
		for _, result := range r.Results {
			resource := resourceOf(result, name)
			percentages := each(resource.Used, func(used float64) float64 { return 100 * used / resource.Total })
			t.curves = append(t.curves, curve{percentages, result})
			t.summaries = append(t.summaries, percent(resource.Mean, resource.Total))
			capacities = append(capacities, words.Figure(name, resource.Total))
		}
		t.capacity = change(capacities)
		if name != "Disk" || peak(t.curves...) >= 1 {
			trends = append(trends, t)
		}
	}
	return trends
}

// resourceOf returns the zero Resource if the pool has none of that name.
func resourceOf(result *simulate.Result, name string) simulate.Resource {
	for _, resource := range result.Resources {
		if resource.Name == name {
			return resource
		}
	}
	return simulate.Resource{}
}

// queues returns the numbers of running and idle jobs, and of held ones if there were any.
func (r Report) queues() (running trend, waiting []trend) {
	running = r.queue("Running jobs", func(result *simulate.Result) simulate.Series { return result.Running })
	idle := r.queue("Idle jobs", func(result *simulate.Result) simulate.Series { return result.Idle })
	held := r.queue("Held jobs", func(result *simulate.Result) simulate.Series { return result.Held })
	if held.full == 0 {
		return running, []trend{idle}
	}
	return running, []trend{idle, held}
}

func (r Report) queue(name string, series func(*simulate.Result) simulate.Series) trend {
	curves := each(r.Results, func(result *simulate.Result) curve { return curve{series(result), result} })
	summaries := each(curves, func(c curve) string { return words.Figure("", math.Ceil(peak(c))) })
	return trend{name: name, curves: curves, full: peak(curves...), measure: "peak", summaries: summaries}
}
