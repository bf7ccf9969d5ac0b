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
		s.named = append(s.named, name)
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
	if name == Standard {
		buffer.Write(s.stdinAhead)
		return readRest(s.stdin, limit, buffer)
	}
	file, err := openFile(name, os.O_RDONLY, 0)
	if err != nil {
		return nil, cannotRead(err)
	}
	defer func() { _ = file.Close() }()

	// Most files of a batch fit the room that earlier ones left, and then nobody need ask for the size.
	room := buffer.AvailableBuffer()
	room = room[:min(int64(cap(room)), limit)]
	n, err := io.ReadFull(file, room)
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return room[:n], nil
	case err != nil:
		return nil, cannotRead(err)
	}
	size := sizeOf(file)
	if size > limit {
		return nil, tooLarge(limit)
	}
	buffer.Write(room)
	buffer.Grow(max(int(size)-n, 0) + bytes.MinRead)
	return readRest(file, limit, buffer)
}

func readRest(source io.Reader, limit int64, buffer *bytes.Buffer) ([]byte, error) {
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
	if at.info == nil {
		return s.isAbsentInput(at.key)
	}
	if s.inputsBySize == nil {
		s.indexInputs()
	}
	isSame := func(input fs.FileInfo) bool { return os.SameFile(input, at.info) }
	return slices.ContainsFunc(s.inputsBySize[at.info.Size()], isSame)
}

// isAbsentInput reports whether an input that does not exist would be at a place.
func (s *Set) isAbsentInput(key string) bool {
	if s.absentInputs == nil {
		s.absentInputs = map[string]bool{}
		for _, name := range s.named {
			at, _ := s.locate(name)
			if at.info == nil {
				s.absentInputs[at.key] = true
			}
		}
	}
	return s.absentInputs[key]
}

// indexInputs sorts the inputs by size, so that a large batch does not compare each with every output.
func (s *Set) indexInputs() {
	s.inputsBySize = map[int64][]fs.FileInfo{}
	add := func(info fs.FileInfo) {
		if info != nil {
			s.inputsBySize[info.Size()] = append(s.inputsBySize[info.Size()], info)
		}
	}
	if s.readsStdin {
		add(infoOf(s.stdin))
	}
	for _, name := range slices.Concat(s.named, s.found) {
		info, _ := os.Stat(name)
		add(info)
	}
}
