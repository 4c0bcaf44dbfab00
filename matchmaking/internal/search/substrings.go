package search

import (
	"index/suffixarray"
	"slices"
	"strings"
)

// substrings finds the values that contain a given text.
type substrings struct {
	values []string

	// array covers the first values, joined, which begin at starts. It cannot be added
	// to, so later values are searched one by one until there are too many.
	array  *suffixarray.Index
	starts []int
}

const maxUnindexed = 64

// appendContaining appends the values that contain a text, perhaps with repeats and a few
// others. It reports false if there are more than most.
func (ss *substrings) appendContaining(found []string, text string, most int) ([]string, bool) {
	if ss.array == nil || len(ss.values)-len(ss.starts) > maxUnindexed {
		ss.index()
	}
	offsets := ss.array.Lookup([]byte(text), most+1)
	if len(found)+len(offsets) > most {
		return found, false
	}
	for _, offset := range offsets {
		next, _ := slices.BinarySearch(ss.starts, offset+1)
		found = append(found, ss.values[next-1])
	}
	for _, value := range ss.values[len(ss.starts):] {
		if strings.Contains(value, text) {
			found = append(found, value)
		}
	}
	return found, true
}

func (ss *substrings) index() {
	var joined []byte
	ss.starts = ss.starts[:0]
	for _, value := range ss.values {
		ss.starts = append(ss.starts, len(joined))
		joined = append(append(joined, value...), 0)
	}
	ss.array = suffixarray.New(joined)
}
