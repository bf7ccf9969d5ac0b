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
	"strconv"
)

// readInput reads a file, or standard input, into a buffer that the caller reuses.
func readInput(name string, stdin io.Reader, buffer *bytes.Buffer) ([]byte, error) {
	buffer.Reset()
	source := stdin
	if name != standardInput {
		file, err := os.Open(name)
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

// writeWhole replaces a file with all of content, or leaves it as it was.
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

func writeTo(path string, flags int, mode fs.FileMode, content io.WriterTo) error {
	file, err := os.OpenFile(path, os.O_WRONLY|flags, mode)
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
