package eval

import (
	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/host"
)

// export makes plain data of a result: it evaluates everything inside a list or
// an ad, and drops the tags, which mean nothing once the evaluation is over.
func (e *Evaluator) export(v classad.Value) classad.Value {
	if v.Kind() < classad.ListKind {
		return v
	}
	return e.exportCompound(v)
}

func (e *Evaluator) exportCompound(v classad.Value) classad.Value {
	// A constant that was written out is as large as its text. One that was computed
	// has no tag itself, but may hold tags, or the same string a million times.
	if host.ScopeOf(v) != noScope && v.Expr().IsConstant() {
		return host.InScope(v, noScope)
	}
	return e.exportPart(v)
}

// exportPart charges for every string and element each time it appears, since a
// small expression can repeat a large one more often than anyone could print.
func (e *Evaluator) exportPart(v classad.Value) classad.Value {
	switch v.Kind() {
	case classad.StringKind:
		s, _ := v.Text()
		e.charge(len(s)/hashedPerStep, len(s))
	case classad.ListKind:
		return e.mapList(v, e.exportPart)
	case classad.AdKind:
		return e.exportAd(v)
	}
	return v
}

func (e *Evaluator) exportAd(v classad.Value) classad.Value {
	ad, _ := v.Ad()
	const stepsPerAd, stepsPerAttribute = 20, 4
	if !e.charge(stepsPerAd+stepsPerAttribute*ad.Len(), 3*valueBytes*ad.Len()) || !e.descend(v.Expr()) {
		return classad.Error()
	}
	mark, at := len(e.scopes), e.enter(v)
	attrs := make([]classad.Attr, 0, ad.Len())
	for name, x := range ad.All() {
		e.charge(0, len(name.String()))
		attrs = append(attrs, classad.Attr{Name: name, Expr: e.exportPart(e.follow(x, at)).Expr()})
	}
	e.scopes = e.scopes[:mark]
	e.ascend(v.Expr())
	return classad.Nested(classad.NewAd(attrs...))
}
