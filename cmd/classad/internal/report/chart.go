package report

import (
	"fmt"
	"html/template"
	"math"
	"slices"

	"github.com/go-analyze/charts"

	"github.com/classads-go/classads/internal/duration"
)

// The library draws on whole units. A chart is shown at two to a pixel, so that its lines are smooth.
const chartWidth, chartHeight = 1080, 460

// chartNameWidth is the most characters of a name beside a bar.
const chartNameWidth = 32

// The colours are Okabe and Ito's, which colour-blind people can tell apart, and paler forms.
const (
	blue       = "#0072b2"
	paleBlue   = "#99c7e0"
	darkBlue   = "#003a5c"
	orange     = "#d55e00"
	paleOrange = "#eebf99"
	grey       = "#b4bcc8"
)

// A chart is a picture with its caption and legend.
type chart struct {
	Title, Note string
	Keys        []key

	// draw paints on a canvas of the given height.
	draw   func(*charts.Painter) error
	height int
}

// A key names the line or the bars of one colour.
type key struct {
	Name  string
	Color string
}

// SVG draws the chart. The library escapes the text in it.
func (c chart) SVG() (template.HTML, error) {
	painter := charts.NewPainter(charts.PainterOptions{
		OutputFormat: charts.ChartOutputSVG, Width: chartWidth, Height: c.height,
	})
	if err := c.draw(painter); err != nil {
		return "", fmt.Errorf("drawing %s: %w", c.Title, err)
	}
	svg, err := painter.Bytes()
	return template.HTML(svg), err
}

func theme(keys []key) charts.ColorPalette {
	colors := each(keys, func(k key) charts.Color { return charts.ColorFromHex(k.Color) })
	return charts.GetTheme(charts.ThemeLight).WithSeriesColors(colors).WithAxisSplitLineColor(charts.ColorFromHex(grey))
}

func labelFont() charts.FontStyle { return charts.NewFontStyleWithSize(19) }

// A scale runs from zero, with round numbers for ticks.
type scale struct {
	tick   float64
	ticks  int // after zero
	format func(float64) string
}

const mostTicks = 6

// scaleOf returns a scale that reaches a value, with the first of the ticks that needs few enough.
func scaleOf(reach float64, ticks []float64, format func(float64) string) scale {
	const noise = 1e-9
	s := scale{format: format}
	for _, s.tick = range ticks {
		s.ticks = max(int(math.Ceil(reach/s.tick-noise)), 1)
		if s.ticks <= mostTicks {
			break
		}
	}
	return s
}

func numberScale(reach float64) scale {
	unit := math.Pow(10, math.Floor(math.Log10(max(reach/mostTicks, 1))))
	return scaleOf(reach, []float64{unit, 2 * unit, 5 * unit, 10 * unit}, round)
}

func percentScale() scale {
	return scale{25, 4, func(f float64) string { return round(f) + "%" }}
}

func timeScale(seconds float64) scale {
	const m, h, d = duration.Minute, duration.Hour, duration.Day
	ticks := []float64{
		1, 2, 5, 10, 15, 30, m, 2 * m, 5 * m, 10 * m, 15 * m, 30 * m, h, 2 * h, 4 * h, 6 * h, 12 * h,
		numberScale(seconds/d).tick * d,
	}
	return scaleOf(seconds, ticks, func(f float64) string { return duration.Format(int64(math.Round(f))) })
}

func (s scale) end() float64 { return s.tick * float64(s.ticks) }

func (s scale) axis() []charts.ValueAxisOption {
	return []charts.ValueAxisOption{{
		Min: new(0.0), Max: new(s.end()), LabelCount: s.ticks + 1,
		ValueFormatter: s.format, LabelFontStyle: labelFont(),
	}}
}

// lineChart draws a curve for each key. A lone curve is filled.
func (r Report) lineChart(title, note string, keys []key, curves []curve, values scale) chart {
	const pointsPerTick = 48
	times := timeScale(float64(r.seconds()))
	step := times.tick / pointsPerTick
	moments := make([]float64, times.ticks*pointsPerTick+1)
	for i := range moments {
		moments[i] = float64(i) * step
	}
	options := charts.NewLineChartOptionWithData(each(curves, func(c curve) []float64 {
		return each(moments, func(t float64) float64 {
			if mean := c.mean(t-step/2, t+step/2); !math.IsNaN(mean) {
				return mean
			}
			return charts.GetNullValue()
		})
	}))
	options.Theme, options.Padding = theme(keys), charts.NewBox(8, 24, 28, 8)
	options.Symbol.Shape, options.LineStrokeWidth = charts.SymbolNone, 3.5
	options.FillArea, options.FillOpacity = new(len(curves) == 1), 40
	options.YAxis = values.axis()
	options.XAxis = charts.XAxisOption{
		Labels: each(moments, times.format), LabelCount: times.ticks + 1,
		BoundaryGap: new(false), LabelFontStyle: labelFont(),
	}
	return chart{title, note, keys, func(p *charts.Painter) error { return p.LineChart(options) }, chartHeight}
}

// barChart draws for each party a bar for each key, with the lengths that measure gives.
func barChart(title string, keys []key, parties []party, measure func(party) []float64, fit func(float64) scale) chart {
	const barHeight, gap, axisHeight = 18, 28, 76

	// The library draws from the bottom up.
	parties = slices.Clone(parties)
	slices.Reverse(parties)
	bars, longest := make([][]float64, len(keys)), 0.0
	for _, p := range parties {
		for i, length := range measure(p) {
			bars[i], longest = append(bars[i], length), max(longest, length)
		}
	}
	options := charts.NewBarChartOptionWithData(bars)
	options.Horizontal, options.Theme, options.Padding = true, theme(keys), charts.NewBox(8, 12, 48, 8)
	options.BarMargin = new(0.0)
	options.ValueAxis = fit(longest).axis()
	options.CategoryAxis = charts.CategoryAxisOption{
		Labels:     each(parties, func(p party) string { return shorten(p.name, chartNameWidth) }),
		LabelCount: len(parties), LabelFontStyle: labelFont(),
	}
	height := len(parties)*(len(keys)*barHeight+gap) + axisHeight
	return chart{title, "", keys, func(p *charts.Painter) error { return p.BarChart(options) }, height}
}
