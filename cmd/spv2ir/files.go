package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"
)

// readInput reads a file, or standard input, into a buffer that the caller reuses.
func readInput(name string, stdin io.Reader, buffer *bytes.Buffer) ([]byte, error) {
	buffer.Reset()
	source := stdin
	if name != standardInput {
		file, err := openFile(name, os.O_RDONLY, 0)
		if err != nil {
			return nil, fmt.Errorf("cannot read it: %w", cause(err))
		}
		defer func() { _ = file.Close() }()
		if info, err := file.Stat(); err == nil {
			buffer.Grow(int(min(info.Size(), maxRead)) + bytes.MinRead)
		}
		source = file
	}
	if _, err := buffer.ReadFrom(io.LimitReader(source, maxRead)); err != nil {
		return nil, fmt.Errorf("cannot read it: %w", cause(err))
	}
	return buffer.Bytes(), nil
}

// maxRead is just past the library's limit, which then gives the refusal.
const maxRead = 1<<30 + 1

// fixed is content that, unlike a reader, is not used up by being written.
type fixed []byte

func (f fixed) WriteTo(w io.Writer) (int64, error) { return bytes.NewReader(f).WriteTo(w) }

// writeWhole replaces a file with all of content, or leaves it as it was. Content may be written more than once.
func writeWhole(path string, content io.WriterTo) error {
	if err := replace(path, content); err != nil {
		return fmt.Errorf("cannot write %q: %w", path, cause(err))
	}
	return nil
}

func replace(path string, content io.WriterTo) error {
	mode := fs.FileMode(0o666)
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() { // a device or a pipe must not be replaced
			return writeTo(path, 0, mode, content)
		}
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
		if mode = info.Mode().Perm(); mode&0o222 == 0 {
			return fs.ErrPermission
		}
		// On ext4, replacing a file waits for the disk. A build tool still needs the new time.
		if holds(path, content) && os.Chtimes(path, time.Time{}, time.Now()) == nil {
			return nil
		}
	}
	temporary := filepath.Join(filepath.Dir(path), ".spv2ir-"+strconv.FormatUint(rand.Uint64(), 36))
	err := writeTo(temporary, os.O_CREATE|os.O_EXCL, mode, content)
	if err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary)
	}
	return err
}

// holds reports whether a file has exactly this content.
func holds(path string, content io.WriterTo) bool {
	file, err := openFile(path, os.O_RDONLY, 0)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	if _, err = content.WriteTo(&comparer{file: file}); err == nil {
		_, err = file.Read(make([]byte, 1))
		return errors.Is(err, io.EOF)
	}
	return false
}

// comparer is a writer that fails unless it is given what comes next in a file.
type comparer struct {
	file io.Reader
	next []byte
}

var errDiffers = errors.New("the file differs")

func (c *comparer) Write(data []byte) (int, error) {
	c.next = slices.Grow(c.next[:0], len(data))[:len(data)]
	if _, err := io.ReadFull(c.file, c.next); err != nil || !bytes.Equal(c.next, data) {
		return 0, errDiffers
	}
	return len(data), nil
}

func writeTo(path string, flags int, mode fs.FileMode, content io.WriterTo) error {
	file, err := openFile(path, os.O_WRONLY|flags, mode)
	if err != nil {
		return err
	}
	_, err = content.WriteTo(file)
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	return err
}

// cause strips the operation and the path, which our messages give in their own words.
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
