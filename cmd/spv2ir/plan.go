// Planning a batch: one job for each module, with its outputs claimed. Every input is known before the first claim,
// so a job that would overwrite a file of the run fails before anything is written.

package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spv2ir/spv2ir/cmd/spv2ir/internal/files"
)

// job is the work on one input.
type job struct {
	input          string
	mirror         string // the input's name inside an output folder
	ir, reflection *files.Output
	ownsOutputs    bool  // No other job writes to them, so they need not wait for their turn.
	err            error // why it cannot be done, if planning found that out

	// The check of a pipeline has read the module already, and may have chosen one of its entry points.
	module []byte
	entry  string
}

func (r *request) plan(args []string) ([]job, error) {
	jobs, searched, err := r.listJobs(args)
	if err != nil {
		return nil, err
	}
	if r.reflect != "" && len(jobs) > 1 && !r.pipeline {
		return nil, usageError(errors.New("--reflect takes one input, or those of a --pipeline"))
	}
	switch {
	case r.checkOnly:
	case r.writesIntoFolder(searched || len(jobs) > 1):
		err = r.claimFolder(jobs)
	default:
		r.claimOneOutput(jobs)
	}
	if err != nil {
		return nil, err
	}
	if r.reflect != "" {
		jobs[0].reflection, err = r.files.Claim(r.reflect, "--reflect")
		if err != nil {
			return nil, fmt.Errorf("--reflect: %w", err)
		}
	}
	return jobs, r.claimForReports(jobs[0])
}

// listJobs gives a job to each file, and to each module in a folder. It also reports whether there was a folder.
func (r *request) listJobs(args []string) (jobs []job, searched bool, err error) {
	for _, arg := range args {
		if arg != files.Standard && files.IsFolder(arg) {
			jobs = r.appendFolder(jobs, arg)
			searched = true
			continue
		}
		err = r.files.AddInput(arg)
		if err != nil {
			return nil, false, usageError(err)
		}
		mirror := filepath.Base(arg)
		if arg == files.Standard {
			mirror = "stdin"
		}
		jobs = append(jobs, job{input: arg, mirror: mirror})
	}
	return jobs, searched, nil
}

func (r *request) appendFolder(jobs []job, folder string) []job {
	modules := r.files.Search(folder, isSearchedFor)
	if len(modules) == 0 {
		err := errors.New("the folder holds no .spv or .spvasm file; name any other file itself")
		return append(jobs, job{input: folder, err: err})
	}
	jobs = slices.Grow(jobs, len(modules))
	for _, module := range modules {
		jobs = append(jobs, job{input: module.Path, mirror: module.Inside, err: module.Err})
	}
	return jobs
}

// isSearchedFor leaves out hex and C arrays, because most files with their extensions hold something else.
func isSearchedFor(name string) bool {
	return strings.HasSuffix(name, ".spv") || strings.HasSuffix(name, ".spvasm")
}

// dumpExtensions are those of a module that is written as numbers. They often follow .spv.
var dumpExtensions = []string{".hex", ".h", ".hh", ".hpp", ".inc", ".inl", ".c", ".cc", ".cpp"}

// irName names the IR of a module: blur.comp.ll for blur.comp.spv, blur.comp.h or blur.comp.spv.h.
func irName(module string) string {
	extension := filepath.Ext(module)
	if slices.Contains(dumpExtensions, extension) {
		module = strings.TrimSuffix(module, extension)
	}
	return strings.TrimSuffix(strings.TrimSuffix(module, ".spv"), ".spvasm") + ".ll"
}

// writesIntoFolder reports whether -o names a folder. For several inputs it does, unless it names
// something that can take them all, such as /dev/stdout or /dev/null.
func (r *request) writesIntoFolder(severalInputs bool) bool {
	switch {
	case r.output == "", r.output == files.Standard:
		return false
	case os.IsPathSeparator(r.output[len(r.output)-1]), files.IsFolder(r.output):
		return true
	}
	return severalInputs && !r.files.TakesMany(r.output)
}

// claimFolder gives each job a file in the output folder. A job whose file is refused fails alone.
func (r *request) claimFolder(jobs []job) error {
	err := files.MakeFolder(r.output)
	if err != nil {
		return err
	}
	for i := range jobs {
		j := &jobs[i]
		if j.err == nil {
			j.ownsOutputs = true
			j.ir, j.err = r.files.ClaimIn(r.output, irName(j.mirror), j.input)
		}
	}
	return nil
}

// claimOneOutput sends the IR of every job to the same place.
func (r *request) claimOneOutput(jobs []job) {
	output, err := r.files.Claim(cmp.Or(r.output, files.Standard), "-o")
	for i := range jobs {
		jobs[i].ir = output
		jobs[i].err = cmp.Or(jobs[i].err, err)
	}
}

// claimForReports claims standard output for the reports, if they need it.
// It refuses to mix two kinds of text there, which no program could read.
func (r *request) claimForReports(first job) error {
	var reports string
	switch {
	case r.format != "text":
		reports = "--format=" + r.format
	case r.options.Checks.Requirements:
		reports = "--requirements"
	}
	var rivals []string
	if first.reflection.IsStandard() {
		rivals = append(rivals, "--reflect "+r.reflect)
	}
	if reports != "" {
		rivals = append(rivals, reports)
	}
	switch {
	case len(rivals) > 1:
		return usageError(fmt.Errorf("%s and %s both go to standard output", rivals[0], rivals[1]))
	case len(rivals) == 1 && first.ir.IsStandard():
		return usageError(fmt.Errorf("%s goes to standard output, so it needs --check or -o FILE", rivals[0]))
	case reports == "":
		return nil
	}
	var err error
	r.reportsTo, err = r.files.Claim(files.Standard, reports)
	return err
}
