// Package files reads the command's inputs and writes its outputs, so that no run loses a file.
//
// A [Set] knows every file of one run, and is used in three steps:
//
//  1. Each input is named, with [Set.AddInput], [Set.Load] or [Set.Search].
//  2. Each output is claimed, with [Set.Claim]. That refuses one which is an input or another output,
//     however it is spelt, before any work is done.
//  3. [Set.Write] writes outputs that belong together, all of them or none.
//
// Only [Set.Read] and [Set.Write] may be called concurrently.
package files

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spv2ir/spv2ir/cmd/spv2ir/internal/interrupt"
)

// Standard is the name of standard input, and of standard output.
const Standard = "-"

// A Set is the files of one run.
type Set struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	guard          *interrupt.Guard

	named, found []string // the inputs; those that a search has found are known to exist
	readsStdin   bool
	stdinAhead   []byte                  // taken from stdin, and not yet by Read
	inputsBySize map[int64][]fs.FileInfo // nil until an output could harm an input
	absentInputs map[string]bool         // by place.key

	owners      map[string]string // who has claimed each place.key
	replaced    []claimedFile     // the existing files that outputs will replace
	redirected  []claimedFile     // the regular files behind the descriptors that outputs go to
	realFolders map[string]resolvedFolder
}

// NewSet starts a run with its standard streams, and the guard that tidies up after an interrupt.
func NewSet(guard *interrupt.Guard, stdin io.Reader, stdout, stderr io.Writer) *Set {
	return &Set{
		stdin: stdin, stdout: stdout, stderr: stderr, guard: guard,
		owners: map[string]string{}, realFolders: map[string]resolvedFolder{},
	}
}

// IsFolder reports whether a path leads to a folder.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// asPrefix spells a folder so that a name can follow. It tidies the path unless that has "..",
// which after a link does not lead back.
func asPrefix(folder string) string {
	if !strings.Contains(folder, "..") {
		folder = filepath.Clean(folder)
	}
	if folder == "." {
		return ""
	}
	return trimSeparators(folder) + string(filepath.Separator)
}

func trimSeparators(folder string) string {
	return strings.TrimRightFunc(folder, func(r rune) bool { return r == '/' || r == filepath.Separator })
}

// infoOf describes the file behind a standard stream, or returns nil.
func infoOf(stream any) fs.FileInfo {
	file, isFile := stream.(*os.File)
	if !isFile {
		return nil
	}
	info, _ := file.Stat()
	return info
}

// cause strips the operation and the path from an error, as our messages give them in their own words.
func cause(err error) error {
	var pathErr *fs.PathError
	var linkErr *os.LinkError
	switch {
	case errors.As(err, &pathErr):
		return pathErr.Err
	case errors.As(err, &linkErr):
		return linkErr.Err
	}
	return err
}
