// NonSemantic.ClspvReflection tells an OpenCL runtime how a compute shader stands for a kernel. The set has
// versions, each of which adds instructions.

package extinst

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	reflectionOperand = diag.Declare(diag.Rule{
		ID: "reflection-operand", Class: diag.Warning,
		Doc: "A ClspvReflection instruction yields void. Its numbers are 32-bit unsigned OpConstants, its texts " +
			"OpStrings, and its kernel and argument information come from Kernel and ArgumentInfo instructions of " +
			"the same import.",
	})
	reflectionKernel = diag.Declare(diag.Rule{
		ID: "reflection-kernel", Class: diag.Warning,
		Doc: "A ClspvReflection Kernel names a function that is only a GLCompute entry point, by one of " +
			"that entry point's names.",
	})
	reflectionVersion = diag.Declare(diag.Rule{
		ID: "reflection-version", Class: diag.Warning,
		Doc: "A ClspvReflection instruction, with its operands, exists in the version of the set " +
			"that the module imports.",
	})
)

// lastOfVersion holds the last instruction of each version of the set, from 1.
var lastOfVersion = [...]uint32{
	spirv.ClspvPropertyRequiredWorkgroupSize, spirv.ClspvSpecConstantSubgroupMaxSize,
	spirv.ClspvImageArgumentInfoChannelDataTypeUniform,
	spirv.ClspvArgumentUniformTexelBuffer, spirv.ClspvNormalizedSamplerMaskPushConstant,
}

// kernelFlagsVersion is the version that gave Kernel its optional operands.
const kernelFlagsVersion = 5

// reflection is what is kept from one instruction of the set to the next.
type reflection struct {
	entries [][]*typed.EntryPoint // by function
	set     typed.ID              // the import whose version was read last
	version int                   // zero if its name has none
}

// clspvVersion returns the version in an import's name, or zero.
func (c *checker) clspvVersion(set typed.ID) int {
	if c.reflection == nil {
		c.reflection = &reflection{entries: make([][]*typed.EntryPoint, len(c.Functions))}
		for i := range c.EntryPoints {
			ep := &c.EntryPoints[i]
			if ep.Func != nil {
				c.reflection.entries[ep.Func.Index] = append(c.reflection.entries[ep.Func.Index], ep)
			}
		}
	}
	r := c.reflection
	if r.set != set {
		name, _ := c.Def(set).Text(0)
		r.set = set
		r.version, _ = strconv.Atoi(name[strings.LastIndexByte(name, '.')+1:])
	}
	return c.reflection.version
}

func (c *checker) clspv(in *typed.Inst) {
	number := in.Word(1)
	def, version := in.Set.Instruction(number), c.clspvVersion(in.Arg(0))
	if def == nil || in.Malformed || version <= 0 {
		return
	}
	earlier, _ := slices.BinarySearch(lastOfVersion[:], number)
	switch {
	case version <= earlier:
		c.Report(reflectionVersion, in, "%v needs version %d of ClspvReflection, but the module imports version %d",
			in, earlier+1, version)
	case number == spirv.ClspvKernel && len(in.Words) > firstOperand+2 && version < kernelFlagsVersion:
		c.Report(reflectionVersion, in,
			"%v has more than a function and a name, which needs version %d of ClspvReflection; "+
				"the module imports version %d",
			in, kernelFlagsVersion, version)
	case !c.Type(in.Type).IsVoid():
		c.Report(reflectionOperand, in, "%v yields %v; want void", in, c.Type(in.Type))
	}
	for word := firstOperand; word < len(in.Words); word++ {
		name := def.Operands[min(word-firstOperand, len(def.Operands)-1)].Name
		if number == spirv.ClspvKernel && word == firstOperand {
			c.clspvKernel(in)
			continue
		}
		want := c.clspvOperand(in, c.Def(in.Arg(word)), name)
		if want != "" {
			c.Report(reflectionOperand, in, "the %s operand of %v is %v, from %v; want %s",
				name, in, in.Arg(word), c.Def(in.Arg(word)), want)
		}
	}
}

// clspvOperand returns what an operand should be, or "" if it is that. Its name in the grammar tells its kind.
func (c *checker) clspvOperand(in, def *typed.Inst, name string) string {
	fromSet := func(number uint32) bool { return def.IsExtInst() && def.Arg(0) == in.Arg(0) && def.Word(1) == number }
	var fits bool
	var want string
	switch name {
	case "Kernel", "Decl":
		fits = fromSet(spirv.ClspvKernel)
		want = "a Kernel instruction of the same import"
	case "ArgInfo":
		fits = fromSet(spirv.ClspvArgumentInfo)
		want = "an ArgumentInfo instruction of the same import"
	case "Name", "Type Name", "Attributes", "Data", "FormatString":
		fits = def.Op == spirv.OpString
		want = "an OpString"
	case "Variable":
		fits, want = def.Op.IsVariable(), "a variable"
	default:
		fits, want = c.isUnsigned32(def), "a 32-bit unsigned OpConstant"
	}
	if fits {
		return ""
	}
	return want
}

func (c *checker) clspvKernel(in *typed.Inst) {
	f := c.Function(in.Arg(firstOperand))
	if f == nil || !f.IsEntry {
		c.Report(reflectionKernel, in, "%v names %v, which is not the function of an entry point",
			in, in.Arg(firstOperand))
		return
	}
	name := c.String(in.Arg(firstOperand + 1))
	named := c.Def(in.Arg(firstOperand+1)).Op != spirv.OpString
	for _, ep := range c.reflection.entries[f.Index] {
		if ep.Stage != typed.Compute {
			c.Report(reflectionKernel, in, "%v names the %v entry point %q; want only GLCompute", in, ep.Model, ep.Name)
			return
		}
		named = named || ep.Name == name
	}
	if !named {
		c.Report(reflectionKernel, in, "%v gives the name %q, but no entry point of %v has it", in, name, f.ID)
	}
}
