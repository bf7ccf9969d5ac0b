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

const (
	vuidDenormals16And64 = runtimeSpirv + "denormBehaviorIndependence-06289"
	vuidDenormals        = runtimeSpirv + "denormBehaviorIndependence-06290"
	vuidRounding16And64  = runtimeSpirv + "roundingModeIndependence-06291"
	vuidRounding         = runtimeSpirv + "roundingModeIndependence-06292"
)

var independenceRule = diag.Declare(diag.Rule{
	ID: "device-float-independence", Class: diag.Device,
	VUIDs: []string{vuidDenormals16And64, vuidDenormals, vuidRounding16And64, vuidRounding},
	Doc: "An entry point treats the denormals of two widths differently, or rounds them differently, only if the " +
		"device sets those widths apart.",
})

var opposedModes = [...]struct {
	one, other           spirv.ExecutionMode
	property             vulkan.Member
	vuid32Only, vuidNone string // by what the device has
}{
	{
		spirv.ExecutionModeDenormPreserve, spirv.ExecutionModeDenormFlushToZero, vulkan.DenormBehaviorIndependence,
		vuidDenormals16And64, vuidDenormals,
	},
	{
		spirv.ExecutionModeRoundingModeRTE, spirv.ExecutionModeRoundingModeRTZ, vulkan.RoundingModeIndependence,
		vuidRounding16And64, vuidRounding,
	},
}

// floatIndependence judges the widths for which an entry point has opposite modes.
func (c *checker) floatIndependence(ep *typed.EntryPoint) {
	for _, row := range &opposedModes {
		var byWidth [3]*typed.Mode
		for i := range ep.Modes {
			mode := &ep.Modes[i]
			for width := range byWidth {
				if (mode.Kind == row.one || mode.Kind == row.other) && mode.Params[0] == 16<<width {
					byWidth[width] = mode
				}
			}
		}
		differ := func(a, b int) bool {
			return byWidth[a] != nil && byWidth[b] != nil && byWidth[a].Kind != byWidth[b].Kind
		}
		all := vulkan.Flag(row.property, vulkan.SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL)
		only32 := vulkan.Flag(row.property, vulkan.SHADER_FLOAT_CONTROLS_INDEPENDENCE_32_BIT_ONLY)
		switch {
		case differ(0, 2) && c.Device != nil && !c.meets(only32):
			c.Need(independenceRule, row.vuidNone, byWidth[2].At, "another mode for 64 bits than for 16", all)
		case differ(0, 2):
			c.Need(independenceRule, row.vuid32Only, byWidth[2].At, "another mode for 64 bits than for 16", all)
		case differ(0, 1), differ(1, 2):
			c.Need(independenceRule, row.vuidNone, byWidth[1].At, "a mode of their own for 32-bit floats", only32, all)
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
