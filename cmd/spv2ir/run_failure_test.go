//go:build linux

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/testtool"
)

const failureHeader = `#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Data { uint head; uint data[]; };
layout(set = 1, binding = 2) buffer Many { uint x[]; } many[2];
layout(push_constant) uniform Push { uint a, b; };
shared uint tile[8];
void main() { uint i = gl_GlobalInvocationID.x;
`

// processesIn lists the processes whose program lies in dir.
func processesIn(dir string) (found []string) {
	links, _ := filepath.Glob("/proc/[0-9]*/exe")
	for _, link := range links {
		if program, _ := os.Readlink(link); strings.HasPrefix(program, dir) {
			found = append(found, link)
		}
	}
	return found
}

func assertNothingLeft(t *testing.T, dir string) {
	files, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Empty(t, files)
	assert.Empty(t, processesIn(dir))
}

func TestAFailedRunSaysWhyAndLeavesNothing(t *testing.T) {
	testtool.Clang(t)
	for _, c := range []struct {
		name, body, glslang, flags string
		status                     int
		want                       string
	}{
		{"past the end", "data[i] = 1;", "-g", "--groups 64", exitInvalid,
			"shader.comp:9: out of bounds: invocation (15, 0, 0) accesses 4 bytes at offset 64, outside the 64 bytes of buffer 0:0 (Data)"},
		{"line from debug information", "data[i] = 1;", "-gVS", "--groups 2", exitInvalid, "shader.comp:9: out of bounds"},
		{"before the start", "head = data[int(i) - 2];", "-V", "", exitInvalid, "invocation (0, 0, 0) accesses 4 bytes at offset -4,"},
		{"in a subgroup", "if (i > 2) data[3 * i] = subgroupAdd(i);", "-V", "", exitInvalid, "invocation (5, 0, 0) accesses 4 bytes at offset 64,"},
		{"after a barrier", "barrier(); data[3 * i] = 1;", "-V", "", exitInvalid, "invocation (5, 0, 0) accesses 4 bytes at offset 64,"},
		{"too small for its block", "head = b;", "-V", "--push u32:1,u8:2", exitInvalid, "at offset 4, outside the 5 bytes of the push constants"},
		{"element", "head = many[1].x[1];", "-V", "--buffer 1:2=zero:8 --buffer 1:2:1=zero:4", exitInvalid, "outside the 4 bytes of buffer 1:2:1 (many)"},
		{"descriptor", "head = many[head + 2].x[0];", "-V", "--buffer 1:2=zero:8 --buffer 1:2:1=zero:4", exitInvalid,
			"uses element 2 of the 2 bound to buffer 1:2 (many)"},
		{"workgroup array", "tile[i + 1] = i;", "-V", "", exitInvalid, "invocation (7, 0, 0) uses index 8 where there are 8, in a Workgroup variable (tile)"},
		{"local array", "uint few[2]; few[i] = 1; head = few[0];", "-V", "", exitInvalid, "uses index 2 where there are 2, in a Function variable (few)"},
		{"missing element", "head = many[0].x[0];", "-V", "--buffer 1:2=zero:8", exitUsage, "buffer 1:2 (many), whose element 1 is not bound"},
		{"missing buffer", "while (head == 0) head = many[0].x[0];", "-V", "", exitUsage, "buffer 1:2 (many), whose element 0 is not bound"},
		{"missing push constants", "head = a;", "-V", "", exitUsage, "uses push constants, but none are given"},
		{"crash", "data[head + 0x80000000u] = 1; data[head + 0x7fffffffu] = 1;", "-V", "--unchecked", exitInvalid, "the shader crashed (signal: segmentation fault); without --unchecked"},
		{"timeout", "while (head == 0) data[0]++;", "-V", "--timeout 2", exitInvalid, "timed out after 2s"},
		{"timeout while compiling", "head = 1;", "-V", "--timeout 10ms", exitInvalid, "timed out after 10ms while compiling"},
	} {
		t.Run(c.name, func(t *testing.T) {
			module, dir := compileGLSL(t, failureHeader+c.body+"}\n", c.glslang), t.TempDir()
			t.Setenv("TMPDIR", dir)
			args := []string{"run", module, "--buffer", "0:0=zero:64", "--save", "0:0=" + filepath.Join(dir, "saved"), "--print", "0:0=u32"}
			status, stdout, stderr := spv2ir(append(args, strings.Fields(c.flags)...)...)
			assert.Equal(t, c.status, status)
			assert.Contains(t, stderr, c.want)
			assert.Empty(t, stdout)
			assertNothingLeft(t, dir)
		})
	}
}

func TestASignalEndsTheShaderToo(t *testing.T) {
	testtool.Clang(t)
	module := compileGLSL(t, failureHeader+"while (head == 0) data[0]++; }\n")
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL} {
		dir := t.TempDir()
		cmd := exec.Command("spv2ir", "run", module, "--buffer", "0:0=zero:64", "--timeout", "120")
		cmd.Env = append(os.Environ(), "TMPDIR="+dir)
		require.NoError(t, cmd.Start())
		require.Eventually(t, func() bool {
			files, _ := os.ReadDir(dir)
			return len(files) == 0 && processesIn(dir) != nil
		}, time.Minute, 50*time.Millisecond, "the shader runs, and its files are gone already")
		require.NoError(t, cmd.Process.Signal(signal))
		require.Error(t, cmd.Wait())
		assert.Eventually(t, func() bool { return processesIn(dir) == nil }, time.Minute, 50*time.Millisecond)
	}
}

func TestWithoutClangItSaysHowToInstallIt(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	fails := func(want string, flags ...string) {
		status, _, stderr := spv2ir(append([]string{"run", dispatchExample + "scale.spvasm"}, flags...)...)
		assert.Equal(t, exitUsage, status)
		assert.Contains(t, stderr, want)
		assert.Contains(t, stderr, "apt install clang-19")
	}
	fails("no clang on PATH")
	fails("cannot run clang", "--clang", "clang-absent")
	old := "#!/bin/sh\n[ \"$1\" = -dumpversion ] && echo 14.0.6\n"
	require.NoError(t, os.WriteFile(filepath.Join(dir, "clang"), []byte(old), 0o777))
	fails("is not clang 19 or later")
}
