// What clang makes for a run on this machine. The host programs never change, so each shader is a library that they load.

package runner

import (
	"embed"
	"runtime"

	"github.com/spv2ir/spv2ir/include"
	"github.com/spv2ir/spv2ir/internal/runner/clang"
)

//go:embed host
var hostSources embed.FS

// nativeFlag makes clang use all that this processor has.
func nativeFlag() string {
	if runtime.GOARCH == "amd64" {
		return "-march=native"
	}
	return "-mcpu=native"
}

// hostRecipe makes the program of one of the C files in host.
func hostRecipe(source string) recipe {
	// A shader calls the program's spv2ir_print, and the functions of its math library.
	args := []string{"-O2", nativeFlag(), "-pthread", "-rdynamic", source}
	if runtime.GOOS == "linux" {
		args = append(args, "-Wl,--no-as-needed", "-lm", "-ldl")
	}
	sources := map[string][]byte{"spv2ir.h": []byte(include.Header)}
	entries, _ := hostSources.ReadDir("host")
	for _, entry := range entries {
		sources[entry.Name()], _ = hostSources.ReadFile("host/" + entry.Name())
	}
	return recipe{output: "shader", sources: sources, args: args, oldest: clang.Oldest}
}

func libraryRecipe(shader Shader) recipe {
	args := []string{"-O2", nativeFlag(), "-shared", "-fPIC", "shader.ll"}
	switch {
	case runtime.GOOS != "linux":
	case shader.Stage == "Kernel": // which may spend its time in libm, whose fastest functions only a link finds
		args = append(args, "-lm")
	default: // the program has the C library, and reading that would take the linker longer than all else
		args = append(args, "-nostartfiles", "-nolibc")
	}
	return recipe{output: shader.Stage + ".so", sources: map[string][]byte{"shader.ll": shader.IR}, args: args, oldest: clang.Oldest}
}
