// Package recent keeps short lists in order of last use, the latest first.
package recent

// Use moves an item to the front, and returns it.
func Use[T any](items []T, at int) T {
	item := items[at]
	copy(items[1:], items[:at])
	items[0] = item
	return item
}

// Add puts an item first, and drops the last if the list is full.
func Add[T any](items []T, item T, capacity int) []T {
	items = append(items[:min(len(items), capacity-1)], item)
	Use(items, len(items)-1)
	return items
}
