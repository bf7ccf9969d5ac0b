package shader

// A pass that instruments a shader needs memory for what it finds. This file declares a buffer just as lowering
// would have, so that the targets bind it like any other.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spv2ir/spv2ir/frontend/internal/portable"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/ir"
)

// FreeBinding returns the binding that follows the highest of a set, or 0 if the set has none.
// With Options.Entry or a target, the module has only the resources of one entry point.
func (s *Module) FreeBinding(set uint32) uint32 {
	var free uint32
	for _, r := range s.Resources {
		if r.Set == set {
			free = r.Binding + 1
		}
	}
	return free
}

// AddStorageBuffer declares a buffer that holds an array of elements, whose length is up to whoever binds it.
// An element is a number or a vector of numbers, and its stride is its [ir.Layout.Size]. So
//
//	b.GEP(element, resource.Global, i)
//
// is the address of element i. The buffer joins this view, and the interface of every entry point.
// Result.Reflection describes the SPIR-V, and does not have it.
func (s *Module) AddStorageBuffer(name string, set, binding uint32, element ir.Type) (*Resource, error) {
	m := s.IR
	err := s.checkNewBuffer(set, binding, element)
	if err != nil {
		return nil, fmt.Errorf("cannot add the buffer %q: %w", name, err)
	}
	layout := ir.NewLayout(m)
	global := m.NewGlobal(name, m.ArrayType(element, 0), ir.GlobalOptions{
		AddressSpace: portable.AddressSpace(spirv.StorageClassStorageBuffer),
		Align:        layout.Align(m.Scalar(element)),
	})
	m.Attach(global, portable.Decorations,
		m.Tuple(decoration(m, spirv.DecorationDescriptorSet, set), decoration(m, spirv.DecorationBinding, binding)))
	member := m.Tuple(m.MetaString("elements"), m.Tuple(decoration(m, spirv.DecorationOffset, 0)), 0,
		m.MetaValue(m.Poison(m.ValueType(global))), number(m, uint32(layout.Size(element))))
	m.Attach(global, portable.Block, m.Tuple(m.MetaString(name), m.Tuple(decoration(m, spirv.DecorationBlock)), member))
	s.addVariable(global)
	s.sortResources()
	s.addToInterfaces(s.variables[global])
	return s.variables[global].Resource, nil
}

func (s *Module) checkNewBuffer(set, binding uint32, element ir.Type) error {
	isKernel := func(e *EntryPoint) bool { return e.Stage == "Kernel" }
	isThere := func(r *Resource) bool { return r.Set == set && r.Binding == binding }
	switch {
	case len(s.EntryPoints) == 0 || slices.ContainsFunc(s.EntryPoints, isKernel):
		return errors.New("only a module of shaders has bindings")
	case slices.ContainsFunc(s.Resources, isThere):
		return fmt.Errorf("binding %d of set %d is taken", binding, set)
	case !slices.Contains([]int{8, 16, 32, 64}, s.IR.Bits(element)):
		return fmt.Errorf("its elements are %q; want numbers of 8 to 64 bits, or vectors of them",
			s.IR.TypeString(element))
	}
	return nil
}

func (s *Module) addToInterfaces(v *Variable) {
	m := s.IR
	nodes := slices.Clone(m.NamedMeta(portable.EntryPoints))
	for i, node := range nodes {
		items := m.MetaItems(node)
		if len(items) > entryInterface {
			listed := m.MetaItems(items[entryInterface])
			items[entryInterface] = m.Tuple(append(listed, m.MetaValue(v.Global))...)
			nodes[i] = m.Tuple(items...)
		}
	}
	m.SetNamedMeta(portable.EntryPoints, nodes...)
	for _, entry := range s.EntryPoints {
		entry.Interface = append(entry.Interface, v)
	}
}

func number(m *ir.Module, n uint32) ir.Meta { return m.MetaValue(m.Int(ir.I32, int64(n))) }

func decoration(m *ir.Module, kind spirv.Decoration, operands ...uint32) ir.Meta {
	comment, items := kind.String(), []ir.Meta{number(m, uint32(kind))}
	for _, operand := range operands {
		comment += fmt.Sprint(" ", operand)
		items = append(items, number(m, operand))
	}
	return m.CommentedTuple(comment, items...)
}
