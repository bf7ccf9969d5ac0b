package runner

import (
	"bytes"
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
)

//go:embed host/host.c
var hostSource string

// The versions of clang to look for. Older ones cannot read the IR.
const oldestClang, newestClang = 19, 30

const installClang = "install clang 19 or later (Debian and Ubuntu: apt install clang-19; Fedora: dnf install clang; " +
	"macOS: brew install llvm), or name one with --clang"

// Clangs lists the compilers on PATH, in the order to try them.
func Clangs() []string {
	var found []string
	add := func(name string) {
		if path, err := exec.LookPath(name); err == nil {
			found = append(found, path)
		}
	}
	add("clang")
	for version := newestClang; version >= oldestClang; version-- {
		add("clang-" + strconv.Itoa(version))
	}
	return found
}

// compile links ir with the host program, in dir, and returns the executable's path.
func compile(ctx context.Context, clang, dir string, ir []byte) (string, error) {
	clangs := []string{clang}
	if clang == "" {
		clangs = Clangs()
	}
	shader, host, program := filepath.Join(dir, "shader.ll"), filepath.Join(dir, "host.c"), filepath.Join(dir, "shader")
	if err := cmp.Or(os.WriteFile(shader, ir, 0o600), os.WriteFile(host, []byte(hostSource), 0o600)); err != nil {
		return "", fail(ErrSetup, "%v", err)
	}
	native := "-mcpu=native"
	if runtime.GOARCH == "amd64" {
		native = "-march=native"
	}
	err := fail(ErrSetup, "no clang on PATH: %s", installClang)
	for _, clang := range clangs {
		cmd := command(ctx, clang, "-O2", native, "-w", "-fno-crash-diagnostics", "-pthread", shader, host, "-lm", "-o", program)
		cmd.Env = append(os.Environ(), "TMPDIR="+dir) // so that a killed clang leaves nothing elsewhere
		output, runErr := cmd.CombinedOutput()
		if runErr == nil {
			return program, nil
		}
		// Asking for the version only after a failure saves a process on every good run.
		switch {
		case !errors.As(runErr, new(*exec.ExitError)):
			err = fail(ErrSetup, "cannot run clang: %v; %s", runErr, installClang)
		case !IsRecent(ctx, clang):
			err = fail(ErrSetup, "%s is not clang %d or later: %s", clang, oldestClang, installClang)
		case lacksToolchain(output):
			return "", fail(ErrSetup, "%s needs a linker and the C library's headers (Debian and Ubuntu: apt install libc6-dev):\n%s",
				clang, bytes.TrimSpace(output))
		default:
			return "", fail(ErrCompile, "%s did not take the IR:\n%s", clang, bytes.TrimSpace(output))
		}
	}
	return "", err
}

// lacksToolchain reports whether clang's output blames the machine, and not the IR.
func lacksToolchain(output []byte) bool {
	return bytes.Contains(output, []byte("host.c:")) || bytes.Contains(output, []byte("unable to execute command: Executable")) ||
		bytes.Contains(output, []byte("linker command failed")) && !bytes.Contains(output, []byte("undefined reference"))
}

// IsRecent reports whether a clang tells a version that can read the IR.
func IsRecent(ctx context.Context, clang string) bool {
	output, _ := command(ctx, clang, "-dumpversion").Output()
	major, _, _ := strings.Cut(strings.TrimSpace(string(output)), ".")
	version, _ := strconv.Atoi(major)
	return version >= oldestClang
}
