package condor

import (
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking/internal/exprs"
	"github.com/classads-go/classads/matchmaking/internal/inventory"
)

// missingSubstitution returns the first $$(X) in a job for which the slot has no X, or "".
// The schedd holds such a job when it is about to start (dollarDollarExpand in qmgmt.cpp).
func missingSubstitution(inv *inventory.Inventory, job *classad.Ad, s *inventory.Slot) string {
	const opening = "$$("
	for _, x := range job.All() {
		text, _ := exprs.Text(x)
		for strings.IndexByte(text, '$') >= 0 {
			_, rest, _ := strings.Cut(text, opening)
			name, after, closed := strings.Cut(rest, ")")
			if !closed {
				break
			}
			text = after
			// $$(X:default) and $$([expression]) always give something.
			if strings.ContainsAny(name, ":[") || strings.EqualFold(name, "DOLLARDOLLAR") {
				continue
			}
			if wanted := classad.NewName(name); !exprs.Has(s.Base(), wanted) && inv.PartsOf(wanted) == 0 {
				return opening + name + ")"
			}
		}
	}
	return ""
}
