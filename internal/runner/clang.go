// Finding clang, compiling with it, and telling whose fault it is when that fails.

package runner

import (
	"cmp"
	"context"
	_ "embed" // for the host program
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"github.com/spv2ir/spv2ir/include"
)

//go:embed host/host.c
var hostSource string

// The versions of clang to look for. Older ones cannot read the IR.
const oldestClang, newestClang = 19, 30

const (
	installClang = "install clang 19 or later (Debian and Ubuntu: apt install clang-19; Fedora: dnf install clang; " +
		"macOS: brew install llvm), or name one with --clang"
	installToolchain = "a linker and the C library's headers (Debian and Ubuntu: apt install libc6-dev)"
)

// Clangs lists the compilers on PATH, in the order to try them.
func Clangs() []string {
	names := []string{"clang"}
	for version := newestClang; version >= oldestClang; version-- {
		names = append(names, "clang-"+strconv.Itoa(version))
	}
	var found []string
	for _, name := range names {
		path, err := exec.LookPath(name)
		if err == nil {
			found = append(found, path)
		}
	}
	return found
}

// IsRecent reports whether a clang tells a version that can read the IR.
func IsRecent(ctx context.Context, clang string) bool {
	output, _ := commandTree(ctx, clang, "-dumpversion").Output()
	major, _, _ := strings.Cut(strings.TrimSpace(string(output)), ".")
	version, _ := strconv.Atoi(major)
	return version >= oldestClang
}

// compile links ir with the host program, in a folder, and returns the executable's path.
// Unless a clang is chosen, it takes the first on PATH that is recent enough.
func compile(ctx context.Context, chosen, folder string, ir []byte) (string, error) {
	shader := filepath.Join(folder, "shader.ll")
	host := filepath.Join(folder, "host.c")
	program := filepath.Join(folder, "shader")
	err := cmp.Or(
		os.WriteFile(shader, ir, 0o600),
		os.WriteFile(host, []byte(hostSource), 0o600),
		os.WriteFile(filepath.Join(folder, "spv2ir.h"), []byte(include.Header), 0o600),
	)
	if err != nil {
		return "", temporaryFolderFailure(err)
	}
	args := []string{
		"-O2", nativeFlag(), "-w", "-fno-crash-diagnostics", "-pthread", shader, host, "-lm", "-o", program,
	}

	clangs := []string{chosen}
	if chosen == "" {
		clangs = Clangs()
	}
	unusable := fail(ErrSetup, "no clang on PATH: %s", installClang)
	for _, clang := range clangs {
		cmd := commandTree(ctx, clang, args...)
		// A killed clang must leave nothing outside the folder, and compileFailure reads only English.
		cmd.Env = append(os.Environ(), "TMPDIR="+folder, "LC_ALL=C")
		output, err := cmd.CombinedOutput()
		_, ran := errors.AsType[*exec.ExitError](err)
		switch {
		case err == nil:
			return program, nil
		case !ran:
			unusable = fail(ErrSetup, "cannot run clang: %v; %s", err, installClang)
		case !IsRecent(ctx, clang): // Asking only after a failure saves a process on every good run.
			unusable = fail(ErrSetup, "%s is not clang %d or later: %s", clang, oldestClang, installClang)
		default:
			return "", compileFailure(clang, strings.TrimSpace(string(output)))
		}
	}
	return "", unusable
}

// nativeFlag makes clang use all that this processor has.
func nativeFlag() string {
	if runtime.GOARCH == "amd64" {
		return "-march=native"
	}
	return "-mcpu=native"
}

// compileFailure reads clang's output to tell whether the machine or the IR is to blame.
func compileFailure(clang, output string) error {
	noRoom := lackOfRoom(output)
	if noRoom != nil {
		return temporaryFolderFailure(noRoom)
	}
	says := func(words string) bool { return strings.Contains(output, words) }
	lacksHeaders := says("host.c:")
	lacksLinker := says("unable to execute command: Executable")
	lacksLibraries := says("linker command failed") && !says("undefined reference")
	if lacksHeaders || lacksLinker || lacksLibraries {
		return fail(ErrSetup, "%s needs %s:\n%s", clang, installToolchain, output)
	}
	return fail(ErrCompile, "%s did not take the IR:\n%s", clang, output)
}
