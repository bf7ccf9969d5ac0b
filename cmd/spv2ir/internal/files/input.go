// Reading inputs, and recognising one under another name.

package files

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
)

// ErrTooLarge matches the error for an input that passes its limit.
var ErrTooLarge = errors.New("the file passes the limit")

// AddInput names a file that no output may replace. All inputs come before the first Claim.
func (s *Set) AddInput(name string) error {
	if name != Standard {
		s.inputs = append(s.inputs, name)
		return nil
	}
	if s.readsStdin {
		return errors.New("standard input is named twice, but can be read only once")
	}
	s.readsStdin = true
	return nil
}

// HasStandardInput waits for the first byte of standard input, and reports whether one came. Read still gets it.
func (s *Set) HasStandardInput() bool {
	s.stdinAhead, _ = io.ReadAll(io.LimitReader(s.stdin, 1))
	return len(s.stdinAhead) > 0
}

// Load adds an input and reads it at once. Its errors name the file.
func (s *Set) Load(name string, limit int64) ([]byte, error) {
	err := s.AddInput(name)
	if err != nil {
		return nil, err
	}
	data, err := s.Read(name, limit, new(bytes.Buffer))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return data, nil
}

// Read reads an input of at most limit bytes into a buffer, which the caller may reuse.
func (s *Set) Read(name string, limit int64, buffer *bytes.Buffer) ([]byte, error) {
	buffer.Reset()
	source := s.stdin
	if name == Standard {
		buffer.Write(s.stdinAhead)
	} else {
		file, err := openFile(name, os.O_RDONLY, 0)
		if err != nil {
			return nil, cannotRead(err)
		}
		defer func() { _ = file.Close() }()
		source = file
	}
	info := infoOf(source)
	if info != nil {
		if info.Size() > limit {
			return nil, tooLarge(limit)
		}
		buffer.Grow(int(info.Size()) + bytes.MinRead)
	}
	_, err := buffer.ReadFrom(io.LimitReader(source, limit+1))
	if err != nil {
		return nil, cannotRead(err)
	}
	if int64(buffer.Len()) > limit {
		return nil, tooLarge(limit)
	}
	return buffer.Bytes(), nil
}

func cannotRead(err error) error { return fmt.Errorf("cannot read it: %w", cause(err)) }

func tooLarge(limit int64) error { return fmt.Errorf("%w of %d MiB", ErrTooLarge, limit>>20) }

// isInput reports whether writing to a place would change what an input holds.
// It compares the files themselves, so it sees through every kind of link.
func (s *Set) isInput(at place) bool {
	if s.inputsBySize == nil {
		s.indexInputs()
	}
	if at.info == nil {
		return s.absentInputs[at.key]
	}
	isSame := func(input fs.FileInfo) bool { return os.SameFile(input, at.info) }
	return slices.ContainsFunc(s.inputsBySize[at.info.Size()], isSame)
}

// indexInputs sorts the inputs by size, so that a large batch does not compare each with every output.
func (s *Set) indexInputs() {
	s.inputsBySize = map[int64][]fs.FileInfo{}
	s.absentInputs = map[string]bool{}
	add := func(info fs.FileInfo) {
		if info != nil {
			s.inputsBySize[info.Size()] = append(s.inputsBySize[info.Size()], info)
		}
	}
	if s.readsStdin {
		add(infoOf(s.stdin))
	}
	for _, name := range s.inputs {
		info, err := os.Stat(name)
		add(info)
		if err != nil {
			at, _ := s.locate(name)
			s.absentInputs[at.key] = true
		}
	}
}
