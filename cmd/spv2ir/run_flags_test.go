package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/runner"
)

func TestBindings(t *testing.T) {
	var r runRequest
	parse := withBinding(r.addBuffer)
	for _, bad := range []string{"1=a", "1:2", "1:2=", "1:2:3:4=a", "x:1=a", "-1:0=a"} {
		assert.Error(t, parse(bad), bad)
	}
	require.NoError(t, parse("1:2:3=a=b"))
	assert.Equal(t, []bufferArg{{runner.Binding{Set: 1, Number: 2, Element: 3}, "a=b"}}, r.buffers)
}

func TestSizes(t *testing.T) {
	var numbers []uint64
	require.NoError(t, parseSizes("4,2", 32, &numbers))
	assert.Equal(t, [3]uint64{4, 2, 1}, padded(numbers))
	assert.Error(t, parseSizes("1,2,3,4", 32, &numbers))
}

func TestAChosenGroupSizeDividesTheWorkItems(t *testing.T) {
	for global, want := range map[[3]uint64][3]uint32{
		{1024, 1, 1}: {256, 1, 1}, {96, 10, 1}: {96, 2, 1}, {257, 3, 1000}: {1, 3, 50}, {0, 1, 1}: {256, 1, 1},
	} {
		c := rangeChoice{global: global[:]}
		assert.Equal(t, want, c.groupSize(), global)
	}
}

func TestAFileMayHaveAColonInItsName(t *testing.T) {
	path := filepath.Join(t.TempDir(), "f32:1")
	require.NoError(t, os.WriteFile(path, []byte("abc"), 0o600))
	_, _, stderr := spv2ir("run", dispatchExample+"scale.spvasm", "--buffer", "0:0="+path, "--print", "0:0=u16")
	assert.Contains(t, stderr, "printing 3 bytes")

	_, _, stderr = spv2ir("run", "absent.spv", "--buffer", "0:0=float:1,2")
	assert.Contains(t, stderr, "values start with zero: or a type")
}

func TestArgumentsAreEscapedInMessages(t *testing.T) {
	const odd = "no\x1b[31m"
	for _, args := range [][]string{
		{"run", "m.spv", "--buffer", "0:0=" + odd},
		{"run", "m.spv", "--push", odd},
		{"run", dispatchExample + "scale.spvasm", "--clang", "/" + odd},
		{"m.spv", "--device", odd},
		{"--" + odd},
		{"explain", odd},
	} {
		status, _, stderr := spv2ir(args...)
		assert.Equal(t, exitUsage, status, args)
		assert.Contains(t, stderr, `no\x1b[31m`, args)
		assert.NotContains(t, stderr, "\x1b", args)
	}
}
