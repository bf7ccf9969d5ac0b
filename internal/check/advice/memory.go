// Notes on memory: promises that decorations make of it, and layouts that a pointer or a length cannot keep.

package advice

import (
	"cmp"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/diag"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

var (
	brokenPromise = diag.Declare(diag.Rule{
		ID: "access-against-decoration", Class: diag.Note,
		Doc: "Nothing writes to a variable, a member or an image that is NonWritable, or reads one that is " +
			"NonReadable. That is undefined only if the instruction runs.",
	})
	specializedLength = diag.Declare(diag.Rule{
		ID: "specialized-length-in-block", Class: diag.Note, VUID: standalone + "Function-04681",
		Doc: "In Vulkan, an array whose length can be specialised is a variable's whole type, unless the variable is " +
			"Function, Private, or Workgroup and no block. glslang writes such arrays in blocks, whose offsets then " +
			"stay as they are.",
	})
	matrixPointer = diag.Declare(diag.Rule{
		ID: "physical-matrix-pointer", Class: diag.Note,
		Doc: "A PhysicalStorageBuffer pointer to a matrix, or into one, comes from access chains that start at a " +
			"struct, and is only loaded or stored through. Otherwise it has no stride or order of its own.",
	})
)

// promises follows NonWritable and NonReadable from variables and members to the pointers and images made from them.
func (c checker) promises() {
	if !c.UsesDecoration(spirv.DecorationNonWritable) && !c.UsesDecoration(spirv.DecorationNonReadable) {
		return
	}
	forbidden := make([]rule.Effect, c.NumIDs())
	for i := range c.Insts {
		in := &c.Insts[i]
		form, isChain := in.Op.AccessChain()
		switch {
		case in.Op.IsVariable(), in.Op == spirv.OpFunctionParameter:
			forbidden[in.ID] = forbiddenBy(c.Decorations(in.ID))
		case isChain:
			forbidden[in.ID] = forbidden[in.Arg(form.Base)] | c.forbiddenOnTheWay(in, form)
		case in.Op == spirv.OpCopyObject, in.Op == spirv.OpImageTexelPointer,
			in.Op == spirv.OpLoad && c.Type(in.Type).Op == spirv.OpTypeImage:
			forbidden[in.ID] = forbidden[in.Arg(0)]
		case c.FunctionOf(in) != nil && !in.OnlyDescribes():
			c.keepsPromises(in, forbidden)
		}
	}
}

func forbiddenBy(list typed.Decorations) (effect rule.Effect) {
	if list.Has(spirv.DecorationNonWritable) {
		effect |= rule.Writes
	}
	if list.Has(spirv.DecorationNonReadable) {
		effect |= rule.Reads
	}
	return effect
}

// forbiddenOnTheWay returns what the members that an access chain passes forbid.
func (c checker) forbiddenOnTheWay(chain *typed.Inst, form spirv.AccessChain) (effect rule.Effect) {
	t := c.ChainBaseType(chain)
	for _, id := range chain.Args(form.FirstIndex()) {
		index, _ := c.Specialized(id)
		if t.IsStruct() {
			effect |= forbiddenBy(c.Decorations(t.ID).Member(int(index)))
		}
		t = t.Part(index)
	}
	return effect
}

func (c checker) keepsPromises(in *typed.Inst, forbidden []rule.Effect) {
	for word, kind := range c.Kinds(in) {
		if !kind.IsID() || forbidden[in.Arg(word)] == 0 {
			continue
		}
		id, effect := in.Arg(word), rule.EffectOf(in, word)
		switch {
		case in.Op == spirv.OpImageWrite:
			effect = rule.Writes
		case in.Op == spirv.OpImageRead, in.Op == spirv.OpImageSparseRead:
			effect = rule.Reads
		case c.TypeOf(id).Pointee().Holds&typed.HoldsOpaque != 0: // the decoration is about the texels
			continue
		}
		if effect&forbidden[id]&rule.Writes != 0 {
			c.Report(brokenPromise, in, "%v writes through %v to what is decorated NonWritable", in, id)
		} else if effect&forbidden[id] != 0 {
			c.Report(brokenPromise, in, "%v reads through %v what is decorated NonReadable", in, id)
		}
	}
}

// specializedLengths looks for arrays of specialisable length that lie within a variable's type.
func (c checker) specializedLengths() {
	// By Type.Index, such an array: the type itself or a part of it, and only a part.
	anywhere, within := make([]*typed.Type, c.NumTypes()), make([]*typed.Type, c.NumTypes())
	types := c.Types()
	for i := range types {
		t := &types[i]
		if t.IsArray() {
			within[t.Index] = anywhere[t.Elem.Index]
		}
		for k := 0; t.IsStruct() && k < len(t.Members); k++ {
			within[t.Index] = cmp.Or(within[t.Index], anywhere[t.Members[k].Type.Index])
		}
		anywhere[t.Index] = within[t.Index]
		if t.IsArray() && c.Constant(t.LenID).Spec {
			anywhere[t.Index] = t
		}
	}
	stages := make([]typed.Stages, c.NumIDs())
	for i := range c.EntryPoints {
		for _, id := range c.EntryPoints[i].Interface {
			stages[id] |= c.EntryPoints[i].Stage
		}
	}
	for _, v := range c.Variables {
		class, t := c.TypeOf(v.ID).Storage, c.InterfaceType(stages[v.ID], v.ID)
		isFree := class == spirv.StorageClassPrivate || class == spirv.StorageClassWorkgroup && !t.Block
		if array := within[t.Index]; array != nil && !isFree {
			c.Report(specializedLength, v,
				"the %v variable %v holds %v, whose length can be specialised, within its type",
				class, v.ID, array.ID).
				Note(array.Def, "the array is declared here")
		}
	}
}

func (c checker) physicalMatrix(in *typed.Inst) {
	pointer := c.Type(in.Type)
	if !pointer.IsPointer() || pointer.Storage != spirv.StorageClassPhysicalStorageBuffer || in.Op == spirv.OpFunction {
		return
	}
	switch {
	case !c.PointsIntoPhysicalMatrix(in.ID):
		if pointer.Pointee().StripArrays().IsMatrix() {
			c.Report(matrixPointer, in, "%v points to a matrix, but comes from no member that gives its stride", in.ID)
		}
	case c.Value(in.ID).RowMajor && c.Vulkan(): // that has a rule of its own
	default:
		if user := c.EscapeOf(in.ID); user != nil {
			c.Report(matrixPointer, user,
				"%v takes %v, which points into a matrix; want only a load or a store through it",
				user, in.ID)
		}
	}
}
