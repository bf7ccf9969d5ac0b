// A module is a series of sections in a fixed order. One walk follows it, and reports each instruction that is out
// of place.

package form

import (
	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	sectionOrder = diag.Declare(diag.Rule{
		ID: "section-order", Class: diag.Warning,
		Doc: "A module's sections come in order: capabilities, extensions, imports, the memory model, entry " +
			"points, execution modes, debug sources, names, processing notes, annotations, types with constants and " +
			"global variables, function declarations, function definitions, graphs.",
	})
	misplaced = diag.Declare(diag.Rule{
		ID: "misplaced-instruction", Class: diag.Error,
		Doc: "An instruction that computes or branches stands in a block of a function, and one that declares " +
			"something for the whole module does not. Types, constants and global variables precede the functions, a " +
			"function's variables are in its first block, and phis are in any other, before all code there that gives " +
			"them a value. A block has at most one merge instruction, and then a branch that suits it. What " +
			"continues a struct or a composite follows it directly.",
	})
	exactlyOnce = diag.Declare(diag.Rule{
		ID: "required-once", Class: diag.Error,
		Doc: "A module has exactly one OpMemoryModel and, if it declares BindlessTextureNV, exactly one " +
			"OpSamplerImageAddressingModeNV, of 32 or 64 bits.",
	})
	continuation = diag.Declare(diag.Rule{
		ID: "stray-continuation", Class: diag.Warning,
		Doc: "OpSourceContinued directly follows OpSource or another of its kind.",
	})
	debugPlacement = diag.Declare(diag.Rule{
		ID: "debug-placement", Class: diag.Warning,
		Doc: "Debug information that describes a point in the code stands in a function; " +
			"the rest stands among the types and constants.",
	})
)

// section is a part of a module's logical layout.
type section uint8

const (
	capabilities section = iota
	extensions
	imports
	memoryModel
	samplerAddressing
	entryPoints
	executionModes
	sources
	names
	processes
	annotations
	globals
	declarations
	definitions
	graphs
	code // no section: a block of a function
)

var sectionNames = [...]string{
	"capabilities", "extensions", "imports", "memory model", "sampler addressing mode", "entry points",
	"execution modes",
	"debug sources", "names", "processing notes", "annotations", "types, constants and global variables",
	"function declarations", "function definitions", "graphs",
}

// sections returns the first and the last section that take an opcode outside a function.
func sections(op spirv.Op) (first, last section) {
	switch op {
	case spirv.OpCapability, spirv.OpConditionalCapabilityINTEL:
		return capabilities, capabilities
	case spirv.OpExtension, spirv.OpConditionalExtensionINTEL:
		return extensions, extensions
	case spirv.OpExtInstImport:
		return imports, imports
	case spirv.OpMemoryModel:
		return memoryModel, memoryModel
	case spirv.OpSamplerImageAddressingModeNV:
		return samplerAddressing, samplerAddressing
	case spirv.OpEntryPoint, spirv.OpConditionalEntryPointINTEL:
		return entryPoints, entryPoints
	case spirv.OpExecutionMode, spirv.OpExecutionModeId:
		return executionModes, executionModes
	case spirv.OpString, spirv.OpSource, spirv.OpSourceContinued, spirv.OpSourceExtension:
		return sources, sources
	case spirv.OpName, spirv.OpMemberName:
		return names, names
	case spirv.OpModuleProcessed:
		return processes, processes
	case spirv.OpAliasDomainDeclINTEL, spirv.OpAliasScopeDeclINTEL, spirv.OpAliasScopeListDeclINTEL:
		return names, annotations
	case spirv.OpAsmTargetINTEL, spirv.OpAsmINTEL:
		return globals, globals
	case spirv.OpLine, spirv.OpNoLine:
		return globals, graphs
	case spirv.OpTypeForwardPointer, spirv.OpTypeStructContinuedINTEL, spirv.OpGraphConstantARM,
		spirv.OpConstantCompositeContinuedINTEL, spirv.OpSpecConstantCompositeContinuedINTEL,
		spirv.OpConstantStringAMDX, spirv.OpSpecConstantStringAMDX,
		spirv.OpVariable, spirv.OpUntypedVariableKHR, spirv.OpUndef, spirv.OpPoisonKHR:
		return globals, globals
	case spirv.OpGraphEntryPointARM:
		return graphs, graphs
	}
	switch {
	case op.IsType() || op.IsConstant():
		return globals, globals
	case op.Def().Class == spirv.ClassAnnotation:
		return annotations, annotations
	}
	return code, code
}

// walk goes through a module once, before any value is defined.
type walk struct {
	*rule.Context
	section section
	opener  *typed.Inst // the first of the current section
	// strayUntil is the index, never zero, that would continue a run of misplaced instructions, which is one mistake.
	strayUntil uint32

	model      *typed.Inst
	addressing *typed.Inst
}

func (l *walk) module() {
	for i := 0; i < len(l.Insts); {
		in := &l.Insts[i]
		switch in.Op {
		case spirv.OpFunction:
			f := l.FunctionOf(in)
			l.function(f)
			i += len(f.Insts)
		case spirv.OpGraphARM:
			i = l.graph(in)
		case spirv.OpFunctionParameter, spirv.OpLabel:
			i = l.headless(in)
		default:
			l.global(in)
			i++
		}
	}
	if l.model == nil {
		l.Report(exactlyOnce, nil, "the module has no OpMemoryModel")
	}
	if l.addressing == nil && l.Has(spirv.CapabilityBindlessTextureNV) {
		l.Report(exactlyOnce, nil, "the module declares BindlessTextureNV, but has no OpSamplerImageAddressingModeNV")
	}
}

// headless passes over what is left of a function that lacks its OpFunction, and returns the index after it.
func (l *walk) headless(first *typed.Inst) int {
	i := int(first.Index)
	for ; i < len(l.Insts) && l.Insts[i].Op != spirv.OpFunction; i++ {
		in := &l.Insts[i]
		at, _ := sections(in.Op)
		if at != code && !runsInBlock(in.Op) && in.Op != spirv.OpLine && in.Op != spirv.OpNoLine {
			break
		}
		l.stray(in, "%v stands outside any function")
	}
	return i
}

// global checks an instruction that stands outside any function.
func (l *walk) global(in *typed.Inst) {
	first, last := sections(in.Op)
	switch {
	case in.IsExtInst() && in.Set.IsDebugInfo():
		first, last = globals, graphs
		if describesCode(in) || l.section > globals {
			l.misplacedDebug(in)
		}
	case in.IsExtInst() && in.Set.IsNonSemantic():
		first, last = globals, graphs
	case first == code:
		l.stray(in, "%v stands outside any function")
		return
	}
	if l.once(in) {
		l.enter(in, first, last)
		l.continues(in)
	}
}

// enter moves to an instruction's section, even backwards: so one that is out of order is reported once.
func (l *walk) enter(in *typed.Inst, first, last section) {
	if last < l.section {
		breach := sectionOrder
		if last == globals {
			breach = misplaced // a function may have used it already
		}
		l.Report(breach, in, "%v belongs with the %s, which must come before the %s",
			in, sectionNames[last], sectionNames[l.section]).
			Note(l.opener, "that section starts here")
	} else if first <= l.section {
		return
	}
	l.section, l.opener = first, in
}

// stray reports a misplaced instruction, unless it continues a run of them.
func (l *walk) stray(in *typed.Inst, format string) {
	if l.strayUntil != 0 && l.strayUntil == in.Index {
		l.Abandon(in, false)
	} else {
		l.Report(misplaced, in, format, in)
	}
	l.strayUntil = in.Index + 1
}

// once checks the instructions that a module has exactly one of. It returns false for a second.
func (l *walk) once(in *typed.Inst) bool {
	first := &l.model
	switch in.Op {
	case spirv.OpMemoryModel:
	case spirv.OpSamplerImageAddressingModeNV:
		first = &l.addressing
		if in.Word(0) != 32 && in.Word(0) != 64 {
			l.Report(exactlyOnce, in, "%v gives handles %d bits; want 32 or 64", in, in.Word(0))
		}
	default:
		return true
	}
	if *first != nil {
		l.Report(exactlyOnce, in, "the module has a second %v", in).Note(*first, "the first is here")
		return false
	}
	*first = in
	return true
}

// continues checks that an instruction which continues another follows it directly.
func (l *walk) continues(in *typed.Inst) {
	var head spirv.Op
	switch in.Op {
	case spirv.OpSourceContinued:
		head = spirv.OpSource
	case spirv.OpTypeStructContinuedINTEL:
		head = spirv.OpTypeStruct
	case spirv.OpConstantCompositeContinuedINTEL:
		head = spirv.OpConstantComposite
	case spirv.OpSpecConstantCompositeContinuedINTEL:
		head = spirv.OpSpecConstantComposite
	case spirv.OpCompositeConstructContinuedINTEL:
		head = spirv.OpCompositeConstruct
	default:
		return
	}
	if in.Index > 0 && (l.Insts[in.Index-1].Op == head || l.Insts[in.Index-1].Op == in.Op) {
		return
	}
	breach := misplaced
	if head == spirv.OpSource {
		breach = continuation
	}
	l.Report(breach, in, "%v does not directly follow %v or another of its kind", in, head)
}

// describesCode reports whether a debug instruction is about the place where it stands.
func describesCode(in *typed.Inst) bool {
	switch in.Name() {
	case "DebugScope", "DebugNoScope", "DebugDeclare", "DebugValue", "DebugLine", "DebugNoLine",
		"DebugFunctionDefinition":
		return true
	}
	return false
}

func (l *walk) misplacedDebug(in *typed.Inst) {
	if describesCode(in) {
		l.Report(debugPlacement, in, "%v stands outside any function", in)
	} else {
		l.Report(debugPlacement, in, "%v must come before the first function", in)
	}
}
