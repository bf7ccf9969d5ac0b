// A verdict depends on what a module does, not on how it is written down. Each test here edits every test module in
// a way that changes no meaning, and expects the same findings.

package frontend_test

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/frontend"
	"github.com/spv2ir/spv2ir/internal/spirv"
)

// draft is a module that is being edited. It holds the words of each instruction, and of any added after it.
type draft struct {
	*spirv.Module
	header []uint32
	words  [][]uint32
	random *rand.Rand
}

// newDraft returns nil for a module whose instructions cannot be told apart, or whose ids the reader renumbers.
func newDraft(module []byte, random *rand.Rand) *draft {
	m, faults := new(spirv.Reader).Read(module)
	if faults != nil || m.NumIDs() != int(m.Bound) || len(m.Insts) == 0 {
		return nil
	}
	all := make([]uint32, len(module)/4)
	_, _ = binary.Decode(module, binary.LittleEndian, all)
	d := &draft{Module: m, header: all[:5], random: random}
	for _, in := range m.Insts {
		d.words = append(d.words, slices.Clone(all[in.Offset:][:all[in.Offset]>>16]))
	}
	return d
}

func (d *draft) bytes() []byte {
	module, _ := binary.Append(nil, binary.LittleEndian, slices.Concat(d.header, slices.Concat(d.words...)))
	return module
}

func (d *draft) newID() uint32 {
	d.header[3]++
	return d.header[3] - 1
}

func (d *draft) addAfter(index int, op spirv.Op, operands ...uint32) {
	d.words[index] = append(d.words[index], uint32(1+len(operands))<<16|op.Def().Value)
	d.words[index] = append(d.words[index], operands...)
}

// first returns the index of the first instruction that passes a test, or the number of instructions.
func (d *draft) first(test func(op spirv.Op) bool) int {
	index := slices.IndexFunc(d.Insts, func(in spirv.Inst) bool { return test(in.Op) })
	if index < 0 {
		return len(d.Insts)
	}
	return index
}

func encodeText(text string) []uint32 {
	words := make([]uint32, len(text)/4+1)
	for i := range len(text) {
		words[i/4] |= uint32(text[i]) << (8 * (i % 4))
	}
	return words
}

// followsNames reports whether an opcode belongs to a section after the names.
func followsNames(op spirv.Op) bool {
	return op.Def().Class == spirv.ClassAnnotation || op.IsType() || op == spirv.OpTypeForwardPointer ||
		op == spirv.OpModuleProcessed || op == spirv.OpAliasDomainDeclINTEL || op == spirv.OpLine ||
		op == spirv.OpNoLine
}

func addNames(d *draft) {
	end := d.first(followsNames) - 1
	for _, in := range d.Insts {
		if in.ID != 0 && d.random.IntN(4) > 0 {
			d.addAfter(end, spirv.OpName, uint32(in.ID), 'a'+d.random.Uint32N(3))
		}
	}
}

// addDebugInformation puts lines among the instructions, and gives the values in functions to a debug variable.
func addDebugInformation(d *draft) {
	void := d.first(func(op spirv.Op) bool { return op == spirv.OpTypeVoid })
	if void == len(d.Insts) {
		return
	}
	set, file := d.newID(), d.newID()
	model := d.first(func(op spirv.Op) bool { return op == spirv.OpMemoryModel })
	d.addAfter(model-1, spirv.OpExtInstImport, slices.Concat([]uint32{set}, encodeText("OpenCL.DebugInfo.100"))...)
	sources := d.first(func(op spirv.Op) bool { return op.Def().Class == spirv.ClassDebug || followsNames(op) })
	d.addAfter(sources-1, spirv.OpString, file, 'f')
	debug := func(after int, operands ...uint32) uint32 {
		id := d.newID()
		d.addAfter(after, spirv.OpExtInst, slices.Concat([]uint32{uint32(d.Insts[void].ID), id, set}, operands)...)
		return id
	}
	none := debug(void, spirv.ShaderDebugInfoNone)
	expression := debug(void, spirv.ShaderDebugExpression)
	variable := debug(void, spirv.ShaderDebugLocalVariable, file, none, none, 1, 1, none, 0)

	inBlock := false
	for i := void; i < len(d.Insts)-1; i++ {
		in := &d.Insts[i]
		inBlock = in.Op == spirv.OpLabel || inBlock && !in.Op.IsTerminator()
		if mustTouch(in, &d.Insts[i+1]) {
			continue
		}
		if inBlock && in.Type != 0 && !in.Set.IsDebugInfo() {
			debug(i, spirv.ShaderDebugValue, variable, uint32(in.ID), expression)
		}
		if d.random.IntN(2) == 0 {
			d.addAfter(i, spirv.OpLine, file, uint32(i), 0)
		}
	}
}

// mustTouch reports whether the specification lets nothing stand between two instructions.
func mustTouch(in, next *spirv.Inst) bool {
	switch next.Op {
	case spirv.OpTypeStructContinuedINTEL, spirv.OpConstantCompositeContinuedINTEL,
		spirv.OpSpecConstantCompositeContinuedINTEL, spirv.OpCompositeConstructContinuedINTEL:
		return true
	}
	continuesText := next.Name() == "DebugSourceContinued"
	return continuesText || in.Op == spirv.OpSelectionMerge || in.Op == spirv.OpLoopMerge
}

// shuffleDecorations reorders each run of decorations. A group's must stay before it.
func shuffleDecorations(d *draft) {
	start := 0
	for i, in := range d.Insts {
		if in.Op.Def().Class == spirv.ClassAnnotation && in.Op != spirv.OpDecorationGroup {
			continue
		}
		run := d.words[start:i]
		d.random.Shuffle(len(run), func(a, b int) { run[a], run[b] = run[b], run[a] })
		start = i + 1
	}
}

// findings returns the rules that a module breaks, each with its severity. After an error, what else is found
// depends on which of two contradicting instructions came first, so then only the refusal counts.
func findings(t *testing.T, module []byte, env string) []string {
	options := frontend.Options{Checks: checks.Options{Env: env, Notes: true}}
	result, err := frontend.Check(t.Context(), module, options)
	if err != nil {
		return []string{err.Error()}
	}
	found := map[string]bool{}
	for _, d := range result.Diagnostics {
		found[fmt.Sprint(d.Severity, " ", d.Rule, " ", d.VUID)] = true
	}
	return slices.Sorted(maps.Keys(found))
}

// isInOrder reports whether a module has each instruction in its place, so that the edits can find theirs.
func isInOrder(t *testing.T, module []byte) bool {
	result, _ := frontend.Check(t.Context(), module, frontend.Options{})
	return !slices.ContainsFunc(result.Diagnostics, func(d checks.Diagnostic) bool {
		return d.Rule == "section-order" || d.Rule == "misplaced-instruction" || d.Rule == "required-once"
	})
}

func TestHowAModuleIsWrittenChangesNoVerdict(t *testing.T) {
	modules := testModules(t)
	for name, edit := range map[string]func(*draft){
		"names":       addNames,
		"debug":       addDebugInformation,
		"decorations": shuffleDecorations,
	} {
		t.Run(name, func(t *testing.T) {
			random, edited := rand.New(rand.NewPCG(5, 6)), 0
			for _, path := range slices.Sorted(maps.Keys(modules)) {
				module := modules[path]
				d := newDraft(module, random)
				if d == nil || !isInOrder(t, module) {
					continue
				}
				edit(d)
				if !slices.Equal(module, d.bytes()) {
					edited++
				}
				for _, env := range []string{"", "spv1.6"} {
					assert.Equal(t, findings(t, module, env), findings(t, d.bytes(), env), "%s in %q", path, env)
				}
			}
			assert.Greater(t, edited, len(modules)/3)
		})
	}
}
