package lower

import (
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// repairBarrier gives a compute shader's barrier() the meaning that GLSL gives it. Before version 3
// of its generator, glslang wrote one that orders no memory.
func (l *Lowerer) repairBarrier(c *call) {
	const glslang, firstRight = 8, 3
	in, generator := c.in, l.M.Generator
	if in.Op != spirv.OpControlBarrier || generator>>16 != glslang || generator&0xffff >= firstRight {
		return
	}
	scope, _ := l.M.Int(in.Arg(0))
	semantics, known := l.M.Int(in.Arg(2))
	wide := spirv.Scope(scope) == spirv.ScopeWorkgroup || spirv.Scope(scope) == spirv.ScopeDevice
	if f := l.M.FunctionOf(in); f != nil && f.Stages == typed.Compute && wide && known && semantics == 0 {
		set := func(i int, n int64) { c.args[i] = l.B.Int(l.B.TypeOf(c.args[i]), n) }
		set(0, int64(spirv.ScopeWorkgroup))
		set(1, int64(spirv.ScopeWorkgroup))
		set(2, int64(spirv.MemorySemanticsAcquireRelease|spirv.MemorySemanticsWorkgroupMemory))
	}
}
