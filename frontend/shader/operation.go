package shader

// A call that stands for a SPIR-V instruction has that instruction's opcode on its callee, and its operands as
// arguments, in order. This file gives those arguments the names that the specification's grammar has.

import (
	"cmp"

	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// Operation is what a call stands for.
type Operation struct {
	// Name is an opcode's, such as "OpImageFetch"; an extended instruction's, such as "InterpolateAtSample";
	// or that of an operation which SPIR-V lacks, such as "buffer.bytes".
	Name string
	// Opcode is SPIR-V's. It is that of OpExtInst for an extended instruction, and 0 where SPIR-V has none.
	Opcode uint32
	// Set and Number say which extended instruction it is.
	Set      string
	Number   uint32
	Operands []Operand
	// Decorations has those of a conversion, and the BuiltIn of the operation "builtin".
	Decorations Enumerants
	// Encoding is that of the result's floats, if LLVM holds them as integers: "Float8E4M3EXT".
	Encoding string
	// Element is the type of what OpGroupAsyncCopy or OpenCL.std's prefetch counts, since a pointer does not say.
	Element ir.Type
}

// Operand is an argument of a call.
type Operand struct {
	// Name is the grammar's, such as "Coordinate". An operand that the grammar leaves unnamed has the name of
	// its kind, such as "ImageOperands". One that a bit of a mask asks for has that bit's name, such as "Lod".
	Name     string
	Value    ir.Value
	Encoding string
}

// Operand returns the first argument that has a name, or 0.
func (o *Operation) Operand(name string) ir.Value {
	for _, operand := range o.Operands {
		if operand.Name == name {
			return operand.Value
		}
	}
	return 0
}

// OperandsNamed returns all the arguments that have a name, as the two of "Grad".
func (o *Operation) OperandsNamed(name string) []ir.Value {
	var values []ir.Value
	for _, operand := range o.Operands {
		if operand.Name == name {
			values = append(values, operand.Value)
		}
	}
	return values
}

// OperationOf returns what an instruction stands for, or nil if it is no call of an operation.
func OperationOf(m *ir.Module, instruction ir.Value) *Operation {
	callee := m.Callee(instruction)
	record := m.Attachment(callee, portable.Op)
	if record == 0 {
		return nil
	}
	// The record is !{name}, !{opcode} or !{opcode, set, number}. The padding lets all three be read alike.
	items := append(m.MetaItems(record), 0, 0, 0)
	o := &Operation{Name: m.MetaText(items[0]), Opcode: readNumber(m, items[0]), Decorations: DecorationsOf(m, callee)}
	for _, arg := range m.Arguments(instruction) {
		o.Operands = append(o.Operands, Operand{Value: arg})
	}
	for _, element := range m.MetaItems(m.Attachment(callee, portable.Element)) {
		o.Element = m.TypeOf(m.MetaConstant(element))
	}
	if o.Name == "" {
		o.Set, o.Number = m.MetaText(items[1]), readNumber(m, items[2])
		o.nameOperands(m)
	}
	for i, encoding := range m.MetaItems(m.Attachment(callee, portable.Encodings)) {
		if i == 0 { // the result's comes first
			o.Encoding = m.MetaText(encoding)
		} else if i <= len(o.Operands) {
			o.Operands[i-1].Encoding = m.MetaText(encoding)
		}
	}
	return o
}

func (o *Operation) nameOperands(m *ir.Module) {
	op := spirv.OpByCode(o.Opcode)
	definition := op.Def()
	if o.Set != "" {
		definition = spirv.ExtSetByName(o.Set).Instruction(o.Number)
	}
	if definition == nil {
		return
	}
	o.Name = definition.Name
	rest := o.Operands
	if op == spirv.OpBuildNDRange && len(rest) > 0 {
		// The call gives its result through a pointer, as OpenCL's does.
		rest[0].Name, rest = "Result", rest[1:]
	}
	for _, declared := range definition.Operands {
		for len(rest) > 0 {
			rest = nameOne(m, rest, declared)
			if declared.Count != spirv.Many {
				break
			}
		}
	}
}

// nameOne names the first of some operands, and those that it asks for if it is a mask. It returns the others.
func nameOne(m *ir.Module, operands []Operand, declared spirv.Operand) []Operand {
	operands[0].Name = cmp.Or(declared.Name, declared.Kind.String())
	mask, _ := m.IntValue(operands[0].Value)
	rest := operands[1:]
	if declared.Kind.Category() != spirv.CategoryBitEnum {
		return rest
	}
	for bits := uint32(mask); bits != 0; bits &= bits - 1 {
		bit := declared.Kind.Enumerant(bits & -bits)
		for i := 0; bit != nil && i < len(bit.Operands) && len(rest) > 0; i++ {
			rest[0].Name, rest = bit.Name, rest[1:]
		}
	}
	return rest
}
