package funcs_test

import "testing"

// HTCondor's own answers are replayed in package oracle. These are the calls
// that it gets wrong; its answer is in the comment.
func TestDifferencesFromHTCondor(t *testing.T) {
	check(t, leapNoon, [][2]string{
		{`pow(-2, 3)`, `-8`},                // -7
		{`pow(-1, 9007199254740993)`, `-1`}, // 1
		{`pow(3, 33)`, `5559060566555523`},  // one more
		{`pow(2, 64)`, `error`},             // the least integer, as for the next three
		{`int(1e19)`, `error`},
		{`floor(real("NaN"))`, `error`},
		{`round(real("-INF"))`, `error`},
		{`quantize(-9223372036854775806, -1)`, `-9223372036854775807 - 1`}, // a crash
		{`quantize(9223372036854775807, 2)`, `error`},                      // the least integer
		{`quantize(5, 9223372036854775807)`, `9223372036854775807`},        // its negative
		{`quantize(-9223372036854775807, -4)`, `error`},                    // a positive number
		{`quantize(1.7e308, 1e308)`, `error`},                              // INF

		// HTCondor takes each of these through a real, and loses the last digits.
		{`pow(3, 39)`, `4052555153018976267`},
		{`pow(-3, 39)`, `-4052555153018976267`},
		{`pow(9007199254740993, 1)`, `9007199254740993`},
		{`pow(-2, 63)`, `-9223372036854775807 - 1`},
		{`pow(-9223372036854775807 - 1, 1)`, `-9223372036854775807 - 1`},
		{`pow(2, 63)`, `error`},
		{`pow(3, 9223372036854775807)`, `error`},
		{`int("9007199254740993")`, `9007199254740993`},
		{`int(" -9223372036854775807 B")`, `-9223372036854775807`},
		{`int("0x20000000000001")`, `9007199254740993`},
		{`floor("9007199254740993")`, `9007199254740993`},
		{`ceiling("9223372036854775807")`, `9223372036854775807`},
		{`round("9007199254740993")`, `9007199254740993`},
		{`quantize(9007199254740993, {9007199254740992, 9007199254740994})`, `9007199254740994`},
		{`stringListSum("-0,9007199254740993")`, `9007199254740993`},
		{`stringListMax("-0,9007199254740993")`, `9007199254740993`},
		{`stringListSum("9223372036854775806,1")`, `9223372036854775807`},
		{`stringListSum("9223372036854775807,1,-9223372036854775807")`, `error`},

		{`substr("abc", 4294967297)`, `""`},                          // "bc"
		{`int(absTime(4102444800))`, `4102444800`},                   // -192522496
		{`int(relTime(4294967297))`, `4294967297`},                   // 1
		{`interval(4294967297)`, `"49710+06:28:17"`},                 // "1"
		{`getDays(relTime(4294967297))`, `49710`},                    // 0
		{`string(relTime(1) / 0)`, `error`},                          // junk
		{`argsToList("a", 4294967297)`, `error`},                     // {"a"}
		{`formatTime(9223372036854775807)`, `error`},                 // undefined behaviour
		{`absTime(strcat("2024-02-29"))`, `absTime(1709164800)`},     // the string
		{`absTime("2024-02-29", 3600)`, `absTime(1709161200, 3600)`}, // the string
		{`relTime(strcat("1:00"))`, `relTime(60)`},                   // relTime(0)
		{`relTime(strcat("junk"))`, `error`},                         // relTime(0)
		{`splitTime(absTime(0, -1)).Offset`, `-1`},                   // error

		{`formatTime(absTime(0, 19800), "%z %Z %s")`, `"+0530 +0530 0"`},         // "+0000 UTC 19800"
		{`formatTime(0, "%7z")`, `"  +0000"`},                                    // padded twice
		{`formatTime([Year = 2024], "%F")`, `"2024-01-01"`},                      // "2024-01-00"
		{`formatTime([Year = 2024; Month = 13; Day = 1], "%F")`, `"2025-01-01"`}, // "2024-13-01"

		{`VERSIONGT("2", "1")`, `true`},                                             // error
		{`stringListMax("-3,-1")`, `-1`},                                            // 0
		{`stringListMin("1e39")`, `1e39`},                                           // the greatest 32-bit real
		{`stringListSum("9007199254740993")`, `9007199254740993`},                   // one less
		{`stringListSum("9223372036854775807,1")`, `error`},                         // the least integer
		{`stringListSum("0x")`, `0.0`},                                              // error
		{`stringListMin("3,infi")`, `3.0`},                                          // error
		{`join(",", "", "a")`, `",a"`},                                              // "a"
		{`anyCompare("==", {undefined, 1}, 1)`, `true`},                             // false
		{`replaceAll("x*", "abc", "-")`, `"-a-b-c-"`},                               // error
		{`replaceAll("b*", "abc", "-")`, `"-a--c-"`},                                // error
		{`regexps("^", "abc", "-", "g")`, `"-"`},                                    // "-a"
		{`regexpMember("a\\X", {"ab"})`, `error`},                                   // true
		{`regexp("(a(?1)?)", "a")`, `error`},                                        // true
		{`regexp("a*(?>b)?+a", "a")`, `true`},                                       // false
		{`regexp("^(a+)+$", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab")`, `false`}, // error
		{`[a = 1; r = isError(unresolved(a, 0))].r`, `true`},                        // error
		{`isError(random(0))`, `true`},                                              // error
		{`isError(userHome())`, `true`},                                             // error

		{`[x = 1; n = [x = 2; l = {x}]; r = sum(n.l)].r`, `2`},       // 1
		{`[g = {[m = 16]}; r = evalInEachContext(m, g)].r`, `{16}`},  // undefined
		{`evalInEachContext({m}[0], {[m = 16]})`, `{16}`},            // {undefined}
		{`string(evalInEachContext(relTime(0), {[]}))`, `"{ 0.0 }"`}, // "{ relTime(\"00\") }"
		{`countMatches(true, [g = {[]}]["g"])`, `1`},                 // a crash
	})
}
