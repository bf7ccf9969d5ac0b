// Package frontend checks SPIR-V modules and lowers them to LLVM IR.
//
// [Check] runs the rules, and [Translate] also lowers. Both take a binary module in either byte
// order, the same as a hex stream or a C array, or SPIR-V assembly. They keep no state and never panic,
// so they are safe to call concurrently and on bytes that nobody has vetted.
package frontend

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/internal/check"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
	"github.com/spv2ir/spv2ir/ir"
)

// The kinds of failure, for errors.Is. Any other error is the context's.
var (
	ErrInvalid     = errors.New("the module is invalid") // Result.Diagnostics says why
	ErrOptions     = errors.New("invalid option")
	ErrUnsupported = errors.New("unsupported")   // the target cannot express the module, or it passes a limit
	ErrPass        = errors.New("a pass failed") // one of Options.Passes gave an error, or left IR that does not verify
	ErrInternal    = errors.New("internal error")
)

// Options controls a call. The zero value is the command's default.
type Options struct {
	Checks checks.Options
	// Spec sets specialisation constants by SpecId. A value is read as the constant's type:
	// "true", "-3", "0xff", "1.5".
	Spec map[uint32]string
	// Entry keeps one entry point, as "NAME" or "NAME:STAGE". The rules still see them all.
	Entry      string
	Target     Target
	StripDebug bool // leave debug information out of the IR
	// CPU is the processor of a GPU target, such as "sm_90". "" means sm_80 or gfx942.
	CPU string
	// SubgroupSize is a power of two. Zero means 8 on the CPU, where the most is 128, and a whole wave on a GPU.
	SubgroupSize int
	// Unchecked leaves the bounds checks out of a target's IR.
	Unchecked bool
	// WorkgroupSize, unless zeros, fixes that of a kernel which requires none. A target's code is then faster.
	WorkgroupSize [3]uint32
	Known         Known // what the cpu target may take for granted
	Reflect       bool  // also describe the module's interface
	// Cores is the most cores that work on a large module, here and when its IR is printed. Zero means all, and 1
	// starts no goroutine. Nor does a small module. The result is the same for any number.
	Cores int

	// Passes run in order on the portable IR, before the target's. The IR is verified after each.
	Passes []Pass
	// AfterPass, if set, sees the IR after lowering and after every pass. It must not change it.
	AfterPass func(name string, m *ir.Module)
	// VerifyPasses also verifies the IR after lowering and after each of the target's passes.
	VerifyPasses bool
}

// Result is what a call found and made.
type Result struct {
	Diagnostics []checks.Diagnostic // in module order
	Omitted     int                 // diagnostics past Checks.MaxDiagnostics
	IR          *ir.Module          // from a Translate that succeeded

	Requirements *checks.Requirements // of a valid module, if Checks.Requirements asks
	Reflection   *Reflection          // from a call that succeeded, if Options.Reflect is set
	// UnusedSpec lists the ids in Options.Spec that no constant of the module has. They changed nothing.
	UnusedSpec []uint32
}

// Check runs the rules over a module. The result is never nil.
func Check(ctx context.Context, module []byte, options Options) (*Result, error) {
	return new(Workspace).Check(ctx, module, options)
}

// Translate checks a module and, unless that finds an error, lowers it. The result is never nil.
func Translate(ctx context.Context, module []byte, options Options) (*Result, error) {
	return new(Workspace).Translate(ctx, module, options)
}

// Workspace makes a long series of calls faster, by using the same memory for each. Its zero value
// is ready. Results do not depend on it, and outlast it. Give each goroutine its own.
type Workspace struct {
	self    *Workspace
	reader  spirv.Reader
	model   typed.Module
	checker check.Checker
	spareIR *ir.Module

	// Tests share even a small module's bodies among cores, and look whether that was the end of them.
	sharing     check.Sharing
	passedTrial bool
}

// Check is the package's [Check].
func (w *Workspace) Check(ctx context.Context, module []byte, options Options) (*Result, error) {
	return w.guarded(ctx, module, &options, false)
}

// Translate is the package's [Translate].
func (w *Workspace) Translate(ctx context.Context, module []byte, options Options) (*Result, error) {
	return w.guarded(ctx, module, &options, true)
}

// Recycle takes the IR out of a result, and builds that of a later call in its memory. Nothing may use it afterwards.
func (w *Workspace) Recycle(result *Result) {
	if result.IR != nil {
		result.IR.Reset()
		w.spareIR, result.IR = result.IR, nil
	}
}

func (w *Workspace) guarded(ctx context.Context, module []byte, options *Options, lower bool) (result *Result, err error) {
	result = &Result{}
	defer func() {
		if cause := recover(); cause != nil {
			result.IR, err = nil, fmt.Errorf("%w: %v\n%s", ErrInternal, cause, debug.Stack())
		}
	}()
	if err := options.Validate(); err != nil {
		return result, err
	}
	if w.self != w { // a copy would point into the original
		*w = Workspace{self: w, sharing: w.sharing}
	}
	w.passedTrial = false
	t := translator{Workspace: w, ctx: ctx, options: options, result: result}
	if err = t.check(module); err == nil && lower {
		err = t.lower()
	}
	if err == nil && options.Reflect {
		result.Reflection, err = t.reflect()
	}
	return result, err
}
