package funcs

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/host"
	"github.com/classads-go/classads/internal/timetext"
)

const (
	minute = 60
	hour   = 60 * minute
	day    = 24 * hour
)

func timeFuncs() []Func {
	return []Func{
		define("time", 0, 0, func(ctx Context, _ []value) value { return classad.Int(ctx.Now().Unix()) }),
		define("currentTime", 0, 0, absTime),
		define("dayTime", 0, 0, dayTime),
		define("timeZoneOffset", 0, 0, timeZoneOffset),
		define("absTime", 0, 2, absTime),
		defineOne("relTime", relTime),
		defineOne("interval", interval),
		defineOne("splitTime", splitTime),
		define("formatTime", 0, 2, formatTime),
		timeField("getYear", time.Time.Year, nil),
		timeField("getMonth", func(t time.Time) int { return int(t.Month()) }, nil),
		timeField("getDayOfYear", func(t time.Time) int { return t.YearDay() - 1 }, nil),
		timeField("getDayOfMonth", time.Time.Day, nil),
		timeField("getDayOfWeek", func(t time.Time) int { return int(t.Weekday()) }, nil),
		timeField("getDays", nil, func(s span) int64 { return s.days }),
		timeField("getHours", time.Time.Hour, func(s span) int64 { return s.hours }),
		timeField("getMinutes", time.Time.Minute, func(s span) int64 { return s.minutes }),
		timeField("getSeconds", time.Time.Second, func(s span) int64 { return s.seconds }),
	}
}

// A span is a length of time in parts, which all have its sign.
type span struct{ days, hours, minutes, seconds int64 }

func spanOf(seconds int64) span {
	return span{seconds / day, seconds % day / hour, seconds % hour / minute, seconds % minute}
}

// dateOf fails for a time about a billion years away or more.
func dateOf(unix int64, zone *time.Location) (t time.Time, ok bool) {
	const limit = 1 << 55
	return time.Unix(unix, 0).In(zone), -limit < unix && unix < limit
}

func offsetOf(t time.Time) int32 {
	_, offset := t.Zone()
	return int32(offset)
}

func dayTime(ctx Context, _ []value) value {
	hours, minutes, seconds := ctx.Now().Clock()
	return classad.RelTime(float64(hours*hour + minutes*minute + seconds))
}

func timeZoneOffset(ctx Context, _ []value) value {
	return classad.RelTime(float64(offsetOf(ctx.Now())))
}

// wholeSeconds reads an integer, a real or a length of time.
func wholeSeconds(ctx Context, v value) (seconds int64, ok bool) {
	kind := v.Kind()
	if kind != classad.IntKind && kind != classad.RealKind && kind != classad.RelTimeKind {
		return 0, false
	}
	return toInt(ctx, v)
}

// timeText returns the value of a string, having paid to parse it as a time.
func timeText(ctx Context, v value) (s string, ok bool) {
	const setUpSteps, stepsPerByte = 20, 12
	s, ok = v.Text()
	return s, ok && ctx.Charge(setUpSteps+min(len(s), math.MaxInt32/stepsPerByte-setUpSteps)*stepsPerByte, 0)
}

func absTime(ctx Context, args []value) value {
	if len(args) == 0 {
		now := ctx.Now()
		return classad.AbsTime(now.Unix(), offsetOf(now))
	}
	zone := ctx.Zone()
	if len(args) == 2 {
		const zoneSteps = 10
		offset, ok := wholeSeconds(ctx, args[1])
		if !ok || offset != int64(int32(offset)) || !ctx.Charge(zoneSteps, 0) {
			return classad.Error()
		}
		zone = time.FixedZone("", int(offset))
	}
	v := args[0]
	if v.Kind() == classad.AbsTimeKind {
		return v // even if given another offset, as in classad/fnCall.cpp
	}
	if s, ok := timeText(ctx, v); ok {
		if unix, offset, ok := timetext.ParseAbs(s, zone); ok {
			return classad.AbsTime(unix, offset)
		}
	}
	unix, isNumber := wholeSeconds(ctx, v)
	t, inRange := dateOf(unix, zone)
	if !isNumber || !inRange {
		return rejected(v)
	}
	return classad.AbsTime(unix, offsetOf(t))
}

// relTime of a literal string never gets here: the parser makes it a real.
func relTime(ctx Context, v value) value {
	seconds, ok := 0.0, false
	switch v.Kind() {
	case classad.RelTimeKind:
		return v
	case classad.IntKind, classad.RealKind, classad.AbsTimeKind:
		seconds, ok = toReal(ctx, v)
	case classad.StringKind:
		if s, paid := timeText(ctx, v); paid {
			seconds, ok = timetext.ParseRel(s)
		}
	}
	if !ok {
		return rejected(v)
	}
	return classad.RelTime(seconds)
}

// interval writes seconds as days+hh:mm:ss, without the leading parts that are 0.
func interval(ctx Context, v value) value {
	const steps = 12
	seconds, ok := toInt(ctx, v)
	if !ok || !ctx.Charge(steps, 0) {
		return classad.Error()
	}
	abs := func(n int64) int64 { return max(n, -n) }
	switch s := spanOf(seconds); {
	case s.days != 0:
		return classad.String(fmt.Sprintf("%d+%02d:%02d:%02d", s.days, abs(s.hours), abs(s.minutes), abs(s.seconds)))
	case s.hours != 0:
		return classad.String(fmt.Sprintf("%d:%02d:%02d", s.hours, abs(s.minutes), abs(s.seconds)))
	case s.minutes != 0:
		return classad.String(fmt.Sprintf("%d:%02d", s.minutes, abs(s.seconds)))
	}
	return classad.String(strconv.FormatInt(seconds, 10))
}

// timeField makes a function that picks one part of a date, of a length of time
// or of either. As in HTCondor's classad/fnCall.cpp, a date is read in the local
// zone, not in its own.
func timeField(name string, ofDate func(time.Time) int, ofSpan func(span) int64) Func {
	return defineOne(name, func(ctx Context, v value) value {
		if unix, _, ok := v.AbsTime(); ok && ofDate != nil {
			if t, ok := dateOf(unix, ctx.Zone()); ok {
				return asInt(ofDate(t))
			}
		}
		if length, ok := v.RelTime(); ok && ofSpan != nil {
			if seconds, ok := truncate(length); ok {
				return classad.Int(ofSpan(spanOf(seconds)))
			}
		}
		return classad.Error()
	})
}

// zonedDate reads an absolute time in its own zone, or a number in the local one.
func zonedDate(ctx Context, v value) (t time.Time, ok bool) {
	if unix, offset, isDate := v.AbsTime(); isDate {
		t, ok = dateOf(unix, ctx.Zone())
		if offsetOf(t) != offset {
			t = t.In(time.FixedZone("", int(offset)))
		}
		return t, ok
	}
	unix, isNumber := wholeSeconds(ctx, v)
	t, ok = dateOf(unix, ctx.Zone())
	return t, ok && isNumber && v.Kind() != classad.RelTimeKind
}

// The attributes of a split time.
var (
	typeName    = classad.NewName("Type")
	yearName    = classad.NewName("Year")
	monthName   = classad.NewName("Month")
	dayName     = classad.NewName("Day")
	daysName    = classad.NewName("Days")
	hoursName   = classad.NewName("Hours")
	minutesName = classad.NewName("Minutes")
	secondsName = classad.NewName("Seconds")
	offsetName  = classad.NewName("Offset")
)

func attr(name classad.Name, v value) classad.Attr { return classad.Attr{Name: name, Expr: v.Expr()} }

func splitTime(ctx Context, v value) value {
	const steps, attributes = 50, 8
	if !ctx.Charge(steps, attributes*bytesPerElement) {
		return classad.Error()
	}
	if seconds, ok := v.RelTime(); ok {
		return splitSpan(seconds)
	}
	t, ok := zonedDate(ctx, v)
	if !ok {
		return rejected(v)
	}
	return classad.Nested(classad.NewAd(
		attr(typeName, classad.String("AbsoluteTime")),
		attr(yearName, asInt(t.Year())), attr(monthName, asInt(int(t.Month()))), attr(dayName, asInt(t.Day())),
		attr(hoursName, asInt(t.Hour())), attr(minutesName, asInt(t.Minute())), attr(secondsName, asInt(t.Second())),
		attr(offsetName, asInt(int(offsetOf(t)))),
	))
}

// splitSpan puts the sign on the first part that is not 0.
func splitSpan(length float64) value {
	whole, fraction := math.Modf(math.Abs(length))
	n, ok := truncate(whole)
	if !ok {
		return classad.Error()
	}
	s := spanOf(n)
	seconds := float64(s.seconds) + fraction
	switch {
	case length >= 0:
	case s.days > 0:
		s.days = -s.days
	case s.hours > 0:
		s.hours = -s.hours
	case s.minutes > 0:
		s.minutes = -s.minutes
	default:
		seconds = -seconds
	}
	return classad.Nested(classad.NewAd(
		attr(typeName, classad.String("RelativeTime")),
		attr(daysName, classad.Int(s.days)), attr(hoursName, classad.Int(s.hours)),
		attr(minutesName, classad.Int(s.minutes)), attr(secondsName, classad.Real(seconds)),
	))
}

func formatTime(ctx Context, args []value) value {
	var t time.Time
	ok := true
	switch {
	case len(args) == 0:
		t = ctx.Now()
	case args[0].Kind() == classad.AdKind:
		t, ok = joinTime(ctx, args[0])
	default:
		t, ok = zonedDate(ctx, args[0])
	}
	format, hasFormat := textArg(ctx, args, 1, "%c")
	if !ok || !hasFormat {
		return classad.Error()
	}
	out := builder{ctx: ctx}
	strftime(&out, format, t)
	return out.value()
}

// joinTime undoes splitTime. A part that is missing, or no integer, is that of
// 1900-01-01T00:00:00, and one out of range carries over.
func joinTime(ctx Context, ad value) (t time.Time, ok bool) {
	parts, ok := ad.Ad()
	part := func(name classad.Name, fallback int) int {
		x, _ := parts.Get(name)
		n, isInt := host.Of(ctx).FollowIn(ad, x).Int()
		if !isInt {
			return fallback
		}
		ok = ok && -1e9 < n && n < 1e9
		return int(n)
	}
	t = time.Date(part(yearName, 1900), time.Month(part(monthName, 1)), part(dayName, 1),
		part(hoursName, 0), part(minutesName, 0), part(secondsName, 0), 0, ctx.Zone())
	if offset := part(offsetName, int(offsetOf(t))); offset != int(offsetOf(t)) {
		t = t.Add(time.Duration(int(offsetOf(t))-offset) * time.Second).In(time.FixedZone("", offset))
	}
	return t, ok
}
