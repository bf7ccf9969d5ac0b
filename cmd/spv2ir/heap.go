// Fitting the garbage collector to the work. Nearly all that a module allocates is live until it is done,
// so collecting during one is wasted.

package main

import (
	"os"
	"runtime/debug"
)

// ownsHeap is false where a test shares the process, and where the user has set GOGC.
var ownsHeap bool

const (
	batchGCPercent = 400
	// A batch of this many modules is long enough to fill batchHeap bytes before each collection.
	longBatch, batchHeap = 256, 16 << 20
	// Between these sizes, one module runs with no collector. A smaller one never wakes it, and a larger one needs it.
	minUncollected, maxUncollected = 256 << 10, 64 << 20
	heapPerInputByte               = 16
)

func tuneHeap(jobs []job) {
	if !ownsHeap {
		return
	}
	if len(jobs) > 1 {
		debug.SetGCPercent(batchGCPercent)
		if len(jobs) >= longBatch {
			preferHugePages(batchHeap)
		}
		return
	}
	info, err := os.Stat(jobs[0].input)
	if err == nil && info.Size() >= minUncollected && info.Size() <= maxUncollected {
		debug.SetGCPercent(-1)
		preferHugePages(heapPerInputByte * int(info.Size()))
	}
}
