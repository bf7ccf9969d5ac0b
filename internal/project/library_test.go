// C programs build and run against an installed copy of libspv2ir, by pkg-config and by CMake.

package project_test

import (
	"debug/elf"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// testInstalledLibrary takes an unpacked release, which has the examples too.
func testInstalledLibrary(t *testing.T, prefix string) {
	need(t, "pkg-config")
	env := []string{"PREFIX=" + prefix, "PKG_CONFIG_PATH=" + prefix + "/lib/pkgconfig", "LD_LIBRARY_PATH=" + prefix + "/lib"}

	t.Run("exports", func(t *testing.T) {
		library, err := elf.Open(filepath.Join(prefix, "lib", "libspv2ir.so"))
		require.NoError(t, err)
		symbols, err := library.DynamicSymbols()
		require.NoError(t, err)
		require.NoError(t, library.Close())
		var defined []string
		for _, symbol := range symbols {
			if symbol.Section != elf.SHN_UNDEF && elf.ST_BIND(symbol.Info) == elf.STB_GLOBAL {
				defined = append(defined, symbol.Name)
			}
		}
		assert.ElementsMatch(t, []string{"spv2ir_check", "spv2ir_translate", "spv2ir_free"}, defined)
	})

	t.Run("eight threads", func(t *testing.T) {
		folder := t.TempDir()
		require.NoError(t, os.CopyFS(folder, os.DirFS("internal/project/testdata")))
		assert.Equal(t, "9.8.7\ndone\ndone\n", mustShell(t, folder, `pkg-config --modversion spv2ir
			cc -Wall -Werror -pthread threads.c $(pkg-config --cflags --libs spv2ir) -o shared; ./shared
			cc threads.c $(pkg-config --cflags spv2ir) "$PREFIX/lib/libspv2ir.a" -pthread -o static; ./static`, env...))
	})

	t.Run("example", func(t *testing.T) {
		need(t, "cmake", "llvm-config-22")
		assert.Contains(t, read(t, "docs/library.md"), read(t, "examples/library/main.c"))
		output := mustShell(t, t.TempDir(), `cmake -S "$PREFIX/examples/library" -B . -DCMAKE_PREFIX_PATH="$PREFIX" \
				-DLLVM_DIR="$(llvm-config-22 --cmakedir)"
			cmake --build .; ./functions "$PREFIX/examples/dispatch/scale.spvasm"`, env[0])
		assert.Contains(t, output, "main has 1 blocks\n")
	})
}
