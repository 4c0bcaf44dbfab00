package submit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/internal/words"
	"github.com/classads-go/classads/matchmaking/internal/macro"
)

// An owner is who submits.
type owner struct{ name, domain string }

func (o owner) attrs() []classad.Attr {
	return []classad.Attr{classad.NewAttr("Owner", o.name), classad.NewAttr("User", o.name+"@"+o.domain)}
}

func (q *queue) ownerOf(job Job) (owner, error) {
	name, domain, hasDomain := strings.Cut(cmp.Or(job.Owner, "user"), "@")
	if name == "" || hasDomain && domain == "" || strings.ContainsAny(name+domain, "@"+macro.Blanks) {
		return owner{}, fmt.Errorf("%s is not an owner, such as alice or alice@example.org", macro.Quote(job.Owner))
	}
	if hasDomain {
		return owner{name, domain}, nil
	}
	if knob, _ := q.site.schedd.Lookup("UID_DOMAIN"); knob.Set && knob.Defined() {
		return owner{name, macro.Trim(knob.Value)}, nil
	}
	switch known := q.domainsOf(name); len(known) {
	case 0:
		return owner{name, q.site.knob("UID_DOMAIN").or(value{text: defaultHost}).text}, nil
	case 1:
		return owner{name, known[0]}, nil
	default:
		return owner{}, fmt.Errorf("%s has the domains %s; give the owner as %[1]s@%[3]s or the like",
			name, words.List(known), known[0])
	}
}

var attrName, attrUser = classad.NewName("Name"), classad.NewName("User")

// domainsOf returns the domains that the pool's ads give to an owner, in order.
// What the priorities say comes before what the queue says.
func (q *queue) domainsOf(name string) []string {
	find := func(ads []*classad.Ad, attr classad.Name) map[string]bool {
		domains := make(map[string]bool)
		for _, ad := range ads {
			x, _ := ad.Get(attr)
			v, _ := x.Value()
			text, _ := v.Text()
			// In a group, a submitter is named group.owner@domain.
			user, domain, _ := strings.Cut(text, "@")
			group, ends := strings.CutSuffix(user, name)
			if domain != "" && ends && (group == "" || attr.Equal(attrName) && strings.HasSuffix(group, ".")) {
				domains[domain] = true
			}
		}
		return domains
	}
	domains := find(q.Submitters, attrName)
	if len(domains) == 0 {
		domains = find(q.Queued, attrUser)
	}
	return slices.Sorted(maps.Keys(domains))
}
