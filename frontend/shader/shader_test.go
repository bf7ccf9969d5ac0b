package shader_test

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/frontend/shader"
	"github.com/spv2ir/spv2ir/internal/testtool/irtest"
	"github.com/spv2ir/spv2ir/ir"
)

const (
	fragment = "testdata/interface.spvasm"
	compute  = "../../testdata/examples/scale.spvasm"
	kernel   = "../../testdata/examples/roots.spvasm"
)

func names(variables []*shader.Variable) []string {
	var list []string
	for _, v := range variables {
		list = append(list, v.Name)
	}
	return list
}

func TestEntryPoints(t *testing.T) {
	view := shader.New(lower(fragment))
	entry := view.EntryPoints[0]
	assert.Equal(t, view.IR.Lookup("paint"), entry.Function)
	assert.Equal(t, []string{"colour", "uv", "position"}, names(entry.Interface))
	assert.Equal(t, []string{"colour"}, names(view.Outputs))
	assert.Equal(t, []string{"push"}, names(view.PushConstants))
	assert.False(t, entry.Modes.Has("DepthReplacing"))
	_, sized := entry.WorkgroupSize()
	assert.False(t, sized)

	size, sized := shader.New(lower(compute)).EntryPoints[0].WorkgroupSize()
	assert.True(t, sized)
	assert.Equal(t, [3]uint32{64, 1, 1}, size)
}

func TestLayoutOfABlock(t *testing.T) {
	m := lower(fragment)
	camera := shader.New(m).Variable(m.Lookup("camera"))
	assert.Equal(t, "Uniform", camera.Class)
	assert.Equal(t, "Camera", camera.Struct.Name)
	assert.True(t, camera.Struct.Decorations.Has("Block"))
	require.Len(t, camera.Struct.Members, 3)
	view, weights, light := camera.Struct.Members[0], camera.Struct.Members[1], camera.Struct.Members[2]
	stride, _ := view.Decorations.Value("MatrixStride")
	assert.EqualValues(t, 16, stride)
	assert.True(t, view.Decorations.Has("RowMajor"))
	assert.Equal(t, "[2 x <2 x float>]", m.TypeString(view.Type))
	assert.Equal(t, []uint32{16}, weights.ArrayStrides)
	assert.Equal(t, []uint32{0, 32, 64}, []uint32{view.Offset, weights.Offset, light.Offset})
	assert.Equal(t, "range", light.Struct.Members[1].Name)
	assert.EqualValues(t, 12, light.Struct.Members[1].Offset)
}

func TestImagesAndIndirection(t *testing.T) {
	resources := shader.New(lower(fragment)).Resources
	layers, counts, canvas, camera := resources[0], resources[1], resources[2], resources[3]
	texture := &shader.Image{Texel: ir.Float, Dim: "2D", Arrayed: true, Sampled: 1, Format: "Unknown"}
	assert.Equal(t, texture, layers.Image)
	assert.Equal(t, &shader.Image{Texel: ir.I32, Dim: "2D", Sampled: 2, Format: "R32ui"}, canvas.Image)
	assert.Nil(t, counts.Image)
	assert.True(t, layers.IsIndirect && counts.IsIndirect && canvas.IsIndirect)
	assert.False(t, camera.IsIndirect)
}

func TestKindsOfResources(t *testing.T) {
	resources := shader.New(lower("testdata/kinds.spvasm")).Resources
	require.Len(t, resources, 13)
	for _, r := range resources {
		assert.Equal(t, strings.TrimSuffix(r.Name, ".old"), r.Kind)
	}
}

func TestOperations(t *testing.T) {
	m := lower(fragment)
	operations := map[string]*shader.Operation{}
	for v := range m.Code(m.Lookup("paint")) {
		operation := shader.OperationOf(m, v)
		if operation != nil {
			operations[operation.Name] = operation
		}
	}
	sample, interpolate := operations["OpImageSampleExplicitLod"], operations["InterpolateAtOffset"]
	assert.EqualValues(t, 88, sample.Opcode)
	vec2 := m.VectorType(ir.Float, 2)
	assert.Equal(t, []ir.Value{m.Float(vec2, 0.5), m.Zero(vec2)}, sample.OperandsNamed("Grad"))
	assert.Zero(t, sample.Operand("Lod"))
	assert.Equal(t, "GLSL.std.450", interpolate.Set)
	assert.Equal(t, []uint32{12, 78}, []uint32{interpolate.Opcode, interpolate.Number})
	assert.Equal(t, m.Lookup("uv"), interpolate.Operand("interpolant"))
	assert.Zero(t, operations["buffer.bytes"].Opcode)
	assert.Equal(t, "counts", shader.New(m).VariableOf(operations["buffer.bytes"].Operands[0].Value).Name)
}

func TestAccessesThatLoweringRarelyMakes(t *testing.T) {
	b := ir.NewBuilder(lower(compute))
	view, data := shader.New(b.Module), b.Lookup("data")
	b.SetBeforeTerminator(b.Entry(b.Lookup("main")))
	own, size := b.Alloca(ir.I64, 8), b.Int(ir.I64, 8)
	overloads := []ir.Type{ir.Ptr, b.TypeOf(data), ir.I64}
	copied := b.Intrinsic("llvm.memcpy", overloads, ir.Void, own, data, size, b.Bool(false))
	want := []shader.Access{{Through: data, Variable: view.Variable(data), Reads: true}, {Through: own, Writes: true}}
	assert.Equal(t, want, view.Accesses(copied))

	// A pointer that a buffer holds leads somewhere else.
	assert.Nil(t, view.VariableOf(b.Load(b.TypeOf(data), data, 8)))
	endless := b.GEP(ir.I8, data, size)
	b.SetOperand(endless, 0, endless)
	assert.Nil(t, view.VariableOf(endless))
}

func TestAddStorageBuffer(t *testing.T) {
	m := lower(fragment)
	view := shader.New(m)
	assert.Equal(t, []uint32{5, 4, 0}, []uint32{view.FreeBinding(0), view.FreeBinding(1), view.FreeBinding(2)})
	added, err := view.AddStorageBuffer("log", 0, 2, m.VectorType(ir.Float, 3))
	require.NoError(t, err)
	assert.Same(t, added, view.Resources[2])
	assert.Equal(t, "storage-buffer", added.Kind)
	assert.Equal(t, []uint32{16}, added.Struct.Members[0].ArrayStrides)
	assert.Contains(t, m.String(), "!{i32 33, i32 2} ; Binding 2\n")
	assert.Equal(t, shader.New(m), view, "the view is what the IR now says")
	irtest.Verify(t, m)
}

func TestAddStorageBufferRefuses(t *testing.T) {
	for _, c := range []struct {
		path    string
		binding uint32
		element ir.Type
		want    string
	}{
		{compute, 0, ir.I32, `cannot add the buffer "log": binding 0 of set 0 is taken`},
		{compute, 1, ir.I1, `its elements are "i1"; want numbers`},
		{compute, 1, ir.Ptr, `its elements are "ptr"`},
		{compute, 1, 1000, `its elements are ""`},
		{kernel, 0, ir.I32, "only a module of shaders has bindings"},
	} {
		m := lower(c.path)
		before := m.String()
		_, err := shader.New(m).AddStorageBuffer("log", 0, c.binding, c.element)
		assert.ErrorContains(t, err, c.want)
		assert.Equal(t, before, m.String())
	}
}

// eachTestModule calls a test with the source of all the project's modules.
func eachTestModule(t *testing.T, test func(path string, source []byte)) {
	require.NoError(t, filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".spvasm") {
			return err
		}
		source, err := os.ReadFile(path)
		test(path, source)
		return err
	}))
}

// Reflection reads the SPIR-V, and the view reads the IR.
func TestResourcesAgreeWithReflection(t *testing.T) {
	kinds := map[string]bool{}
	eachTestModule(t, func(path string, source []byte) {
		result, err := frontend.Translate(t.Context(), source, frontend.Options{Reflect: true})
		if err != nil {
			return
		}
		view := shader.New(result.IR)
		require.Len(t, view.Resources, len(result.Reflection.Bindings), path)
		for _, want := range result.Reflection.Bindings {
			got := view.Variable(result.IR.Lookup(want.Symbol)).Resource
			assert.Equal(t, []any{want.Set, want.Binding, want.Kind}, []any{got.Set, got.Binding, got.Kind}, path)
			assert.Equal(t, len(want.Type.Arrays) > 0, got.IsArray, path)
			kinds[want.Kind] = true
		}
	})
	assert.Len(t, kinds, 12)
}

// askEverything calls all that reads, on every value and on some handles that are none.
func askEverything(m *ir.Module) {
	view := shader.New(m)
	for _, entry := range view.EntryPoints {
		entry.WorkgroupSize()
	}
	for v := range ir.Value(m.NumValues() + 10) {
		view.Variable(v)
		view.VariableOf(v)
		view.Accesses(v)
		shader.OperationOf(m, v)
		shader.DecorationsOf(m, v).BuiltIn()
		shader.ClassOf(m, v)
		shader.ImageOf(m, ir.Type(v))
		shader.SourceLine(m, v)
	}
}

func TestNoTargetsIRCausesAPanic(t *testing.T) {
	assert.NotPanics(t, func() { askEverything(&ir.Module{}) })
	steps := 0
	eachTestModule(t, func(path string, source []byte) {
		if !strings.Contains(path, "passes") && !strings.Contains(path, "lower") {
			return
		}
		ask := func(pass string, m *ir.Module) {
			steps++
			assert.NotPanics(t, func() { askEverything(m) }, "%s after %s", path, pass)
		}
		for _, target := range frontend.Targets() {
			// A target may refuse the module. What it made until then has been seen.
			_, _ = frontend.Translate(t.Context(), source, frontend.Options{Target: target, AfterPass: ask})
		}
	})
	assert.Greater(t, steps, 500)
}

// randomMetadata returns nodes that have the parts of the portable IR's, but in any order, and with cycles.
func randomMetadata(m *ir.Module, random *rand.Rand) []ir.Meta {
	pool := []ir.Meta{0, 1000, m.MetaString(""), m.MetaString("GLSL.std.450"), m.MetaString("nonuniform")}
	for _, n := range []int64{-1, 0, 2, 11, 12, 17, 33, 88, 304, 5000} {
		pool = append(pool, m.MetaValue(m.Int(ir.I32, n)))
	}
	for v := range m.Globals() {
		pool = append(pool, m.MetaValue(v))
	}
	var nodes []ir.Meta
	for range 20 {
		nodes = append(nodes, m.NewNode(true))
	}
	pool = append(pool, nodes...)
	for _, node := range nodes {
		var items []ir.Meta
		for range random.IntN(7) {
			items = append(items, pool[random.IntN(len(pool))])
		}
		m.SetTuple(node, items...)
	}
	return nodes
}

func TestNoMetadataCausesAPanic(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		m := lower(fragment)
		nodes := randomMetadata(m, random)
		for _, symbol := range slices.Concat(slices.Collect(m.Globals()), slices.Collect(m.Functions())) {
			for _, kind := range []string{"spirv.Decorations", "spirv.Block", "spirv.Op", "spirv.Encodings"} {
				if random.IntN(2) == 0 {
					m.Attach(symbol, kind, nodes[random.IntN(len(nodes))])
				}
			}
		}
		for v := range m.Code(m.Lookup("paint")) {
			m.Attach(v, "dbg", nodes[random.IntN(len(nodes))])
			if random.IntN(4) == 0 {
				m.SetOperands(v, m.Operands(v)[:random.IntN(len(m.Operands(v))+1)]...)
			}
		}
		m.SetNamedMeta("spirv.EntryPoints", nodes...)
		m.SetNamedMeta("spirv.ExecutionMode", nodes...)
		require.NotPanics(t, func() {
			askEverything(m)
			_, _ = shader.New(m).AddStorageBuffer("log", 9, 9, ir.I32)
		})
	}
}
