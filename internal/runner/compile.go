// Compiling with clang, unless the cache has the result, and telling whose fault it is when that fails.

package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/spv2ir/spv2ir/internal/runner/cache"
	"github.com/spv2ir/spv2ir/internal/runner/clang"
)

const installToolchain = "a linker and the C library's headers (Debian and Ubuntu: apt install libc6-dev)"

func installClang(version int) string {
	return fmt.Sprintf("install clang %d or later (Debian and Ubuntu: apt install clang-%[1]d; "+
		"Fedora: dnf install clang; macOS: brew install llvm), or name one with --clang", version)
}

// A recipe says how clang makes one file.
type recipe struct {
	output  string            // its name
	sources map[string][]byte // by name; they are all that it reads of ours
	args    []string
	reads   []string // the paths of other files that the result depends on
	oldest  int      // version of clang
}

// A workshop is the temporary folder in which a run has its files. What comes from the cache is copied there too,
// so that another run may evict it at any time.
type workshop struct {
	folder string
	clangs []string // to try
	cache  *cache.Cache
}

func newWorkshop(job *Job) (*workshop, error) {
	folder, err := os.MkdirTemp("", "spv2ir-")
	if err == nil {
		folder, err = filepath.Abs(folder)
	}
	if err != nil {
		return nil, temporaryFolderFailure(err)
	}
	w := &workshop{folder: folder, clangs: []string{job.Clang}}
	if job.Clang == "" {
		w.clangs = clang.OnPath()
	}
	if !job.NoCache {
		w.cache = cache.Open()
	}
	return w, nil
}

func (w *workshop) remove() { _ = os.RemoveAll(w.folder) }

// make follows some recipes at once, and returns the paths of their outputs.
func (w *workshop) make(ctx context.Context, recipes ...recipe) ([]string, error) {
	paths, errs := make([]string, len(recipes)), make([]error, len(recipes))
	var running sync.WaitGroup
	for i, r := range recipes {
		paths[i] = filepath.Join(w.folder, r.output)
		running.Go(func() { errs[i] = w.follow(ctx, r, paths[i]) })
	}
	running.Wait()
	return paths, cmp.Or(errs...)
}

func (w *workshop) follow(ctx context.Context, r recipe, output string) error {
	keyFor := w.keys(r)
	for _, path := range w.clangs {
		contents := w.cache.Get(keyFor(path))
		if contents != nil {
			return writeExecutable(output, contents)
		}
	}
	sources := output + ".sources"
	err := os.Mkdir(sources, 0o700)
	for name, contents := range r.sources {
		err = cmp.Or(err, os.WriteFile(filepath.Join(sources, name), contents, 0o600))
	}
	if err != nil {
		return temporaryFolderFailure(err)
	}
	used, err := w.compile(ctx, r.oldest, sources,
		slices.Concat(r.args, []string{"-w", "-fno-crash-diagnostics", "-o", output}))
	if err != nil {
		return err
	}
	contents, err := os.ReadFile(output)
	if err != nil {
		return fail(ErrSetup, "%s made no file: %v", used, err)
	}
	w.cache.Put(keyFor(used), contents)
	return nil
}

// keys returns the function that gives a recipe's key, for the path of a clang.
func (w *workshop) keys(r recipe) func(string) cache.Key {
	if w.cache == nil {
		return func(string) cache.Key { return cache.Key{} }
	}
	parts := [][]byte{fmt.Appendf(nil, "%q", r.args), clang.Surroundings()}
	for _, name := range slices.Sorted(maps.Keys(r.sources)) {
		parts = append(parts, []byte(name), r.sources[name])
	}
	for _, path := range r.reads {
		parts = append(parts, clang.Identity(path))
	}
	common := cache.KeyOf(parts...)
	return func(path string) cache.Key { return cache.KeyOf(common[:], clang.Identity(path)) }
}

func writeExecutable(path string, contents []byte) error {
	// A process that forked now would inherit the open file, and then nobody could execute it.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	err := os.WriteFile(path, contents, 0o700)
	if err != nil {
		return temporaryFolderFailure(err)
	}
	return nil
}

// compile runs, in a folder, the first clang that is of some version or later. It returns that one's path.
func (w *workshop) compile(ctx context.Context, oldest int, folder string, args []string) (string, error) {
	unusable := fail(ErrSetup, "no clang on PATH: %s", installClang(oldest))
	for _, path := range w.clangs {
		tooOld := fail(ErrSetup, "%s is not clang %d or later: %s", path, oldest, installClang(oldest))
		// A clang that cannot read the IR fails, so asking for its version afterwards saves a process on every good
		// run. One that only lacks a later fix may well succeed, and must be asked first.
		if oldest > clang.Oldest && clang.Version(ctx, path) < oldest {
			unusable = tooOld
			continue
		}
		cmd := clang.Command(ctx, clang.Locate(path), args...)
		// A killed clang must leave nothing outside the folder, and compileFailure reads only English.
		cmd.Dir, cmd.Env = folder, append(os.Environ(), "TMPDIR="+folder, "LC_ALL=C")
		output, err := cmd.CombinedOutput()
		_, ran := errors.AsType[*exec.ExitError](err)
		switch {
		case err == nil:
			return path, nil
		case !ran:
			unusable = fail(ErrSetup, "cannot run clang: %v; %s", err, installClang(oldest))
		case clang.Version(ctx, path) < oldest:
			unusable = tooOld
		default:
			return "", compileFailure(path, strings.TrimSpace(string(output)))
		}
	}
	return "", unusable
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
