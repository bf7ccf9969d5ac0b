// A Type is made once, from its declaration and decorations. It sums up what its parts hold, so that most questions
// about it need no walk.

package typed

import (
	"fmt"
	"sync/atomic"

	"github.com/spv2ir/spv2ir/internal/spirv"
)

// MaxTypeDepth bounds how deeply composites nest, so that code may recurse into a type.
const MaxTypeDepth = 4096

// Type is a declared type. Two are the same type when their pointers are equal.
// Types form cycles only through pointers.
type Type struct {
	// Elem is a component, column or element; a pointee; a function's result; an image's sampled
	// type; a sampled image's image. Where there is none it is no type, never nil.
	Elem    *Type
	Members []Member // of a struct; a function's parameters; a graph's inputs and outputs
	Def     *Inst    // has the operands that no field holds; nil for no type
	// Len counts components, columns, elements or members, after specialisation. It is zero if unknown.
	Len     uint64
	LenID   ID // the constant behind Len, where there is one
	ID      ID
	Index   uint32 // dense, below Module.NumTypes, for memos by type
	Width   uint32 // of a number, in bits
	Stride  uint32 // ArrayStride; zero if absent
	Depth   uint32 // of nested composites
	Storage spirv.StorageClass
	// Holds sums up the type and all its parts, stopping at pointers.
	Holds       Traits
	Op          spirv.Op
	Signed      bool
	Block       bool
	BufferBlock bool

	none *Type
	null atomic.Pointer[Constant] // once it is asked for

	locations uint64 // 1 + Locations, once it is asked for
}

// Member is a member of a struct, with its layout.
type Member struct {
	Type         *Type
	Offset       uint32
	MatrixStride uint32 // zero if absent
	HasOffset    bool
	RowMajor     bool
}

// Traits is a set of things that a type may contain.
type Traits uint32

// The traits.
const (
	HoldsBool Traits = 1 << iota
	HoldsInt8
	HoldsInt16
	HoldsInt32
	HoldsInt64
	HoldsFloat8
	HoldsFloat16 // IEEE
	HoldsBFloat16
	HoldsFloat32
	HoldsFloat64
	HoldsOtherNumber
	HoldsMatrix
	HoldsCooperativeMatrix
	HoldsVectorID
	HoldsArray
	HoldsRuntimeArray
	HoldsSpecLength // an array whose length is specialisable
	HoldsBlock      // a Block or BufferBlock struct
	HoldsPointer    // other than PhysicalStorageBuffer
	HoldsPhysicalPointer
	HoldsOpaque
	HoldsVoid
)

// NumTypes returns the length of an array by Type.Index.
func (m *Module) NumTypes() int { return m.numTypes }

// Types returns the types defined so far. Parts come before wholes, but for pointees.
func (m *Module) Types() []Type { return m.types[1:] }

func (m *Module) defineType(in *Inst, v *Value) {
	declared := v.Kind == TypeValue // by OpTypeForwardPointer
	if !declared {
		v.index = uint32(len(m.types))
		m.types = append(m.types, Type{})
	}
	t := &m.types[v.index]
	*t = Type{Op: in.Op, ID: in.ID, Index: v.index, Def: in, Elem: &m.types[0], none: &m.types[0]}
	for _, d := range m.Decorations(in.ID).Whole() {
		switch d.Kind {
		case spirv.DecorationArrayStride:
			t.Stride = d.Word(0)
		case spirv.DecorationBlock:
			t.Block = in.Op == spirv.OpTypeStruct
		case spirv.DecorationBufferBlock:
			t.BufferBlock = in.Op == spirv.OpTypeStruct
		}
	}
	m.readOperands(t, in)
	v.Kind, m.continued = TypeValue, in.ID // last, so that no type holds itself
}

func (m *Module) readOperands(t *Type, in *Inst) {
	switch in.Op {
	case spirv.OpTypeVoid:
		t.Holds = HoldsVoid
	case spirv.OpTypeBool:
		t.Holds = HoldsBool
	case spirv.OpTypeInt, spirv.OpTypeFloat:
		t.Width, t.Signed = in.Word(0), in.Op == spirv.OpTypeInt && in.Word(1) != 0
		t.Holds = numberTrait(t)
	case spirv.OpTypeVector:
		t.Len = uint64(in.Word(1))
		m.setElement(t, 0)
	case spirv.OpTypeMatrix:
		t.Len = uint64(in.Word(1))
		m.setElement(t, HoldsMatrix)
	case spirv.OpTypeVectorIdEXT:
		m.setLength(t)
		m.setElement(t, HoldsVectorID)
	case spirv.OpTypeArray:
		m.setLength(t)
		m.setElement(t, HoldsArray)
	case spirv.OpTypeRuntimeArray, spirv.OpTypeNodePayloadArrayAMDX:
		m.setElement(t, HoldsRuntimeArray)
	case spirv.OpTypeCooperativeMatrixKHR, spirv.OpTypeCooperativeMatrixNV:
		m.setElement(t, HoldsCooperativeMatrix)
	case spirv.OpTypeStruct:
		if t.IsBlock() {
			t.Holds = HoldsBlock
		}
		t.Depth = 1
		m.addMembers(t, in.Args(0))
	case spirv.OpTypePointer, spirv.OpTypeUntypedPointerKHR:
		t.Storage, t.Elem, t.Holds = spirv.StorageClass(in.Word(0)), m.Type(in.Arg(1)), HoldsPointer
		if t.Storage == spirv.StorageClassPhysicalStorageBuffer {
			t.Holds = HoldsPhysicalPointer
		}
	case spirv.OpTypeFunction:
		m.addMembers(t, in.Args(1))
		m.setElement(t, 0)
		t.Holds = 0
	case spirv.OpTypeGraphARM:
		m.addMembers(t, in.Args(1))
		t.Holds = HoldsOpaque
	case spirv.OpTypeImage, spirv.OpTypeSampledImage, spirv.OpTypeVmeImageINTEL, spirv.OpTypeTensorARM:
		m.setElement(t, 0)
		t.Holds = HoldsOpaque
	default:
		t.Holds = HoldsOpaque
	}
}

func numberTrait(t *Type) Traits {
	traits := [...]Traits{HoldsInt8, HoldsInt16, HoldsInt32, HoldsInt64}
	if t.Op == spirv.OpTypeFloat {
		traits = [...]Traits{HoldsFloat8, HoldsFloat16, HoldsFloat32, HoldsFloat64}
		if t.IsEncodedFloat() {
			traits[1] = HoldsBFloat16
		}
	}
	for i, trait := range traits {
		if t.Width == 8<<i {
			return trait
		}
	}
	return HoldsOtherNumber
}

func (m *Module) setLength(t *Type) {
	t.LenID = t.Def.Arg(1)
	t.Len, _ = m.Specialized(t.LenID)
	if m.Constant(t.LenID).Spec {
		t.Holds |= HoldsSpecLength
	}
}

func (m *Module) setElement(t *Type, own Traits) {
	t.Elem = m.part(t, t.Def.Arg(0))
	t.Holds |= own
}

// part returns a type that whole contains, and adds it to whole's summary.
func (m *Module) part(whole *Type, id ID) *Type {
	part := m.Type(id)
	if part.Depth >= MaxTypeDepth {
		m.exceed("types nest more than %d deep", MaxTypeDepth)
		return &m.types[0]
	}
	whole.Holds |= part.Holds
	whole.Depth = max(whole.Depth, part.Depth+1)
	return part
}

func (m *Module) exceed(format string, args ...any) {
	if m.Exceeded == nil {
		m.Exceeded = fmt.Errorf(format, args...)
	}
}

func (m *Module) addMembers(t *Type, ids []ID) {
	if t.Members == nil {
		t.Members = make([]Member, 0, len(ids))
	}
	decorations := m.Decorations(t.ID)
	for _, id := range ids {
		member := Member{Type: &m.types[0]}
		if id != t.ID {
			member.Type = m.part(t, id)
		}
		for _, d := range decorations.Member(len(t.Members)) {
			switch d.Kind {
			case spirv.DecorationOffset:
				member.Offset, member.HasOffset = d.Word(0), true
			case spirv.DecorationMatrixStride:
				member.MatrixStride = d.Word(0)
			case spirv.DecorationRowMajor:
				member.RowMajor = true
			}
		}
		t.Members = append(t.Members, member)
	}
	t.Len = uint64(len(t.Members))
}
