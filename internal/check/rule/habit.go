// Real compilers decide what is tolerated. Where they break a rule and drivers do not mind, the breach is a rule of
// its own, a note.

package rule

import "github.com/spv2ir/spv2ir/internal/diag"

// DebugHabit is the rule for what the debug instruction sets forbid, but shipped compilers write and drivers take.
// Each case was seen in the output of clang and llvm-spirv.
var DebugHabit = diag.Declare(diag.Rule{
	ID: "debug-producer-habit", Class: diag.Note,
	Doc: "Debug information keeps to its instruction set where llvm-spirv does not. That translator refers forward " +
		"to and from a struct, puts debug instructions before phis and variables, and writes line 0, lower bounds " +
		"and unknown counts of arrays, literal argument numbers, pointers with no storage class, templates as " +
		"scopes, declarations as members, a string as the source of a line, and the name SPIRV.debug for its set. " +
		"All of it is understood.",
})
