package main

// A result is one allocation of C's, so that freeing it needs no Go. It is laid out twice: first to be measured, and
// then in its place.

/*
#include <stdlib.h>
#include "libspv2ir.h"
*/
import "C"

import (
	"errors"
	"slices"
	"strings"
	"unsafe"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/internal/inert"
)

// An answer is what goes into a result.
type answer struct {
	checks.Report
	status                 C.enum_spv2ir_status
	report, ir, reflection string
}

func newResult(result *frontend.Result, err error) *C.struct_spv2ir_result {
	a := answer{Report: checks.Report{Input: "module", Diagnostics: result.Diagnostics, Omitted: result.Omitted}, status: statusOf(err)}
	if a.status > C.SPV2IR_INVALID {
		a.Failure = err.Error()
	}
	var report, reflection strings.Builder // Writing to these cannot fail.
	_ = checks.WriteText(&report, a.Report, false)
	if result.Reflection != nil {
		_ = inert.WriteJSON(&reflection, result.Reflection)
	}
	if result.IR != nil && err == nil {
		a.ir = result.IR.String()
	}
	a.report, a.reflection = report.String(), reflection.String()

	var measured arena
	measured.result(&a)
	// C.malloc would end the process if it failed.
	placed := arena{start: C.calloc(1, C.size_t(measured.used))}
	if placed.start == nil {
		return nil
	}
	return placed.result(&a)
}

func statusOf(err error) C.enum_spv2ir_status {
	switch {
	case err == nil:
		return C.SPV2IR_OK
	case errors.Is(err, frontend.ErrInvalid):
		return C.SPV2IR_INVALID
	case errors.Is(err, frontend.ErrOptions):
		return C.SPV2IR_BAD_OPTIONS
	case errors.Is(err, frontend.ErrUnsupported):
		return C.SPV2IR_UNSUPPORTED
	}
	return C.SPV2IR_INTERNAL_ERROR
}

// An arena hands out the parts of one allocation in turn. Without a start it only counts them.
type arena struct {
	start unsafe.Pointer
	used  uintptr
}

// array makes room for some items, and fills each. It returns the first.
func array[T any](a *arena, count int, item func(i int) T) *T {
	const align = 8
	offset := (a.used + align - 1) / align * align
	a.used = offset + uintptr(count)*unsafe.Sizeof(*new(T))
	var first *T
	if a.start != nil {
		first = (*T)(unsafe.Add(a.start, offset))
	}
	for i := range count {
		value := item(i)
		if first != nil {
			unsafe.Slice(first, count)[i] = value
		}
	}
	return first
}

func (a *arena) text(s string) *C.char {
	offset := a.used
	a.used += uintptr(len(s)) + 1
	if a.start == nil {
		return nil
	}
	first := unsafe.Add(a.start, offset)
	copy(unsafe.Slice((*byte)(first), len(s)), s)
	return (*C.char)(first)
}

func (a *arena) result(of *answer) *C.struct_spv2ir_result {
	diagnostic := func(i int) C.struct_spv2ir_diagnostic { return a.diagnostic(&of.Diagnostics[i]) }
	return array(a, 1, func(int) C.struct_spv2ir_result {
		return C.struct_spv2ir_result{
			status:           of.status,
			failure:          a.text(of.Failure),
			diagnostics:      array(a, len(of.Diagnostics), diagnostic),
			diagnostic_count: C.size_t(len(of.Diagnostics)),
			omitted:          C.size_t(of.Omitted),
			report:           a.text(of.report),
			ir:               a.text(of.ir),
			ir_size:          C.size_t(len(of.ir)),
			reflection:       a.text(of.reflection),
		}
	})
}

func (a *arena) diagnostic(d *checks.Diagnostic) C.struct_spv2ir_diagnostic {
	remark := func(i int) C.struct_spv2ir_remark {
		return C.struct_spv2ir_remark{message: a.text(d.Notes[i].Message), location: a.location(d.Notes[i].Location)}
	}
	return C.struct_spv2ir_diagnostic{
		severity:     C.enum_spv2ir_severity(slices.Index(severities[:], d.Severity)),
		rule:         a.text(d.Rule),
		vuid:         a.text(d.VUID),
		message:      a.text(d.Message),
		location:     a.location(d.Location),
		remarks:      array(a, len(d.Notes), remark),
		remark_count: C.size_t(len(d.Notes)),
	}
}

func (a *arena) location(l checks.Location) C.struct_spv2ir_location {
	source := checks.Source{Line: l.Line, Column: l.Column}
	if l.Source != nil {
		source = *l.Source
	}
	return C.struct_spv2ir_location{
		offset:      C.size_t(l.Offset),
		instruction: a.text(l.Instruction),
		file:        a.text(source.File),
		line:        C.uint32_t(source.Line),
		column:      C.uint32_t(source.Column),
	}
}
