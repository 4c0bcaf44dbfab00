package fuzz

import (
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/funcs"
)

// standardSignatures holds, for each way to call a function, its result, a colon
// and its parameters. Those past the function's MinArgs may be left out, and the
// last may repeat.
//
// The letters of typeLetters stand for types, n for a number, k for a small
// integer, & for a reference and e for an expression in a string. A capital is
// a special sort of string: see Generator.special.
var standardSignatures = map[string]string{
	"isUndefined": "b:*", "isError": "b:*", "isBoolean": "b:*", "isInteger": "b:*", "isReal": "b:*",
	"isString": "b:*", "isAbstime": "b:*", "isReltime": "b:*", "isList": "b:*", "isClassAd": "b:*",
	"bool": "b:*", "int": "i:* i:M", "real": "r:* r:M", "string": "s:*",
	"floor": "i:n", "ceil": "i:n", "ceiling": "i:n", "round": "i:n", "pow": "i:kk r:rn", "quantize": "i:ii r:nn i:nl",
	"size": "i:s i:l i:a", "member": "b:nl b:sw", "identicalMember": "b:nl b:sw",
	"sum": "i:l", "avg": "r:l", "min": "i:l", "max": "i:l", "anyCompare": "b:Cln b:Cws", "allCompare": "b:Cln b:Cws",
	"strcat": "s:s*s", "join": "s:Dw s:w s:Ds*", "substr": "s:skk", "toUpper": "s:s", "toLower": "s:s",
	"strcmp": "i:ss", "stricmp": "i:ss", "split": "w:LD w:sD", "splitUserName": "w:s", "splitSlotName": "w:s",
	"versioncmp": "i:VV", "versionLT": "b:VV", "versionLE": "b:VV", "versionEQ": "b:VV", "versionGE": "b:VV",
	"versionGT": "b:VV", "version_in_range": "b:VVV",
	"regexp": "b:PSO b:PsO", "regexpMember": "b:PwO", "stringList_regexpMember": "b:PLDO",
	"regexps": "s:PSRO", "replace": "s:PSRO", "replaceAll": "s:PSRO",
	"stringListSize": "i:LD", "stringListSum": "i:MD", "stringListAvg": "r:MD", "stringListMin": "i:MD",
	"stringListMax": "i:MD", "stringListMember": "b:sLD", "stringListIMember": "b:sLD",
	"stringListSubsetMatch": "b:LLD", "stringListISubsetMatch": "b:LLD", "stringListsIntersect": "b:LLD",
	"absTime": "t:ik", "relTime": "d:n", "timeZoneOffset": "d:", "interval": "s:i",
	"splitTime": "a:t a:d a:i", "formatTime": "s:tF s:iF",
	"getYear": "i:t", "getMonth": "i:t", "getDayOfYear": "i:t", "getDayOfMonth": "i:t", "getDayOfWeek": "i:t",
	"getDays": "i:d", "getHours": "i:t i:d", "getMinutes": "i:t i:d", "getSeconds": "i:t i:d",
	"argsToList": "w:Gk", "listToArgs": "s:wk", "envV1ToV2": "s:E", "mergeEnvironment": "s:EE s:EG",
	"userMap": "s:ssss", "userHome": "s:ss",
	"ifThenElse": "*:b**", "debug": "*:*", "eval": "*:e", "unparse": "s:&", "unresolved": "s:&P",
	"evalInEachContext": "l:ng l:&g", "countMatches": "i:bg i:&g",
	// No two evaluators agree on these, but for the type.
	"time": "?:", "currentTime": "?:", "dayTime": "?:", "random": "?:k",
}

// typeLetters is in the order of the types.
const typeLetters = "irbslwgatd*"

type signature struct {
	name             string
	result           valueType
	parameters       string
	minArgs, maxArgs int
	unrepeatable     bool
}

func signaturesOf(f funcs.Func) (signatures []signature) {
	forms, known := standardSignatures[f.Name]
	if !known && f.Pure {
		for _, result := range typeLetters {
			forms += " " + string(result) + ":*"
		}
	}
	for form := range strings.FieldsSeq(forms) {
		s := signature{name: f.Name, result: boolType, parameters: form[2:], minArgs: f.MinArgs, maxArgs: f.MaxArgs}
		if s.unrepeatable = form[0] == '?'; !s.unrepeatable {
			s.result = valueType(strings.IndexByte(typeLetters, form[0]))
		}
		switch {
		case s.maxArgs == funcs.Variadic && known:
			s.minArgs, s.maxArgs = len(s.parameters), len(s.parameters)
		case s.maxArgs == funcs.Variadic:
			s.maxArgs = s.minArgs + 3
		case known:
			s.minArgs, s.maxArgs = max(s.minArgs, min(1, len(s.parameters))), min(s.maxArgs, len(s.parameters))
		}
		signatures = append(signatures, s)
	}
	return signatures
}

func (g *Generator) call(s signature, r room) classad.Expr {
	count := s.minArgs + g.intn(max(s.maxArgs-s.minArgs, 0)+1)
	if g.oneIn(50) {
		count = g.intn(5)
	}
	args := make([]classad.Expr, count)
	for i := range args {
		letter := byte('*')
		if i < len(s.parameters) && !g.oneIn(24) {
			letter = s.parameters[i]
		}
		args[i] = g.argument(letter, r)
	}
	name := classad.NewName(s.name)
	if g.oneIn(8) {
		name = g.spell(s.name)
	}
	if s.unrepeatable {
		return classad.Binary(classad.OpIs, classad.Call(name, args...), classad.Error().Expr())
	}
	return classad.Call(name, args...)
}

func (g *Generator) argument(letter byte, r room) classad.Expr {
	switch {
	case letter == 'n':
		return g.expr(pick(g, intType, realType), r)
	case letter == 'k':
		return classad.Int(pick[int64](g, 1, 2, 0, 3, -1, -2, 7)).Expr()
	case letter == '&':
		return g.reference(g.concrete(anyType), r)
	case letter == 'e':
		return classad.String(g.expr(anyType, r).String()).Expr()
	case 'A' <= letter && letter <= 'Z':
		return classad.String(g.special(letter)).Expr()
	}
	return g.expr(valueType(strings.IndexByte(typeLetters, letter)), r)
}
