package lower

import (
	"strconv"
	"strings"
)

// constraintsFit reports whether LLVM reads the constraints of inline assembly as so many outputs, then
// so many inputs, then clobbers. It knows the usual forms: letters, a {register}, and an input that is
// tied to an output. An indirect operand would need a type that SPIR-V does not record.
func constraintsFit(constraints string, outputs, inputs int) bool {
	var parts []string
	if constraints != "" {
		parts = strings.Split(constraints, ",")
	}
	tied := make([]bool, outputs)
	for i, part := range parts {
		ok := true
		switch {
		case i < outputs:
			part, ok = strings.CutPrefix(part, "=")
			part = strings.TrimPrefix(part, "&")
		case i >= outputs+inputs:
			part, ok = strings.CutPrefix(part, "~")
			ok = ok && strings.HasPrefix(part, "{")
		default:
			part = strings.TrimPrefix(part, "%")
			if n, err := strconv.ParseUint(part, 10, 16); err == nil && int(n) < outputs && !tied[n] {
				tied[n] = true
				continue
			}
		}
		if !ok || !isConstraintCode(part) {
			return false
		}
	}
	return len(parts) >= outputs+inputs
}

func isConstraintCode(code string) bool {
	if register, ok := strings.CutPrefix(code, "{"); ok {
		return strings.IndexByte(register, '}') == len(register)-1 && len(register) > 1
	}
	if len(code) == 3 && code[0] == '^' {
		code = code[1:]
	}
	return code != "" && !strings.ContainsFunc(code, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && r != '.'
	})
}
