package ir

// Interning needs a table from a thing to its handle. The things are in the module already, so this one keeps
// only handles and hashes.

import (
	"hash/maphash"
	"math/bits"
)

// index finds a handle by what it names. Unlike a map, it copies no key and hashes none again as it
// grows, which is most of what a large module's constants, names and metadata would cost.
type index[H ~uint32] struct {
	slots []slot[H] // a power of two of them, at most half in use
	used  int
}

type slot[H ~uint32] struct {
	hash   hash
	handle H // 0 if the slot is free
}

const leastSlots = 64

// find returns the handle that was added under h and that matches, or 0.
func (x *index[H]) find(h hash, matches func(H) bool) H {
	if x.used == 0 {
		return 0
	}
	for i := int(h); ; i++ {
		s := x.slots[i&(len(x.slots)-1)]
		if s.handle == 0 || s.hash == h && matches(s.handle) {
			return s.handle
		}
	}
}

func (x *index[H]) add(h hash, handle H) {
	x.used++
	if 2*x.used > len(x.slots) {
		old := x.slots
		x.slots = make([]slot[H], max(leastSlots, 2*len(old)))
		for _, s := range old {
			if s.handle != 0 {
				x.place(s)
			}
		}
	}
	x.place(slot[H]{h, handle})
}

// emptied keeps the slots, unless there are so many that clearing them would cost a small module more than it saves.
func (x *index[H]) emptied() index[H] {
	if len(x.slots) > 16*leastSlots {
		return index[H]{}
	}
	clear(x.slots)
	return index[H]{slots: x.slots}
}

func (x *index[H]) place(s slot[H]) {
	i, mask := int(s.hash), len(x.slots)-1
	for x.slots[i&mask].handle != 0 {
		i++
	}
	x.slots[i&mask] = s
}

type hash uint32

// hasher has random seeds, so that no input can be made of keys that collide. Nothing that a
// module prints or yields follows the order of hashes.
type hasher struct {
	seed maphash.Seed
	salt uint64
}

func newHasher() hasher {
	seed := maphash.MakeSeed()
	return hasher{seed, maphash.String(seed, "salt")}
}

func (h hasher) ofString(s string) hash { return hash(maphash.String(h.seed, s)) }
func (h hasher) ofBytes(b []byte) hash  { return hash(maphash.Bytes(h.seed, b)) }

// ofWords starts a sum, to which mix adds any further words.
func (h hasher) ofWords(a, b uint64) sum { return sum(h.salt).mix(a).mix(b) }

type sum uint64

func (s sum) mix(word uint64) sum {
	const odd = 0x9e3779b97f4a7c15
	high, low := bits.Mul64(uint64(s)^word, odd)
	return sum(high ^ low)
}

func (s sum) hash() hash { return hash(s.mix(0)) }

func pair[A, B ~uint32](a A, b B) uint64 { return uint64(a)<<32 | uint64(b) }
