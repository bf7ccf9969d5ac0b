package main

// Debug information never changes the code, and LLVM can write it as DWARF however malformed the module's is.

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/testtool"
)

func debugCases(t *testing.T) []testCase {
	var cases []testCase
	for _, c := range loadCases(t, "lower") {
		if strings.HasPrefix(filepath.Base(c.path), "debug_") {
			cases = append(cases, c)
		}
	}
	require.NotEmpty(t, cases)
	return cases
}

func lowerText(t *testing.T, assembly string) string {
	path := filepath.Join(t.TempDir(), "module.spvasm")
	require.NoError(t, os.WriteFile(path, []byte(assembly), 0o666))
	status, stdout, stderr := spv2ir(path)
	require.Equal(t, exitOK, status, stderr)
	return stdout
}

// writeDWARF has LLVM verify the IR and make an object file of it, which walks all its debug information.
func writeDWARF(t *testing.T, ir string) {
	llc := testtool.Need(t, "llc-22", "llc-19")
	ir = regexp.MustCompile(`(?m)^target .*$`).ReplaceAllString(ir, "")
	command := exec.CommandContext(t.Context(), llc, "-disable-auto-upgrade-debug-info", "-mtriple=x86_64-linux", "-O0",
		"-filetype=obj", "-o", os.DevNull)
	command.Stdin = strings.NewReader(ir)
	output, err := command.CombinedOutput()
	require.NoError(t, err, "%.2000s", output)
}

func TestStripDebugLeavesOnlyTheCode(t *testing.T) {
	instruction := regexp.MustCompile(`(?m)^  [^#!\n]+`)
	code := func(ir string) string {
		return strings.NewReplacer(", \n", "\n").Replace(strings.Join(instruction.FindAllString(ir, -1), "\n") + "\n")
	}
	for _, c := range debugCases(t) {
		t.Run(c.name, func(t *testing.T) {
			_, whole, _ := spv2ir(c.path)
			status, stripped, stderr := spv2ir("--strip-debug", c.path)
			require.Equal(t, exitOK, status, stderr)
			assert.Contains(t, whole, "!DISubprogram")
			assert.NotRegexp(t, `dbg|!DI|Debug Info`, stripped)
			assert.Equal(t, code(stripped), code(whole))
		})
	}
}

// Each mutant has operands of its debug instructions swapped for other debug instructions.
// That makes cycles of every kind.
func TestScrambledDebugInformationStillCompiles(t *testing.T) {
	debugLine := regexp.MustCompile(`(?m)^(%\w+) = OpExtInst %void %D (Debug\w+)(.*)$`)
	id := regexp.MustCompile(`%\w+`)
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range debugCases(t) {
		text, err := os.ReadFile(c.path)
		require.NoError(t, err)
		kinds, alike := map[string]string{}, map[string][]string{}
		for _, match := range debugLine.FindAllStringSubmatch(string(text), -1) {
			kind := strings.NewReplacer("Function", "", "LexicalBlock", "", "CompilationUnit", "").Replace(match[2])
			kind = kind[:min(len(kind), len("DebugType"))] // all types are alike, and all scopes
			kinds[match[1]] = kind
			alike[kind] = append(alike[kind], match[1])
		}
		for i := range min(len(kinds), 8) {
			mutant := debugLine.ReplaceAllStringFunc(string(text), func(line string) string {
				result, operands, _ := strings.Cut(line, "=")
				return result + "=" + id.ReplaceAllStringFunc(operands, func(old string) string {
					if others := alike[kinds[old]]; others != nil && random.IntN(4) == 0 {
						return others[random.IntN(len(others))]
					}
					return old
				})
			})
			t.Run(fmt.Sprint(c.name, i), func(t *testing.T) { writeDWARF(t, lowerText(t, mutant)) })
		}
	}
}

const chainedModule = `
OpCapability Addresses
OpCapability Kernel
OpCapability Linkage
%%D = OpExtInstImport "OpenCL.DebugInfo.100"
OpMemoryModel Physical64 OpenCL
%%s = OpString "s"
%%long = OpString "%s"
%%void = OpTypeVoid
%%int = OpTypeInt 32 0
%%signature = OpTypeFunction %%void %%int
%%bits = OpConstant %%int 32
%%file = OpExtInst %%void %%D DebugSource %%s
%%unit = OpExtInst %%void %%D DebugCompilationUnit 1 4 %%file OpenCL_C
%%basic = OpExtInst %%void %%D DebugTypeBasic %%s %%bits Unsigned
%%action = OpExtInst %%void %%D DebugTypeFunction None %%void
%%function = OpExtInst %%void %%D DebugFunction %%s %%action %%file 1 1 %%unit %%s None 1 %%f
%%call = OpExtInst %%void %%D DebugInlinedAt 1 %%function
%%empty = OpExtInst %%void %%D DebugExpression
%s
%%variable = OpExtInst %%void %%D DebugLocalVariable %%s %s %%file 1 1 %%function None
%%f = OpFunction %%void None %%signature
%%x = OpFunctionParameter %%int
%%entry = OpLabel
%%value = OpExtInst %%void %%D DebugValue %%variable %%x %%empty
%%scope = OpExtInst %%void %%D DebugScope %s
OpLine %%s 2 1
OpReturn
OpFunctionEnd`

// LLVM follows these chains by recursion, so they must be cut for its sake as well as ours.
func TestLongChainsOfDebugInformationAreCut(t *testing.T) {
	for _, chain := range []struct{ name, link, end, variableType, scope string }{
		{"pointers", "DebugTypePointer NEXT Function None", "%basic", "%n0", "%function"},
		{"long names", "DebugTypedef %long NEXT %file 1 1 %unit", "%basic", "%n0", "%function"},
		{"doubling", "DebugTypeFunction None NEXT NEXT NEXT", "%basic", "%n0", "%function"},
		{"members", "DebugTypeComposite %s Structure %file 1 1 %unit %s %bits None %mTHIS %mTHIS\n" +
			"%mTHIS = OpExtInst %void %D DebugTypeMember %s NEXT %file 1 1 %nTHIS %bits %bits None",
			"%basic", "%n0", "%function"},
		{"nested types", "DebugTypeComposite %s Structure %file 1 1 NEXT %s %bits None", "%unit", "%n0", "%function"},
		{"blocks", "DebugLexicalBlock %file 1 1 NEXT", "%function", "%basic", "%n0"},
		{"functions", "DebugFunction %s %action %file 1 1 NEXT %s None 1 %f", "%function", "%basic", "%n0"},
		{"calls", "DebugInlinedAt 1 %function NEXT", "%call", "%basic", "%function %n0"},
	} {
		for _, order := range []string{"forwards", "backwards", "ring"} {
			t.Run(chain.name+" "+order, func(t *testing.T) {
				var text strings.Builder
				links := 20000
				if order == "ring" {
					links = 3
				}
				for k := range links {
					i := k
					if order == "backwards" {
						i = links - 1 - k
					}
					next := fmt.Sprint("%n", (i+1)%links)
					if i == links-1 && order != "ring" {
						next = chain.end
					}
					link := strings.ReplaceAll(strings.ReplaceAll(chain.link, "NEXT", next), "THIS", fmt.Sprint(i))
					fmt.Fprintf(&text, "%%n%d = OpExtInst %%void %%D %s\n", i, link)
				}
				longName := strings.Repeat("x", 50000)
				module := fmt.Sprintf(chainedModule, longName, text.String(), chain.variableType, chain.scope)
				ir := lowerText(t, module)
				assert.Less(t, len(ir), 20*len(module)+1<<20)
				assert.Contains(t, ir, "!DILocation(line: 2")
				assert.Contains(t, ir, "#dbg_value(i32 %0")
				writeDWARF(t, ir)
			})
		}
	}
}
