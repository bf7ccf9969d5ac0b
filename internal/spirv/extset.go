// Extended instruction sets are known by the name that imports them.

package spirv

import "strings"

// ExtSet is an extended instruction set.
type ExtSet uint8

// The sets that have no grammar.
const (
	SetNone        ExtSet = iota
	SetNonSemantic        // any other set whose name starts with "NonSemantic."
)

// importNames maps a name to its set. A name that ends in a dot is a prefix, and the first match wins.
var importNames = [...]struct {
	name string
	set  ExtSet
}{
	{"GLSL.std.450", SetGLSL},
	{"OpenCL.std", SetOpenCL},
	{"OpenCL.DebugInfo.100", SetOpenCLDebug},
	{"SPIRV.debug", SetOpenCLDebug}, // llvm-spirv's earlier name for it
	{"DebugInfo", SetLegacyDebug},
	{"SPV_AMD_gcn_shader", SetAMDGcn},
	{"SPV_AMD_shader_ballot", SetAMDBallot},
	{"SPV_AMD_shader_explicit_vertex_parameter", SetAMDVertexParameter},
	{"SPV_AMD_shader_trinary_minmax", SetAMDTrinary},
	{"TOSA.001000.1", SetTOSA},
	{"Arm.MotionEngine.100", SetMotionEngine},
	{"Arm.ExperimentalMLOperations.", SetExperimentalML},
	{"NonSemantic.Graph.DebugInfo.", SetGraphDebug},
	{"NonSemantic.Shader.DebugInfo.", SetShaderDebug},
	{"NonSemantic.DebugPrintf", SetDebugPrintf},
	{"NonSemantic.DebugBreak", SetDebugBreak},
	{"NonSemantic.ClspvReflection.", SetClspvReflection},
	{"NonSemantic.VkspReflection.", SetVkspReflection},
	{"NonSemantic.", SetNonSemantic},
}

// ExtSetByName returns the set that OpExtInstImport's string names, or SetNone.
func ExtSetByName(name string) ExtSet {
	for _, row := range importNames {
		if name == row.name || strings.HasSuffix(row.name, ".") && strings.HasPrefix(name, row.name) {
			return row.set
		}
	}
	return SetNone
}

// Instructions returns the set's instructions, in order of their numbers.
func (s ExtSet) Instructions() []Definition { return extInsts[s] }

// Instruction returns the entry for an instruction's number, or nil.
func (s ExtSet) Instruction(number uint32) *Definition { return find(extInsts[s], number) }

// IsNonSemantic reports whether the set's name starts with "NonSemantic.".
func (s ExtSet) IsNonSemantic() bool {
	switch s {
	case SetNonSemantic, SetShaderDebug, SetGraphDebug, SetDebugPrintf, SetDebugBreak, SetClspvReflection,
		SetVkspReflection:
		return true
	}
	return false
}

// IsDebugInfo reports whether the set describes the source program.
func (s ExtSet) IsDebugInfo() bool {
	return s == SetOpenCLDebug || s == SetShaderDebug || s == SetLegacyDebug
}
