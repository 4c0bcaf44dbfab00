package funcs

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/byteset"
)

func versionFuncs() []Func {
	return []Func{
		ordering("versioncmp", compareVersions, asInt),
		ordering("versionLT", compareVersions, func(order int) value { return classad.Bool(order < 0) }),
		ordering("versionLE", compareVersions, func(order int) value { return classad.Bool(order <= 0) }),
		ordering("versionEQ", compareVersions, func(order int) value { return classad.Bool(order == 0) }),
		ordering("versionGE", compareVersions, func(order int) value { return classad.Bool(order >= 0) }),
		ordering("versionGT", compareVersions, func(order int) value { return classad.Bool(order > 0) }),
		define("version_in_range", 3, 3, versionInRange),
	}
}

func versionInRange(ctx Context, args []value) value {
	version, least, most := args[0], args[1], args[2]
	if isUndefined(least) || isUndefined(most) {
		return classad.Undefined()
	}
	below, belowOK := compareAsText(ctx, compareVersions, least, version)
	above, aboveOK := compareAsText(ctx, compareVersions, version, most)
	if !belowOK || !aboveOK {
		return classad.Error()
	}
	return classad.Bool(below <= 0 && above <= 0)
}

// compareVersions orders strings by their first difference. Where that falls in
// a number in both, the one with more leading zeros comes first, as a fraction
// would, and with none the shorter does. Only the sign means anything, but the
// size is that of HTCondor's classad/natural_cmp.cpp too.
func compareVersions(s, t string) int {
	at, numberStart := 0, 0
	for ; at < len(s) && at < len(t) && s[at] == t[at]; at++ {
		if !digits.Has(s[at]) {
			numberStart = at + 1
		}
	}
	m, n := s[numberStart:skip(s, numberStart, &digits)], t[numberStart:skip(t, numberStart, &digits)]
	if m != "" && n != "" {
		switch mZeros, nZeros := leadingZeros(m), leadingZeros(n); {
		case mZeros != nZeros:
			return nZeros - mZeros
		case mZeros == 0 && len(m) != len(n):
			return len(m) - len(n)
		}
	}
	return signedByteAt(s, at) - signedByteAt(t, at)
}

// leadingZeros does not count the last digit.
func leadingZeros(number string) int {
	zero := byteset.Of("0")
	return skip(number[:len(number)-1], 0, &zero)
}

func signedByteAt(s string, i int) int {
	if i == len(s) {
		return 0
	}
	return int(int8(s[i]))
}
