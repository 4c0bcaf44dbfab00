package eval

import (
	"errors"
	"fmt"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/eval/internal/place"
	"github.com/classads-go/classads/internal/gotype"
)

// A Rule evaluates on records: Go structs and maps that stand in for ads. A scope
// can have a record in place of an ad, and a name that is sought there is
// converted as Marshal would convert it. That is all that a rule needs to be
// right. What makes it fast is in path.go.

// A source is what a Rule's evaluator has of the Go value.
type source struct {
	reader   *place.Reader
	records  []place.Place  // by scope.record
	elements []classad.Expr // of the lists that are in use
}

// The indexes that source.records always has.
const (
	noRecord = iota
	rootRecord
	fixedRecords
)

func newCatalog() *gotype.Catalog[classad.Name] {
	return &gotype.Catalog[classad.Name]{NewName: classad.NewName}
}

func newRecordEvaluator(env Env) *Evaluator {
	e := env.NewEvaluator()
	e.rules = pathRules()
	e.source = &source{reader: place.NewReader(newCatalog()), records: make([]place.Place, fixedRecords)}
	e.scopes[myScope].record = rootRecord
	return e
}

func (s *source) start(root place.Place) {
	s.records, s.elements = s.records[:fixedRecords], s.elements[:0]
	s.records[rootRecord] = root
}

// recordOf returns the record of a scope, or nowhere.
func (e *Evaluator) recordOf(at int32) place.Place { return e.source.records[e.scopes[at].record] }

// enterRecord returns a new scope for a record that lies within another scope.
func (e *Evaluator) enterRecord(record place.Place, around int32) int32 {
	s := e.source
	s.records = append(s.records, record)
	return e.push(scope{ad: noAttributes, parent: around, side: myScope, record: int32(len(s.records) - 1)})
}

// member returns the field or the entry that has a name, or nowhere.
func (e *Evaluator) member(record place.Place, name classad.Name) place.Place {
	switch {
	case !record.IsRecord():
		return place.Place{}
	case record.IsMap():
		return e.entry(record, name.String())
	}
	return record.Field(name)
}

// entry looks a key up as it is spelt and, failing that, in any case. If two other
// spellings fit, the order of the map would choose, so that is an error.
func (e *Evaluator) entry(m place.Place, key string) place.Place {
	reader := e.source.reader
	if len(key) >= hashedPerStep && !e.charge(len(key)/hashedPerStep, 0) {
		return place.Place{}
	}
	if p := reader.Entry(m, key); p.Exists() || !e.charge(m.Len()*(1+len(key)/bytesPerStep), 0) {
		return p
	}
	switch spelling, count := reader.Spellings(m, key); {
	case count == 1:
		return reader.Entry(m, spelling)
	case count > 1:
		e.abort(&classad.ConversionError{Path: key, Err: errors.New("two keys have this name, in different cases")})
	}
	return place.Place{}
}

// direct follows pointers and interfaces, unless they are nil.
func (e *Evaluator) direct(p place.Place) place.Place {
	for p.IsIndirect() {
		if !e.charge(1, 0) { // a pointer can lead back to itself
			return place.Place{}
		}
		p = e.source.reader.Follow(p)
	}
	return p
}

// ownMember is own for a scope that has a record.
func (e *Evaluator) ownMember(name classad.Name, at int32) (classad.Expr, bool) {
	p := e.direct(e.member(e.recordOf(at), name))
	if v, ok := p.Scalar(); ok {
		return v.Expr(), true
	}
	if !p.Exists() {
		return classad.Expr{}, false
	}
	return e.convert(p, name.String()), true
}

// convert does what Marshal does, and pays for it. The name is for an error.
func (e *Evaluator) convert(p place.Place, name string) classad.Expr {
	const stepsPerValue, bytesPerValue = 4, 3 * valueBytes
	if e.steps < 0 {
		return classad.Error().Expr()
	}
	part := p.Source()
	part.Limit = min(e.steps/stepsPerValue, e.bytes/bytesPerValue)
	x, err := classad.ExprOf(&part)
	if e.charge(part.Count*stepsPerValue, part.Count*bytesPerValue) && err != nil {
		e.abort(fmt.Errorf("reading %s: %w", name, err))
	}
	return x
}

// adOf returns a scope's ad, having made one of its record if it has that.
func (e *Evaluator) adOf(at int32) *classad.Ad {
	if e.scopes[at].record == noRecord || e.scopes[at].ad != noAttributes {
		return e.scopes[at].ad
	}
	ad := classad.NewAd()
	if record := e.recordOf(at); record.IsRecord() {
		v, _ := e.convert(record, record.Type().Go.String()).Value()
		if converted, ok := v.Ad(); ok {
			ad = converted
		}
	}
	e.scopes[at].ad = ad
	return ad
}
