// Command libspv2ir is the C library of include/libspv2ir.h. scripts/install-library builds it.
//
// options.go turns the caller's struct into the frontend's options, and result.go turns its answer into C memory.
package main

/*
#cgo CFLAGS: -I${SRCDIR}/../../include
#include "libspv2ir.h"
*/
import "C"

import (
	"context"
	"fmt"
	"math"
	"unsafe"

	"github.com/spv2ir/spv2ir/frontend"
)

// main never runs, but Go builds a C library only from a command.
func main() {}

//export spv2irProcess
func spv2irProcess(module unsafe.Pointer, size C.size_t, options *C.struct_spv2ir_options, lower C.int) (answer *C.struct_spv2ir_result) {
	// A panic that reached C would end the caller's process. The frontend catches its own, and this one ours.
	defer func() {
		cause := recover()
		if cause != nil {
			answer = newResult(&frontend.Result{}, fmt.Errorf("%w: %v", frontend.ErrInternal, cause))
		}
	}()
	return newResult(process(module, uint64(size), options, lower != 0))
}

func process(module unsafe.Pointer, size uint64, given *C.struct_spv2ir_options, lower bool) (*frontend.Result, error) {
	options, err := readOptions(given)
	switch {
	case err != nil:
		return &frontend.Result{}, fmt.Errorf("%w: %w", frontend.ErrOptions, err)
	case module == nil && size != 0:
		return &frontend.Result{}, fmt.Errorf("%w: the module is NULL, and its size is %d", frontend.ErrOptions, size)
	}
	// The frontend refuses a module this large by its length alone.
	bytes := unsafe.Slice((*byte)(module), min(size, math.MaxInt32))
	if lower {
		return frontend.Translate(context.Background(), bytes, options)
	}
	return frontend.Check(context.Background(), bytes, options)
}
