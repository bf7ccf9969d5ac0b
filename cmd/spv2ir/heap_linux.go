package main

import (
	"runtime"
	"syscall"
)

// preferHugePages advises the kernel about the next so many bytes of heap, which it otherwise hands
// out in page faults that take a third of the run. The advice outlasts the untouched slice.
func preferHugePages(bytes int) {
	_ = syscall.Madvise(make([]byte, bytes), syscall.MADV_HUGEPAGE)
	runtime.GC()
}
