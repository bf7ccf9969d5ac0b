// Writing outputs that belong together, all or none.
//
// Each regular file is first written under a temporary name in its own folder. Then the streams are written, as
// what goes to them cannot be taken back. Last, the files take their names, which needs no more room on the disk.

package files

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"os"
	"syscall"
)

// Content is what goes to one output.
type Content struct {
	To   *Output
	Data io.WriterTo // It may be written more than once.
}

// Bytes is data that, unlike a reader, is not used up by being written.
type Bytes []byte

// WriteTo writes all the bytes.
func (b Bytes) WriteTo(w io.Writer) (int64, error) { return bytes.NewReader(b).WriteTo(w) }

// Write writes all the contents. If it fails or is interrupted, every file is as it was.
func (s *Set) Write(contents ...Content) error {
	isOneNewFile := len(contents) == 1 && !contents[0].To.isStream() && contents[0].To.info == nil
	if isOneNewFile && createWhole(contents[0]) {
		return nil
	}
	var staged []*stagedFile
	defer func() {
		for _, file := range staged {
			s.discard(file)
		}
	}()
	for _, content := range contents {
		if content.To.isStream() {
			continue
		}
		file := &stagedFile{Output: content.To}
		staged = append(staged, file)
		err := s.stage(file, content.Data)
		if err != nil {
			return file.cannotWrite(err)
		}
	}
	for _, content := range contents {
		if !content.To.isStream() {
			continue
		}
		err := s.writeStream(content)
		// A reader such as head may leave when it has seen enough. That is no reason to lose the files.
		readerLeft := content.To.IsStandard() && errors.Is(err, syscall.EPIPE)
		if err != nil && !readerLeft {
			return content.To.cannotWrite(err)
		}
	}
	return s.commit(staged)
}

// writeStream writes to a descriptor, a device or a FIFO, and neither truncates nor replaces it.
func (s *Set) writeStream(content Content) error {
	var file io.WriteCloser
	var err error
	to := content.To
	switch {
	case to.descriptor == stdoutDescriptor:
		_, err = content.Data.WriteTo(s.stdout)
		return err
	case to.descriptor == stderrDescriptor:
		_, err = content.Data.WriteTo(s.stderr)
		return err
	case to.descriptor != noDescriptor:
		file, err = shareDescriptor(to.descriptor)
	case to.open:
		file, err = openFile(to.path, os.O_WRONLY|os.O_APPEND, 0)
	default:
		file, err = openFile(to.path, os.O_WRONLY, 0)
	}
	if err != nil {
		return err
	}
	return writeAndClose(file, content.Data)
}

func writeAndClose(file io.WriteCloser, data io.WriterTo) error {
	_, err := data.WriteTo(file)
	return cmp.Or(err, file.Close())
}
