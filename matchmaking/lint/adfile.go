package lint

import (
	"context"
	"fmt"
	"strings"

	"github.com/classads-go/classads/classad"
)

// An AdFile is the ads of one file, and the lines that findings may need.
type AdFile struct {
	ads    []placedAd
	faults []Finding // what the reader said
}

type placedAd struct {
	*classad.Ad
	side  side
	at    classad.Position
	attrs []placedAttr // those that a rule could be about
}

type placedAttr struct {
	name classad.Name
	line int
}

// ReadAdFile reads all of r, and takes over its Warn. Text that does not parse
// ends the file, and is a finding of [Check]; any other failure is an error.
func ReadAdFile(ctx context.Context, r *classad.Reader) (*AdFile, error) {
	file := &AdFile{}
	r.Warn = func(w classad.Warning) {
		const fix = "set each attribute once in an ad, and put blank lines only between ads"
		file.faults = append(file.faults, Finding{Position: w.Position, Rule: MisreadLine, Cause: w.Message, Fix: fix})
	}
	for ad, err := range r.All() {
		if f, ok := FromError(err); ok {
			file.faults = append(file.faults, f)
			break
		}
		if err == nil {
			err = ctx.Err()
		}
		if err != nil {
			return nil, err
		}
		file.ads = append(file.ads, place(ad, r))
	}
	return file, nil
}

func place(ad *classad.Ad, r *classad.Reader) placedAd {
	placed := placedAd{Ad: ad, side: sideOf(ad), at: r.Position()}
	for name, x := range ad.All() {
		s, _ := text(x)
		_, quotedTwice := unquoted(s)
		if !x.IsConstant() || quotedTwice || name.Equal(concurrencyLimits) || placed.side == jobSide && meantSetting(name) != "" || roleOfAttribute(name, placed.side) != noRole {
			placed.attrs = append(placed.attrs, placedAttr{name, r.AttrPosition(name).Line})
		}
	}
	return placed
}

func (l *linter) checkAdFile(file *AdFile) {
	for _, f := range file.faults {
		l.tally(f.Position, f.Rule, f.Cause, f.Fix)
	}
	for _, ad := range file.ads {
		l.checkAd(ad)
		if ad.side == slotSide {
			l.checkStranded(ad)
		}
	}
}

func (l *linter) checkAd(ad placedAd) {
	for _, attr := range ad.attrs {
		if l.stopped() {
			return
		}
		x, _ := ad.Get(attr.name)
		at := classad.Position{File: ad.at.File, Line: attr.line}
		s := subject{linter: l, name: clip(attr.name.String()), expr: x, role: roleOfAttribute(attr.name, ad.side), side: ad.side, ad: ad.Ad}
		s.checkStoredString()
		if near := meantSetting(attr.name); near != "" && ad.side == jobSide && !hasAny(ad.Ad, near) && !l.slots.has(classad.NewName(attr.name.Lower()[len("request"):])) {
			s.note(MisspeltAttribute, x, "write "+near, "HTCondor does not read this attribute, and the job has no %s", near)
		}
		for _, n := range s.check() {
			l.tally(at, n.rule, n.cause, n.fix)
		}
		l.features.notice(&s, at)
	}
}

// jobSettings are the attributes by which a job asks for something.
var jobSettings = strings.Fields(`Requirements RequestCpus RequestMemory RequestDisk RequestGPUs
	PeriodicHold PeriodicRemove PeriodicRelease ConcurrencyLimits`)

// meantSetting returns the setting that an attribute's name misspells, or "".
func meantSetting(name classad.Name) string {
	lower := name.Lower()
	switch {
	case len(lower) < len("requestcpu") || !strings.ContainsRune("rpc", rune(lower[0])), builtInAttributes().names[lower]:
		return ""
	case strings.HasPrefix(lower, "request") && len(lower) == len("requesttpus") && strings.HasSuffix(lower, "pus"), strings.HasPrefix(lower, "requested"):
		return "" // TPUs, and a site's record of what was asked for
	}
	return misspelling(name.String(), jobSettings)
}

// commandLines are the attributes in which quote marks are a job's own business.
var commandLines = wordSet("Args Arguments Env Environment JavaVMArgs JavaVMArguments")

// checkStoredString finds a string that was quoted twice.
func (s *subject) checkStoredString() {
	str, _ := text(s.expr)
	if inner, ok := unquoted(str); ok && !commandLines[strings.ToLower(s.name)] {
		s.note(QuotedTwice, s.expr, fmt.Sprintf("quote it once: %s = %s", s.name, quote(inner)),
			"the value itself contains quote marks, so %s == %s compares %s with %[2]s and is false", s.name, quote(inner), quote(str))
	}
}
