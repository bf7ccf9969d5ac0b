//go:build linux

// These tests run the command as a shell does, in a process group of its own, and send it signals.

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/testtool"
)

var interrupts = []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP}

// background is a command that a test has started.
type background struct {
	*exec.Cmd
	stderr bytes.Buffer
}

// start runs a command in a folder, which is also its temporary folder.
func start(t *testing.T, folder string, args ...string) *background {
	// Whatever started the tests may ignore a signal, and the command would inherit that.
	b := &background{Cmd: exec.Command("env", append([]string{"--default-signal"}, args...)...)}
	b.Dir = folder
	b.Env = append(os.Environ(), "TMPDIR="+folder)
	b.Stderr = &b.stderr
	b.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	require.NoError(t, b.Start())
	t.Cleanup(func() { _ = b.Process.Kill() })
	return b
}

// signalGroup does what a terminal does for Ctrl-C or Ctrl-Z.
func (b *background) signalGroup(t *testing.T, signal syscall.Signal) {
	require.NoError(t, syscall.Kill(-b.Process.Pid, signal))
}

func (b *background) assertEndsBy(t *testing.T, signal syscall.Signal) {
	_ = b.Wait()
	assert.Equal(t, signal, b.ProcessState.Sys().(syscall.WaitStatus).Signal(), "it ended with %v", b.ProcessState)
	assert.Empty(t, b.stderr.String())
}

func waitUntil(t *testing.T, what string, happened func() bool) {
	require.Eventually(t, happened, time.Minute, 10*time.Millisecond, what)
}

func namesIn(folder string) []string {
	entries, _ := os.ReadDir(folder)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// startSpinning returns once an endless shader runs. The wrapper, if there is one, starts spv2ir.
func startSpinning(t *testing.T, wrapper ...string) *background {
	testtool.Clang(t)
	module := compileGLSL(t, failureHeader+"while (head == 0) data[0]++; }\n")
	folder := t.TempDir()
	b := start(t, folder, append(wrapper, "spv2ir", "run", module, "--buffer", "0:0=zero:64", "--timeout", "120")...)
	waitUntil(t, "the shader runs, and its files are gone already", func() bool {
		return processesIn(folder) != nil && namesIn(folder) == nil
	})
	return b
}

func TestASignalEndsTheCommandByThatSignalAndTheShaderToo(t *testing.T) {
	for _, signal := range append(interrupts, syscall.SIGKILL) {
		b := startSpinning(t)
		require.NoError(t, b.Process.Signal(signal))
		b.assertEndsBy(t, signal)
		waitUntil(t, "the shader ends", func() bool { return processesIn(b.Dir) == nil })
	}
}

func TestCtrlCIsNotReportedAsACrash(t *testing.T) {
	b := startSpinning(t)
	b.signalGroup(t, syscall.SIGINT)
	b.assertEndsBy(t, syscall.SIGINT)
	assertNothingLeft(t, b.Dir)
}

func TestCtrlZStopsTheShaderToo(t *testing.T) {
	b := startSpinning(t)
	b.signalGroup(t, syscall.SIGTSTP)
	status := filepath.Join(processesIn(b.Dir)[0], "status")
	waitUntil(t, "the shader stops", func() bool {
		text, _ := os.ReadFile(status)
		return strings.Contains(string(text), "(stopped)")
	})
	b.signalGroup(t, syscall.SIGKILL)
	b.assertEndsBy(t, syscall.SIGKILL)
}

func TestASignalThatTheParentIgnoresStaysIgnored(t *testing.T) {
	b := startSpinning(t, "env", "--ignore-signal=HUP,INT")
	// Signals are taken in the order of their numbers, so either of the first two would win over the last.
	b.signalGroup(t, syscall.SIGHUP)
	b.signalGroup(t, syscall.SIGINT)
	b.signalGroup(t, syscall.SIGTERM)
	b.assertEndsBy(t, syscall.SIGTERM)
}

func TestAnInterruptWhileCompilingLeavesNothing(t *testing.T) {
	// This clang makes a temporary file of its own, and then waits for a child.
	clang := fakeClang(t, `touch "$TMPDIR/half.o"; sleep 120`)
	module, err := filepath.Abs(dispatchExample + "scale.spvasm")
	require.NoError(t, err)
	folder := t.TempDir()
	b := start(t, folder, "spv2ir", "run", module, "--clang", clang)
	waitUntil(t, "clang runs", func() bool {
		found, _ := filepath.Glob(filepath.Join(folder, "*", "*", "half.o"))
		return found != nil
	})
	b.signalGroup(t, syscall.SIGINT)
	b.assertEndsBy(t, syscall.SIGINT)
	assertNothingLeft(t, folder)
}

func TestAnInterruptWhileWritingLeavesNothing(t *testing.T) {
	module, err := filepath.Abs(dispatchExample + "scale.spvasm")
	require.NoError(t, err)
	for _, signal := range interrupts {
		// A FIFO that nobody reads holds the command up, with the IR under its temporary name.
		folder := t.TempDir()
		require.NoError(t, syscall.Mkfifo(filepath.Join(folder, "fifo"), 0o666))
		b := start(t, folder, "spv2ir", module, "-o", "out.ll", "--reflect", "fifo")
		waitUntil(t, "the temporary file appears", func() bool { return len(namesIn(folder)) == 2 })
		b.signalGroup(t, signal)
		b.assertEndsBy(t, signal)
		assert.Equal(t, []string{"fifo"}, namesIn(folder))
	}
}

func TestAReaderThatLeavesCostsNoFile(t *testing.T) {
	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	require.NoError(t, reader.Close())
	defer func() { _ = writer.Close() }()

	folder := t.TempDir()
	cmd := exec.Command("spv2ir", dispatchExample+"scale.spvasm", "--reflect", filepath.Join(folder, "r.json"))
	cmd.Stdout = writer
	assert.NoError(t, cmd.Run())
	assert.Equal(t, []string{"r.json"}, namesIn(folder))
}
