// Package gauge records a level over time, in bounded memory.
package gauge

// MaxSteps is the most steps that a gauge keeps.
const MaxSteps = 240

// A Gauge adds up a level in steps of time. When they run out, each two become one.
type Gauge struct {
	level float64
	step  int64
	time  int64     // up to which sums go
	sums  []float64 // of level times seconds
}

// New returns a gauge at level 0 and time 0, whose steps start at the given length.
func New(step int64) Gauge { return Gauge{step: step} }

// StepFor returns the length that steps have grown to by a time, from a first length.
func StepFor(first, time int64) int64 {
	step := first
	for time > step*MaxSteps {
		step *= 2
	}
	return step
}

// Add changes the level from a time on. Times must not go back.
func (g *Gauge) Add(time int64, change float64) {
	if time > g.time {
		g.advance(time)
	}
	g.level += change
}

func (g *Gauge) advance(time int64) {
	for wanted := StepFor(g.step, time); g.step < wanted; g.step *= 2 {
		for i, sum := range g.sums {
			g.sums[i] = 0
			g.sums[i/2] += sum
		}
		g.sums = g.sums[:(len(g.sums)+1)/2]
	}
	for g.level != 0 && g.time < time {
		i := int(g.time / g.step)
		if i >= len(g.sums) {
			g.sums = append(g.sums, make([]float64, i+1-len(g.sums))...)
		}
		until := min(time, int64(i+1)*g.step)
		g.sums[i] += g.level * float64(until-g.time)
		g.time = until
	}
	g.time = time
}

// Means returns the mean level in each step up to the end, which is no earlier than the last
// change. The steps are as long as [StepFor] says.
func (g *Gauge) Means(end int64) []float64 {
	g.advance(end)
	means := make([]float64, (end+g.step-1)/g.step)
	for i, sum := range g.sums {
		// Fractions that were added and taken away can leave a trace below zero.
		means[i] = max(sum/float64(min(g.step, end-int64(i)*g.step)), 0)
	}
	return means
}

// Mean returns the mean of what [Gauge.Means] gave, whose last step may be short.
func Mean(means []float64, step, end int64) float64 {
	total := 0.0
	for i, mean := range means {
		total += mean * float64(min(step, end-int64(i)*step))
	}
	return total / float64(max(end, 1))
}
