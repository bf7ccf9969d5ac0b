// Package enabling checks that a module declares the capabilities and extensions, and has the
// version, that its instructions need; and that the environment allows those capabilities.
//
// The grammar says what each opcode and enumerant needs, so there is no table here.
package enabling

import (
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	missingExtension = diag.Declare(diag.Rule{
		ID: "missing-extension", Class: diag.Warning,
		Doc: "The module declares an extension that provides each thing it uses, unless its version of " +
			"SPIR-V has that thing.",
	})
	wrongVersion = diag.Declare(diag.Rule{
		ID: "wrong-version", Class: diag.Warning,
		Doc: "Each instruction, operand and extension exists in the module's version of SPIR-V: it was neither " +
			"added later nor removed earlier.",
	})
	reserved = diag.Declare(diag.Rule{
		ID: "reserved-instruction", Class: diag.Error,
		Doc: "The module uses no opcode that the specification only reserves.",
	})
)

type checker struct {
	*rule.Context
	images bool               // an OpCapability so far has named ImageBasic
	judged [spirv.NumOps]bool // the opcodes that have been found enabled, or reported
}

// New opens the topic.
func New(c *rule.Context) rule.Topic {
	k := &checker{Context: c}
	return rule.Lasting(k, rule.Topic{Select: k.choose})
}

// choose leaves out what every module may use, so that a usual instruction costs nothing unless it has enumerants.
func (c *checker) choose(op spirv.Op) rule.Check {
	switch op {
	case spirv.OpCapability:
		return c.capability
	case spirv.OpExtension:
		return c.extension
	case spirv.OpExtInstImport:
		return c.importSet
	case spirv.OpExtInst:
		return c.extended
	case spirv.OpImageSparseSampleProjImplicitLod, spirv.OpImageSparseSampleProjExplicitLod,
		spirv.OpImageSparseSampleProjDrefImplicitLod, spirv.OpImageSparseSampleProjDrefExplicitLod:
		return c.reserved
	}
	switch {
	case !isAlwaysThere(op.Def()):
		return c.opcodeAndOperands
	case slices.ContainsFunc(op.Def().Operands, func(operand spirv.Operand) bool { return isEnum(operand.Kind) }):
		return c.operands
	}
	return nil
}

func (c *checker) reserved(in *typed.Inst) {
	c.Report(reserved, in, "%v is reserved, and has no meaning", in)
}

func isEnum(kind spirv.Kind) bool {
	return kind.Category() == spirv.CategoryValueEnum || kind.Category() == spirv.CategoryBitEnum
}

func isAlwaysThere(need *spirv.Definition) bool {
	return len(need.Capabilities) == 0 && need.Since == 0 && need.Until == 0
}

// opcodeAndOperands judges an opcode only once, as one declaration would mend every use.
func (c *checker) opcodeAndOperands(in *typed.Inst) {
	if !c.judged[in.Op] {
		c.judged[in.Op] = true
		c.opcode(in)
	}
	c.operands(in)
}

func (c *checker) opcode(in *typed.Inst) {
	op, need := in.Op, *in.Op.Def()
	switch {
	case op >= spirv.OpGroupIAddNonUniformAMD && op <= spirv.OpGroupSMaxNonUniformAMD &&
		c.HasExtension("SPV_AMD_shader_ballot"):
		return // the extension does without Groups
	case len(need.Capabilities) > 0 && op != spirv.OpTerminateInvocation:
		need.Since = 0 // the capability's own declaration answers for that
	}
	if !c.meets(&need) {
		c.explain(in, need.Name, &need)
	}
}

func (c *checker) extended(in *typed.Inst) {
	def := in.Set.Instruction(in.Word(1))
	if def != nil && len(def.Capabilities) > 0 {
		c.WantCapability(in, def.Name, def.Capabilities...)
	}
}

func (c *checker) operands(in *typed.Inst) {
	if in.Op == spirv.OpSpecConstantCapabilitiesINTEL {
		return // it asks about capabilities, and declares none
	}
	for word, kind := range c.Kinds(in) {
		value := in.Words[word]
		if kind.IsID() || kind == spirv.KindLiteralInteger || isUsual(kind, value) {
			continue
		}
		switch kind.Category() {
		case spirv.CategoryValueEnum:
			c.enumerant(in, kind, value)
		case spirv.CategoryBitEnum:
			for ; value != 0; value &= value - 1 {
				c.enumerant(in, kind, value&-value)
			}
		}
	}
}

// isUsual spares a look at the grammar for the enumerants of most accesses and variables, which need nothing.
func isUsual(kind spirv.Kind, value uint32) bool {
	return kind == spirv.KindMemoryAccess && spirv.MemoryAccess(value) == spirv.MemoryAccessAligned ||
		kind == spirv.KindStorageClass && spirv.StorageClass(value) == spirv.StorageClassFunction
}

func (c *checker) enumerant(in *typed.Inst, kind spirv.Kind, value uint32) {
	need := kind.Enumerant(value)
	if need != nil && !c.meets(need) && !c.excused(kind, value) {
		c.explain(in, kind.String()+" "+need.Name, need)
	}
	if kind == spirv.KindDecoration && spirv.Decoration(value) == spirv.DecorationFPRoundingMode && c.Vulkan() {
		c.roundingMode(in)
	}
}

// excused lists the enumerants that need less than the grammar says.
func (c *checker) excused(kind spirv.Kind, value uint32) bool {
	switch kind {
	case spirv.KindBuiltIn: // only a use of these needs the capability, not their mention in a block
		b := spirv.BuiltIn(value)
		return b == spirv.BuiltInPointSize || b == spirv.BuiltInClipDistance || b == spirv.BuiltInCullDistance
	case spirv.KindGroupOperation:
		return spirv.GroupOperation(value) <= spirv.GroupOperationExclusiveScan &&
			c.HasExtension("SPV_AMD_shader_ballot")
	}
	return false
}

// meets reports whether the module has all that an entry of the grammar needs.
func (c *checker) meets(need *spirv.Definition) bool {
	capable := len(need.Capabilities) == 0 || c.Capabilities.HasAny(need.Capabilities)
	return capable && !c.removed(need) && c.provided(need)
}

func (c *checker) removed(need *spirv.Definition) bool {
	return need.Until != 0 && c.Version > need.Until
}

// provided reports whether the version or an extension has a thing. What no version has, and no
// extension lists, comes with its capability.
func (c *checker) provided(need *spirv.Definition) bool {
	if need.Since == spirv.NoVersion && len(need.Extensions) == 0 {
		return true
	}
	return c.Version >= need.Since || slices.ContainsFunc(need.Extensions, c.HasExtension)
}

// explain reports the first part of a requirement that the module lacks.
func (c *checker) explain(in *typed.Inst, what string, need *spirv.Definition) {
	extensions := strings.Join(need.Extensions, " or ")
	switch {
	case len(need.Capabilities) > 0 && !c.WantCapability(in, what, need.Capabilities...):
	case c.removed(need):
		c.Report(wrongVersion, in, "%s was removed after SPIR-V %v; the module is %v", what, need.Until, c.Version)
	case extensions == "":
		c.Report(wrongVersion, in, "%s needs SPIR-V %v; the module is %v", what, need.Since, c.Version)
	case need.Since == spirv.NoVersion:
		c.Report(missingExtension, in, "%s needs the extension %s, which is not declared", what, extensions)
	default:
		c.Report(missingExtension, in, "%s needs SPIR-V %v or the extension %s; the module is %v",
			what, need.Since, extensions, c.Version)
	}
}
