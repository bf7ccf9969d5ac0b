// Searching a folder for inputs.
//
// The search follows links, and enters each folder once, so a cycle ends. Linked folders wait until the real ones
// are done. A file that can be reached both ways is therefore found under its real name.

package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Found is a file in a folder, or a part of the folder that cannot be read.
type Found struct {
	Path   string
	Inside string // the path from the searched folder
	Err    error
}

type search struct {
	top     string // the searched folder, as every path starts with it
	wanted  func(name string) bool
	entered map[string]bool // by real path
	waiting []Found         // the linked folders still to be searched
	found   []Found
}

// Search lists the files under a folder that have a wanted name, in the order of their names. They are inputs.
func (s *Set) Search(folder string, wanted func(name string) bool) []Found {
	state := search{top: asPrefix(folder), wanted: wanted, entered: map[string]bool{}}
	state.enter(Found{Path: folder}, s.realFolder(folder))
	for len(state.waiting) > 0 {
		next := state.waiting[0]
		state.waiting = state.waiting[1:]
		state.enter(next, s.realFolder(next.Path))
	}
	s.found = slices.Grow(s.found, len(state.found))
	for _, file := range state.found {
		if file.Err == nil {
			s.found = append(s.found, file.Path)
		} else {
			s.named = append(s.named, file.Path)
		}
	}
	return state.found
}

func (s *search) enter(folder Found, realPath string) {
	if s.entered[realPath] {
		return
	}
	s.entered[realPath] = true
	entries, err := os.ReadDir(folder.Path)
	if err != nil {
		s.add(folder, cannotRead(err))
	}
	s.found = slices.Grow(s.found, len(entries))
	prefix := asPrefix(folder.Path)
	for _, entry := range entries {
		name := entry.Name()
		path := prefix + name
		found := Found{Path: path, Inside: strings.TrimPrefix(path, s.top)}
		switch {
		case entry.IsDir():
			s.enter(found, filepath.Join(realPath, name))
		case entry.Type()&fs.ModeSymlink != 0:
			s.follow(found)
		case s.wanted(name):
			s.addFile(found, entry.Type())
		}
	}
}

func (s *search) follow(link Found) {
	info, err := os.Stat(link.Path)
	wanted := s.wanted(link.Path)
	switch {
	case err == nil && info.IsDir():
		s.waiting = append(s.waiting, link)
	case err == nil && wanted:
		s.addFile(link, info.Mode())
	case wanted, errors.Is(err, fs.ErrPermission): // Behind a link that we may not follow, there could be a folder.
		s.add(link, cannotRead(err))
	}
}

// addFile refuses a FIFO or a device, as reading it could wait for ever.
func (s *search) addFile(file Found, mode fs.FileMode) {
	if mode&(fs.ModeNamedPipe|fs.ModeDevice|fs.ModeSocket) != 0 {
		s.add(file, errors.New("it is not a regular file, so it is read only when it is named"))
		return
	}
	s.add(file, nil)
}

func (s *search) add(found Found, err error) {
	found.Err = err
	s.found = append(s.found, found)
}
