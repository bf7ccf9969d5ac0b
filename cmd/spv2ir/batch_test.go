package main

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOutputDoesNotDependOnCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	// The folder is given often enough for the batch to outrun its window.
	args := []string{testdata, testdata, testdata, testdata}
	_, stdout, stderr := spv2ir(args...)
	assert.Contains(t, stdout, "define ")
	assert.Contains(t, stderr, "error: ")
	for _, cores := range []int{2, 7} {
		runtime.GOMAXPROCS(cores)
		_, moreOut, moreErr := spv2ir(args...)
		assert.True(t, stdout == moreOut && stderr == moreErr, "the output differs on %d cores", cores)
	}
}
