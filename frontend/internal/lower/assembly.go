package lower

// Inline assembly passes through as it is. LLVM would refuse the whole module for constraints that do not fit
// the call, so those are checked here.

import (
	"strconv"
	"strings"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

func (l *lowerer) assemblyCall(in *Inst) ir.Value {
	b, def, result := l.b, l.m.Def(in.Arg(0)), l.resultType(in)
	if def.Op != spirv.OpAsmINTEL {
		l.refuse("OpAsmCallINTEL calls %s, which is no assembly for this target", l.m.Label(in.Arg(0)))
	}
	code, next := def.Text(2)
	constraints, _ := def.Text(next)
	l.spendText(4 * len(def.Words))
	args := l.passedArguments(in)

	// Several outputs come as a struct, and one must not.
	outputs, isStruct := 1, b.Kind(result) == ir.KindStruct
	if result == ir.Void || isStruct {
		outputs = int(b.Len(result))
	}
	if !constraintsFit(constraints, outputs, len(args)) || isStruct && outputs < 2 {
		l.refuse("the constraints %q of inline assembly are indirect, or do not fit its operands and results",
			constraints)
	}
	assembly := b.InlineAsm(code, constraints, l.m.Decorated(def.ID, spirv.DecorationSideEffectsINTEL))
	call := l.callUnknown(in, ir.C, assembly, args)
	if target := l.m.Def(def.Arg(1)); target.Op == spirv.OpAsmTargetINTEL {
		triple, _ := target.Text(0)
		b.AddAttributes(call, ir.StringAttribute("spirv.AsmTarget", triple))
	}
	return call
}

// constraintsFit reports whether LLVM reads the constraints as so many outputs, then so many inputs, then clobbers.
// It knows the usual forms. An indirect operand would need a type that SPIR-V does not record.
func constraintsFit(constraints string, outputs, inputs int) bool {
	var parts []string
	if constraints != "" {
		parts = strings.Split(constraints, ",")
	}
	tied := make([]bool, outputs)
	for i, part := range parts {
		var fits bool
		switch {
		case i < outputs:
			fits = isOutput(part)
		case i < outputs+inputs:
			fits = isInput(part, tied)
		default:
			fits = strings.HasPrefix(part, "~{") && isConstraintCode(part[1:])
		}
		if !fits {
			return false
		}
	}
	return len(parts) >= outputs+inputs
}

func isOutput(constraint string) bool {
	code, found := strings.CutPrefix(constraint, "=")
	return found && isConstraintCode(strings.TrimPrefix(code, "&"))
}

// isInput also takes the number of an output that is not yet tied to another input, and notes that it now is.
func isInput(constraint string, tied []bool) bool {
	code := strings.TrimPrefix(constraint, "%")
	output, err := strconv.ParseUint(code, 10, 16)
	if err != nil || int(output) >= len(tied) || tied[output] {
		return isConstraintCode(code)
	}
	tied[output] = true
	return true
}

// isConstraintCode takes letters, or a {register}.
func isConstraintCode(code string) bool {
	if register, found := strings.CutPrefix(code, "{"); found {
		return len(register) > 1 && strings.IndexByte(register, '}') == len(register)-1
	}
	if len(code) == 3 && code[0] == '^' { // one code of two letters
		code = code[1:]
	}
	return code != "" && !strings.ContainsFunc(code, func(r rune) bool { return !isLetter(r) && r != '.' })
}

func isLetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }
