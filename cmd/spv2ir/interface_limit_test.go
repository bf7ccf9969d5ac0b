package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAWideStructInManyInterfacesPassesAStatedLimit(t *testing.T) {
	for entryPoints, want := range map[int]int{100: 0, 1100: 3} {
		var text strings.Builder
		text.WriteString("OpCapability Shader\nOpMemoryModel Logical GLSL450\n")
		for i := range entryPoints {
			fmt.Fprintf(&text, "OpEntryPoint Vertex %%main \"e%d\" %%in\n", i)
		}
		text.WriteString(`OpDecorate %in Location 0
			%void = OpTypeVoid
			%fn = OpTypeFunction %void
			%float = OpTypeFloat 32
			%Wide = OpTypeStruct` + strings.Repeat(" %float", 1000) + `
			%pointer = OpTypePointer Input %Wide
			%in = OpVariable %pointer Input
			%main = OpFunction %void None %fn
			%entry = OpLabel
			OpReturn
			OpFunctionEnd`)
		path := filepath.Join(t.TempDir(), "wide.spvasm")
		require.NoError(t, os.WriteFile(path, []byte(text.String()), 0o600))
		status, _, stderr := spv2ir("--check", "--strict", path)
		assert.Equal(t, want, status, stderr)
		assert.Equal(t, want != 0, strings.Contains(stderr, "1048576 members"), stderr)
	}
}
