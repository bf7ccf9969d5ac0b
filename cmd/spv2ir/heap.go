package main

import (
	"os"
	"runtime/debug"
)

// ownsHeap is false where a test shares the process, and where the user has set GOGC.
var ownsHeap bool

const (
	batchGCPercent = 400
	// A long batch of small modules fills this much heap before each collection.
	leastLongBatch, batchHeap = 256, 16 << 20
	// A smaller module never wakes the collector, and a larger one needs it.
	leastLarge, mostLarge = 256 << 10, 64 << 20
	heapPerInputByte      = 16
)

// tuneHeap fits the collector to the work. Nearly all that a module allocates is live until it is
// done, so collecting during one is wasted.
func tuneHeap(jobs []job) {
	if !ownsHeap {
		return
	}
	if len(jobs) > 1 {
		debug.SetGCPercent(batchGCPercent)
		if len(jobs) >= leastLongBatch {
			preferHugePages(batchHeap)
		}
	} else if info, err := os.Stat(jobs[0].input); err == nil && info.Size() >= leastLarge && info.Size() <= mostLarge {
		debug.SetGCPercent(-1)
		preferHugePages(heapPerInputByte * int(info.Size()))
	}
}
