// Some rules ask what the code does with a variable: which of its parts it touches, and whether it writes them. One
// walk finds that for all variables at module scope. It reads every instruction, so only rare rules and notes ask.

package rule

import (
	"cmp"
	"slices"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// Access is one instruction's use of a pointer that access chains and copies lead into a variable.
type Access struct {
	At       *typed.Inst
	Variable typed.ID
	Effect   Effect
	path
}

// path holds the first indexes from a variable to a part of it. No rule looks deeper.
type path struct {
	indexes [3]typed.ID
	depth   uint8
}

// Indexes returns the first three indexes of the access chains, or all if there are fewer.
func (p *path) Indexes() []typed.ID { return p.indexes[:p.depth] }

// Stored returns the value that the access stores, if it is an OpStore.
func (a *Access) Stored() typed.ID {
	if a.At.Op == spirv.OpStore {
		return a.At.Arg(1)
	}
	return 0
}

// Effect is what an instruction is sure to do to the memory behind a pointer.
type Effect uint8

// The effects. An instruction that only passes a pointer on, or measures its data, has neither.
const (
	Reads Effect = 1 << iota
	Writes
)

// The instructions of GLSL.std.450 that write through their second operand.
const glslModf, glslFrexp = 35, 51

// EffectOf returns what an instruction does through the pointer that is one of its operands.
func EffectOf(in *typed.Inst, word int) Effect {
	switch in.Op {
	case spirv.OpLoad, spirv.OpAtomicLoad, spirv.OpCooperativeMatrixLoadKHR, spirv.OpCooperativeMatrixLoadNV,
		spirv.OpCooperativeMatrixLoadTensorNV, spirv.OpCooperativeVectorLoadNV, spirv.OpCooperativeVectorMatrixMulNV,
		spirv.OpCooperativeVectorMatrixMulAddNV:
		return Reads
	case spirv.OpStore, spirv.OpAtomicStore, spirv.OpCooperativeMatrixStoreKHR, spirv.OpCooperativeMatrixStoreNV,
		spirv.OpCooperativeMatrixStoreTensorNV, spirv.OpCooperativeVectorStoreNV:
		if word == 0 {
			return Writes
		}
	case spirv.OpCopyMemory, spirv.OpCopyMemorySized:
		if word == 0 {
			return Writes
		}
		return Reads
	case spirv.OpCooperativeVectorOuterProductAccumulateNV, spirv.OpCooperativeVectorReduceSumAccumulateNV:
		return Reads | Writes
	case spirv.OpExtInst:
		switch {
		case in.Set != spirv.SetGLSL:
		case in.Word(1) == glslModf, in.Word(1) == glslFrexp:
			return Writes
		default: // it interpolates
			return Reads
		}
	}
	if in.Op.Def().Class == spirv.ClassAtomic {
		return Reads | Writes
	}
	return 0
}

// Accesses returns the accesses to a variable at module scope, in module order. They are those of the functions that
// an entry point reaches.
func (c *Context) Accesses(variable typed.ID) []Access {
	if c.accesses == nil {
		c.findAccesses()
	}
	find := func(id typed.ID) int {
		i, _ := slices.BinarySearchFunc(c.accesses, id, func(a Access, id typed.ID) int {
			return cmp.Compare(a.Variable, id)
		})
		return i
	}
	return c.accesses[find(variable):find(variable+1)]
}

func (c *Context) findAccesses() {
	c.accesses = []Access{}
	paths := make([]path, c.NumIDs())
	for i := range c.Functions {
		f := &c.Functions[i]
		for k := 0; f.Stages != 0 && k < len(f.Insts); k++ {
			in := &f.Insts[k]
			switch {
			case c.Faulty(in), in.OnlyDescribes():
			case c.Value(in.ID).Root != 0:
				paths[in.ID] = extendPath(paths, in)
			default:
				c.addAccesses(in, paths)
			}
		}
	}
	slices.SortStableFunc(c.accesses, func(a, b Access) int { return cmp.Compare(a.Variable, b.Variable) })
}

// extendPath returns the path of an access chain's or a copy's result.
func extendPath(paths []path, in *typed.Inst) path {
	form, isChain := in.Op.AccessChain()
	if in.Op.IsVariable() {
		return path{}
	}
	p := paths[in.Arg(form.Base)]
	if isChain {
		p.depth += uint8(copy(p.indexes[p.depth:], in.Args(form.FirstIndex())))
	}
	return p
}

func (c *Context) addAccesses(in *typed.Inst, paths []path) {
	for word, kind := range c.Kinds(in) {
		if !kind.IsID() {
			continue
		}
		pointer := in.Arg(word)
		root := c.Value(pointer).Root
		if root != 0 && c.TypeOf(root).Storage != spirv.StorageClassFunction {
			c.accesses = append(c.accesses, Access{in, root, EffectOf(in, word), paths[pointer]})
		}
	}
}

// AccessesTo returns the accesses to a variable that touch what a decoration is on: the variable, or a member of its
// struct. For a member, the indexes lose the one that selects it.
func (c *Context) AccessesTo(variable typed.ID, d *typed.Decoration) (found []Access) {
	if d.Member == typed.NoMember {
		return c.Accesses(variable)
	}
	arrays := 0
	for t := c.DataType(variable); t.IsArray(); t = t.Elem {
		arrays++
	}
	for _, a := range c.Accesses(variable) {
		if arrays < int(a.depth) {
			member, _ := c.Specialized(a.indexes[arrays])
			if member != uint64(d.Member) {
				continue
			}
			copy(a.indexes[arrays:], a.indexes[arrays+1:])
			a.depth--
		}
		found = append(found, a)
	}
	return found
}

// BuiltIn returns the decoration that makes a variable, or a member of its struct, a certain built-in; or nil.
func (c *Context) BuiltIn(variable typed.ID, builtIn spirv.BuiltIn) *typed.Decoration {
	for _, id := range [...]typed.ID{variable, c.DataType(variable).StripArrays().ID} {
		list := c.Decorations(id)
		for i := range list {
			d := &list[i]
			isSound := d.Member < int64(len(c.Type(id).Members))
			if d.Kind == spirv.DecorationBuiltIn && spirv.BuiltIn(d.Word(0)) == builtIn && isSound {
				return d
			}
		}
	}
	return nil
}

// IsPerPrimitive reports whether a variable, or a member of its block, is decorated PerPrimitiveEXT.
func (c *Context) IsPerPrimitive(variable typed.ID) bool {
	return c.Decorated(variable, spirv.DecorationPerPrimitiveEXT) ||
		c.Decorations(c.DataType(variable).StripArrays().ID).Has(spirv.DecorationPerPrimitiveEXT)
}

// IsMeshIndices reports whether a variable is one of the built-ins that list the corners of a MeshEXT's primitives.
func (c *Context) IsMeshIndices(variable typed.ID) bool {
	d := c.Decoration(variable, spirv.DecorationBuiltIn)
	if d == nil {
		return false
	}
	builtIn := spirv.BuiltIn(d.Word(0))
	return builtIn == spirv.BuiltInPrimitivePointIndicesEXT || builtIn == spirv.BuiltInPrimitiveLineIndicesEXT ||
		builtIn == spirv.BuiltInPrimitiveTriangleIndicesEXT
}

// BuiltInAccesses returns the accesses to a built-in, in all the variables of a storage class that hold it.
func (c *Context) BuiltInAccesses(builtIn spirv.BuiltIn, class spirv.StorageClass) (found []Access) {
	for _, v := range c.Variables {
		if c.TypeOf(v.ID).Storage != class {
			continue
		}
		if d := c.BuiltIn(v.ID, builtIn); d != nil {
			found = append(found, c.AccessesTo(v.ID, d)...)
		}
	}
	return found
}

// FirstReached returns, by Function.Index, one of some accesses that the function makes itself or through its
// callees; nil where it makes none.
func (c *Context) FirstReached(accesses []Access) []*typed.Inst {
	first := make([]*typed.Inst, len(c.Functions))
	for _, a := range slices.Backward(accesses) {
		first[c.FunctionOf(a.At).Index] = a.At
	}
	for _, f := range c.CalleesFirst() {
		for _, callee := range f.Callees {
			first[f.Index] = cmp.Or(first[f.Index], first[callee.Index])
		}
	}
	return first
}
