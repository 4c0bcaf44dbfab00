package known

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/host"
	"github.com/classads-go/classads/internal/pcre"
)

// A difference is one that shows in a single step of an evaluation.
type difference struct {
	name    string
	steps   []string // the functions and operators that it can arise in; nil for all
	applies func(step) bool
}

func in(steps string) []string { return strings.Fields(steps) }

const (
	patternFuncs    = "regexp regexpMember stringList_regexpMember regexps replace replaceAll"
	stringListFuncs = "stringListSum stringListAvg stringListMin stringListMax"
	listReaders     = "sum avg min max member identicalMember anyCompare allCompare join quantize regexpMember " +
		"listToArgs selection"
)

var differences = []difference{
	{endsEvaluation, in("random unresolved"), step.failed},
	{"the clock or chance", in("time currentTime dayTime random"), func(step) bool { return true }},
	{"the clock or chance", in("absTime formatTime"), func(s step) bool {
		return len(s.args) == 0
	}},

	{"a real too great for an integer", in("int floor ceil ceiling round"), func(s step) bool {
		return s.beyond(64, s.args...)
	}},
	{"a number past 53 bits in a string", in("int floor ceil ceiling round"), func(s step) bool {
		return s.arg(0).Kind() == classad.StringKind && s.beyond(54, s.result)
	}},
	{"quantize of a number past 53 bits", in("quantize"), func(s step) bool {
		return s.beyond(54, slices.Concat(s.args, s.elements(s.arg(1)))...)
	}},
	{"member of an integer past 53 bits", in("member anyCompare allCompare"), func(s step) bool {
		isReal := func(v classad.Value) bool { return v.Kind() == classad.RealKind }
		return s.beyond(54, s.arg(0), s.arg(2)) && slices.ContainsFunc(s.elements(s.arg(1)), isReal)
	}},
	{"=?= on a computed list", in("=?= =!="), step.failed},
	{"split at a leading byte 255", in("split"), func(s step) bool {
		return strings.Contains(s.text(1), "\xff") && strings.HasPrefix(strings.TrimLeft(s.text(0), " \t\n"), "\xff")
	}},
	{"an integer power below 0 or past 52 bits", in("pow"), isInexactPower},
	{"the last bit of a real power", in("pow"), func(s step) bool {
		f, _ := s.result.Real()
		return math.Float64bits(f)%256 != 0
	}},
	{"a number cut to 32 bits", in("evalInEachContext"), func(s step) bool {
		return s.beyond(32, s.elements(s.result)...)
	}},
	{"a length of time selected from a list", in("selection"), func(s step) bool {
		return s.arg(0).Kind() == classad.ListKind && slices.ContainsFunc(s.elements(s.result), isSpan)
	}},
	{"text that HTCondor misparses", in("eval"), func(s step) bool {
		text, _ := s.standard("string", s.arg(0)).Text()
		_, err := classad.ParseExpr(text)
		return err != nil && misparsed.MatchString(text)
	}},
	{"a number cut to 32 bits", in("substr argsToList listToArgs subscript"), func(s step) bool {
		return s.beyond(32, s.args[1:]...)
	}},
	{"a number cut to 32 bits", in("absTime relTime interval splitTime formatTime"), func(s step) bool {
		return s.beyond(32, s.args...)
	}},
	{"a number cut to 32 bits", nil, func(s step) bool {
		return slices.ContainsFunc(append(s.args, s.result), s.isLongSpan)
	}},
	{"the range of a string list's numbers", in(stringListFuncs), isOutOfListRange},

	{"a time string that is not a literal", in("absTime relTime"), func(s step) bool {
		return s.arg(0).Kind() == classad.StringKind
	}},
	{"a zone offset of -1", in("absTime"), func(s step) bool {
		return s.standard("int", s.arg(1)).Equal(classad.Int(-1))
	}},
	{"formatTime of a zone", in("formatTime"), printsZone},
	{"formatTime past 1,022 bytes", in("formatTime"), func(s step) bool {
		text, _ := s.result.Text()
		return len(text) > 1022
	}},
	{"formatTime of an ad", in("formatTime"), func(s step) bool {
		return s.arg(0).Kind() == classad.AdKind
	}},

	{"a version function in other case", in("versionLT versionLE versionEQ versionGE versionGT"), func(s step) bool {
		return s.expr.Name().String() != s.name
	}},
	{"join with a leading empty string", in("join"), joinsEmptyFirst},
	{"anyCompare past undefined", in("anyCompare"), func(s step) bool {
		return slices.ContainsFunc(s.elements(s.arg(1)), isUndefined) || isUndefined(s.arg(2))
	}},
	{"a pattern that neither engine has", in(patternFuncs), isUnsupported},
	{"a pattern that passes PCRE's match limit", in(patternFuncs), func(s step) bool {
		subjects, _ := s.standard("string", s.arg(1)).Text()
		// Each loop or choice inside a loop multiplies the ways to match one byte.
		ways := 1 + len(loopOrChoice.FindAllString(s.text(0), -1))
		return repeatedGroup.MatchString(s.text(0)) && len(subjects)*ways > 40
	}},
	{"a group that refers to itself", in(patternFuncs), func(s step) bool {
		return optionalSelfReference.MatchString(s.text(0))
	}},
	{"replacing every match of an empty string", in("regexps replace replaceAll"), replacesEmpty},

	{"a list from another ad", in(listReaders), func(s step) bool {
		return slices.ContainsFunc(s.args, s.isForeignList)
	}},
	{"a list from another ad", in("evalInEachContext countMatches"), func(s step) bool {
		return s.isForeignList(host.Of(s.ctx).Shallow(s.expr.Arg(1)))
	}},
	{"a reference that leads out of the caller's ad", in("unresolved evalInEachContext countMatches"), leadsOut},
	{copied, in("subscript"), func(s step) bool {
		return s.arg(1).Kind() == classad.StringKind && isCompound(s.result)
	}},
	{copied, in("selection evalInEachContext"), func(s step) bool {
		return s.arg(0).Kind() != classad.AdKind && slices.ContainsFunc(s.elements(s.result), isCompound)
	}},
}

func isUndefined(v classad.Value) bool { return v.Kind() == classad.UndefinedKind }
func isSpan(v classad.Value) bool      { return v.Kind() == classad.RelTimeKind }
func isCompound(v classad.Value) bool {
	return v.Kind() == classad.ListKind || v.Kind() == classad.AdKind
}

func isInexactPower(s step) bool {
	n, _ := s.result.Int()
	ofIntegers := s.arg(0).Kind() == classad.IntKind && s.arg(1).Kind() == classad.IntKind
	return ofIntegers && (s.failed() || n < 0 || n >= 1<<52)
}

func (s step) isLongSpan(v classad.Value) bool {
	return isSpan(v) && s.beyond(32, v)
}

func isOutOfListRange(s step) bool {
	f, isNumber := s.result.Number()
	if !isNumber {
		return near64Bits.MatchString(s.text(0))
	}
	const leastFloat32 = 0x1p-126 // where HTCondor's search for the greatest starts
	isLow := s.name == "stringListMax" && f < leastFloat32
	isLong := longNumeral.MatchString(s.text(0)) || s.beyond(53, s.result, s.standard("stringListSum", s.args...))
	return isLow || isLong || cutShort.MatchString(s.text(0))
}

func printsZone(s step) bool {
	_, offset, _ := s.arg(0).AbsTime()
	return offset != 0 && strings.ContainsAny(s.text(1), "szZ") || paddedOffset.MatchString(s.text(1))
}

var (
	paddedOffset          = regexp.MustCompile(`%[\^#]*[-_0-9][-_0-9^#]*[EO]?z`)
	repeatedGroup         = regexp.MustCompile(`[*+}|].*\)[*+{]`)
	loopOrChoice          = regexp.MustCompile(`[*+{|]`)
	longNumeral           = regexp.MustCompile(`(^|[^.\d])\d{16}`)
	near64Bits            = regexp.MustCompile(`\d{19}`)
	optionalSelfReference = regexp.MustCompile(`\([^?].*\\\d[?*].*\)`)
	misparsed             = regexp.MustCompile(`\d{19}|-0[\dxX]|\.\.|\?.*:`)
	cutShort              = regexp.MustCompile(`(?i)infi|0x\.?([^\da-f.]|\.|$)`)
)

func joinsEmptyFirst(s step) bool {
	items := s.args[min(1, len(s.args)):]
	if len(s.args) == 2 && s.arg(1).Kind() == classad.ListKind {
		items = s.elements(s.arg(1))
	}
	items = slices.DeleteFunc(slices.Clone(items), isUndefined)
	return len(items) > 1 && items[0].Equal(classad.String(""))
}

func isUnsupported(s step) bool {
	_, err := new(pcre.Cache).Compile(s.ctx, s.text(0), 0)
	return s.failed() && errors.Is(err, pcre.ErrUnsupported)
}

func replacesEmpty(s step) bool {
	re, err := new(pcre.Cache).Compile(s.ctx, s.text(0), pcre.ParseFlags(s.text(3)))
	if err != nil || s.name != "replaceAll" && !strings.Contains(s.text(3), "g") {
		return false
	}
	for spans, err := range re.All(s.ctx, s.text(1)) {
		if err == nil && spans[0] == spans[1] {
			return true
		}
	}
	return false
}

// isForeignList reports whether an element would have another value if it were
// written at the call.
func (s step) isForeignList(list classad.Value) bool {
	for i, v := range s.elements(list) {
		if !v.Equal(host.Of(s.ctx).Shallow(list.Expr().Arg(i))) {
			return true
		}
	}
	return false
}

// leadsOut reports whether the first argument is a reference to anything but an
// attribute of the innermost ad. HTCondor then goes on in the wrong scope.
func leadsOut(s step) bool {
	ref := s.expr.Arg(0)
	_, own := host.Of(s.ctx).Own(ref.Name())
	switch ref.Op() {
	case classad.OpRef:
		return !own
	case classad.OpSelect:
		return !own || ref.Arg(0).Name().Lower() != "my"
	}
	return ref.Op() == classad.OpRootRef
}
