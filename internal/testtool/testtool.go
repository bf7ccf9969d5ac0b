// Package testtool finds the outside programs that tests run.
package testtool

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/spv2ir/spv2ir/internal/runner/clang"
)

// Test is what a Go test and a script have in common.
type Test interface {
	Fatal(args ...any)
	Skip(args ...any)
}

// Need returns the path of the first of some programs that is on PATH, or skips the test.
// CI sets SPV2IR_NO_SKIP, so that it fails there.
func Need(t Test, names ...string) string {
	for _, name := range names {
		path, err := exec.LookPath(name)
		if err == nil {
			return path
		}
	}
	missing := strings.Join(names, " or ") + " is not on PATH"
	if os.Getenv("SPV2IR_NO_SKIP") != "" {
		t.Fatal(missing)
	} else {
		t.Skip(missing)
	}
	return ""
}

// Clang is like Need, for any clang that `spv2ir run` can use.
func Clang(t Test) string {
	for _, path := range clang.OnPath() {
		if clang.Version(context.Background(), path) >= clang.Oldest {
			return path
		}
	}
	return Need(t, "clang-19")
}

// EachOpt runs a subtest with the opt of the oldest and of the newest LLVM that reads our IR.
func EachOpt(t *testing.T, test func(t *testing.T, opt string)) {
	for _, name := range []string{"opt-19", "opt-22"} {
		t.Run(name, func(t *testing.T) { test(t, Need(t, name)) })
	}
}
