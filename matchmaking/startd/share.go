package startd

import (
	"math"
	"strconv"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/config"
	"github.com/classads-go/classads/matchmaking/release"
)

// An item is one part of a SLOT_TYPE_n value, such as memory=4G or 25%. Rest is
// whatever a startd would pass over.
type item struct {
	Name        string   `parser:"( @Word '=' )?"`
	Keyword     string   `parser:"( @( 'auto' | 'automatic' | 'min' | 'minimal' )"`
	Number      string   `parser:"| @Number"`
	Denominator string   `parser:"  ( '/' @Number"`
	Unit        string   `parser:"  | @( '%' | Word ) (?! '=' ) )? )?"`
	Rest        []string `parser:"@( Word | Number | Other )*"`
}

var itemParser = sync.OnceValue(func() *participle.Parser[item] {
	return participle.MustBuild[item](
		participle.Lexer(lexer.MustSimple([]lexer.SimpleRule{
			{Name: "Number", Pattern: `[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`},
			{Name: "Word", Pattern: `[A-Za-z_]\w*`},
			{Name: "space", Pattern: `\s+`},
			{Name: "Other", Pattern: `.`},
		})),
		participle.CaseInsensitive("Word"),
		participle.UseLookahead(3),
	)
})

// A share is how much of a resource each slot of a type gets.
type share struct {
	kind   shareKind
	amount float64
	scale  int // 1 for K, 2 for M and so on

	text       string // as written
	name       string // of the resource; empty for all that are not named
	constraint string // on the properties of its devices
}

type shareKind uint8

const (
	auto     shareKind = iota // an equal part of what is left
	fraction                  // of the machine's total
	absolute
)

const (
	shareForms   = "an amount, a percentage (25%), a fraction (1/4) or auto"
	minimalShare = 1.0 / 128
	longestShare = 4096
)

// splitItems parts a slot type by the strongest separator that it has.
func splitItems(value string) []string {
	separators := " \t"
	if strings.Contains(value, "\n") {
		separators = "\n"
	} else if strings.Contains(value, ",") {
		separators = ","
	}
	var items []string
	for text := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		if trimmed := strings.TrimSpace(text); trimmed != "" {
			items = append(items, trimmed)
		}
	}
	return items
}

// shares parses a SLOT_TYPE_n knob.
func (r *reader) shares(knob config.Knob) ([]share, error) {
	var shares []share
	for _, text := range splitItems(knob.Value) {
		s, err := r.share(writtenAt(knob, text), text)
		if err != nil {
			return nil, err
		}
		shares = append(shares, s)
	}
	return shares, nil
}

// writtenAt moves knob to the definition that wrote the start of text, since a
// slot type is often built up over several lines.
func writtenAt(knob config.Knob, text string) config.Knob {
	start, _, _ := strings.Cut(text, "=")
	for _, d := range knob.Definitions {
		if strings.Contains(d.Text, start) {
			knob.Position = d.Position
		}
	}
	return knob
}

func (r *reader) share(knob config.Knob, text string) (share, error) {
	s := share{text: words.Clip(text)}
	refuse := func(why string) *Fault {
		return faultf(BadSlotType, knob, "%s: %q %s", knob.Name, s.text, why)
	}
	body, constraint, _ := strings.Cut(text, ":")
	if len(body) > longestShare {
		return s, refuse("is not " + shareForms)
	}
	it, err := itemParser().ParseString("", body)
	switch {
	case strings.HasSuffix(strings.TrimSpace(body), "=") || strings.HasPrefix(body, "="):
		return s, refuse("lacks a name or a share").withFix("with spaces around =, put commas between the items")
	case err != nil:
		return s, refuse("is not " + shareForms)
	}
	s.name, s.constraint = it.Name, strings.TrimSpace(constraint)
	if !s.read(it) {
		return s, refuse("divides by zero or is too large")
	}
	if s.name == "" && (s.kind == absolute && s.amount != 0 || s.amount > 1) {
		return s, refuse("names no resource, so it must be a percentage (25%), a fraction (1/4) or auto")
	}
	r.checkShare(knob, s, it)
	return s, nil
}

// read takes a share as a startd does, which is lax: the leading number counts,
// a % or / anywhere gives its form, and a negative amount is a fraction.
func (s *share) read(it *item) bool {
	rest := strings.Join(it.Rest, "")
	s.kind = fraction
	s.amount, _ = strconv.ParseFloat(it.Number, 64)
	denominator := it.Denominator
	if i := strings.IndexByte(rest, '/'); i >= 0 && denominator == "" {
		denominator = rest[i+1:]
		denominator = "0" + denominator[:len(denominator)-len(strings.TrimLeft(denominator, "0123456789."))]
	}
	switch keyword := strings.ToLower(it.Keyword); {
	case rest == "" && strings.HasPrefix(keyword, "auto"):
		s.kind = auto
	case rest == "" && keyword != "":
		s.amount = minimalShare
	case it.Unit == "%" || strings.Contains(rest, "%"):
		s.amount /= 100
	case denominator != "":
		d, _ := strconv.ParseFloat(denominator, 64)
		s.amount /= max(d, 0)
	default:
		s.kind = absolute
		if after := strings.ToLower(it.Unit + rest); after != "" {
			s.scale = strings.IndexByte("kmgtp", after[0]) + 1
		}
	}
	if s.amount < 0 {
		s.kind, s.amount = fraction, -s.amount
	}
	return math.Abs(s.amount) < 1<<53
}

// checkShare warns of a share that a startd takes otherwise than it looks.
func (r *reader) checkShare(knob config.Knob, s share, it *item) {
	switch index := standardIndex(s.name); {
	case strings.Contains(strings.Join(it.Rest, ""), "="):
		r.warn(faultf(MissingComma, knob, "%s: %q is one item, read as %s", knob.Name, s.text, s.describe()).
			withFix("put a comma between the items: once the value has one, spaces no longer part them"))
	case len(it.Rest) > 0, strings.HasPrefix(it.Number, "-"), it.Unit != "" && it.Unit != "%" && !s.unitHolds(index):
		r.warn(faultf(MisreadShare, knob, "%s: %q is read as %s", knob.Name, s.text, s.describe()).
			withFix("write " + shareForms + ", and a whole amount if it has a unit"))
	case s.kind == absolute && s.amount > 0 && (index == disk || index == swap):
		r.warn(faultf(AbsoluteShare, knob, "%s: %q stops the startd of HTCondor 23 from starting, though %s takes it",
			knob.Name, s.text, release.Default()).
			withFix("write a percentage (25%), a fraction (1/4) or auto, which any release takes"))
	}
}

// unitHolds reports whether a startd applies the share's unit as written.
func (s share) unitHolds(index int) bool {
	native := nativeScale(index)
	return native > 0 && s.scale >= native && s.amount == math.Trunc(s.amount)
}

// describe returns the share as it was understood.
func (s share) describe() string {
	name := s.name
	if name != "" {
		name += "="
	}
	if s.kind == fraction {
		return name + strconv.FormatFloat(s.amount*100, 'g', 6, 64) + "%"
	}
	return name + strconv.FormatFloat(s.of(standardIndex(s.name), 0), 'f', -1, 64)
}

// Results of standardIndex beyond the resources' own indexes.
const (
	swap = -1 - iota // accepted, and not modelled
	notStandard
)

// standardIndex returns the resource that name is, or is short for.
func standardIndex(name string) int {
	shortFor := func(full string) bool { return name != "" && strings.HasPrefix(full, strings.ToLower(name)) }
	switch {
	case shortFor("cpus"):
		return cpus
	case shortFor("memory"), shortFor("ram"):
		return memory
	case shortFor("swap"), shortFor("virtualmemory"):
		return swap
	case shortFor("disk"):
		return disk
	}
	return notStandard
}

// nativeScale is the scale of a resource's own unit, or 0 if it has none.
func nativeScale(index int) int {
	switch index {
	case memory:
		return 2
	case disk, swap:
		return 1
	}
	return 0
}

// of returns the quantity that the share is of a resource with the given total.
func (s share) of(index int, total float64) float64 {
	native := nativeScale(index)
	switch {
	case index != memory && s.kind == fraction:
		return s.amount * total
	case native == 0:
		return s.amount
	case s.kind == fraction:
		return math.Trunc(s.amount * total)
	}
	// The number is cut to a whole one before its unit applies, so 1.5G is 1G.
	return math.Trunc(s.amount) * math.Pow(1024, float64(max(s.scale-native, 0)))
}
