// Finding where a name really leads, through symbolic links, when the file may not exist yet.

package files

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
)

// A place is the end of a chain of links.
type place struct {
	path string      // a way to get there whose last part is no link
	key  string      // the same for every name of the place
	info fs.FileInfo // what is there now, or nil
	// open is set for a name such as /dev/stdout, which stands for a file that some process has open.
	// If that process is ours, descriptor is its number.
	open       bool
	descriptor int
}

const (
	noDescriptor = -1
	maxLinks     = 40 // as in Linux
)

// locate follows a name's links one at a time. The system's own way would fail at a link to a file that is still
// to be written, and would hide that /dev/stdout was on the way.
func (s *Set) locate(name string) (place, error) {
	path := name
	for range maxLinks {
		folder, base := filepath.Split(path)
		realFolder := s.realFolder(folder)
		at := place{path: path, key: foldCase(filepath.Join(realFolder, base)), descriptor: noDescriptor}
		if holdsDescriptors(realFolder) {
			return s.locateOpenFile(at, realFolder, base)
		}
		if s.realFolders[folder].absent { // This spares a look at each output of a new tree.
			return at, nil
		}
		info, err := os.Lstat(path)
		if errors.Is(err, fs.ErrNotExist) {
			return at, nil
		}
		if err != nil {
			return at, err
		}
		if info.Mode()&fs.ModeSymlink == 0 {
			at.info = info
			return at, nil
		}
		path, err = os.Readlink(path)
		if err != nil {
			return at, err
		}
		if !filepath.IsAbs(path) {
			path = folder + path
		}
	}
	return place{}, syscall.ELOOP
}

// holdsDescriptors recognises /dev/fd, and the folders in /proc that it leads to on Linux.
func holdsDescriptors(realFolder string) bool {
	return realFolder == "/dev/fd" || strings.HasPrefix(realFolder, "/proc/") && strings.HasSuffix(realFolder, "/fd")
}

func (s *Set) locateOpenFile(at place, realFolder, base string) (place, error) {
	at.open = true
	number, err := strconv.Atoi(base)
	if err == nil && realFolder == s.realFolder("/dev/fd/") {
		at.descriptor = number
	}
	at.info, err = os.Stat(at.path)
	return at, err
}

// resolvedFolder is what was found when a folder was first looked at.
type resolvedFolder struct {
	path   string
	absent bool
}

// realFolder gives the absolute path of a folder, with no link in it. The folder need not exist.
func (s *Set) realFolder(folder string) string {
	resolved, known := s.realFolders[folder]
	if !known {
		resolved = s.resolveFolder(folder)
		s.realFolders[folder] = resolved
	}
	return resolved.path
}

func (s *Set) resolveFolder(folder string) resolvedFolder {
	if folder == "" {
		current, _ := os.Getwd()
		resolved, _ := filepath.EvalSymlinks(current)
		return resolvedFolder{path: cmp.Or(resolved, current)}
	}
	resolved, err := filepath.EvalSymlinks(folder)
	switch {
	case err == nil && filepath.IsAbs(resolved):
		return resolvedFolder{path: resolved}
	case err == nil:
		return resolvedFolder{path: filepath.Join(s.realFolder(""), resolved)}
	}
	parent, base := filepath.Split(trimSeparators(folder))
	if base == "" {
		return resolvedFolder{path: folder} // It is a drive that does not exist.
	}
	// The system is asked, as it can follow links in /proc that have no path behind them.
	_, err = os.Stat(folder)
	return resolvedFolder{filepath.Join(s.realFolder(parent), base), errors.Is(err, fs.ErrNotExist)}
}

// foldCase makes a.ll and A.ll one name on the systems where they usually are one file.
func foldCase(path string) string {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		return strings.ToLower(path)
	}
	return path
}
