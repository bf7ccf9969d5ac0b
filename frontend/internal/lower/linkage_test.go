package lower_test

// Linkage names must reach the IR unchanged wherever LLVM allows it, and every other name must yield to them.

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestLinkageNames(t *testing.T) {
	const vertex = shaderHead + `| OpEntryPoint Vertex %e "main"`
	for _, c := range []struct {
		name, source string
		want         []string
	}{
		{"an import is the module's own definition",
			linked(kernelHead, []string{`%i "f" Import`, `%f "f" Export`, `%g "g" Export`},
				declared("%i"), defined("%g", "%r = OpFunctionCall %void %i"), defined("%f", "")),
			[]string{"define spir_func void @f(", "call spir_func void @f("}},
		{"two imports are one variable", linked(kernelHead, []string{`%a "v" Import`, `%b "v" Import`, `%g "g" Export`},
			"%a = OpVariable %global CrossWorkgroup | %b = OpVariable %global CrossWorkgroup",
			defined("%g", "OpStore %b %u2")),
			[]string{"store i32 2, ptr addrspace(1) @v,"}},
		{"an imported variable is the exported one",
			linked(kernelHead, []string{`%a "v" Import`, `%b "v" Export`, `%g "g" Export`},
				"%a = OpVariable %global CrossWorkgroup | %b = OpVariable %global CrossWorkgroup %u2",
				defined("%g", "OpStore %a %u0")),
			[]string{"@v = addrspace(1) global i32 2", "store i32 0, ptr addrspace(1) @v,"}},
		{"names that LLVM would misread",
			linked(kernelHead, []string{`%f "llvm.trap" Export`, `%g "" Export`, `%v "llvm.used" Export`},
				"%v = OpVariable %global CrossWorkgroup", defined("%f", ""), defined("%g", "")),
			[]string{"void @spv.llvm.trap(", "void @spv.(", "@spv.llvm.used = "}},
		{"an OpName yields to a renamed export", linked(kernelHead+`| OpName %f "llvm.trap"`,
			[]string{`%g "llvm.trap" Export`}, defined("%f", ""), defined("%g", "")),
			[]string{"define spir_func void @spv.llvm.trap(", "define internal spir_func void @spv.llvm.trap.1("}},
		{"an entry point yields to exports", linked(vertex, []string{`%f "main" Export`, `%g "main.1" Export`},
			defined("%e", ""), defined("%f", ""), defined("%g", "")),
			[]string{`!{ptr @main.2, !"Vertex", !"main"`, "void @main(", "void @main.1("}},
		{"a kernel's body yields to an export",
			linked(kernelHead+`| OpEntryPoint Kernel %e "k"`, []string{`%f "k" Export`, `%g "k.body" Export`},
				defined("%f", ""), defined("%g", "%r = OpFunctionCall %void %f"), defined("%e", "")),
			[]string{"spir_kernel void @k(", "@k.body() #0 {\nentry:\n  call spir_func void @k.body.1()"}},
		{"a library function yields to an imported variable",
			linked(kernelHead, []string{`%v "_Z22__spirv_ControlBarrieriii" Import`, `%g "g" Export`},
				"%v = OpVariable %global CrossWorkgroup", defined("%g", "OpControlBarrier %u2 %u2 %u0")),
			[]string{"@_Z22__spirv_ControlBarrieriii = external", "void @_Z22__spirv_ControlBarrieriii.1("}},
	} {
		t.Run(c.name, func(t *testing.T) {
			text := lowered(t, c.source)
			for _, want := range c.want {
				assert.Contains(t, text, want)
			}
			requireValid(t, text)
		})
	}
}

func TestLinkageNamesThatNoLinkerCouldJoin(t *testing.T) {
	const variable = "%v = OpVariable %global CrossWorkgroup"
	for _, c := range []struct{ source, want string }{
		{linked(kernelHead, []string{`%f "f" Export`, `%g "f" Export`}, defined("%f", ""), defined("%g", "")),
			`both define the linkage name "f"`},
		{linked(kernelHead, []string{`%f "f" Export`, `%v "f" Export`}, variable, defined("%f", "")),
			`both define the linkage name "f"`},
		{linked(kernelHead, []string{`%f "llvm.f" Export`, `%g "spv.llvm.f" Export`}, defined("%f", ""),
			defined("%g", "")), "both define"},
		{linked(kernelHead, []string{`%f "f" Import`, `%v "f" Export`}, variable, declared("%f")), "differ in type"},
		{linked(kernelHead, []string{`%f "f" Import`, `%g "f" Import`}, declared("%f"),
			"%g = OpFunction %uint None %test | OpFunctionEnd"), "differ in type"},
	} {
		assert.Contains(t, refusal(t, c.source), c.want)
	}
}
