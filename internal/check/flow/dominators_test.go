// The fast algorithm is held to the definition of dominance.

package flow

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/check/rule"
	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/typed"
)

// build makes the model of a shader with one function, whose entry block holds the start of body.
func build(t testing.TB, body string) *typed.Module {
	words, _, faults := spirv.Assemble(`OpCapability Shader
		%void = OpTypeVoid
		%bool = OpTypeBool
		%int = OpTypeInt 32 0
		%true = OpConstantTrue %bool
		%one = OpConstant %int 1
		%action = OpTypeFunction %void
		%main = OpFunction %void None %action
		%entry = OpLabel
		`+body+"OpFunctionEnd", spirv.V1_0)
	require.Empty(t, faults)
	source, faults := spirv.Decode(words)
	require.Empty(t, faults)
	m := new(typed.Module)
	m.Reset(source, nil)
	for i := range m.Insts {
		m.Define(&m.Insts[i])
	}
	return m
}

func reachedAvoiding(f *typed.Function, avoid *typed.Block) []bool {
	reached := make([]bool, len(f.Blocks))
	for work := []*typed.Block{&f.Blocks[0]}; len(work) > 0; work = work[1:] {
		b := work[0]
		if b != avoid && !reached[b.Index] {
			reached[b.Index] = true
			work = append(work, b.Succs...)
		}
	}
	return reached
}

func TestDominatorsMatchTheirDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var tree dominatorTree // shared, as among a module's functions
	for range 500 {
		n := 1 + random.IntN(24)
		var body strings.Builder
		body.WriteString("OpBranch %b0\n")
		for i := range n {
			fmt.Fprintf(&body, "%%b%d = OpLabel\nOpBranchConditional %%true %%b%d %%b%d\n",
				i, min(n-1, i+random.IntN(3)), random.IntN(n))
		}
		m := build(t, body.String())
		f := &m.Functions[0]
		tree.build(m, f, false)
		for i := range f.Blocks {
			reached := reachedAvoiding(f, &f.Blocks[i])
			for k := range f.Blocks {
				b := &f.Blocks[k]
				if b.Reachable && tree.dominates(&f.Blocks[i], b) == reached[k] {
					t.Fatalf("block %d dominates block %d: got %v in\n%s", i, k, reached[k], &body)
				}
			}
		}
	}
}

// shapes holds valid bodies that grow with n. Each part is repeated for every #, and + is the next number.
var shapes = map[string][]string{
	"sequence": {
		"OpBranch %h0",
		"%h# = OpLabel OpSelectionMerge %h+ None OpBranchConditional %true %a# %h+ %a# = OpLabel OpBranch %h+",
		"%h$ = OpLabel OpReturn",
	},
	"nesting": {
		"OpBranch %h0", "%h# = OpLabel OpLoopMerge %m# %c# None OpBranchConditional %true %h+ %m#",
		"%h$ = OpLabel OpBranch %m$",
		"%m+ = OpLabel OpBranch %c# %c# = OpLabel OpBranch %h#", "%m0 = OpLabel OpReturn",
	},
	"switch": {
		"OpSelectionMerge %end None OpSwitch %one %end", "# %a#", "%a# = OpLabel OpBranch %end",
		"%end = OpLabel %phi = OpPhi %int %one %entry", "%one %a#", "OpReturn",
	},
	"phis": {"OpBranch %end %end = OpLabel", "%p# = OpPhi %int %one %entry", "OpReturn"},
}

func grow(parts []string, n int) string {
	var body strings.Builder
	for _, part := range parts {
		for i := 0; i < n && (i == 0 || strings.Contains(part, "#")); i++ {
			k := i
			if strings.HasPrefix(part, "%m+") { // inner loops close first
				k = n - 1 - i
			}
			body.WriteString(strings.NewReplacer("#", fmt.Sprint(k), "+", fmt.Sprint(k+1), "$",
				fmt.Sprint(n)).Replace(part) + "\n")
		}
	}
	return body.String()
}

func BenchmarkFunction(b *testing.B) {
	for name, parts := range shapes {
		for _, n := range []int{3000, 30000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				c := &rule.Context{Module: build(b, grow(parts, n))}
				c.Limits.ControlFlowNesting = uint32(n)
				for b.Loop() {
					New(c).Function(&c.Functions[0])
				}
				require.Empty(b, c.Log.Findings())
			})
		}
	}
}
