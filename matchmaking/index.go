package matchmaking

import (
	"math/bits"
	"slices"
)

// An index keeps slots in order of rank. Jobs that rank alike share a view,
// which catches up with changes only when a search needs it.
type index struct {
	// clock counts changes. stamps holds each slot's last, by id, and log the ids
	// of the latest ones, up to and including the clock's.
	clock  int64
	stamps []int64
	log    []int32

	// Each of these is in order of last use.
	poolColumns columns[poolRanks]
	jobColumns  columns[float64]
	views       []*view
	serial      int64
}

// unlisted is the stamp of a slot that belongs in no view: it is not on offer, or
// is full, or refuses every job until it changes.
const unlisted = -1

// touch notes that a slot has changed, and forgets what was known about it.
func (ix *index) touch(s *slot) {
	s.sketch, s.watchesUsage = nil, false
	clear(s.refusals)
	s.refusals = s.refusals[:0]
	if s.id == detached {
		return
	}
	ix.clock++
	if ix.stamps[s.id] = ix.clock; !s.offered || s.family.hidesFull && s.room[cpusAxis] <= 0 {
		ix.stamps[s.id] = unlisted
	}
	// A view that is further behind than this is cheaper to build again.
	if keep := len(ix.stamps) + 64; len(ix.log) >= 2*keep {
		ix.log = append(ix.log[:0], ix.log[len(ix.log)-keep:]...)
	}
	ix.log = append(ix.log, s.id)
}

// A view is the slots on offer, in the order of two columns.
type view struct {
	serial int64
	pool   *column[poolRanks]
	job    *column[float64]

	// flat says that the job's Rank is the constant flatRank, and its column empty.
	flat     bool
	flatRank float64

	root     *node
	synced   int64 // the clock when it was last up to date
	inserted int   // since it was built
}

// capacity is how many views, and how many columns of each sort, are kept.
func (ix *index) capacity() int {
	const places = 4 << 20
	return min(max(places/max(len(ix.stamps), 1), 8), 64)
}

// recall moves the first item that suits to the front, or else a new one.
func recall[T any](items []*T, capacity int, suits func(*T) bool) (all []*T, isNew bool) {
	i := slices.IndexFunc(items, suits)
	if isNew = i < 0; isNew {
		items = append(items[:min(len(items), capacity-1)], new(T))
		i = len(items) - 1
	}
	item := items[i]
	copy(items[1:], items[:i])
	items[0] = item
	return items, isNew
}

// viewFor returns the view for the job, up to date unless the request is abandoned.
func (m *matcher) viewFor(r *request) *view {
	m.showFullSlots(r)
	ix := &m.index
	pool, job := ix.poolColumns.choose(m, r), ix.jobColumns.choose(m, r)
	job.bind(r, nameRank)

	var isNew bool
	ix.views, isNew = recall(ix.views, ix.capacity(), func(v *view) bool { return v.pool == pool && v.job == job })
	v := ix.views[0]
	if isNew {
		ix.serial++
		rank, _ := r.job.ad.Get(nameRank)
		*v = view{serial: ix.serial, pool: pool, job: job, flat: rank.IsConstant(), flatRank: numberOrZero(literal(r.job.ad, nameRank))}
	}
	m.catchUp(r, v)
	return v
}

// showFullSlots lists the slots that have no cpus left, in each family where the
// job might need none. Until then they stay out of views, being most of a busy pool.
func (m *matcher) showFullSlots(r *request) {
	for rest := m.families.bitsUsed; rest != 0; rest &= rest - 1 {
		f := m.families.byBit[bits.TrailingZeros64(rest)]
		if !f.hidesFull || m.familySizing(r, f).need[cpusAxis] > 0 {
			continue
		}
		f.hidesFull = false
		for _, s := range m.slots {
			if s != nil && s.family == f && s.room[cpusAxis] <= 0 {
				m.index.touch(s)
			}
		}
	}
}

func (m *matcher) catchUp(r *request, v *view) {
	ix := &m.index
	behind := ix.clock - v.synced
	if v.root == nil || behind > int64(len(ix.log)) || v.inserted > len(m.slots)+64 {
		m.build(r, v)
		return
	}
	// Evaluating a rank can set a slot aside, which adds to the log.
	for v.synced < ix.clock {
		id := ix.log[int64(len(ix.log))-(ix.clock-v.synced)]
		if ix.stamps[id] == v.synced+1 {
			at, ok := m.placeIn(r, v, id)
			if m.abandoned(r) {
				return
			}
			if ok {
				v.insert(at, m.slots[id])
			}
		}
		v.synced++
	}
}

func (m *matcher) build(r *request, v *view) {
	v.root = nil
	places := make([]place, 0, len(m.slots))
	for id := range int32(len(m.slots)) {
		if at, ok := m.placeIn(r, v, id); ok {
			places = append(places, at)
		}
		if m.abandoned(r) {
			return
		}
	}
	v.root, v.synced, v.inserted = newLeaf(places), m.index.clock, 0
}

// placeIn returns the slot's place in the view just chosen, if it has one.
func (m *matcher) placeIn(r *request, v *view, id int32) (place, bool) {
	stamp := m.index.stamps[id]
	if stamp == unlisted {
		return place{}, false
	}
	pool := m.index.poolColumns.get(m, r, id, (*matcher).poolRanksOf)
	if pool.mode == barred {
		return place{}, false
	}
	job := v.flatRank
	if !v.flat {
		job = m.index.jobColumns.get(m, r, id, (*matcher).jobRankOf)
	}
	return newPlace(id, stamp, pool, job), m.index.stamps[id] == stamp
}
