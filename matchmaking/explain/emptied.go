package explain

import (
	"slices"

	"github.com/classads-go/classads/classad"
	"github.com/classads-go/classads/matchmaking"
	"github.com/classads-go/classads/matchmaking/internal/ads"
	"github.com/classads-go/classads/matchmaking/internal/slotname"
)

// emptied returns the named slots as they would be with no job on them. The dynamic
// slots that were split from them are among the given ads.
func emptied(policy matchmaking.Policy, given []*classad.Ad, wanted map[string]bool) map[string]*classad.Ad {
	empty := make(map[string]*classad.Ad, len(wanted))
	var pooled []*classad.Ad
	listed := map[string]bool{}
	for _, ad := range given {
		name := slotName(ad)
		if listed[name] {
			continue
		}
		if wanted[name] {
			empty[name] = ad
		} else if !isDynamic(ad) || parentAmong(name, wanted) == "" {
			continue
		}
		listed[name] = true
		pooled = append(pooled, ad)
	}
	pool, err := matchmaking.NewPool(policy, pooled...)
	if err != nil {
		// A cycle leaves out a child that cannot be used, but a pool refuses it.
		pool, err = matchmaking.NewPool(policy, slices.DeleteFunc(pooled, func(ad *classad.Ad) bool {
			return !wanted[slotName(ad)]
		})...)
	}
	if err != nil {
		return empty
	}
	for _, claim := range pool.Claims() {
		pool.Release(claim)
	}
	for _, ad := range pool.Ads() {
		if name := slotName(ad); wanted[name] {
			empty[name] = ad
		}
	}
	for _, use := range pool.Slots() {
		if ad := empty[use.Name]; ad != nil {
			empty[use.Name] = ads.WithAllFree(ad, use)
		}
	}
	return empty
}

// parentAmong returns the one of the names that a dynamic slot was split from, or "".
func parentAmong(dynamic string, names map[string]bool) string {
	parents, _ := slotname.Parents(dynamic)
	for _, parent := range parents {
		if names[parent] {
			return parent
		}
	}
	return ""
}
