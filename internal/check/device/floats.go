// A device says, for each width of float, whether it can preserve or flush denormals, choose a rounding mode, and
// keep signed zeros, infinities and NaNs.

package device

import (
	"strconv"

	"github.com/spv2ir/spv2ir/internal/check/vulkan"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// floatVUIDs has three entries, for 16, 32 and 64 bits, for each row of floatModes, then
// for FPFastMathDefault, then for FPFastMathMode.
var floatVUIDs = [...]string{
	runtimeSpirv + "shaderSignedZeroInfNanPreserveFloat16-06293",
	runtimeSpirv + "shaderSignedZeroInfNanPreserveFloat32-06294",
	runtimeSpirv + "shaderSignedZeroInfNanPreserveFloat64-06295",
	runtimeSpirv + "shaderDenormPreserveFloat16-06296", runtimeSpirv + "shaderDenormPreserveFloat32-06297",
	runtimeSpirv + "shaderDenormPreserveFloat64-06298",
	runtimeSpirv + "shaderDenormFlushToZeroFloat16-06299", runtimeSpirv + "shaderDenormFlushToZeroFloat32-06300",
	runtimeSpirv + "shaderDenormFlushToZeroFloat64-06301",
	runtimeSpirv + "shaderRoundingModeRTEFloat16-06302", runtimeSpirv + "shaderRoundingModeRTEFloat32-06303",
	runtimeSpirv + "shaderRoundingModeRTEFloat64-06304",
	runtimeSpirv + "shaderRoundingModeRTZFloat16-06305", runtimeSpirv + "shaderRoundingModeRTZFloat32-06306",
	runtimeSpirv + "shaderRoundingModeRTZFloat64-06307",
	runtimeSpirv + "shaderSignedZeroInfNanPreserveFloat16-09559",
	runtimeSpirv + "shaderSignedZeroInfNanPreserveFloat32-09561",
	runtimeSpirv + "shaderSignedZeroInfNanPreserveFloat64-09563",
	runtimeSpirv + "shaderSignedZeroInfNanPreserveFloat16-09560",
	runtimeSpirv + "shaderSignedZeroInfNanPreserveFloat32-09562",
	runtimeSpirv + "shaderSignedZeroInfNanPreserveFloat64-09564",
}

const (
	fastMathDefaultRow = len(floatModes) + iota
	fastMathModeRow
)

var floatControlRule = diag.Declare(diag.Rule{
	ID: "device-float-control", Class: diag.Device, VUIDs: floatVUIDs[:],
	Doc: "The device has each float control for the width that asks for it. " +
		"Fast-math flags short of NotNaN, NotInf and NSZ ask it to preserve signed zeros, infinities and NaNs.",
})

var floatModes = [...]struct {
	mode       spirv.ExecutionMode
	properties [3]vulkan.Member
}{
	{spirv.ExecutionModeSignedZeroInfNanPreserve, [3]vulkan.Member{
		vulkan.ShaderSignedZeroInfNanPreserveFloat16, vulkan.ShaderSignedZeroInfNanPreserveFloat32,
		vulkan.ShaderSignedZeroInfNanPreserveFloat64,
	}},
	{spirv.ExecutionModeDenormPreserve, [3]vulkan.Member{
		vulkan.ShaderDenormPreserveFloat16, vulkan.ShaderDenormPreserveFloat32, vulkan.ShaderDenormPreserveFloat64,
	}},
	{spirv.ExecutionModeDenormFlushToZero, [3]vulkan.Member{
		vulkan.ShaderDenormFlushToZeroFloat16, vulkan.ShaderDenormFlushToZeroFloat32,
		vulkan.ShaderDenormFlushToZeroFloat64,
	}},
	{spirv.ExecutionModeRoundingModeRTE, [3]vulkan.Member{
		vulkan.ShaderRoundingModeRTEFloat16, vulkan.ShaderRoundingModeRTEFloat32, vulkan.ShaderRoundingModeRTEFloat64,
	}},
	{spirv.ExecutionModeRoundingModeRTZ, [3]vulkan.Member{
		vulkan.ShaderRoundingModeRTZFloat16, vulkan.ShaderRoundingModeRTZFloat32, vulkan.ShaderRoundingModeRTZFloat64,
	}},
}

func (c *checker) floatMode(mode *typed.Mode) {
	for i := range floatModes {
		for width, property := range floatModes[i].properties {
			if floatModes[i].mode == mode.Kind && mode.Params[0] == 16<<width {
				c.Need(floatControlRule, floatVUIDs[3*i+width], mode.At, mode.Kind.String()+" "+strconv.Itoa(16<<width),
					vulkan.On(property))
			}
		}
	}
	if mode.Kind == spirv.ExecutionModeFPFastMathDefault {
		if flags, ok := c.Specialized(typed.ID(mode.Params[1])); ok {
			c.fastMath(mode.At, fastMathDefaultRow, spirv.FPFastMathMode(flags), c.Type(typed.ID(mode.Params[0])).Holds)
		}
	}
}

func (c *checker) fastMathDecoration(d *typed.Decoration) {
	in := c.Def(d.Target)
	holds := c.Type(in.Type).Holds
	for w, kind := range c.Kinds(in) {
		if kind.IsID() {
			holds |= c.TypeOf(in.Arg(w)).Holds
		}
	}
	c.fastMath(in, fastMathModeRow, spirv.FPFastMathMode(d.Word(0)), holds)
}

// fastMath states what flags need if they leave zeros, infinities or NaNs meaningful. Row chooses the VUIDs.
func (c *checker) fastMath(at *typed.Inst, row int, flags spirv.FPFastMathMode, holds typed.Traits) {
	const careless = spirv.FPFastMathModeNotNaN | spirv.FPFastMathModeNotInf | spirv.FPFastMathModeNSZ
	if flags&careless == careless || flags&spirv.FPFastMathModeFast != 0 {
		return
	}
	for width, trait := range [...]typed.Traits{typed.HoldsFloat16, typed.HoldsFloat32, typed.HoldsFloat64} {
		if holds&trait != 0 {
			c.Need(floatControlRule, floatVUIDs[3*row+width], at, "fast math without all of NotNaN, NotInf and NSZ",
				vulkan.On(floatModes[0].properties[width]))
		}
	}
}
