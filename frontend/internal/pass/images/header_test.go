package images

import (
	"testing"

	"github.com/spv2ir/spv2ir/internal/testtool"
)

func TestTheNumbersAreThoseOfTheHeader(t *testing.T) {
	testtool.HoldToHeader(t, map[string]int{
		"spv2ir_image.data": ImageData, "spv2ir_image.format": ImageFormat, "spv2ir_image.width": ImageSize,
		"spv2ir_image.layers": ImageLayers, "spv2ir_image.levels": ImageLevels, "spv2ir_image.level_offsets": ImageLevelOffsets,
		"spv2ir_image": ImageBytes, "spv2ir_sampler.mag_filter": SamplerState, "spv2ir_sampler": SamplerBytes,
	})
}
