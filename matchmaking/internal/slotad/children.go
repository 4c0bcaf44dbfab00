package slotad

import (
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/slotname"
)

// ChildPrefix starts the lists in which a partitionable slot repeats an attribute of
// each of its dynamic slots, such as ChildCpus.
const ChildPrefix = "child"

// ChildLists returns the names of an ad's lists of children.
func ChildLists(ad *classad.Ad) []classad.Name {
	var names []classad.Name
	for name, x := range ad.All() {
		if x.Op() == classad.OpList && strings.HasPrefix(name.Lower(), ChildPrefix) {
			names = append(names, name)
		}
	}
	return names
}

// withoutChildren takes the named dynamic slots out of their parent's count and lists. If
// the parent has no list of names, they are the last in each list.
func withoutChildren(ad *classad.Ad, names classad.Expr) *classad.Ad {
	gone := map[string]bool{}
	for x := range names.Args() {
		name, _ := exprs.Text(x)
		gone[name] = true
	}
	var attrs []classad.Attr
	if count, ok := ads.Literal(ad, ads.NumDynamicSlots).Int(); ok {
		attrs = append(attrs, ads.Int(ads.NumDynamicSlots, max(count-int64(len(gone)), 0)))
	}
	listed, hasNames := ad.Get(ads.ChildName)
	for _, listName := range ChildLists(ad) {
		list, _ := ad.Get(listName)
		var kept []classad.Expr
		for i := range list.Len() {
			name, _ := exprs.Text(listed.Arg(i))
			if hasNames && !gone[name] || !hasNames && i < list.Len()-len(gone) {
				kept = append(kept, list.Arg(i))
			}
		}
		attrs = append(attrs, ads.Attr(listName, classad.ListOf(kept...)))
	}
	return ad.With(attrs...)
}

// MaxNumber bounds the number in a dynamic slot's name, and their count, as they are read from an ad.
const MaxNumber = 1 << 30

// HighestNumber returns the highest number among the dynamic slots that their parent's ad tells of.
func HighestNumber(parent *classad.Ad) int {
	count, _ := ads.Literal(parent, ads.NumDynamicSlots).Int()
	highest := int(min(count, MaxNumber))
	names, _ := ads.Literal(parent, ads.ChildName).List()
	for _, v := range names {
		name, _ := v.Text()
		_, number := slotname.Parents(name)
		highest = max(highest, min(number, MaxNumber))
	}
	return highest
}
