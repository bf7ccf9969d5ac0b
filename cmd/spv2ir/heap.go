// Fitting the garbage collector to the work. Nearly all that a module allocates is live until it is done,
// so collecting during one is wasted.

package main

import (
	"os"
	"runtime/debug"
)

// isCommand is false where a test shares the process.
var isCommand bool

const (
	batchGCPercent = 400
	// A batch of this many modules is long enough to fill batchHeap bytes before each collection.
	longBatch, batchHeap = 256, 16 << 20
	// Between these sizes, one module runs with no collector. A smaller one never wakes it, and a larger one needs it.
	minUncollected, maxUncollected = 256 << 10, 64 << 20
	heapPerInputByte               = 16
)

func tuneHeap(jobs []job) {
	// Reading the environment costs a small module a little, so that comes last.
	ownsHeap := func() bool { return isCommand && os.Getenv("GOGC") == "" }
	if len(jobs) > 1 && ownsHeap() {
		debug.SetGCPercent(batchGCPercent)
		if len(jobs) >= longBatch {
			preferHugePages(batchHeap)
		}
		return
	}
	info, err := os.Stat(jobs[0].input)
	if err == nil && info.Size() >= minUncollected && info.Size() <= maxUncollected && ownsHeap() {
		debug.SetGCPercent(-1)
		preferHugePages(heapPerInputByte * int(info.Size()))
	}
}

// growStack has the runtime enlarge the stack once, while that is nearly empty. To move a deep one, it would read the
// tables of each function on it, and those page faults take a twentieth of the time for a small shader.
//
//go:noinline
func growStack(touch bool) {
	if touch {
		var frame [24 << 10]byte
		keep(frame[:])
	}
}

//go:noinline
func keep([]byte) {}
