//go:build linux

// These tests make "spv2ir run" fail in each way that it can, and read what it says.

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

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

// processesIn lists the folders in /proc of the processes whose program lies in dir.
func processesIn(dir string) (found []string) {
	links, _ := filepath.Glob("/proc/[0-9]*/exe")
	for _, link := range links {
		program, _ := os.Readlink(link)
		if strings.HasPrefix(program, dir) {
			found = append(found, filepath.Dir(link))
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
			"shader.comp:9: out of bounds: invocation (15, 0, 0) accesses 4 bytes at offset 64, " +
				"outside the 64 bytes of buffer 0:0 (Data)"},
		{"line from debug information", "data[i] = 1;", "-gVS", "--groups 2", exitInvalid,
			"shader.comp:9: out of bounds"},
		{"before the start", "head = data[int(i) - 2];", "-V", "", exitInvalid,
			"invocation (0, 0, 0) accesses 4 bytes at offset -4,"},
		{"before the array, inside the buffer", "data[int(i) - 1] = 1;", "-V", "", exitInvalid,
			"invocation (0, 0, 0) uses index -1"},
		{"too large for a stack", "uint many[100000000]; many[head] = 1; head = many[i];", "-V", "", exitUnsupported,
			"268435456 bytes"},
		{"in a subgroup", "if (i > 2) data[3 * i] = subgroupAdd(i);", "-V", "", exitInvalid,
			"invocation (5, 0, 0) accesses 4 bytes at offset 64,"},
		{"after a barrier", "barrier(); data[3 * i] = 1;", "-V", "", exitInvalid,
			"invocation (5, 0, 0) accesses 4 bytes at offset 64,"},
		{"too small for its block", "head = b;", "-V", "--push u32:1,u8:2", exitInvalid,
			"at offset 4, outside the 5 bytes of the push constants"},
		{"element", "head = many[1].x[1];", "-V", "--buffer 1:2=zero:8 --buffer 1:2:1=zero:4", exitInvalid,
			"outside the 4 bytes of buffer 1:2:1 (many)"},
		{"descriptor", "head = many[head + 2].x[0];", "-V", "--buffer 1:2=zero:8 --buffer 1:2:1=zero:4", exitInvalid,
			"uses element 2 of the 2 bound to buffer 1:2 (many)"},
		{"workgroup array", "tile[i + 1] = i;", "-V", "", exitInvalid,
			"invocation (7, 0, 0) uses index 8 where there are 8, in a Workgroup variable (tile)"},
		{"local array", "uint few[2]; few[i] = 1; head = few[0];", "-V", "", exitInvalid,
			"uses index 2 where there are 2, in a Function variable (few)"},
		{"missing element", "head = many[0].x[0];", "-V", "--buffer 1:2=zero:8", exitUsage,
			"buffer 1:2 (many), whose element 1 is not bound"},
		{"missing buffer", "while (head == 0) head = many[0].x[0];", "-V", "", exitUsage,
			"buffer 1:2 (many), whose element 0 is not bound"},
		{"missing push constants", "head = a;", "-V", "", exitUsage,
			"uses push constants, but none are given"},
		{"crash", "data[head + 0x80000000u] = 1; data[head + 0x7fffffffu] = 1;", "-V", "--unchecked", exitInvalid,
			"the shader crashed (signal: segmentation fault); without --unchecked"},
		{"timeout", "while (head == 0) data[0]++;", "-V", "--timeout 2", exitInvalid,
			"timed out after 2s"},
		{"timeout while compiling", "head = 1;", "-V", "--timeout 10ms", exitInvalid,
			"timed out after 10ms while compiling"},
	} {
		t.Run(c.name, func(t *testing.T) {
			module, dir := compileGLSL(t, failureHeader+c.body+"}\n", c.glslang), t.TempDir()
			t.Setenv("TMPDIR", dir)
			saved := filepath.Join(dir, "saved")
			args := []string{"run", module, "--buffer", "0:0=zero:64", "--save", "0:0=" + saved, "--print", "0:0=u32"}
			status, stdout, stderr := spv2ir(append(args, strings.Fields(c.flags)...)...)
			assert.Equal(t, c.status, status)
			assert.Contains(t, stderr, c.want)
			assert.Empty(t, stdout)
			assertNothingLeft(t, dir)
		})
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

// fakeClang returns the path of a compiler that tells a recent version, and otherwise runs a script.
func fakeClang(t *testing.T, script string) string {
	path := filepath.Join(t.TempDir(), "clang")
	text := "#!/bin/sh\n[ \"$1\" = -dumpversion ] && echo 19.1.7 && exit\n" + script + "\n"
	require.NoError(t, os.WriteFile(path, []byte(text), 0o777))
	return path
}

func TestAFailedCompileBlamesTheRightThing(t *testing.T) {
	const linkerFailed = "\nclang: error: linker command failed with exit code 1"
	for _, c := range []struct {
		output string
		status int
		want   string
	}{
		{"ld: final link failed: No space left on device" + linkerFailed, exitUsage, "is full (no space left"},
		{"fatal error: IO failure on output stream: No space left on device", exitUsage, "is full"},
		{"fatal error: IO failure on output stream: Disk quota exceeded", exitUsage, "is full (disk quota exceeded)"},
		{"host.c:4:10: fatal error: pthread.h file not found", exitUsage, "apt install libc6-dev"},
		{"ld: cannot find Scrt1.o" + linkerFailed, exitUsage, "apt install libc6-dev"},
		{"ld: undefined reference to helper" + linkerFailed, exitBug, "did not take the IR"},
		{"shader.ll:3:1: error: expected type", exitBug, "did not take the IR"},
	} {
		clang := fakeClang(t, "echo '"+c.output+"' >&2; exit 1")
		status, _, stderr := spv2ir("run", dispatchExample+"scale.spvasm", "--clang", clang)
		assert.Equal(t, c.status, status, c.output)
		assert.Contains(t, stderr, c.want)
	}
}

func TestATemporaryFolderThatIsMissingIsNamed(t *testing.T) {
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "absent"))
	status, _, stderr := spv2ir("run", dispatchExample+"scale.spvasm")
	assert.Equal(t, exitUsage, status)
	assert.Contains(t, stderr, `absent" cannot be written (no such file or directory); TMPDIR chooses another`)
}
