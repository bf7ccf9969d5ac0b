// Compiling with clang, and telling whose fault it is when that fails.

package runner

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spv2ir/spv2ir/include"
	"github.com/spv2ir/spv2ir/internal/runner/clang"
)

//go:embed host
var hostSources embed.FS

const installToolchain = "a linker and the C library's headers (Debian and Ubuntu: apt install libc6-dev)"

func installClang(version int) string {
	return fmt.Sprintf("install clang %d or later (Debian and Ubuntu: apt install clang-%[1]d; "+
		"Fedora: dnf install clang; macOS: brew install llvm), or name one with --clang", version)
}

// A workshop is the temporary folder in which a run compiles.
type workshop struct {
	folder string
	clang  string // "" takes the first on PATH that is recent enough
}

// newWorkshop makes the folder, with the sources of the host programs in it.
func newWorkshop(chosenClang string) (*workshop, error) {
	folder, err := os.MkdirTemp("", "spv2ir-")
	if err != nil {
		return nil, temporaryFolderFailure(err)
	}
	w := &workshop{folder, chosenClang}
	sources, _ := fs.Sub(hostSources, "host")
	err = cmp.Or(os.CopyFS(folder, sources), os.WriteFile(w.path("spv2ir.h"), []byte(include.Header), 0o600))
	if err != nil {
		w.remove()
		return nil, temporaryFolderFailure(err)
	}
	return w, nil
}

func (w *workshop) path(name string) string { return filepath.Join(w.folder, name) }

func (w *workshop) remove() { _ = os.RemoveAll(w.folder) }

// write puts a file in the folder, and returns its path.
func (w *workshop) write(name string, contents []byte) (string, error) {
	err := os.WriteFile(w.path(name), contents, 0o600)
	if err != nil {
		return "", temporaryFolderFailure(err)
	}
	return w.path(name), nil
}

// link makes an executable for this machine, and returns its path.
func (w *workshop) link(ctx context.Context, inputs ...string) (string, error) {
	program := w.path("shader")
	args := append([]string{"-O2", nativeFlag(), "-pthread", "-o", program}, inputs...)
	return program, w.compile(ctx, clang.Oldest, args...)
}

// compile runs a clang of some version or later.
func (w *workshop) compile(ctx context.Context, oldest int, args ...string) error {
	candidates := []string{w.clang}
	if w.clang == "" {
		candidates = clang.OnPath()
	}
	unusable := fail(ErrSetup, "no clang on PATH: %s", installClang(oldest))
	for _, path := range candidates {
		tooOld := fail(ErrSetup, "%s is not clang %d or later: %s", path, oldest, installClang(oldest))
		// A clang that cannot read the IR fails, so asking for its version afterwards saves a process on every good
		// run. One that only lacks a later fix may well succeed, and must be asked first.
		if oldest > clang.Oldest && clang.Version(ctx, path) < oldest {
			unusable = tooOld
			continue
		}
		cmd := clang.Command(ctx, path, append([]string{"-w", "-fno-crash-diagnostics"}, args...)...)
		// A killed clang must leave nothing outside the folder, and compileFailure reads only English.
		cmd.Env = append(os.Environ(), "TMPDIR="+w.folder, "LC_ALL=C")
		output, err := cmd.CombinedOutput()
		_, ran := errors.AsType[*exec.ExitError](err)
		switch {
		case err == nil:
			return nil
		case !ran:
			unusable = fail(ErrSetup, "cannot run clang: %v; %s", err, installClang(oldest))
		case clang.Version(ctx, path) < oldest:
			unusable = tooOld
		default:
			return compileFailure(path, strings.TrimSpace(string(output)))
		}
	}
	return unusable
}

// nativeFlag makes clang use all that this processor has.
func nativeFlag() string {
	if runtime.GOARCH == "amd64" {
		return "-march=native"
	}
	return "-mcpu=native"
}

// compileFailure reads clang's output to tell whether the machine or the IR is to blame.
func compileFailure(path, output string) error {
	noRoom := lackOfRoom(output)
	if noRoom != nil {
		return temporaryFolderFailure(noRoom)
	}
	says := func(words string) bool { return strings.Contains(output, words) }
	lacksHeaders := says("file not found")
	lacksLinker := says("unable to execute command: Executable")
	lacksLibraries := says("linker command failed") && !says("undefined reference")
	if lacksHeaders || lacksLinker || lacksLibraries {
		return fail(ErrSetup, "%s needs %s:\n%s", path, installToolchain, output)
	}
	return fail(ErrCompile, "%s did not take the IR:\n%s", path, output)
}
