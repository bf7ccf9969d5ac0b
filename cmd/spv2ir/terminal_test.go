//go:build linux

// What the command does on a terminal, tested on a real pseudo-terminal.

package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/testtool"
)

// screen is the far side of a pseudo-terminal.
type screen struct {
	t       *testing.T
	master  *os.File
	command *exec.Cmd
	seen    string
}

// onTerminal starts the command with all three streams on a new terminal.
func onTerminal(t *testing.T, env []string, args ...string) *screen {
	return programOnTerminal(t, env, "spv2ir", args...)
}

func programOnTerminal(t *testing.T, env []string, program string, args ...string) *screen {
	master, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	require.NoError(t, err)
	t.Cleanup(func() { _ = master.Close() })
	raw, err := master.SyscallConn()
	require.NoError(t, err)
	var number uint32 // At first it is the zero that unlocks.
	require.NoError(t, raw.Control(func(descriptor uintptr) {
		for _, request := range []uintptr{syscall.TIOCSPTLCK, syscall.TIOCGPTN} {
			_, _, failure := syscall.Syscall(syscall.SYS_IOCTL, descriptor, request, uintptr(unsafe.Pointer(&number)))
			require.Zero(t, failure)
		}
	}))
	slave, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|syscall.O_NOCTTY, 0)
	require.NoError(t, err)
	defer func() { _ = slave.Close() }()

	command := exec.CommandContext(t.Context(), program, args...)
	command.Env = append(append(os.Environ(), "TERM=xterm", "NO_COLOR="), env...)
	command.Stdin, command.Stdout, command.Stderr = slave, slave, slave
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	require.NoError(t, command.Start())
	require.NoError(t, master.SetReadDeadline(time.Now().Add(2*time.Minute)))
	return &screen{t: t, master: master, command: command}
}

// await reads until some text has been written.
func (s *screen) await(text string) {
	for !strings.Contains(s.seen, text) {
		var chunk [256]byte
		size, err := s.master.Read(chunk[:])
		require.NoError(s.t, err, "waiting for %q after %q", text, s.seen)
		s.seen += string(chunk[:size])
	}
}

// finish returns the lines that stay on the screen, and the exit status.
func (s *screen) finish() (lines []string, status int) {
	rest, err := io.ReadAll(s.master)
	require.ErrorIs(s.t, err, syscall.EIO) // That is how a terminal ends.
	s.seen += string(rest)
	_ = s.command.Wait()
	for line := range strings.Lines(s.seen) {
		drafts := strings.Split(line, clearLine)
		last := strings.TrimSuffix(drafts[len(drafts)-1], "\r\n")
		if last != "" {
			lines = append(lines, last)
		}
	}
	return lines, s.command.ProcessState.ExitCode()
}

func exampleFile(name string) string { return filepath.Join(testdata, "examples", name+".spvasm") }

// heldInput is an input that stays unread until it is released, so that a batch is as long as a test wants.
func heldInput(t *testing.T) (path string, release func(text string)) {
	path = filepath.Join(t.TempDir(), "held.spvasm")
	require.NoError(t, syscall.Mkfifo(path, 0o600))
	return path, func(text string) { require.NoError(t, os.WriteFile(path, []byte(text), 0o600)) }
}

func TestATerminalIsNotReadAsAModule(t *testing.T) {
	for _, args := range [][]string{nil, {"--check"}, {"run"}} {
		lines, status := onTerminal(t, nil, args...).finish()
		assert.Equal(t, exitUsage, status)
		assert.Contains(t, lines[0], "no input; name a file")
	}
}

func TestALongBatchShowsItsProgress(t *testing.T) {
	first, releaseFirst := heldInput(t)
	second, releaseSecond := heldInput(t)
	s := onTerminal(t, []string{"NO_COLOR=1"}, "--check", exampleFile("scale"), first, second)
	s.await("1 of 3 files")
	releaseFirst("")
	s.await("2 of 3 files")
	releaseSecond("OpCapability Shader OpCapability Linkage OpMemoryModel Logical GLSL450")
	lines, status := s.finish()
	assert.Equal(t, exitInvalid, status)
	assert.Regexp(t, `\A`+first+`: error: the file is empty \[encoding\]\n`, strings.Join(lines, "\n"))
	assert.Regexp(t, `\Aspv2ir: 3 files: 2 ok.*, 1 invalid\z`, lines[len(lines)-1])
	assert.NotContains(t, strings.Join(lines, "\n"), "of 3 files")
}

func TestOnlyACapableTerminalGetsEscapes(t *testing.T) {
	s := onTerminal(t, nil, "--check", exampleFile("faults"))
	s.finish()
	assert.Contains(t, s.seen, "\x1b[1;31merror:")

	held, release := heldInput(t)
	s = onTerminal(t, []string{"TERM=dumb"}, "--check", exampleFile("faults"), held)
	s.await("undefined-id")
	time.Sleep(2 * progressDelay)
	release("")
	s.finish()
	assert.NotContains(t, s.seen, "\x1b")
	assert.Contains(t, s.seen, "2 files: 2 invalid")
}

func TestALongRunShowsItsProgress(t *testing.T) {
	testtool.Clang(t)
	s := onTerminal(t, nil, "run", exampleFile("scale"), "--buffer", "0:0=f32:1", "--groups", "65535,65535,65535")
	s.await("running: 0%")
	require.NoError(t, s.command.Process.Signal(os.Interrupt))
	lines, _ := s.finish()
	assert.Empty(t, lines)
}
