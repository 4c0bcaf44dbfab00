package fuzz

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval"
)

// A valueType is what the generator aims for an expression to give.
type valueType uint8

const (
	intType valueType = iota
	realType
	boolType
	stringType
	numbersType // a list, as are the next two
	stringsType
	adsType
	adType
	absTimeType
	relTimeType
	anyType
	types // how many there are
)

// A word is an attribute name. An attribute refers only to the words before its
// own, in whichever ad, which rules out cycles.
type word struct {
	name string
	t    valueType
}

var standardVocabulary = []word{
	{"Cpus", intType}, {"Load", realType}, {"Owner", stringType}, {"Busy", boolType}, {"Memory", intType},
	{"Since", absTimeType}, {"Age", relTimeType}, {"Sizes", numbersType}, {"Gpu", adType}, {"Site", stringType},
	{"Sites", stringsType}, {"Gpus", adsType}, {"Rank", realType}, {"Start", boolType}, {"Node", adType},
}

func vocabularyOf(sample *classad.Ad) (words []word) {
	for name, x := range sample.All() {
		if !name.Equal(requirementsName) { // every ad has it, and nothing refers to it
			v, _ := eval.Env{}.Eval(x, sample, nil)
			words = append(words, word{name.String(), typeOf(v)})
		}
	}
	if words == nil {
		return standardVocabulary
	}
	return words
}

// typeOf takes undefined and error for conditions that lack their other party.
func typeOf(v classad.Value) valueType {
	switch v.Kind() {
	case classad.IntKind:
		return intType
	case classad.RealKind:
		return realType
	case classad.StringKind:
		return stringType
	case classad.AbsTimeKind:
		return absTimeType
	case classad.RelTimeKind:
		return relTimeType
	case classad.AdKind:
		return adType
	case classad.ListKind:
		first, _ := v.Expr().Arg(0).Value()
		switch first.Kind() {
		case classad.StringKind:
			return stringsType
		case classad.AdKind:
			return adsType
		}
		return numbersType
	}
	return boolType
}
