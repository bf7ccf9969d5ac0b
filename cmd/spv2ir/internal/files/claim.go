// Claiming an output: deciding how it will be written, and that writing it can harm no other file of the run.

package files

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// An Output is a destination that has been claimed.
type Output struct {
	name string // as the user spelt it
	place
	makesFolder bool
}

// claimedFile is an existing file, and the output that goes to it.
type claimedFile struct {
	info  fs.FileInfo
	owner string
}

// The descriptors of the standard streams.
const stdoutDescriptor, stderrDescriptor = 1, 2

// IsStandard reports whether the output is standard output, under any of its names. A nil output is not.
func (o *Output) IsStandard() bool { return o != nil && o.descriptor == stdoutDescriptor }

// isStream reports whether the output is written where it is. Any other is a regular file, and is replaced.
func (o *Output) isStream() bool { return o.open || o.info != nil && !o.info.Mode().IsRegular() }

func (o *Output) cannotWrite(err error) error {
	if o.IsStandard() {
		return fmt.Errorf("cannot write to standard output: %w", cause(err))
	}
	return fmt.Errorf("cannot write %q: %w", o.name, cause(err))
}

// Claim reserves a file, a device or standard output. The owner is how a later refusal will speak of this output.
func (s *Set) Claim(name, owner string) (*Output, error) {
	return s.claim(&Output{name: name}, owner)
}

// ClaimIn is like Claim, for a path inside a folder. Writing it makes the folders on the way.
func (s *Set) ClaimIn(folder, path, owner string) (*Output, error) {
	return s.claim(&Output{name: asPrefix(folder) + path, makesFolder: true}, owner)
}

// TakesMany reports whether a name is an open descriptor or a device, where one output can follow another.
func (s *Set) TakesMany(name string) bool {
	at, err := s.locate(name)
	return err == nil && (at.open || at.info != nil && at.info.Mode()&fs.ModeCharDevice != 0)
}

// MakeFolder makes a folder for ClaimIn, so that one that cannot be made is reported once, and not for each output.
func MakeFolder(folder string) error {
	err := os.MkdirAll(folder, 0o777)
	if err != nil {
		return fmt.Errorf("cannot make the output folder %q: %w", folder, cause(err))
	}
	return nil
}

func (s *Set) claim(o *Output, owner string) (*Output, error) {
	var err error
	if o.name == Standard {
		o.place = place{open: true, descriptor: stdoutDescriptor, info: infoOf(s.stdout)}
	} else {
		o.place, err = s.locate(o.name)
	}
	if err == nil {
		err = o.checkWritable()
	}
	if err != nil {
		return nil, o.cannotWrite(err)
	}

	switch {
	case !o.isStream():
		err = s.reserveFile(o, owner)
	case o.info != nil && o.info.Mode().IsRegular():
		err = s.reserveRedirected(o, owner)
	case !o.open && o.info.Mode()&fs.ModeNamedPipe != 0:
		// The reader of a FIFO leaves after the first output, and the second would wait for ever.
		err = s.reserveName(o, owner)
	}
	if err != nil {
		return nil, err
	}
	return o, nil
}

// checkWritable finds the usual reasons why a write would fail, so that they are known before the work is done.
func (o *Output) checkWritable() error {
	switch {
	case o.info != nil && o.info.IsDir():
		return syscall.EISDIR
	case o.isStream():
		return nil
	case o.info != nil && o.info.Mode().Perm()&0o222 == 0:
		return fs.ErrPermission
	case o.info == nil && !o.makesFolder:
		folder, _ := filepath.Split(o.path)
		_, err := os.Stat(cmp.Or(folder, "."))
		return err
	}
	return nil
}

// reserveFile reserves a regular file, which will be created or replaced.
func (s *Set) reserveFile(o *Output, owner string) error {
	isFirst := len(s.owners) == 0
	if isFirst {
		s.guard.Prepare()
	}
	if s.isInput(o.place) {
		return o.overwrites("an input")
	}
	err := cmp.Or(o.differsFrom(s.redirected), s.reserveName(o, owner))
	if err == nil && o.info != nil {
		s.replaced = append(s.replaced, claimedFile{o.info, owner})
	}
	return err
}

// reserveRedirected reserves the regular file behind a descriptor, as after "> file".
// Several outputs may share it, as each follows the last.
func (s *Set) reserveRedirected(o *Output, owner string) error {
	// An empty file has nothing to lose, and the usual redirection is spared a look at every input.
	if o.info.Size() > 0 && s.isInput(o.place) {
		return o.overwrites("an input")
	}
	s.redirected = append(s.redirected, claimedFile{o.info, owner})
	return o.differsFrom(s.replaced)
}

func (s *Set) reserveName(o *Output, owner string) error {
	earlier, taken := s.owners[o.key]
	if taken {
		return o.overwrites("that of " + earlier)
	}
	s.owners[o.key] = owner
	return nil
}

func (o *Output) differsFrom(others []claimedFile) error {
	for _, other := range others {
		if os.SameFile(o.info, other.info) {
			return o.overwrites("that of " + other.owner)
		}
	}
	return nil
}

func (o *Output) overwrites(victim string) error {
	if o.IsStandard() {
		return errors.New("standard output is redirected, and would overwrite " + victim)
	}
	return fmt.Errorf("its output %q would overwrite %s", o.name, victim)
}
