// Before an instruction's rules run, each of its ids is looked up. An id that is undefined, or whose definition has
// a fault, would make every rule about it fail too. So such an instruction is reported once here, or passed over in
// silence.

package check

import (
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	// Encoding is the rule that the reader and the assembler enforce.
	Encoding = diag.Declare(diag.Rule{
		ID: "encoding", Class: diag.Error,
		Doc: "The input is SPIR-V, as a binary, hex, a C array or assembly, and every instruction has the operands " +
			"that the grammar gives it.",
	})
	undefinedID = diag.Declare(diag.Rule{
		ID: "undefined-id", Class: diag.Error,
		Doc: "Every id that an instruction uses is defined, and earlier in the module unless the specification " +
			"allows a forward reference.",
	})
	undefinedDebugID = diag.Declare(diag.Rule{
		ID: "debug-undefined-id", Class: diag.Warning,
		Doc: "Every id that a name or other debug information uses is defined. The faulty instruction is dropped.",
	})
	duplicateID = diag.Declare(diag.Rule{
		ID: "duplicate-id", Class: diag.Error,
		Doc: "An id is the result of only one instruction.",
	})
	idPastBound = diag.Declare(diag.Rule{
		ID: "id-past-bound", Class: diag.Warning,
		Doc: "Every id is less than the bound in the module's header.",
	})
	notAType = diag.Declare(diag.Rule{
		ID: "result-type-not-a-type", Class: diag.Error, Spoils: true,
		Doc: "The id that an instruction gives as its result type declares a type.",
	})
)

// resolution says whether an instruction's ids allow its rules to run.
type resolution uint8

const (
	resolved resolution = iota
	pending             // it refers forward
	dropped             // it is debug information that names nothing
	broken              // a fault is reported, here or at an operand's definition
)

// resolve looks at every id of an instruction: before it is defined, and last if it was pending.
func (c *Checker) resolve(in *typed.Inst, last bool) resolution {
	state := resolved
	if !last {
		state = c.resolveResult(in)
	}
	for i, kind := range c.Kinds(in) {
		if !kind.IsID() {
			continue
		}
		v := c.Value(typed.ID(in.Words[i]))
		if v.Kind == typed.Unset || v.Spoiled {
			state = max(state, c.resolveOperand(in, i))
		}
	}
	return state
}

// resolveResult checks the id that an instruction defines, and its result type.
func (c *Checker) resolveResult(in *typed.Inst) resolution {
	if in.ID == 0 {
		return resolved
	}
	first := c.Def(in.ID)
	if first != in {
		c.Report(duplicateID, in, "%v is defined a second time", in.ID).Note(first, "it is first defined here")
		// A user may mean either definition, and the id that this one should have had is missing.
		c.Spoil(in.ID)
		return broken
	}
	if c.Number(in.ID) >= c.Bound {
		c.Report(idPastBound, nil, "the header's bound is %d, but the module defines id %d", c.Bound, c.Number(in.ID))
	}
	v := c.Value(in.Type)
	switch {
	case in.Type == 0 || v.Kind == typed.TypeValue && !v.Spoiled:
		return resolved
	case v.Spoiled && !isDebug(c.Def(in.Type)):
	case v.Kind == typed.Unset:
		c.undefined(in, in.Type)
	default:
		c.Report(notAType, in, "the result type of %v is %v, which comes from %v; want a type",
			in, in.Type, c.Def(in.Type))
	}
	return broken
}

// resolveOperand takes an operand that is not defined yet, or is spoiled.
func (c *Checker) resolveOperand(in *typed.Inst, word int) resolution {
	id := in.Arg(word)
	v, def := c.Value(id), c.Def(id)
	switch {
	case v.Kind != typed.Unset && (isDebug(def) || in.Set.IsDebugInfo()):
		return resolved // dropped debug information is no Error, so it must silence nothing
	case v.Kind == typed.Unset && def.Op != spirv.OpNone && mayReferForward(in, word, def):
		return pending
	case v.Kind != typed.Unset && describesEntry(in) && (def.Op == spirv.OpFunction || def.Op.IsVariable()):
		return resolved // an entry point's modes and other variables do not depend on this one's type
	case v.Spoiled && !isDebug(def):
		return broken
	case isDebug(in):
		c.Report(undefinedDebugID, in, "%v names %v, which is %s", in, id, whereDefined(def))
		return dropped
	}
	c.undefined(in, id)
	return broken
}

// undefined reports the first use of an id that has no value yet. Later uses stay quiet.
func (c *Checker) undefined(in *typed.Inst, id typed.ID) {
	def := c.Def(id)
	found := c.Report(undefinedID, in, "%v uses %v, which is %s", in, id, whereDefined(def))
	if def.Op != spirv.OpNone {
		found.Note(def, "it is defined here")
	}
	c.Spoil(id)
}

func whereDefined(def *typed.Inst) string {
	if def.Op == spirv.OpNone {
		return "never defined"
	}
	return "not defined until later"
}

func describesEntry(in *typed.Inst) bool {
	return in.Op == spirv.OpEntryPoint || in.Op == spirv.OpExecutionMode
}

// isDebug reports whether an instruction only describes the source program.
func isDebug(in *typed.Inst) bool {
	if in.IsExtInst() {
		return in.Set.IsDebugInfo()
	}
	return in.Op.Def().Class == spirv.ClassDebug && in.Op != spirv.OpString
}

// mayReferForward reports whether the specification lets an operand name what def defines later.
func mayReferForward(in *typed.Inst, word int, def *typed.Inst) bool {
	if def.Op == spirv.OpFunction || def.Op == spirv.OpLabel {
		if in.IsExtInst() {
			return in.Set.IsDebugInfo() || in.Op == spirv.OpExtInstWithForwardRefsKHR
		}
		return !in.Op.IsType() && in.Op != spirv.OpSource
	}
	switch in.Op {
	case spirv.OpGroupDecorate, spirv.OpGroupMemberDecorate:
		return word > 0
	case spirv.OpName, spirv.OpMemberName, spirv.OpPhi, spirv.OpTypeForwardPointer, spirv.OpExtInstWithForwardRefsKHR,
		spirv.OpEntryPoint, spirv.OpExecutionMode, spirv.OpExecutionModeId, spirv.OpGraphEntryPointARM,
		spirv.OpConditionalEntryPointINTEL, spirv.OpConditionalCapabilityINTEL, spirv.OpConditionalExtensionINTEL:
		return true
	}
	// The rules of a debug set say which of its operands may.
	return in.Op.Def().Class == spirv.ClassAnnotation || in.Set.IsDebugInfo()
}
