// Each way of getting spv2ir works away from the clone: a release archive, go install, and an import.

package project_test

import (
	"debug/elf"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestReleaseRunsOutsideTheCheckout(t *testing.T) {
	t.Chdir(root)
	if runtime.GOOS != "linux" {
		t.Skip("the Linux binary runs only on Linux")
	}
	need(t, "bash", "tar", "sha256sum", "cc")
	folder, name := t.TempDir(), "spv2ir-v9.8.7-linux-"+runtime.GOARCH
	mustShell(t, ".", `scripts/release v9.8.7 "$OUT" linux/`+runtime.GOARCH, "OUT="+folder)
	mustShell(t, folder, "sha256sum -c SHA256SUMS; tar -xzf "+name+".tar.gz")
	output := mustShell(t, filepath.Join(folder, name), "./spv2ir --version; ./spv2ir examples/scale.spvasm")
	assert.Contains(t, output, "spv2ir v9.8.7\n")
	assert.Contains(t, output, "void @main()")
	assert.Equal(t, read(t, "include/spv2ir.h"), read(t, filepath.Join(folder, name, "include/spv2ir.h")))
	for file, start := range map[string]string{
		"man/man1/spv2ir.1":                     `.TH SPV2IR 1 "" "\&spv2ir v9.8.7"`,
		"bash-completion/completions/spv2ir":    "_spv2ir() {",
		"zsh/site-functions/_spv2ir":            "#compdef spv2ir",
		"fish/vendor_completions.d/spv2ir.fish": "function __spv2ir_runs",
	} {
		assert.Contains(t, read(t, filepath.Join(folder, name, "share", file)), start)
	}

	binary, err := elf.Open(filepath.Join(folder, name, "spv2ir"))
	require.NoError(t, err)
	assert.Nil(t, binary.Section(".interp"), "the binary is not static")
	require.NoError(t, binary.Close())

	t.Run("library", func(t *testing.T) { testInstalledLibrary(t, filepath.Join(folder, name)) })
}

func TestInstallFromGit(t *testing.T) {
	t.Chdir(root)
	need(t, "bash", "git")
	origin := copyProject(t)
	mustShell(t, origin, `git init -q; git add .
		git -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -qm test`)
	output := mustShell(t, t.TempDir(), `git clone -q "file://$ORIGIN" clone
		GOBIN=$PWD go install -C clone -trimpath ./cmd/spv2ir
		./spv2ir clone/testdata/examples/scale.spvasm`, "ORIGIN="+origin)
	assert.Contains(t, output, "void @main()")
}

const importingProgram = `package main

import (
	"context"
	"io"
	"os"

	"github.com/spv2ir/spv2ir/checks"
	"github.com/spv2ir/spv2ir/frontend"
)

func main() {
	module, _ := io.ReadAll(os.Stdin)
	options := frontend.Options{Checks: checks.Options{Strict: true}}
	result, err := frontend.Translate(context.Background(), module, options)
	if err != nil {
		panic(err)
	}
	result.IR.WriteTo(os.Stdout)
}
`

func TestAnotherModuleImportsTheLibrary(t *testing.T) {
	t.Chdir(root)
	need(t, "bash")
	clone, err := os.Getwd()
	require.NoError(t, err)
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "main.go"), []byte(importingProgram), 0o666))
	// Our go.sum and -mod=mod stand in for "go mod tidy", which would fetch our tests' dependencies too.
	output := mustShell(t, folder, `go mod init example.invalid/user
		go mod edit -require github.com/spv2ir/spv2ir@v0.0.0 -replace "github.com/spv2ir/spv2ir=$ROOT"
		cp "$ROOT/go.sum" .
		go run -mod=mod . <"$ROOT/testdata/examples/scale.spvasm"`, "ROOT="+clone)
	assert.Contains(t, output, "void @main()")
}
