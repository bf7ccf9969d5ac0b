// Offsets, strides and sizes, against numbers worked out from the Vulkan specification's rules.

package typed

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/spirv"
)

// lastType defines a module, and returns the type that it declares last.
func lastType(t *testing.T, decorations, types string) (*Module, *Type) {
	const common = `%float = OpTypeFloat 32
		%long = OpTypeInt 64 0
		%two = OpConstant %long 2
		%open = OpSpecConstant %long 3
		%many = OpConstant %long 4611686018427387905
		%vec2 = OpTypeVector %float 2
		%vec3 = OpTypeVector %float 3
		%mat2x3 = OpTypeMatrix %vec3 2
	`
	words, _, faults := spirv.Assemble(decorations+"\n"+common+types, spirv.Latest)
	require.Empty(t, faults)
	decoded, faults := spirv.Decode(words)
	require.Empty(t, faults)
	m := new(Module)
	m.Reset(decoded, nil)
	for i := range m.Insts {
		m.Define(&m.Insts[i])
	}
	return m, m.Type(m.Insts[len(m.Insts)-1].ID)
}

func TestUndecoratedMembersGoWhereThePackingAllows(t *testing.T) {
	m, whole := lastType(t, "", `%Pair = OpTypeStruct %vec2 %float
		%Floats = OpTypeArray %float %two
		%Whole = OpTypeStruct %float %vec3 %Pair %float %Floats %mat2x3`)
	for name, c := range map[string]struct {
		rules   LayoutRules
		offsets []uint64
		size    uint64
	}{
		"std430":  {LayoutRules{}, []uint64{0, 16, 32, 48, 52, 64}, 96},
		"std140":  {LayoutRules{Packing: ExtendedPacking}, []uint64{0, 16, 32, 48, 64, 96}, 128},
		"scalar":  {LayoutRules{Packing: ScalarPacking}, []uint64{0, 4, 16, 28, 32, 40}, 64},
		"relaxed": {LayoutRules{Relaxed: true}, []uint64{0, 4, 16, 28, 32, 48}, 80},
	} {
		layout := m.NewLayout(c.rules)
		for i, want := range c.offsets {
			assert.Equal(t, want, layout.Offset(whole, i), "%s, member %d", name, i)
		}
		assert.Equal(t, c.size, layout.Of(whole, MatrixLayout{}).Size, name)
	}
}

func TestExtents(t *testing.T) {
	const stride = "OpDecorate %T ArrayStride 16"
	for _, c := range []struct {
		decorations, types string
		matrix             MatrixLayout
		want               Extent
	}{
		{stride, "%T = OpTypeArray %float %two", MatrixLayout{}, Extent{4, 32, 20}},
		{stride, "%T = OpTypeArray %float %open", MatrixLayout{}, Extent{4, 48, 0}},
		{stride, "%T = OpTypeRuntimeArray %float", MatrixLayout{}, Extent{4, 0, 0}},
		{stride, "%T = OpTypeArray %float %many", MatrixLayout{}, Extent{4, Huge, Huge}},
		{"", "%T = OpTypeMatrix %vec3 4", MatrixLayout{Stride: 32}, Extent{16, 128, 128}},
		{"", "%T = OpTypeMatrix %vec3 4", MatrixLayout{Stride: 32, RowMajor: true}, Extent{16, 96, 80}},
		{"OpMemberDecorate %T 0 Offset 8\nOpMemberDecorate %T 1 Offset 0", "%T = OpTypeStruct %float %vec2",
			MatrixLayout{}, Extent{8, 12, 12}},
	} {
		m, last := lastType(t, c.decorations, c.types)
		assert.Equal(t, c.want, m.NewLayout(LayoutRules{}).Of(last, c.matrix), c.types)
	}
}

func TestStridesInAMatrix(t *testing.T) {
	m, matrix := lastType(t, "", "%T = OpTypeMatrix %vec3 4")
	layout := m.NewLayout(LayoutRules{})
	byColumn := MatrixLayout{Stride: 32}
	byRow := MatrixLayout{Stride: 32, RowMajor: true}
	assert.EqualValues(t, 32, layout.Stride(matrix, byColumn))
	assert.EqualValues(t, 4, layout.Stride(matrix.Elem, byColumn))
	assert.EqualValues(t, 4, layout.Stride(matrix, byRow))
	assert.EqualValues(t, 32, layout.Stride(matrix.Elem, byRow))
}

func TestAPackedStructHasNoPadding(t *testing.T) {
	m, whole := lastType(t, "OpDecorate %T CPacked", "%byte = OpTypeInt 8 0\n%T = OpTypeStruct %byte %long %byte")
	layout := m.NewLayout(LayoutRules{})
	assert.EqualValues(t, 1, layout.Offset(whole, 1))
	assert.EqualValues(t, 10, layout.LeastStride(whole, MatrixLayout{}))
}

func TestLeafReplacesWhatTheTargetDecides(t *testing.T) {
	m, whole := lastType(t, "", "%bool = OpTypeBool\n%T = OpTypeStruct %bool %bool")
	oneByte := func(t *Type) (size, align uint64, replaced bool) { return 1, 1, t.IsBool() }
	assert.EqualValues(t, 4, m.NewLayout(LayoutRules{}).Offset(whole, 1))
	assert.EqualValues(t, 1, m.NewLayout(LayoutRules{Leaf: oneByte}).Offset(whole, 1))
}
