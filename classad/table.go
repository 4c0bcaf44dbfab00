package classad

// A table is a map that remembers within a budget, and starts afresh when that
// is spent. The zero table is empty.
type table[K comparable, V any] struct {
	entries map[K]V
	cost    int
}

// entryCost is roughly the bytes that an entry takes apart from its content.
const entryCost = 128

// put adds an entry that keeps about size bytes alive.
func (t *table[K, V]) put(key K, value V, size, budget int) {
	size += entryCost
	if size > budget {
		return
	}
	t.cost += size
	if t.cost > budget {
		clear(t.entries)
		t.cost = size
	}
	if t.entries == nil {
		t.entries = map[K]V{}
	}
	t.entries[key] = value
}
