package ir

// The verifier finds the mistakes that a pass is likely to make, right after that pass and in terms
// of this package. This file checks structure, and the files verify_*.go check what each instruction is given.
// Each check returns what is wrong, or "".

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/spv2ir/spv2ir/ir/internal/graph"
)

// VerifyError is the first fault that [Module.Verify] found.
type VerifyError struct {
	Symbol      Value // the function or the global that has the fault
	Instruction Value // 0 if no one instruction is to blame
	message     string
}

func (e *VerifyError) Error() string { return e.message }

// Verify checks that every block ends in one terminator, that phis match their predecessors, that each value is
// defined before it is used, and that operands have the right types. Its error is a [*VerifyError], whose
// message names the function and the instruction.
//
// LLVM's own verifier also knows attributes, intrinsics and the insides of debug information.
func (m *Module) Verify() error {
	v := verifier{Module: m, places: make([]place, len(m.values)), checked: make([]bool, len(m.values))}
	for global := range m.Globals() {
		problem := v.initializer(global)
		if problem != "" {
			return v.fault(global, 0, problem)
		}
	}
	for function := range m.Functions() {
		if m.Entry(function) == 0 {
			continue
		}
		instruction, problem := v.body(function)
		if problem != "" {
			return v.fault(function, instruction, problem)
		}
	}
	return nil
}

type verifier struct {
	*Module
	places   []place // by value
	checked  []bool  // by value: a constant that has been seen
	function Value
	flow     *graph.Graph[Value]
}

// A place is where a parameter, a block or an instruction stands.
type place struct {
	function, block Value
	position        int
}

func (v *verifier) fault(symbol, instruction Value, problem string) error {
	message := "in " + string(appendName([]byte("@"), v.Name(symbol), 0))
	if instruction != 0 {
		message += ", at `" + v.describe(symbol, instruction) + "`"
	}
	return &VerifyError{symbol, instruction, message + ": " + problem}
}

// describe prints one instruction, or only its keyword if it is too malformed to print.
func (v *verifier) describe(function, instruction Value) string {
	if v.form(instruction) != "" {
		return v.Op(instruction).String()
	}
	p := v.newPrinter(io.Discard)
	p.numberBody(function, map[string]uint32{})
	p.instruction(instruction)
	line, _, _ := bytes.Cut(bytes.TrimSpace(p.out), []byte("\n"))
	line, _, _ = bytes.Cut(line, []byte(", !"))
	return string(line)
}

// body returns the first fault of a function.
func (v *verifier) body(function Value) (instruction Value, problem string) {
	v.function = function
	instruction, problem = v.locate()
	if problem != "" {
		return instruction, problem
	}
	v.flow = graph.New(v.Entry(function), v.Successors)
	edges := map[Value][]Value{} // for each block, where its edges come from
	for block := range v.Blocks(function) {
		for _, to := range v.Successors(block) {
			edges[to] = append(edges[to], block)
		}
	}
	for block := range v.Blocks(function) {
		for instruction := range v.Instructions(block) {
			problem := v.instruction(instruction, edges[block])
			if problem != "" {
				return instruction, problem
			}
		}
	}
	return 0, ""
}

// locate notes where each value stands, and checks the shape of each block.
func (v *verifier) locate() (instruction Value, problem string) {
	for _, param := range v.Operands(v.function) {
		v.places[param] = place{v.function, v.Entry(v.function), -1}
	}
	for block := range v.Blocks(v.function) {
		v.places[block] = place{function: v.function}
		var previous Value
		for instruction := range v.Instructions(block) {
			switch {
			case v.Op(previous).IsTerminator():
				return instruction, "it follows the terminator of its block"
			case v.Op(instruction) == OpPhi && previous != 0 && v.Op(previous) != OpPhi:
				return instruction, "a phi must come before all else in its block"
			}
			v.places[instruction] = place{v.function, block, v.places[previous].position + 1}
			previous = instruction
		}
		if !v.Op(previous).IsTerminator() {
			return previous, v.unended(block, previous)
		}
	}
	return 0, ""
}

func (v *verifier) unended(block, last Value) string {
	switch {
	case last != 0:
		return "it is the last of its block, and no terminator"
	case v.Name(block) != "":
		return "the block " + strconv.Quote(v.Name(block)) + " is empty"
	}
	return "a block is empty"
}

// instruction checks one instruction. The edges say where those to its block come from.
func (v *verifier) instruction(instruction Value, edges []Value) string {
	problem := v.form(instruction)
	if problem != "" {
		return problem
	}
	for i := range v.Operands(instruction) {
		problem = v.operand(instruction, i)
		if problem != "" {
			return fmt.Sprintf("operand %d %s", i, problem)
		}
	}
	problem = v.types(instruction)
	if problem != "" || v.Op(instruction) != OpPhi {
		return problem
	}
	return v.entries(instruction, edges)
}

// operand checks that operand i is at hand where it is used.
func (v *verifier) operand(instruction Value, i int) string {
	operands := v.Operands(instruction)
	operand := operands[i]
	switch {
	case operand == 0 || int(operand) >= len(v.values):
		return "is no value"
	case v.IsConstant(operand):
		return v.constant(operand)
	case v.places[operand].function != v.function:
		return "has been removed, or is not in this function"
	case v.TypeOf(operand) == Void:
		return "has no result to use"
	case operand == v.Entry(v.function) && v.Op(instruction) != OpPhi:
		return "is the entry block, which nothing may branch to"
	case v.Op(operand) == OpBlock || v.Op(instruction).IsDebugRecord():
		return ""
	}
	use := v.places[instruction]
	if v.Op(instruction) == OpPhi {
		use = v.places[v.Terminator(operands[i|1])]
	}
	if !v.comesBefore(v.places[operand], use) {
		return "is not defined on every way to this use"
	}
	return ""
}

// comesBefore holds for any use that nothing reaches, as in LLVM.
func (v *verifier) comesBefore(definition, use place) bool {
	from, defined := v.flow.Number[definition.block]
	to, reached := v.flow.Number[use.block]
	switch {
	case !reached:
		return true
	case definition.block == use.block:
		return definition.position < use.position
	}
	return defined && v.flow.Dominates(from, to)
}

// entries checks that a phi has one entry for each edge to its block.
func (v *verifier) entries(phi Value, edges []Value) string {
	var named []Value
	values := map[Value]Value{}
	for entry := range slices.Chunk(v.Operands(phi), 2) {
		earlier := values[entry[1]]
		if earlier != 0 && earlier != entry[0] {
			return "it has two values for one predecessor"
		}
		values[entry[1]] = entry[0]
		named = append(named, entry[1])
	}
	slices.Sort(named)
	slices.Sort(edges)
	if !slices.Equal(named, edges) {
		return fmt.Sprintf("its %d entries do not match the %d edges to its block", len(named), len(edges))
	}
	return ""
}
