// A location has four components of 32 bits. The Component decoration says at which of them a variable starts.

package annotations

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

const (
	vuidComponentValue  = "VUID-StandaloneSpirv-Component-04920"
	vuidComponentEnd    = "VUID-StandaloneSpirv-Component-04921"
	vuidComponentEnd64  = "VUID-StandaloneSpirv-Component-04922"
	vuidComponentOdd    = "VUID-StandaloneSpirv-Component-04923"
	vuidComponentLong64 = "VUID-StandaloneSpirv-Component-07703"
	vuidComponentType   = "VUID-StandaloneSpirv-Component-10583"
)

var componentRange = diag.Declare(diag.Rule{
	ID: "component-range", Class: diag.Client,
	VUIDs: []string{
		vuidComponentValue, vuidComponentEnd, vuidComponentEnd64, vuidComponentOdd, vuidComponentLong64,
		vuidComponentType,
	},
	Doc: "In Vulkan, Component is on numeric scalars or vectors, or arrays of them, that fit in the four " +
		"components of a location. A 64-bit number takes two, and starts at an even one.",
})

func (c checker) component(d *typed.Decoration) {
	t, class := c.DataType(d.Target), c.TypeOf(d.Target).Storage
	if d.Member != typed.NoMember {
		t = c.Type(d.Target).Members[d.Member].Type
	} else if class != spirv.StorageClassInput && class != spirv.StorageClassOutput {
		c.Report(wrongTarget, d.At, "Component is on %v, whose storage class is %v; want Input or Output",
			d.Target, class)
		return
	}
	if !c.Vulkan() {
		return
	}
	for t.Op == spirv.OpTypeArray {
		t = t.Elem
	}
	first := uint64(d.Word(0))
	wide := t.Scalar().Width == 64
	var vuid, want string
	switch {
	case !(rule.Number | rule.Lanes).Fits(t):
		vuid, want = vuidComponentType, "a numeric scalar or vector"
	case first > 3:
		vuid, want = vuidComponentValue, "a component from 0 to 3"
	case wide && t.Lanes() > 2:
		vuid, want = vuidComponentLong64, "at most two 64-bit numbers"
	case wide && first%2 != 0:
		vuid, want = vuidComponentOdd, "component 0 or 2 for 64-bit numbers"
	case first+t.Components() <= 4:
		return
	case wide:
		vuid = vuidComponentEnd64
		want = "it to end by component 3, with two for each number"
	default:
		vuid, want = vuidComponentEnd, "it to end by component 3"
	}
	c.Report(componentRange, d.At, "%s puts %v at Component %d; want %s", c.TargetLabel(d), t, first, want).VUID(vuid)
}
