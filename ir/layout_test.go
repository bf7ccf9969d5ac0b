package ir_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/testtool"
	"github.com/spv2ir/spv2ir/internal/testtool/irtest"
	"github.com/spv2ir/spv2ir/ir"
)

var dataLayouts = map[string]string{
	"none":    "",
	"spirv":   "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G10",
	"spirv32": "e-p:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024",
	"x86-64":  "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128",
	"i386":    "e-m:e-p:32:32-i128:128-f64:32:64-f80:32-n8:16:32-S128",
	"arm":     "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64",
	"arm64":   "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32",
	"amdgpu":  "e-p:64:64-p3:32:32-p5:32:32-p7:160:256:256:32-i64:64-v16:16-v24:32-v96:128-v2048:2048-n32:64-S32-A5-G1",
}

// randomTypes returns the scalars, and then composites of those that came before.
func randomTypes(m *ir.Module) []ir.Type {
	random := rand.New(rand.NewPCG(1, 2))
	types := []ir.Type{ir.Half, ir.BFloat, ir.Float, ir.Double, ir.Ptr}
	types = append(types, m.PointerType(3), m.PointerType(7), m.PointerType(11))
	for _, bits := range []int{1, 7, 8, 16, 24, 32, 33, 64, 65, 128, 200} {
		types = append(types, m.IntType(bits))
	}
	for _, scalar := range types {
		for _, lanes := range []int{1, 2, 3, 4, 5, 16} {
			types = append(types, m.VectorType(scalar, lanes))
		}
	}
	types = append(types, m.TargetType("spirv.Sampler", nil))
	for range 150 {
		var parts []ir.Type
		for range random.IntN(5) {
			parts = append(parts, types[random.IntN(len(types))])
		}
		types = append(types, m.NamedStructType("s", random.IntN(4) == 0, parts...))
		types = append(types, m.ArrayType(types[random.IntN(len(types))], random.Uint64N(4)))
	}
	return types
}

// LLVM folds the address of a part of a value at null, which is the part's offset.
func TestLayoutIsLLVMs(t *testing.T) {
	returned := regexp.MustCompile(`ret i64 (\d+)`)
	for name, dataLayout := range dataLayouts {
		b := ir.NewBuilder(ir.NewModule())
		b.DataLayout = dataLayout
		layout := ir.NewLayout(b.Module)
		var questions []string
		var answers []uint64
		ask := func(what string, answer uint64, source ir.Type, indices ...int64) {
			b.Define(b.NewFunction("f", b.FunctionType(ir.I64), ir.External, ir.C), "entry")
			var path []ir.Value
			for _, index := range indices {
				path = append(path, b.Int(ir.I32, index))
			}
			address := b.GEP(source, b.Zero(ir.Ptr), path...)
			b.Ret(b.Cast(ir.OpPtrToInt, address, ir.I64))
			questions, answers = append(questions, what+" of "+b.TypeString(source)), append(answers, answer)
			offset, steps := layout.Steps(address)
			for _, step := range steps {
				index, _ := b.IntValue(step.Index)
				offset += index * step.Stride
			}
			assert.EqualValues(t, answer, offset)
		}
		for _, typ := range randomTypes(b.Module) {
			ask("the size", layout.Size(typ), typ, 1)
			ask("the alignment", layout.Align(typ), b.StructType(ir.I8, typ), 0, 1)
			for i := 0; b.Kind(typ) != ir.KindVector && i < int(b.Len(typ)); i++ {
				ask(fmt.Sprint("offset ", i), layout.Offset(typ, i), typ, 0, int64(i))
			}
		}
		t.Run(name, func(t *testing.T) {
			testtool.EachOpt(t, func(t *testing.T, opt string) {
				output, err := irtest.Opt(opt, "instsimplify", b.Module)
				require.NoError(t, err, output)
				results := returned.FindAllStringSubmatch(output, -1)
				require.Len(t, results, len(answers))
				for i, result := range results {
					require.Equal(t, result[1], strconv.FormatUint(answers[i], 10), questions[i])
				}
			})
		})
	}
}

// The targets for GPUs leave the data layout to opt. Theirs align an i64 to 8 bytes, and LLVM's default to 4.
func TestLayoutOfATripleAlone(t *testing.T) {
	m := ir.NewModule()
	mixed := m.StructType(ir.I32, ir.I64)
	assert.EqualValues(t, 4, ir.NewLayout(m).Offset(mixed, 1))
	m.Triple = "nvptx64-nvidia-cuda"
	assert.EqualValues(t, 8, ir.NewLayout(m).Offset(mixed, 1))
}

func TestLayoutOfWhatLLVMDoesNotMeasure(t *testing.T) {
	m := ir.NewModule()
	m.DataLayout = "p:0:0-i32:24-v--f:x-i99999999999999999999:8"
	layout := ir.NewLayout(m)
	vector := m.VectorType(ir.Float, 3)
	assert.EqualValues(t, 8, layout.Size(ir.Ptr), "a malformed entry is passed over")
	assert.EqualValues(t, 12, layout.StoreSize(vector))
	assert.EqualValues(t, 8, layout.Offset(vector, 2))
	assert.EqualValues(t, 2*3+1, layout.Scalars(m.StructType(m.ArrayType(vector, 2), ir.Ptr)))
	huge := m.ArrayType(m.ArrayType(ir.I64, 1<<40), 1<<40)
	assert.EqualValues(t, ir.MaxSize, layout.Size(m.StructType(huge, huge, huge, huge, huge)))
	for _, unsized := range []ir.Type{0, ir.Void, m.OpaqueType("o"), m.FunctionType(ir.I32), 1000} {
		assert.Zero(t, layout.Size(unsized))
		assert.Zero(t, layout.Offset(unsized, -1))
		assert.EqualValues(t, 1, layout.Align(unsized))
	}
}
