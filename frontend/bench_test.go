package frontend_test

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/frontend"
)

// BenchmarkModules is for profiling: it takes the files that the pattern in SPV2IR_BENCH names, or else libclc.
func BenchmarkModules(b *testing.B) {
	paths, err := filepath.Glob(cmp.Or(os.Getenv("SPV2IR_BENCH"), "/usr/lib/clc/spirv64-mesa3d-.spv"))
	if err != nil || len(paths) == 0 {
		b.Skip("no module to measure")
	}
	modules, size := make([][]byte, len(paths)), 0
	for i, path := range paths {
		modules[i], err = os.ReadFile(path)
		require.NoError(b, err)
		size += len(modules[i])
	}
	options := frontend.Options{Checks: checks.Options{Env: "spv1.6"}}
	for name, call := range map[string]func(context.Context, []byte, frontend.Options) (*frontend.Result, error){
		"check": new(frontend.Workspace).Check, "lower": new(frontend.Workspace).Translate,
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(size))
			b.ReportAllocs()
			for b.Loop() {
				for _, module := range modules {
					result, err := call(b.Context(), module, options)
					if err == nil && result.IR != nil {
						_, err = result.IR.WriteTo(io.Discard)
					}
					if err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
