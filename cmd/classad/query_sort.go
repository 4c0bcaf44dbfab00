package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/classads-go/classads/classad"
)

func (q *query) addSortKey(text string) error {
	if text == "no" { // which turns off condor_status's own order; we have none
		return nil
	}
	x, err := parseOption(text)
	q.sortKeys = append(q.sortKeys, x)
	return err
}

// A sortedAd is an ad with the values of the sort keys.
type sortedAd struct {
	ad   placedAd
	keys []classad.Value
}

func (q *query) holdForSorting(ad placedAd) {
	keys := make([]classad.Value, len(q.sortKeys))
	for i, key := range q.sortKeys {
		keys[i] = q.evaluate(key, ad)
	}
	q.unsorted = append(q.unsorted, sortedAd{ad, keys})
}

func (q *query) printSorted() error {
	slices.SortStableFunc(q.unsorted, func(a, b sortedAd) int {
		return slices.CompareFunc(a.keys, b.keys, compareKeys)
	})
	for _, held := range q.unsorted {
		if err := q.print(held.ad); err != nil {
			return err
		}
	}
	return nil
}

// compareKeys puts numbers first, then strings, then all else, such as undefined.
func compareKeys(a, b classad.Value) int {
	x, aIsNumber := a.Number()
	y, bIsNumber := b.Number()
	s, aIsText := a.Text()
	t, bIsText := b.Text()
	switch {
	case aIsNumber && bIsNumber:
		// Integers past 2^53 can differ and still be the same real.
		m, _ := a.Int()
		n, _ := b.Int()
		if x == y && a.Kind() == classad.IntKind && b.Kind() == classad.IntKind {
			return cmp.Compare(m, n)
		}
		return cmp.Compare(x, y)
	case aIsText && bIsText:
		return compareNaturally(s, t)
	case aIsNumber || aIsText && !bIsNumber:
		return -1
	case bIsNumber || bIsText:
		return 1
	}
	return compareNaturally(a.String(), b.String())
}

// compareNaturally compares runs of digits by their value, so that node2 comes before node10.
func compareNaturally(s, t string) int {
	for s != "" && t != "" {
		m, sRest := cutDigits(s)
		n, tRest := cutDigits(t)
		if m == "" || n == "" {
			if s[0] != t[0] {
				return cmp.Compare(s[0], t[0])
			}
			s, t = s[1:], t[1:]
			continue
		}
		m, n = strings.TrimLeft(m, "0"), strings.TrimLeft(n, "0")
		if order := cmp.Or(cmp.Compare(len(m), len(n)), cmp.Compare(m, n)); order != 0 {
			return order
		}
		s, t = sRest, tRest
	}
	return cmp.Compare(len(s), len(t))
}

func cutDigits(s string) (digits, rest string) {
	end := 0
	for end < len(s) && '0' <= s[end] && s[end] <= '9' {
		end++
	}
	return s[:end], s[end:]
}
