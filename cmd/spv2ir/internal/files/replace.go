// Replacing regular files: each is staged under a temporary name, and all are then committed together.

package files

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"
)

// A stagedFile is an output on its way to its name.
type stagedFile struct {
	*Output
	unchanged bool   // The file has the right content already.
	temporary string // where the new content waits, until it is committed
	backup    string // where the old file waits, until all outputs are committed
}

// temporaryBeside makes up a name in the same folder, since a rename cannot leave its file system.
func temporaryBeside(path string) string {
	folder, _ := filepath.Split(path)
	return folder + ".spv2ir-" + strconv.FormatUint(rand.Uint64(), 36)
}

func (s *Set) stage(file *stagedFile, data io.WriterTo) error {
	// On ext4, replacing a file waits for the disk, so one that is right only gets a new time.
	// Setting its present time again shows that we will be allowed to.
	if file.info != nil && holds(file.path, data) && os.Chtimes(file.path, time.Time{}, file.info.ModTime()) == nil {
		file.unchanged = true
		return nil
	}
	created, err := s.createTemporary(file)
	if file.makesFolder && errors.Is(err, fs.ErrNotExist) {
		folder, _ := filepath.Split(file.name)
		err = os.MkdirAll(folder, 0o777)
		if err == nil {
			created, err = s.createTemporary(file)
		}
	}
	if err != nil {
		return err
	}
	if file.info != nil {
		_ = created.Chmod(file.info.Mode().Perm()) // This undoes the umask. Some file systems have no modes.
	}
	return writeAndClose(created, data)
}

func (s *Set) createTemporary(file *stagedFile) (created descriptor, err error) {
	mode := fs.FileMode(0o666)
	if file.info != nil {
		mode = file.info.Mode().Perm()
	}
	path := temporaryBeside(file.path)
	s.guard.Shield(func() {
		created, err = openFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		if err == nil {
			file.temporary = path
			s.guard.RemoveOnInterrupt(path)
		}
	})
	return created, err
}

// discard removes the content of a file that was never committed.
func (s *Set) discard(file *stagedFile) {
	if file.temporary != "" {
		_ = os.Remove(file.temporary)
		s.guard.Forget(file.temporary)
	}
}

// commit gives the staged files their names, in one step that a signal does not divide.
func (s *Set) commit(staged []*stagedFile) error {
	changed := slices.DeleteFunc(slices.Clone(staged), func(file *stagedFile) bool { return file.unchanged })
	var err error
	if len(changed) > 0 {
		s.guard.Shield(func() { err = s.renameAll(changed) })
	}
	if err != nil {
		return err
	}
	for _, file := range staged {
		if file.unchanged {
			_ = os.Chtimes(file.path, time.Time{}, time.Now()) // A build tool needs the new time.
		}
	}
	return nil
}

// renameAll keeps each old file until the last rename has worked, and puts them all back if one does not.
func (s *Set) renameAll(staged []*stagedFile) error {
	for i, file := range staged {
		isLast := i == len(staged)-1
		err := s.giveName(file, !isLast)
		if err != nil {
			for _, touched := range staged[:i+1] {
				touched.restore()
			}
			return file.cannotWrite(err)
		}
	}
	for _, file := range staged {
		if file.backup != "" {
			_ = os.Remove(file.backup)
		}
	}
	return nil
}

func (s *Set) giveName(file *stagedFile, keepOld bool) error {
	if keepOld && file.info != nil {
		backup := temporaryBeside(file.path)
		// With a hard link, the name is never missing. Not every file system has them.
		err := os.Link(file.path, backup)
		if err != nil {
			err = rename(file.path, backup)
		}
		if err != nil {
			return err
		}
		file.backup = backup
	}
	err := rename(file.temporary, file.path)
	if err == nil {
		s.guard.Forget(file.temporary)
		file.temporary = ""
	}
	return err
}

// restore undoes as much of giveName as happened.
func (file *stagedFile) restore() {
	switch {
	case file.backup != "":
		// A rename between two links to one file succeeds, and leaves both.
		if rename(file.backup, file.path) == nil {
			_ = os.Remove(file.backup)
		}
	case file.temporary == "":
		_ = os.Remove(file.path)
	}
}

// holds reports whether a file has exactly this content.
func holds(path string, data io.WriterTo) bool {
	file, err := openFile(path, os.O_RDONLY, 0)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	_, err = data.WriteTo(&comparer{file: file})
	if err != nil {
		return false
	}
	_, err = file.Read(make([]byte, 1))
	return errors.Is(err, io.EOF)
}

// comparer is a writer that fails unless it is given what comes next in a file.
type comparer struct {
	file io.Reader
	next []byte
}

var errDiffers = errors.New("the file differs")

func (c *comparer) Write(data []byte) (int, error) {
	c.next = slices.Grow(c.next[:0], len(data))[:len(data)]
	_, err := io.ReadFull(c.file, c.next)
	if err != nil || !bytes.Equal(c.next, data) {
		return 0, errDiffers
	}
	return len(data), nil
}
