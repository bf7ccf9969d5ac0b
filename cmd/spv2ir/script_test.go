// The scripts in testdata run the command as a process of its own. This file gives them their vocabulary.

package main

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"

	"github.com/spv2ir/spv2ir/internal/spirv"
	"github.com/spv2ir/spv2ir/internal/testtool"
)

func TestMain(m *testing.M) { testscript.Main(withOwnCache{m}, map[string]func(){"spv2ir": main}) }

// withOwnCache keeps the tests' runs out of the user's cache.
type withOwnCache struct{ *testing.M }

func (m withOwnCache) Run() int {
	folder, err := os.MkdirTemp("", "cache-")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()
	_ = os.Setenv("XDG_CACHE_HOME", folder)
	return m.M.Run()
}

// TestScripts runs the command as users do. In a script, $EXAMPLES is testdata/examples.
func TestScripts(t *testing.T) {
	examples, err := filepath.Abs(filepath.Join(testdata, "examples"))
	require.NoError(t, err)
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("EXAMPLES", examples)
			env.Setenv("XDG_CACHE_HOME", os.Getenv("XDG_CACHE_HOME"))
			env.Values["t"] = env.T()
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exitsCommand, "assemble": assembleCommand, "cut": cutCommand, "unescape": unescapeCommand,
			"json": jsonCommand, "need": needCommand,
		},
	})
}

// exits STATUS ARGS... runs spv2ir and wants that exit status.
func exitsCommand(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec("spv2ir", args[1:]...)
	exit, failed := errors.AsType[*exec.ExitError](err)
	if failed {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("the exit status is %d", status)
	}
}

// assemble TEXT BINARY turns assembly into a binary module.
func assembleCommand(ts *testscript.TestScript, _ bool, args []string) {
	words, _, faults := spirv.Assemble(ts.ReadFile(args[0]), spirv.V1_3)
	if faults != nil {
		ts.Fatalf("%v", faults)
	}
	module, err := binary.Append(nil, binary.LittleEndian, words)
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), module, 0o666))
}

// cut FILE BYTES shortens a file.
func cutCommand(ts *testscript.TestScript, _ bool, args []string) {
	size, err := strconv.ParseInt(args[1], 10, 64)
	ts.Check(err)
	ts.Check(os.Truncate(ts.MkAbs(args[0]), size))
}

// unescape FILE turns each \xNN into its byte.
func unescapeCommand(ts *testscript.TestScript, _ bool, args []string) {
	text := []byte(ts.ReadFile(args[0]))
	for i := 0; i+4 <= len(text); i++ {
		value, err := strconv.ParseUint(string(text[i+2:i+4]), 16, 8)
		if err == nil && string(text[i:i+2]) == `\x` {
			text = slices.Replace(text, i, i+4, byte(value))
		}
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), text, 0o666))
}

// json FILE wants one JSON document, in UTF-8.
func jsonCommand(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !json.Valid([]byte(text)) || !utf8.ValidString(text) {
		ts.Fatalf("%s is not JSON", args[0])
	}
}

// need TOOL skips a script for want of it. For clang, any that is recent enough will do.
func needCommand(ts *testscript.TestScript, _ bool, args []string) {
	t := ts.Value("t").(testscript.T)
	if args[0] == "clang" {
		testtool.Clang(t)
	} else {
		testtool.Need(t, args[0])
	}
}
