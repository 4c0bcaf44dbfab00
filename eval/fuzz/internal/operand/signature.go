package operand

import (
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/funcs"
)

// A Signature is one way to call a function.
type Signature struct {
	Result Sort
	// Parameters past the function's MinArgs may be left out.
	Parameters []Sort
	// Unrepeatable is set if the result comes from the clock or from chance.
	Unrepeatable bool
}

// Signatures returns the ways to call one of HTCondor's functions, whose name is
// spelt as in its table, and none for any other.
func Signatures(name string) (signatures []Signature) {
	for form := range strings.FieldsSeq(signatureTable[name]) {
		signatures = append(signatures, Signature{
			Result: Sort(form[0]), Parameters: []Sort(form[2:]), Unrepeatable: form[1] == '?',
		})
	}
	return signatures
}

// Expected returns the sorts that suit operand i of x, and none if x does not
// tell. For an infix operator, other is the value of the other operand.
func Expected(x classad.Expr, i int, other classad.Value) []Sort {
	switch op := x.Op(); {
	case op == classad.OpCall:
		return parameterSorts(x.Name(), i)
	case op == classad.OpSelect:
		return []Sort{Ad}
	case op == classad.OpIndex && i == 0:
		return []Sort{Strings}
	case op == classad.OpAnd || op == classad.OpOr || op == classad.OpNot || op == classad.OpCond && i == 0:
		return []Sort{Bool}
	case op.IsBinary() && SortOf(other) != Any:
		return []Sort{SortOf(other)}
	}
	return nil
}

func parameterSorts(function classad.Name, i int) (sorts []Sort) {
	f := funcs.Standard().Lookup(function)
	if f == nil {
		return nil
	}
	for _, signature := range Signatures(f.Name) {
		if i < len(signature.Parameters) && signature.Parameters[i].Type() != Any {
			sorts = append(sorts, signature.Parameters[i])
		}
	}
	return sorts
}

// signatureTable spells each signature with the letters of the sorts: the result,
// a colon and the parameters. A question mark for the colon means unrepeatable.
// A signature that is given twice is chosen twice as often.
var signatureTable = map[string]string{
	"isUndefined": "b:*", "isError": "b:*", "isBoolean": "b:*", "isInteger": "b:*", "isReal": "b:*",
	"isString": "b:*", "isAbstime": "b:*", "isReltime": "b:*", "isList": "b:*", "isClassAd": "b:*",
	"bool": "b:* b:n b:T", "int": "i:* i:n i:N", "real": "r:* r:n r:N", "string": "s:* s:n",

	"floor": "i:r i:n i:N", "ceil": "i:r i:n i:N", "ceiling": "i:r i:n i:N", "round": "i:r i:n i:N",
	"pow": "i:kk i:ik r:rk r:nn", "quantize": "i:ii r:nn i:nl i:il",

	"size": "i:s i:l i:w i:a", "member": "b:nl b:sw", "identicalMember": "b:nl b:sw",
	"sum": "i:l", "avg": "r:l", "min": "i:l", "max": "i:l",
	"anyCompare": "b:Cln b:Cws", "allCompare": "b:Cln b:Cws",

	"strcat": "s:s*s s:ss s:* s:", "join": "s:Dw s:Dl s:w s:Ds*s s:Ds", "substr": "s:skk",
	"toUpper": "s:s", "toLower": "s:s", "strcmp": "i:ss i:ss i:nn", "stricmp": "i:ss",
	"split": "w:LD w:sD", "splitUserName": "w:U", "splitSlotName": "w:U",

	"versioncmp": "i:VV", "versionLT": "b:VV", "versionLE": "b:VV", "versionEQ": "b:VV", "versionGE": "b:VV",
	"versionGT": "b:VV", "version_in_range": "b:VVV",

	"regexp": "b:PsO b:Ps b:PsO", "regexpMember": "b:PwO", "stringList_regexpMember": "b:PLDO",
	"regexps": "s:PsRO", "replace": "s:PsRO", "replaceAll": "s:PsRO",

	"stringListSize": "i:LD", "stringListSum": "i:MD", "stringListAvg": "r:MD", "stringListMin": "i:MD",
	"stringListMax": "i:MD", "stringListMember": "b:sLD b:sLD", "stringListIMember": "b:sLD",
	"stringListSubsetMatch": "b:LLD", "stringListISubsetMatch": "b:LLD", "stringListsIntersect": "b:LLD",

	"absTime": "t:uz", "relTime": "d:p d:r", "timeZoneOffset": "d:", "interval": "s:p s:p",
	"splitTime": "a:t a:d a:u", "formatTime": "s:tF s:uF s:uF",
	"getYear": "i:t", "getMonth": "i:t", "getDayOfYear": "i:t", "getDayOfMonth": "i:t", "getDayOfWeek": "i:t",
	"getDays": "i:d", "getHours": "i:t i:d", "getMinutes": "i:t i:d", "getSeconds": "i:t i:d",
	"time": "i?", "currentTime": "t?", "dayTime": "d?", "random": "i?k r?r",

	"argsToList": "w:Gk", "listToArgs": "s:wk", "envV1ToV2": "s:E", "mergeEnvironment": "s:EE s:EG s:EEE",
	"userMap": "s:ssss", "userHome": "s:ss",

	"ifThenElse": "*:b**", "debug": "*:*", "eval": "*:e", "unparse": "s:&", "unresolved": "s:&P",
	"evalInEachContext": "l:ng l:&g", "countMatches": "i:bg i:&g",
}
