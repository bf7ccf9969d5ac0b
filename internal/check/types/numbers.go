// Scalars, vectors and matrices: the widths and lengths that they may have, and the capabilities that those need.

package types

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	numberFormat = diag.Declare(diag.Rule{
		ID: "number-format", Class: diag.Error,
		Doc: "An integer type has a signedness of 0 or 1, and 4, 8, 16, 32 or 64 bits, or any number but 0 under " +
			"ArbitraryPrecisionIntegersALTERA (also named INTEL). " +
			"A float type has 16, 32 or 64 bits, or the width of its encoding.",
	})
	kernelSignedness = diag.Declare(diag.Rule{
		ID: "kernel-signedness", Class: diag.Warning,
		Doc: "With the Kernel capability, every integer type has a signedness of 0: instructions say how they read " +
			"their operands.",
	})
)

// stores8 reports whether a capability lets 8-bit integers be stored.
func (c *checker) stores8() bool {
	return c.Has(spirv.CapabilityStorageBuffer8BitAccess) || c.Has(spirv.CapabilityStoragePushConstant8) ||
		c.Has(spirv.CapabilityWorkgroupMemoryExplicitLayout8BitAccessKHR)
}

// stores16 reports whether a capability lets 16-bit integers and floats be stored.
func (c *checker) stores16() bool {
	return c.Has(spirv.CapabilityStorageBuffer16BitAccess) || c.Has(spirv.CapabilityStoragePushConstant16) ||
		c.Has(spirv.CapabilityStorageInputOutput16) ||
		c.Has(spirv.CapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR)
}

func (c *checker) declaresInt16() bool {
	return c.stores16() || c.HasExtension("SPV_AMD_gpu_shader_int16")
}

func (c *checker) declaresFloat16() bool {
	return c.stores16() || c.Has(spirv.CapabilityFloat16Buffer) ||
		c.HasExtension("SPV_AMD_gpu_shader_half_float") || c.HasExtension("SPV_AMD_gpu_shader_half_float_fetch")
}

func (c *checker) integer(in *typed.Inst) {
	width := in.Word(0)
	switch {
	case width == 0:
		c.Report(numberFormat, in, "an integer type has no bits; want at least 1")
	case width == 32, width == 8 && c.stores8(), width == 16 && c.declaresInt16():
	case width == 4:
		c.WantCapability(in, "a 4-bit integer type",
			spirv.CapabilityInt4TypeINTEL, spirv.CapabilityArbitraryPrecisionIntegersALTERA)
	case width == 8:
		c.WantCapability(in, "an 8-bit integer type", spirv.CapabilityInt8)
	case width == 16:
		c.WantCapability(in, "a 16-bit integer type", spirv.CapabilityInt16)
	case width == 64:
		c.WantCapability(in, "a 64-bit integer type", spirv.CapabilityInt64)
	case !c.Has(spirv.CapabilityArbitraryPrecisionIntegersALTERA):
		c.Report(numberFormat, in,
			"an integer type has %d bits; want 8, 16, 32 or 64, or the capability ArbitraryPrecisionIntegersALTERA",
			width)
	}
	signedness := in.Word(1)
	if signedness > 1 {
		c.Report(numberFormat, in, "an integer type has the signedness %d; want 0 or 1", signedness)
	} else if signedness == 1 && c.Has(spirv.CapabilityKernel) {
		c.Report(kernelSignedness, in, "an integer type is signed, in a module with the Kernel capability")
	}
}

func (c *checker) float(in *typed.Inst) {
	t := c.Type(in.ID)
	switch {
	case t.IsEncodedFloat():
		want := encodingWidth(t.Encoding())
		if t.Width != want {
			c.Report(numberFormat, in, "a float type of the encoding %v has %d bits; want %d",
				t.Encoding(), t.Width, want)
		}
	case t.Width == 32, t.Width == 16 && c.declaresFloat16():
	case t.Width == 16:
		c.WantCapability(in, "a 16-bit float type", spirv.CapabilityFloat16, spirv.CapabilityFloat16Buffer)
	case t.Width == 64:
		c.WantCapability(in, "a 64-bit float type", spirv.CapabilityFloat64)
	default:
		c.Report(numberFormat, in, "a float type with no encoding has %d bits; want 16, 32 or 64", t.Width)
	}
}

func encodingWidth(e spirv.FPEncoding) uint32 {
	switch e {
	case spirv.FPEncodingBFloat16KHR:
		return 16
	case spirv.FPEncodingFloat6E2M3EXT, spirv.FPEncodingFloat6E3M2EXT:
		return 6
	case spirv.FPEncodingFloat4E2M1EXT:
		return 4
	}
	return 8
}

const vuidComponents = standalone + "None-12295"

var longVector = diag.Declare(diag.Rule{
	ID: "long-vector", Class: diag.Client, VUID: vuidComponents,
	Doc: "In Vulkan, a vector has more than four components only with the capability LongVectorEXT.",
})

func (c *checker) vector(in *typed.Inst) {
	ofPointers := c.Type(in.Arg(0)).IsPointer() && c.Has(spirv.CapabilityMaskedGatherScatterINTEL)
	if !ofPointers && !c.part(in, 0, "component", (*typed.Type).IsScalar, "a scalar") {
		return
	}
	n := in.Word(1)
	switch {
	case n >= 2 && n <= 4, n > 0 && c.Has(spirv.CapabilityLongVectorEXT):
	case (n == 8 || n == 16) && c.Vulkan() && !c.Has(spirv.CapabilityVector16):
		c.Report(longVector, in, "a vector has %d components; want 2, 3 or 4, or the capability LongVectorEXT", n)
	case n == 8 || n == 16:
		c.WantCapability(in, "a vector of 8 or 16 components", spirv.CapabilityVector16, spirv.CapabilityLongVectorEXT)
	default:
		c.Report(typeSize, in, "a vector has %d components; want 2, 3 or 4, or 8 or 16 with the capability Vector16",
			n).
			VUID(vuidComponents)
	}
}

func (c *checker) vectorID(in *typed.Inst) {
	test, want := (*typed.Type).IsNumber, "an integer or float scalar"
	if c.Has(spirv.CapabilityLongVectorEXT) {
		test, want = (*typed.Type).IsScalar, "a scalar"
	}
	if c.part(in, 0, "component", test, want) {
		c.count(in, 1, rule.Int|rule.W32)
	}
}

func isColumn(t *typed.Type) bool { return t.Op == spirv.OpTypeVector && t.Elem.IsFloat() }

func (c *checker) matrix(in *typed.Inst) {
	n := in.Word(1)
	if c.part(in, 0, "column", isColumn, "a vector of floats") && (n < 2 || n > 4) {
		c.Report(typeSize, in, "a matrix has %d columns; want 2, 3 or 4", n)
	}
}
