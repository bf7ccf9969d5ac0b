// Package clock reads the processor's counters of time.
package clock

import (
	"github.com/spv2ir/spv2ir/frontend/internal/emit"
	"github.com/spv2ir/spv2ir/frontend/internal/pass"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// LLVM's two counters. On a GPU, each core counts its own cycles, and only the steady counter is the same for all.
const (
	Cycles = "llvm.readcyclecounter"
	Steady = "llvm.readsteadycounter"
)

// Read returns the pass that replaces OpReadClockKHR. It takes the counter that all cores of a target share.
func Read(shared string) pass.Pass {
	return pass.Pass{Name: "clock", Run: func(u *pass.Unit) {
		u.Expand(func(b emit.Builder, c pass.Call) ir.Value {
			if c.Op != spirv.OpReadClockKHR {
				return c.Value
			}
			counter := shared
			if spirv.Scope(u.Constant(c, c.Args[0], "scope")) == spirv.ScopeSubgroup {
				counter = Cycles
			}
			// The result may be a vector of two words, the low one first.
			return b.Cast(ir.OpBitCast, b.External(counter, "nounwind", ir.I64), c.Result)
		})
	}}
}
