package cpu

import (
	"testing"

	"github.com/spv2ir/spv2ir/internal/testtool"
)

func TestTheNumbersAreThoseOfTheHeader(t *testing.T) {
	testtool.HoldToHeader(t, map[string]int{
		"spv2ir_buffer.set": bufferSet, "spv2ir_buffer.binding": bufferBinding, "spv2ir_buffer.data": bufferData,
		"spv2ir_buffer.size": bufferSize, "spv2ir_buffer": bufferBytes,

		"spv2ir_job.buffers": jobBuffers, "spv2ir_job.buffer_count": jobBufferCount, "spv2ir_job.groups": jobGroups,
		"spv2ir_job.push": jobPush, "spv2ir_job.push_size": jobPushSize, "spv2ir_job.dimensions": jobDimensions,
		"spv2ir_job.group_size": jobGroupSize, "spv2ir_job.global_offset": jobGlobalOffset,
		"spv2ir_job.images": jobImages, "spv2ir_job.image_count": jobImageCount,
		"spv2ir_job.samplers": jobSamplers, "spv2ir_job.sampler_count": jobSamplerCount,

		"SPV2IR_DONE": statusDone, "SPV2IR_UNBOUND": statusUnbound, "SPV2IR_OUT_OF_BOUNDS": statusOutOfBounds,
		"SPV2IR_TOO_LARGE": statusTooLarge, "SPV2IR_ERROR_SIZE": errorBytes,
	})
}
