// Package testtool finds the outside programs that tests run.
package testtool

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/spv2ir/spv2ir/include"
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

// HoldToHeader fails a test unless each C expression has some value, given the declarations of spv2ir.h.
// In one, STRUCT.FIELD stands for that field's offset, and a struct's name alone for its size.
func HoldToHeader(t *testing.T, values map[string]int) {
	source := include.Header
	for expression, value := range values {
		name, field, isField := strings.Cut(expression, ".")
		if isField {
			expression = fmt.Sprintf("__builtin_offsetof(struct %s, %s)", name, field)
		} else if strings.HasPrefix(name, "spv2ir_") {
			expression = fmt.Sprintf("sizeof(struct %s)", name)
		}
		source += fmt.Sprintf("_Static_assert(%s == %d, \"\");\n", expression, value)
	}
	compiler := exec.Command(Clang(t), "-fsyntax-only", "-x", "c", "-")
	compiler.Stdin = strings.NewReader(source)
	output, err := compiler.CombinedOutput()
	if err != nil {
		t.Errorf("%v: %s", err, output)
	}
}

// EachOpt runs a subtest with the opt of the oldest and of the newest LLVM that reads our IR.
func EachOpt(t *testing.T, test func(t *testing.T, opt string)) {
	for _, name := range []string{"opt-19", "opt-22"} {
		t.Run(name, func(t *testing.T) { test(t, Need(t, name)) })
	}
}
