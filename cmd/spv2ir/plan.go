package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const standardInput, standardOutput = "-", "-"

// job is the work on one input.
type job struct {
	input  string
	output string // the IR's file; empty for standard output, or for none
	err    error  // why it cannot be done, if planning found that out
}

// plan lists the inputs, folders expanded, and gives each its output.
func (r *request) plan(args []string) ([]job, error) {
	var jobs []job
	intoFolder := len(args) > 1 || isFolder(r.output) || r.output != "" && os.IsPathSeparator(r.output[len(r.output)-1])
	for _, arg := range args {
		switch {
		case arg == standardInput:
			jobs = append(jobs, job{input: arg, output: "stdin"})
		case isFolder(arg):
			jobs, intoFolder = appendFolder(jobs, arg), true
		default:
			jobs = append(jobs, job{input: arg, output: filepath.Base(arg)})
		}
	}
	for i := range jobs {
		name := jobs[i].output
		if jobs[i].output = r.output; intoFolder && r.output != "" {
			jobs[i].output = filepath.Join(r.output, trimModuleExtension(name)+".ll")
		}
	}
	if err := r.checkReflect(jobs); err != nil || r.output == "" {
		return jobs, err
	}
	if intoFolder {
		if err := os.MkdirAll(r.output, 0o777); err != nil {
			return nil, fmt.Errorf("cannot make the output folder %q: %w", r.output, cause(err))
		}
	}
	r.makesFolders = intoFolder
	refuseOverwrites(jobs)
	return jobs, nil
}

func (r *request) checkReflect(jobs []job) error {
	switch paths := (realPaths{}); {
	case r.reflect != "" && len(jobs) > 1:
		return usageError(errors.New("--reflect takes one input"))
	case r.reflect == "" || r.reflect == standardOutput:
	case paths.of(r.reflect) == paths.of(jobs[0].input), paths.of(r.reflect) == paths.of(jobs[0].output):
		return fmt.Errorf("--reflect %q would overwrite the input or the IR", r.reflect)
	}
	return nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func trimModuleExtension(name string) string {
	return strings.TrimSuffix(strings.TrimSuffix(name, ".spv"), ".spvasm")
}

// appendFolder adds the modules under a folder, each with its relative path as its output.
func appendFolder(jobs []job, folder string) []job {
	before := len(jobs)
	// The separator makes the walk follow a folder that is itself a link.
	root := filepath.Clean(folder) + string(filepath.Separator)
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			jobs = append(jobs, job{input: path, err: fmt.Errorf("cannot read it: %w", cause(err))})
		} else if !entry.IsDir() && trimModuleExtension(path) != path {
			jobs = append(jobs, job{input: path, output: strings.TrimPrefix(path, root)})
		}
		return nil
	})
	if len(jobs) == before {
		jobs = append(jobs, job{input: folder, err: errors.New("the folder holds no .spv or .spvasm file")})
	}
	return jobs
}

// refuseOverwrites fails each job whose output is an input, or an earlier job's output.
func refuseOverwrites(jobs []job) {
	paths := realPaths{}
	owners := make(map[string]*job, 2*len(jobs))
	for i := range jobs {
		if jobs[i].input != standardInput {
			owners[paths.of(jobs[i].input)] = nil
		}
	}
	for i := range jobs {
		j := &jobs[i]
		path := paths.of(j.output)
		switch owner, taken := owners[path]; {
		case j.err != nil:
		case !taken:
			owners[path] = j
		case owner == nil:
			j.err = fmt.Errorf("its output %q would overwrite an input", j.output)
		default:
			j.err = fmt.Errorf("its output %q would overwrite that of %q", j.output, owner.input)
		}
	}
}

// realPaths remembers where folders really are.
type realPaths map[string]string

// of spells a path one way, be it relative or through links. The file need not exist.
func (known realPaths) of(path string) string {
	if info, err := os.Lstat(path); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			path = target
		}
	}
	folder := filepath.Dir(path)
	if known[folder] == "" {
		resolved, _ := filepath.Abs(folder)
		if target, err := filepath.EvalSymlinks(resolved); err == nil {
			resolved = target
		}
		known[folder] = resolved
	}
	return filepath.Join(known[folder], filepath.Base(path))
}
