package cpu

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/spv2ir/spv2ir/include"
	"github.com/spv2ir/spv2ir/internal/testtool"
)

func TestTheNumbersAreThoseOfTheHeader(t *testing.T) {
	buffer := func(field string) string { return "__builtin_offsetof(struct spv2ir_buffer, " + field + ")" }
	job := func(field string) string { return "__builtin_offsetof(struct spv2ir_job, " + field + ")" }
	source := include.Header
	for expression, ours := range map[string]int{
		buffer("set"): bufferSet, buffer("binding"): bufferBinding, buffer("data"): bufferData, buffer("size"): bufferSize,
		"sizeof(struct spv2ir_buffer)": bufferBytes,

		job("buffers"): jobBuffers, job("buffer_count"): jobBufferCount, job("groups"): jobGroups,
		job("push"): jobPush, job("push_size"): jobPushSize,
		job("dimensions"): jobDimensions, job("group_size"): jobGroupSize, job("global_offset"): jobGlobalOffset,

		"SPV2IR_DONE": statusDone, "SPV2IR_UNBOUND": statusUnbound, "SPV2IR_OUT_OF_BOUNDS": statusOutOfBounds,
		"SPV2IR_TOO_LARGE": statusTooLarge, "SPV2IR_ERROR_SIZE": errorBytes,
	} {
		source += fmt.Sprintf("_Static_assert(%s == %d, \"\");\n", expression, ours)
	}
	compiler := exec.Command(testtool.Clang(t), "-fsyntax-only", "-x", "c", "-")
	compiler.Stdin = strings.NewReader(source)
	output, err := compiler.CombinedOutput()
	assert.NoError(t, err, "%s", output)
}
