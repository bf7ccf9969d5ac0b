// The recipes in examples/build hold up in a real project, which has subfolders and included files.

package project_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const includingShader = `#version 450
#extension GL_GOOGLE_include_directive : require
#include "value.glsl"
layout(binding = 0) buffer Data { uint data; };
void main() { data = value; }
`

// changeInclude makes value.glsl newer than all that was built, without waiting for the clock.
const changeInclude = `find . -type f -exec touch -t 200101010000 {} +
	echo 'const uint value = 222222;' >value.glsl
`

func TestBuildRecipes(t *testing.T) {
	t.Chdir(root)
	need(t, "bash", "glslangValidator", "make")
	path := pathWithCommand(t)
	newProject := func(t *testing.T) string {
		folder := t.TempDir()
		require.NoError(t, os.CopyFS(folder, os.DirFS("examples/build")))
		require.NoError(t, os.WriteFile(filepath.Join(folder, "a.comp"), []byte(includingShader), 0o666))
		mustShell(t, folder, `echo 'const uint value = 111111;' >value.glsl`)
		return folder
	}

	t.Run("make", func(t *testing.T) {
		folder := newProject(t)
		mustShell(t, folder, "make check", path)
		assert.FileExists(t, filepath.Join(folder, "a.comp.checked"))
		assert.NoFileExists(t, filepath.Join(folder, "a.comp.ll"))
		mustShell(t, folder, "make; make -q all check\n"+changeInclude+"make", path)
		assert.Contains(t, read(t, filepath.Join(folder, "a.comp.ll")), "store i32 222222")
	})

	t.Run("cmake", func(t *testing.T) {
		need(t, "cmake")
		folder := newProject(t)
		function, err := filepath.Abs("cmake/spv2irShader.cmake")
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(folder, "CMakeLists.txt"), []byte(`cmake_minimum_required(VERSION 3.20)
			project(shaders NONE)
			include("`+function+`")
			spv2ir_add_shader(a.comp)
			spv2ir_add_shader(deep/scale.comp CHECK_ONLY)
			spv2ir_add_shader(deep_scale.comp TARGET_ENV vulkan1.1 FLAGS --target cpu OUTPUT lowered)
			file(WRITE ${CMAKE_BINARY_DIR}/name "${lowered}")
			`), 0o666))
		mustShell(t, folder, `mkdir deep; cp scale.comp deep; cp scale.comp deep_scale.comp
			cmake -S . -B out; cmake --build out; cmake --build out
			`+changeInclude+`touch -t 200101010000 "$(command -v spv2ir)"; cmake --build out`, path)
		assert.Contains(t, read(t, read(t, filepath.Join(folder, "out/name"))), "@spv2ir_dispatch")
		assert.FileExists(t, filepath.Join(folder, "out/deep/scale.comp.checked"))
		assert.NoFileExists(t, filepath.Join(folder, "out/deep/scale.comp.ll"))
		assert.Contains(t, read(t, filepath.Join(folder, "out/a.comp.ll")), "store i32 222222")
	})
}
